"""Remember what took long to work out, while its corpus or model lives and within a budget."""

import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from wvexplorer.base.progress import Progress

T = TypeVar("T")


class Memory(Generic[T]):
    """A value must not refer to its owner. The newest stays even if it alone exceeds the budget."""

    def __init__(self, budget: float, size: Callable[[T], float]) -> None:
        self._budget, self._size = budget, size
        self._values: dict[tuple[weakref.ref[object], Hashable], T] = {}
        self._making = threading.Lock()

    def peek(self, owner: object, key: Hashable) -> T | None:
        return self._values.get((weakref.ref(owner), key))

    def get(self, owner: object, key: Hashable, make: Callable[[], T], progress: Progress) -> T:
        """One value is made at a time, so that two threads never do the same work."""
        if (found := self.peek(owner, key)) is not None:
            return found
        while not self._making.acquire(timeout=0.05):
            progress.check()
        try:
            if (found := self.peek(owner, key)) is None:
                found = self._values[weakref.ref(owner, self._forget), key] = make()
                while len(kept := self._values.copy()) > 1 and sum(map(self._size, kept.values())) > self._budget:
                    self._values.pop(next(iter(kept)), None)
            return found
        finally:
            self._making.release()

    def _forget(self, owner: weakref.ref[object]) -> None:
        for key in list(self._values):
            if key[0] is owner:
                self._values.pop(key, None)
