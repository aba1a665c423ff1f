"""A table whose cells can be typed in, filled and pasted, as in a spreadsheet."""

import csv
import io
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTableView

from wvexplorer.base.arrange import take
from wvexplorer.base.io.export import format_table
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.tables.table_view import TableView

_Key = Qt.Key
_MOVES: dict[int, tuple[int, int]] = {
    _Key.Key_Return: (1, 0),
    _Key.Key_Enter: (1, 0),
    _Key.Key_Down: (1, 0),
    _Key.Key_Up: (-1, 0),
}
_MOVES |= {_Key.Key_Tab: (0, 1), _Key.Key_Backtab: (0, -1)}


@dataclass(frozen=True, eq=False)
class Block:
    """Cells of one column, with one text for all of them or a text each."""

    column: int
    rows: np.ndarray
    texts: str | list[str] = ""


@guarded
class EditableTable(TableView):
    """It changes nothing itself. Its editor is its own, so that it outlasts the new table that each edit brings."""

    edited = Signal(object, object)  # what was done, in a few words, and a list of `Block`

    def __init__(self, session: Session, fixed: int) -> None:
        """The first `fixed` columns cannot be edited."""
        self.editor: QLineEdit | None = None
        super().__init__(session)
        self._fixed = fixed
        self._editing: list[Block] = []
        self._place: tuple[int, int, int] | None = None  # the current row and column, and how far it is scrolled
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.view.setShowGrid(True)
        self.editor = QLineEdit(self.view.viewport())
        self.editor.setAccessibleName("Cell")
        self.editor.hide()
        for watched in (self.view, self.editor):
            watched.installEventFilter(self)
        self.opened.connect(lambda *_: self.edit())
        self.model.modelAboutToBeReset.connect(self._note_place)
        self.model.modelReset.connect(self._return_to_place)
        self.view.horizontalHeader().sectionResized.connect(lambda *_: self._place_editor())
        for bar in (self.view.verticalScrollBar(), self.view.horizontalScrollBar()):
            bar.actionTriggered.connect(lambda _: self._finish())
        for keys, action in (
            (QKeySequence(QKeySequence.StandardKey.Paste), self.paste),
            (QKeySequence("Ctrl+D"), self.fill_down),
            (QKeySequence("F2"), self.edit),
            (QKeySequence("Delete"), self.clear_cells),
            (QKeySequence("Backspace"), self.clear_cells),
        ):
            QShortcut(keys, self.view, action).setContext(Qt.ShortcutContext.WidgetShortcut)

    def start_afresh(self) -> None:
        """The rows or columns are about to mean something else."""
        self._editing, self._place = [], None
        self._finish()
        self.view.selectionModel().clear()

    def _note_place(self) -> None:
        if (index := self.view.currentIndex()).isValid():
            self._place = index.row(), index.column(), self.view.verticalScrollBar().value()

    def _return_to_place(self) -> None:
        if self._place is not None:
            self.blockSignals(True)
            self.view.setCurrentIndex(self.model.index(*self._place[:2]))
            self.blockSignals(False)
            self.view.doItemsLayout()
            self.view.verticalScrollBar().setValue(self._place[2])

    def _rows(self, top: int, count: int) -> np.ndarray:
        shown = np.arange(top, top + count)
        return shown if self.model.rows is None else self.model.rows[shown]

    def _ranges(self) -> list[tuple[int, int, int, int]]:
        """The top, left, height and width of each part of the selection."""
        selection = self.view.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        return sorted((each.top(), each.left(), each.height(), each.width()) for each in parts)

    def selected_blocks(self) -> list[Block]:
        """The selected cells that can be edited, a block for each column."""
        rows: dict[int, list[np.ndarray]] = {}
        for top, left, height, width in self._ranges():
            for column in range(max(left, self._fixed), left + width):
                rows.setdefault(column, []).append(self._rows(top, height))
        return [Block(column, np.concatenate(parts)) for column, parts in rows.items()]

    def _text(self, column: int, row: int) -> str:
        value = self.model.table.columns[column].value(row)
        return "" if value is None else str(value)

    def _fill(self, what: str, blocks: list[Block], text: str | None) -> None:
        """None stands for the text of each block's first cell."""
        if blocks:
            filled = [replace(b, texts=self._text(b.column, b.rows[0]) if text is None else text) for b in blocks]
            count = counted(sum(len(each.rows) for each in blocks), "cell")
            self.edited.emit(f"{what} {count}", filled)

    def edit(self, typed: str = "") -> None:
        """What is entered goes into all the selected cells."""
        index, editor = self.view.currentIndex(), self.editor
        if editor and not editor.isVisible() and index.column() >= self._fixed and (blocks := self.selected_blocks()):
            self._editing = blocks
            self.view.scrollTo(index)
            self._place_editor()
            editor.setText(typed or self._text(index.column(), self.model.source_row(index.row())))
            editor.setModified(bool(typed) or len(blocks) > 1 or len(blocks[0].rows) > 1)
            editor.show()
            editor.setFocus()
            if not typed:
                editor.selectAll()

    def _place_editor(self) -> None:
        if self.editor and self.view.currentIndex().isValid():
            self.editor.setGeometry(self.view.visualRect(self.view.currentIndex()).adjusted(0, -2, 0, 2))

    def _finish(self, keep: bool = True) -> None:
        blocks, self._editing = self._editing, []
        if self.editor and self.editor.isVisible():
            if self.editor.hasFocus():
                self.view.setFocus()
            self.editor.hide()
            if keep and self.editor.isModified():
                self._fill("edit", blocks, self.editor.text())

    def clear_cells(self) -> None:
        self._fill("clear", self.selected_blocks(), "")

    def fill_down(self) -> None:
        self._fill("fill", self.selected_blocks(), None)

    def paste(self) -> None:
        """One value goes into every selected cell; a block from a spreadsheet starts at the first of them."""
        lines = list(csv.reader(io.StringIO(QGuiApplication.clipboard().text(), newline=""), "excel-tab"))
        if not lines or not self._ranges():
            return
        (top, left, _, _), width = self._ranges()[0], max(1, *map(len, lines))
        lines = [line + [""] * (width - len(line)) for line in lines]
        if len(lines) == width == 1 and (blocks := self.selected_blocks()):
            self._fill("paste into", blocks, lines[0][0])
        elif left < self._fixed or top + len(lines) > self.model.rowCount() or left + width > self.model.columnCount():
            size = f"{counted(len(lines), 'row')} and {counted(width, 'column')}"
            dialogs.tell(
                self, f"What you copied has {size}, which do not fit here; start at another cell, or add columns."
            )
        else:
            rows = self._rows(top, len(lines))
            blocks = [Block(left + i, rows, list(texts)) for i, texts in enumerate(zip(*lines, strict=True))]
            self.edited.emit(f"paste {counted(len(lines) * width, 'cell')}", blocks)

    def copy(self) -> None:
        """Whole rows come with their headings, and other cells without."""
        columns = sorted({column for _, left, _, width in self._ranges() for column in range(left, left + width)})
        if len(columns) in (0, self.model.columnCount()):
            super().copy()
            return
        table = take(Table(*(self.model.table.columns[i] for i in columns)), np.array(self.selected_rows()))

        def text(_: object) -> str:
            return "\n".join(list(format_table(table, "tsv"))[1:])

        self.session.jobs.start(self, text, done=QGuiApplication.clipboard().setText)

    def _enter(self) -> None:
        if self.editor and self.editor.isVisible():
            self._step(1, 0)
        else:
            super()._enter()

    def _step(self, down: int, right: int) -> None:
        index = self.view.currentIndex()
        self._finish()
        if (following := index.sibling(index.row() + down, index.column() + right)).isValid():
            self.view.setCurrentIndex(following)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        key, typed = 0, ""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key, typed = event.key(), event.text()
        if watched is self.editor:
            if key in _MOVES:
                self._step(*_MOVES[key])
            elif key == _Key.Key_Escape:
                self._finish(keep=False)
            elif (
                isinstance(event, QFocusEvent)
                and event.lostFocus()
                and event.reason() != Qt.FocusReason.PopupFocusReason
            ):
                self._finish()
            return key in _MOVES or key == _Key.Key_Escape
        if watched is self.view:
            if (
                starts := typed.strip() != ""
                and typed.isprintable()
                and self.view.currentIndex().column() >= self._fixed
            ):
                self.edit(typed)
            return starts
        return super().eventFilter(watched, event)
