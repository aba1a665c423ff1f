"""A control that holds one file of the user's."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, menu_text, row
from wvexplorer.project.copies import keep_copies, usable_paths


class FileChoice(QWidget):
    """A button that opens a file and then names it, and one that lets go of it. The project keeps a copy."""

    changed = Signal()

    def __init__(self, panel: Panel, text: str) -> None:
        super().__init__()
        self._session, self._key, self._text, self._path = panel.session, panel.key, text, ""
        self._open, self._close = button(text, self.choose), button("Remove", lambda: self._take(""), "link")
        self.setLayout(row(self._open, self._close))
        self.setFocusProxy(self._open)
        self._close.hide()

    def choose(self) -> None:
        if path := dialogs.file_to_open(self, self._text.rstrip("…")):
            self._take(str(path))

    def _take(self, path: str) -> None:
        self.value = path
        self.changed.emit()

    @property
    def path(self) -> Path | None:
        return usable_paths(self._session.project, self._key, [Path(self._path)])[0] if self._path else None

    def keep(self) -> None:
        """Call this once the file has given a result."""
        project, paths = self._session.project, [Path(self._path)] if self._path else []
        self._session.save(lambda: keep_copies(project, self._key, paths))

    @property
    def value(self) -> str:
        return self._path

    @value.setter
    def value(self, path: str) -> None:
        self._path, name = str(path), Path(path).name
        self._open.setText(menu_text(name if len(name) < 28 else f"{name[:14]}…{name[-10:]}") or self._text)
        self._close.setVisible(bool(path))
