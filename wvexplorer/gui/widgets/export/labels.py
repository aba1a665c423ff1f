"""Pin, hide and move the labels of a figure's points."""

from collections.abc import Mapping
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.figures.style import LabelEdit
from wvexplorer.gui.widgets.basic import STRETCH, button, column, label, row, tooltip
from wvexplorer.gui.widgets.controls import Text
from wvexplorer.gui.widgets.export.preview import Sheet
from wvexplorer.gui.widgets.export.settings import FigureSettings

_ACTIONS: dict[str, LabelEdit | None] = {"Pin": "pinned", "Hide": "hidden", "Reset": None}
_HELP = {"Pin": "Always show its label.", "Hide": "Never show its label.", "Reset": "Leave its label to the program."}


class LabelEditor(QWidget):
    changed = Signal()

    def __init__(self, settings: FigureSettings, sheet: Sheet) -> None:
        super().__init__()
        self._settings, self._sheet = settings, sheet
        self._earlier: list[Mapping[str, LabelEdit]] = []
        self.box = Text(hint="Type a word, or click one", width=100, live=True)
        self.box.setAccessibleName("Label")
        self.box.changed.connect(self._typed)
        self.box.returnPressed.connect(sheet.setFocus)
        self._buttons = [
            button(text, partial(self._edit_chosen, edit), help=_HELP[text]) for text, edit in _ACTIONS.items()
        ]
        self.summary = label("", "muted", wrap=True)
        self._undo, self._reset = button("Undo", self.undo, "link"), button("Reset all", partial(self._use, {}), "link")
        heading = row(label("Labels", "heading"), STRETCH, self._undo, self._reset)
        self.setLayout(column(heading, row((self.box, 1), *self._buttons, gap=4), self.summary, gap=4))
        sheet.chosen.connect(self._chosen)
        sheet.moved.connect(self.edit)
        sheet.hidden.connect(lambda word: self.edit(word, "hidden"))
        sheet.menu_requested.connect(self._show_menu)
        self.refresh()

    def edit(self, word: str, edit: LabelEdit | None) -> None:
        others = {each: how for each, how in self._settings.labels.items() if each != word}
        self._use(others if edit is None else others | {word: edit})

    def undo(self) -> None:
        if self._earlier:
            self._settings.labels = self._earlier.pop()
            self.refresh()
            self.changed.emit()

    def _edit_chosen(self, edit: LabelEdit | None) -> None:
        """A label that was moved is always shown already."""
        if edit != "pinned" or not isinstance(self._settings.labels.get(self._sheet.word), list):
            self.edit(self._sheet.word, edit)

    def _use(self, edits: Mapping[str, LabelEdit]) -> None:
        self._earlier.append(self._settings.labels)
        self._settings.labels = edits
        self.refresh()
        self.changed.emit()

    def _typed(self) -> None:
        words, typed = self._sheet.proof.words if self._sheet.proof else (), self.box.value
        self._sheet.choose(next((each for each in (typed, typed.lower()) if each in words), ""))

    def _chosen(self, word: str) -> None:
        if not self.box.hasFocus():
            self.box.value = word
        self.refresh()

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, edit in _ACTIONS.items():
            menu.addAction(text, partial(self._edit_chosen, edit))
        menu.popup(at)

    def refresh(self) -> None:
        edits, kinds = self._settings.labels, dict[str, list[str]]()
        for word, how in edits.items():
            kinds.setdefault(how if isinstance(how, str) else "moved", []).append(word)
        text = " ".join(f"{kind.capitalize()}: {', '.join(words)}." for kind, words in kinds.items())
        unknown = self.box.value and not self._sheet.word
        self.summary.setText(
            "No point in view has this name."
            if unknown
            else shorten(text, 140, placeholder=" …") or "Drag a label to move it."
        )
        self.summary.setToolTip(tooltip(text))
        for each in self._buttons:
            each.setEnabled(bool(self._sheet.word))
        self._undo.setEnabled(bool(self._earlier))
        self._reset.setEnabled(bool(edits))
