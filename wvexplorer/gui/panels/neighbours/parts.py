"""What the tabs of this page share: marked cells, the choice of a part of speech, and the way to a word's lines."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QStyleOptionViewItem

from wvexplorer.analysis.neighbours.filters import WordFilter
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import DARK, LIGHT
from wvexplorer.gui.widgets.form import Form
from wvexplorer.gui.widgets.tables.table_model import CellPainter, Index
from wvexplorer.gui.widgets.tables.table_view import TableView

T = TypeVar("T", bound=WordFilter)


@guarded
class Marks(CellPainter):
    """Shades the cells of a table that hold one of `words`, and rules their edge, so as not to rely on colour."""

    def __init__(self, table: TableView) -> None:
        super().__init__(table.model)
        self.words: frozenset[str] = frozenset()
        self._view = table.view
        table.view.setItemDelegate(self)

    def mark(self, words: frozenset[str]) -> None:
        if words != self.words:
            self.words = words
            self._view.viewport().update()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, row = self._model.cell(index)
        value = column.values[row]
        if value is None:  # below the end of a shorter list
            return
        super().paint(painter, option, index)
        if (column.kind == "word" or column.name == "context") and value in self.words:
            dark = option.palette.color(QPalette.ColorRole.Base).lightness() < 128
            colour, area = QColor((DARK if dark else LIGHT).caution), option.rect.adjusted(0, 1, 0, -1)
            painter.fillRect(area.adjusted(0, 0, 3 - area.width(), 0), colour)
            colour.setAlpha(28)
            painter.fillRect(area, colour)


def filter_form(panel: Panel, kind: type[T]) -> Form[T]:
    """Controls for options that include a word filter, whose part of speech is a `TagChoice`."""
    form = panel.add_options(kind, skip=("tag",))
    for name, hint in {"max_count": "no limit", "among": "all", "pattern": "such as *ness"}.items():
        form.controls[name].setPlaceholderText(hint)
    form.controls["pattern"].setMaximumWidth(130)
    return form


def read_lines(session: Session, word: str, **options: Any) -> None:
    """Open the word's lines in the texts that the model's numbers come from, which may not be those in use."""
    go = partial(session.go, "concordance", query=word, options={"match": "exact", **options})
    own = session.model.corpus if session.model else None
    if own is not None and own is not session.corpus and own.name in session.project.corpus_names:
        session.select(corpus=own.name, then=go)
    else:
        go()


def on_count(table: TableView, action: Callable[[int, int], Any]) -> None:
    """Call `action(row, column)` on a click on a count, and on Enter or a double click anywhere in a row."""

    def clicked(index: Index) -> None:
        column, row = table.model.cell(index)
        if column.kind == "count" and len(table.selected_rows()) == 1:
            action(row, index.column())

    table.view.clicked.connect(clicked)
    table.opened.connect(action)
