"""A choice of several names."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from wvexplorer.gui.widgets.basic import menu_text


class Ticks(QPushButton):
    """A menu of names to tick. Its value is those left out, so that a new name starts ticked."""

    changed = Signal()

    def __init__(self, noun: str, names: Callable[[], Sequence[str]]) -> None:
        super().__init__(autoDefault=False)
        self._noun, self._names = noun, names
        self.value: list[str] = []
        self.setProperty("role", "menu")
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)
        self.show_count()

    def ticked(self) -> list[str]:
        return [name for name in self._names() if name not in self.value]

    def show_count(self) -> list[str]:
        """Bring the button's text up to date, and return the ticked names."""
        names, chosen = self._names(), self.ticked()
        self.setText(f"{'All' if len(chosen) == len(names) else f'{len(chosen)} of {len(names)}'} {self._noun}")
        return chosen

    def tick(self, names: Sequence[str], ticked: bool = True) -> None:
        self.value = [name for name in self.value if name not in names] + ([] if ticked else list(names))
        self.changed.emit()

    def _fill(self) -> None:
        self.menu().clear()
        chosen = self.ticked()
        for name in self._names():
            action = self.menu().addAction(menu_text(name))
            action.setCheckable(True)
            action.setChecked(name in chosen)
            action.toggled.connect(lambda ticked, name=name: self.tick([name], ticked))
