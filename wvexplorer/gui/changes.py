"""A project's settings, word lists and finished models, on their way to the disk."""

import threading
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.project.project import Project

Edit = Callable[[Any], Any]


class Changes:
    """The GUI thread puts, and the save queue writes. A change that cannot be written stays, to be tried again."""

    def __init__(self, project: Project) -> None:
        self.problem = ""  # why the last attempt failed, if it did
        self._project = project
        self._waiting: dict[object, Callable[[], object]] = {}
        self._edits: dict[str, list[Edit]] = {}
        self._edited: dict[str, Any] = {}  # the settings as they will be
        self._lock = threading.Lock()

    def put(self, key: object, change: Callable[[], object]) -> None:
        """Only the latest change of each key is written."""
        with self._lock:
            self._waiting[key] = change

    def setting(self, key: str, default: Any = None) -> Any:
        with self._lock:
            return self._edited[key] if key in self._edited else self._project.get(key, default)

    def edit_setting(self, key: str, edit: Edit) -> None:
        """The edit shows at once, and is made again on the value that is on disk when its turn comes."""
        value = edit(self.setting(key))
        with self._lock:
            self._edited[key] = value
            self._edits.setdefault(key, []).append(edit)
        self.put(("setting", key), partial(self._write_setting, key))

    def _write_setting(self, key: str) -> None:
        edits = list(self._edits.get(key, ()))
        self._project.update(key, lambda stored: reduce(lambda value, edit: edit(value), edits, stored))
        with self._lock:
            self._edits[key] = self._edits.get(key, [])[len(edits) :]
            if not self._edits[key]:
                del self._edits[key]
                self._edited.pop(key, None)

    def write(self) -> None:
        """Raises the first failure, after trying the rest: a small change may fit where a model does not."""
        failures = []
        for key, change in self._waiting.copy().items():
            try:
                change()
            except UserError as error:
                failures.append(str(error))
                continue
            with self._lock:
                if self._waiting[key] is change:
                    del self._waiting[key]
        if failures:
            raise UserError(failures[0])
