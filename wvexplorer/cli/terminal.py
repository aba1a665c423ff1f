"""Progress bars and notices, on standard error."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from wvexplorer.base.progress import Progress

_DELAY = 0.3  # seconds; quicker steps show no bar


class TerminalProgress(Progress):
    def __init__(self, quiet: bool) -> None:
        super().__init__()
        self.quiet = quiet
        self.remark = ""  # shown after the bar
        self._bar: Any = None
        self._said: set[str] = set()
        self._drawn = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close_bar()

    @contextmanager
    def stopping_on_interrupt(self) -> Iterator[None]:
        """Make Ctrl+C cancel, which also reaches the work's other threads and processes."""
        before = signal.signal(signal.SIGINT, lambda *_: self.cancel())
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)

    def stage(self, text: str, total: float = 0) -> None:
        self.close_bar()
        super().stage(text, total)

    def changed(self) -> None:
        pause = 0.1 if sys.stderr.isatty() else 2  # a log file keeps every state of the bar
        if self.quiet or self.elapsed < _DELAY or time.monotonic() - self._drawn < pause:
            return
        if self._bar is None:
            from tqdm import tqdm

            layout = "{desc} {percentage:3.0f}% |{bar:24}| {unit}" if self.total else "{desc} ..."
            self._bar = tqdm(desc=self.text, total=1, bar_format=layout, unit="", leave=False, file=sys.stderr)
        left = self.seconds_left
        self._bar.n, self._bar.unit = self.fraction or 0, (f"{left:.0f} s left  " if left else "") + self.remark
        self._bar.refresh()
        self._drawn = time.monotonic()

    def notice(self, text: str) -> None:
        if not self.quiet and text not in self._said:
            self._said.add(text)
            self.close_bar()
            print(text, file=sys.stderr)

    def close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
