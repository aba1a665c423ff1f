"""A function with its arguments: something that can be run later, compared, and written down to run again."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.options import Options
from wvexplorer.base.paths import file_stamp
from wvexplorer.base.progress import Progress


class Call:
    def __init__(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        self.function, self.args, self.kwargs = function, args, kwargs
        self._stamps: dict[Path, object] = {}
        self.reading(_paths_in((*args, *kwargs.values())))

    def reading(self, paths: Iterable[Path]) -> Self:
        """Note the state of files that the function reads. Those among its arguments are noted already."""
        self._stamps |= {path: file_stamp(path) for path in paths}
        return self

    @property
    def outdated(self) -> bool:
        """Whether one of its files has changed since."""
        return any(file_stamp(path) != stamp for path, stamp in self._stamps.items())

    def run(self, progress: Progress, cache: Cache = NO_PROJECT) -> Any:
        """The function gets `progress` and `cache` if it takes them."""
        taken = inspect.signature(self.function).parameters
        handed = {name: each for name, each in (("progress", progress), ("cache", cache)) if name in taken}
        return self.function(*self.args, **self.kwargs, **handed)

    def same_as(self, other: "Call | None") -> bool:
        """Models, corpora and arrays count as the same only if they are the same object; files, if unchanged."""
        return (
            other is not None
            and self.function is other.function
            and self._stamps == other._stamps
            and _same(self.args, other.args)
            and _same(sorted(self.kwargs.items()), sorted(other.kwargs.items()))
        )


def _paths_in(values: Iterable[Any]) -> Iterator[Path]:
    """Paths, sequences of paths, and the `paths` that options stand for."""
    for value in values:
        if isinstance(value, Path):
            yield value
        elif isinstance(value, Options):
            yield from getattr(value, "paths", ())
        elif isinstance(value, list | tuple) and value and isinstance(value[0], Path):
            yield from value


def _same(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(first, dict) and isinstance(second, dict):
        return _same(list(first.items()), list(second.items()))
    return type(first) is type(second) and not hasattr(first, "shape") and first == second
