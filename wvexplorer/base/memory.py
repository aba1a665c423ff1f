"""Remember what took long to work out, while its corpus or model lives and within a budget."""

import itertools
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from wvexplorer.base.progress import Progress

T = TypeVar("T")
_LEAST = 4_000_000  # bytes that any value is taken to need, so that small ones cannot pile up


def bytes_of(value: Any) -> int:
    """The size of an array, a sparse matrix, anything else with `nbytes`, or a tuple of these."""
    if isinstance(value, tuple):
        return max(_LEAST, sum(map(bytes_of, value)))
    arrays = (value.data, value.indices, value.indptr) if hasattr(value, "indptr") else (value,)
    return max(_LEAST, sum(getattr(each, "nbytes", 0) for each in arrays))


@dataclass
class _Entry:
    making: threading.Lock = field(default_factory=threading.Lock)
    value: Any = None
    size: float | None = None  # None until the value is made
    used: int = 0


class Memory:
    """Values by owner and key. A value must not refer to its owner, and must never be changed.

    Past the `budget`, in the units of `size`, those unused for longest go; the newest always stays.
    By default `size` counts values, so that `Memory(40)` keeps forty.
    """

    def __init__(self, budget: float, size: Callable[[Any], float] = lambda _: 1) -> None:
        self._budget, self._size = budget, size
        self._entries: WeakKeyDictionary[Any, dict[Hashable, _Entry]] = WeakKeyDictionary()
        self._lock, self._clock = threading.Lock(), itertools.count()

    def peek(self, owner: object, key: Hashable) -> Any:
        """The value if it is there already, or else None; never waits for it."""
        with self._lock:
            entry = self._entries.get(owner, {}).get(key)
        return entry.value if entry else None

    def get(self, owner: object, key: Hashable, make: Callable[[], T], progress: Progress | None = None) -> T:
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
                entry.value, entry.size, entry.used = value, self._size(value), next(self._clock)
                self._make_room()
            return entry.value
        finally:
            entry.making.release()

    def _make_room(self) -> None:
        with self._lock:
            made = [
                (entry.used, entry.size, shelf, key)
                for shelf in self._entries.values()
                for key, entry in shelf.items()
                if entry.size is not None
            ]
            total = sum(size for _, size, _, _ in made)
            for _, size, shelf, key in sorted(made, key=lambda each: each[0])[:-1]:
                if total > self._budget:
                    total -= size
                    del shelf[key]


cached = Memory(800_000_000, bytes_of).get  # the memory that analyses share: cached(owner, key, make)
