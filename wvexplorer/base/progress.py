"""How long work reports where it is, and how it is paused and stopped."""

import threading
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from wvexplorer.base.errors import Cancelled

T = TypeVar("T")


class Progress:
    """Passed to every long function, which calls `stage`, `advance` or `check` at least every 100 ms.

    This class only keeps the state, which a window can poll. Subclasses override `changed`, `notice` and `publish`.
    """

    def __init__(self) -> None:
        self.text = ""
        self.done = self.total = 0.0
        self._began = time.monotonic()
        self._cancelled = threading.Event()
        self._running = threading.Event()
        self._running.set()

    def stage(self, text: str, total: float = 0) -> None:
        """Begin a step of `total` units; 0 means that its length is unknown."""
        self.text, self.done, self.total, self._began = text, 0.0, total, time.monotonic()
        self.advance(0)

    def advance(self, units: float = 1) -> None:
        self.done += units
        self.changed()
        self.check()

    def each(self, items: Iterable[T], text: str) -> Iterator[T]:
        """Make a step of a loop."""
        self.stage(text, len(items) if isinstance(items, Sized) else 0)
        for item in items:
            yield item
            self.advance()

    def check(self) -> None:
        """Wait while paused; raise `Cancelled` once stopped."""
        if not self._running.is_set():
            paused_at = time.monotonic()
            self._running.wait()
            self._began += time.monotonic() - paused_at
        if self._cancelled.is_set():
            raise Cancelled

    def part(self, units: float = 0) -> "Progress":
        """A progress for inner work, which stops with this one and fills `units` of the present step."""
        return _Part(self, units)

    def changed(self) -> None:
        """Called after each change of `text` or `done`."""

    def notice(self, text: str) -> None:
        """Tell the user something that is not an error."""

    def publish(self, partial: object) -> None:
        """Offer an unfinished result."""

    def cancel(self) -> None:
        self._cancelled.set()
        self._running.set()

    def pause(self) -> None:
        if not self.cancelled:
            self._running.clear()

    def resume(self) -> None:
        self._running.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    @property
    def paused(self) -> bool:
        return not self._running.is_set()

    @property
    def fraction(self) -> float | None:
        total = self.total
        return min(1.0, self.done / total) if total else None

    @property
    def elapsed(self) -> float:
        """Seconds of work on the present step, without its pauses."""
        return time.monotonic() - self._began

    @property
    def seconds_left(self) -> float | None:
        fraction = self.fraction
        return self.elapsed * (1 - fraction) / fraction if fraction and self.elapsed > 0.5 else None


class _Part(Progress):
    def __init__(self, whole: Progress, units: float) -> None:
        super().__init__()
        self._whole, self._units, self._given = whole, units, 0.0
        self._cancelled, self._running = whole._cancelled, whole._running

    def changed(self) -> None:
        due = self._units * (self.fraction or 0)
        if due > self._given:
            self._whole.done += due - self._given
            self._given = due
            self._whole.changed()

    def check(self) -> None:
        self._whole.check()
