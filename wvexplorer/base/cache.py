"""The cache: what took long to work out, in memory under one budget and, if it is costly, in the project too.

`cached` is for what takes a moment. An analysis that takes longer is handed a `Cache`, as it is a `Progress`.
"""

import itertools
import json
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress

T = TypeVar("T")
Arrays = Mapping[str, np.ndarray]
BUDGET = 800_000_000  # bytes of memory
_LEAST = 4_000_000  # bytes that any value is taken to need, so that small ones cannot pile up


def bytes_of(value: Any) -> int:
    """The size of an array, a sparse matrix, a model, or a tuple or dictionary of these."""
    if isinstance(value, tuple | dict):
        return sum(map(bytes_of, value.values() if isinstance(value, dict) else value))
    if hasattr(value, "vectors"):
        return 2 * bytes_of(value.vectors)  # with its unit vectors
    arrays = (value.data, value.indices, value.indptr) if hasattr(value, "indptr") else (value,)
    return sum(getattr(each, "nbytes", 0) for each in arrays)


@dataclass
class _Entry:
    making: threading.Lock = field(default_factory=threading.Lock)
    value: Any = None
    size: int | None = None  # None until the value is made
    used: int = 0


class MemoryCache:
    """Values by owner and key. A value must not refer to its owner, and must never be changed.

    Past the `budget` of bytes, those unused for longest go; the newest always stays.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: WeakKeyDictionary[Any, dict[Hashable, _Entry]] = WeakKeyDictionary()
        self._lock, self._clock = threading.Lock(), itertools.count()

    def peek(self, owner: object, key: Hashable) -> Any:
        """The value if it is there already, or else None; never waits for it."""
        with self._lock:
            entry = self._entries.get(owner, {}).get(key)
        return entry.value if entry else None

    def get(
        self,
        owner: object,
        key: Hashable,
        make: Callable[[], T],
        progress: Progress | None = None,
        *,
        least: int = _LEAST,
    ) -> T:
        """`make` may ask for other keys. A thread that wants a value under way waits, until `progress` is stopped."""
        with self._lock:
            entry = self._entries.setdefault(owner, {}).setdefault(key, _Entry())
            entry.used = next(self._clock)
        while not entry.making.acquire(timeout=0.05):
            if progress:
                progress.check()
        try:
            if entry.size is None:
                value = make()
                entry.value, entry.size, entry.used = value, max(least, bytes_of(value)), next(self._clock)
                self._make_room()
            return entry.value
        finally:
            entry.making.release()

    def _make_room(self) -> None:
        with self._lock:
            made = [
                (entry.used, entry.size, owned, key)
                for owned in self._entries.values()
                for key, entry in owned.items()
                if entry.size is not None
            ]
            total = sum(size for _, size, _, _ in made)
            for _, size, owned, key in sorted(made, key=lambda each: each[0])[:-1]:
                if total > self._budget:
                    total -= size
                    del owned[key]


_memory = MemoryCache(BUDGET)
cached = _memory.get


class ResultStorage(Protocol):
    """A project, as far as this layer may know it."""

    def get_arrays(self, key: str) -> Arrays | None: ...
    def keep_result(self, key: str, arrays: Arrays) -> None: ...
    def kept_keys(self, prefix: str = "") -> list[str]: ...
    def drop(self, key: str) -> None: ...


class NotCached(UserError):
    """Raised by a cache that may not make what it lacks."""


@dataclass(frozen=True)
class Cache:
    """Costly arrays by key. A key says all that they depend on, and the version of their own format.

    It never holds the program's version, so that a project's results outlast an update.
    """

    project: ResultStorage | None = None
    may_make: bool = True
    may_keep: bool = True  # whether what is made goes into the project

    def without_making(self) -> "Cache":
        return replace(self, may_make=False)

    def get(
        self,
        owner: object,
        key: str,
        make: Callable[[], Arrays],
        progress: Progress,
        *,
        variant: Hashable = None,
        fits: Callable[[Arrays], bool] = lambda _: True,
    ) -> Arrays:
        """From the project, or else from memory, or else made. Memory holds them while their `owner`, if any, lives.

        Where one key stands for several things, memory holds each `variant`, and the project's must be one that `fits`.
        """
        owner = _memory if owner is None else owner
        if self.project and (kept := self.project.get_arrays(key)) and fits(kept):
            return kept
        if not self.may_make and _memory.peek(owner, (key, variant)) is None:
            raise NotCached
        arrays = cached(owner, (key, variant), make, progress)
        try:
            if self.project and self.may_keep:
                self.project.keep_result(key, arrays)
        except UserError as problem:
            progress.notice(f"This result will have to be worked out again another time. {problem}")
        return arrays

    def keys(self, prefix: str) -> list[str]:
        """Those that the project has."""
        return self.project.kept_keys(prefix) if self.project else []


NO_PROJECT = Cache()


def as_array(value: Any) -> np.ndarray:
    """A JSON value, to go with other arrays."""
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def from_array(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
