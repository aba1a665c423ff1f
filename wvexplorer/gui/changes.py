"""A project's settings and word lists, on their way to the disk."""

from collections.abc import Callable


class Changes:
    """The GUI thread puts, and the save lane writes. A change that cannot be written stays, to be tried again."""

    def __init__(self) -> None:
        self.stuck = False  # whether the last attempt failed
        self._wanted: dict[str, Callable[[], object]] = {}
        self._written: dict[str, Callable[[], object]] = {}

    def put(self, key: str, change: Callable[[], object]) -> None:
        """Only the latest change of each key is written."""
        self._wanted[key] = change

    def write(self) -> None:
        for key, change in self._wanted.copy().items():
            if self._written.get(key) is not change:
                change()
                self._written[key] = change
