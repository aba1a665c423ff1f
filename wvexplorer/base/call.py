"""A function with its arguments: something that can be run later, compared, and written down to run again."""

import inspect
from collections.abc import Callable
from typing import Any

from wvexplorer.base.progress import Progress


class Call:
    def __init__(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        self.function, self.args, self.kwargs = function, args, kwargs

    def run(self, progress: Progress) -> Any:
        """The function gets `progress` if it takes one."""
        extra = {"progress": progress} if "progress" in inspect.signature(self.function).parameters else {}
        return self.function(*self.args, **self.kwargs, **extra)

    def same_as(self, other: "Call | None") -> bool:
        """Models, corpora and arrays count as the same only if they are the same object."""
        return (
            other is not None
            and self.function is other.function
            and _same(self.args, other.args)
            and _same(sorted(self.kwargs.items()), sorted(other.kwargs.items()))
        )


def _same(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(first, dict) and isinstance(second, dict):
        return _same(list(first.items()), list(second.items()))
    return type(first) is type(second) and not hasattr(first, "shape") and first == second
