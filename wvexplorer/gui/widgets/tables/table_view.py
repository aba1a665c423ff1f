"""The one table of the window: it sorts, filters, copies and exports, and its words are clickable."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTableView, QWidget

from wvexplorer.base.arrange import arrange, take
from wvexplorer.base.io.export import format_table
from wvexplorer.base.table import Column, Table
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import GAP, TIGHT
from wvexplorer.gui.widgets.basic import column, framed, label, row
from wvexplorer.gui.widgets.exporting import export_table
from wvexplorer.gui.widgets.tables.table_model import CellPainter, TableModel
from wvexplorer.gui.widgets.word_menu import word_menu

_FILTER_FROM = 30  # rows; a shorter table shows its filter only on Ctrl+F
_MEASURED = 40  # rows that decide the columns' widths
_WIDEST, _BAR, _WORD = 320, 130, 90  # pixels
_READ_AT_ONCE = 5000  # rows; the words of more are gathered off the GUI thread


def _words(table: Table, rows: list[int], at: int) -> list[str]:
    """From column `at` if it holds words, or else from the first that does."""
    holder = next((each for each in (*table.columns[max(at, 0) :][:1], *table.columns) if each.kind == "word"), None)
    return list(dict.fromkeys(filter(None, map(holder.text, rows)))) if holder else []


@guarded
class TableView(QWidget):
    """Rows in its signals and methods are those of the table as given, however it is sorted."""

    chosen = Signal(object, object)  # row and column: by a click, or by moving with the keys
    opened = Signal(object, object)  # by a double click, or Enter

    def __init__(self, session: Session, *, selects_words: bool = True, filtered: bool = True) -> None:
        """Unless `filtered`, even a long table shows its filter only on Ctrl+F."""
        super().__init__()
        self._filtered = filtered
        self.session, self.name, self._selects_words = session, "table", selects_words
        self.extend_menu: Callable[[QMenu, list[int]], object] | None = None  # called with the selected rows
        self.model = TableModel(self)
        self._arranging, self._listing = Latest(session.jobs, self), Latest(session.jobs, self)
        self._natural: list[int] = []

        view = self.view = QTableView(showGrid=False, wordWrap=False)
        view.setAlternatingRowColors(True)
        view.setTabKeyNavigation(False)
        view.setModel(self.model)
        view.setItemDelegate(CellPainter(self.model))
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.verticalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + GAP + 2)
        view.viewport().installEventFilter(self)
        header = view.horizontalHeader()
        # With the view's own, each repaint would ask row by row whether a whole column is selected.
        header.setSelectionModel(QItemSelectionModel(self.model, header))
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)

        self.filter = QLineEdit(placeholderText="Filter the rows", clearButtonEnabled=True)
        self._count = label("", "muted")
        self._filter_row = framed(row((self.filter, 1), self._count))
        self.setLayout(column(self._filter_row, (view, 1), gap=TIGHT))
        self._filter_row.hide()
        self.setFocusProxy(view)

        header.sortIndicatorChanged.connect(self._arrange)
        self.filter.textChanged.connect(self._arrange)
        self.filter.returnPressed.connect(self._end_filtering)
        view.clicked.connect(self._clicked)
        view.doubleClicked.connect(self._open)
        view.selectionModel().currentChanged.connect(self._moved)
        view.customContextMenuRequested.connect(self._show_menu)
        for keys, action, owner in (
            (QKeySequence(QKeySequence.StandardKey.Copy), self.copy, view),
            (QKeySequence("Return"), self._enter, view),
            (QKeySequence("Enter"), self._enter, view),
            (QKeySequence(QKeySequence.StandardKey.Find), self._start_filtering, self),
        ):
            QShortcut(keys, owner, action).setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def on_open(self, text: str, action: Callable[[int], object]) -> None:
        """What a double click or Enter does with a row. The right-click menu offers it too, as `text`."""
        self.opened.connect(lambda row, _: action(row))
        self.extend_menu = lambda menu, rows: len(rows) == 1 and menu.addAction(text, partial(action, rows[0]))

    def show_table(self, table: Table, name: str = "") -> None:
        """The order and the filter stay as they were if the columns are the same. `name` names an exported file."""
        same = table.names == self.model.table.names
        self.name = name or self.name
        self._arranging.drop()
        self._listing.drop()
        self._measure(table)
        self.model.show(table)
        if not same:
            self.filter.clear()
            self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._filter_row.setVisible((self._filtered and len(table) > _FILTER_FROM) or bool(self.filter.text()))
        self._fit()
        self._arrange()

    @property
    def table(self) -> Table:
        """As it is shown: sorted and filtered."""
        return self.model.table if self.model.rows is None else take(self.model.table, self.model.rows)

    def selected_rows(self) -> list[int]:
        selection = self.view.selectionModel().selection()
        chosen = np.zeros(self.model.rowCount(), bool)
        for i in range(selection.count()):
            chosen[selection.at(i).top() : selection.at(i).bottom() + 1] = True
        return (np.flatnonzero(chosen) if self.model.rows is None else self.model.rows[chosen]).tolist()

    def mirror(self, right_to_left: bool) -> None:
        ways = Qt.LayoutDirection
        self.view.setLayoutDirection(ways.RightToLeft if right_to_left else ways.LeftToRight)

    def select_row(self, source_row: int) -> None:
        shown = [source_row] if self.model.rows is None else np.flatnonzero(self.model.rows == source_row)
        if len(shown):
            self.view.doItemsLayout()  # or it would scroll only as far as the table before reached
            self.view.selectRow(int(shown[0]))

    def copy(self) -> None:
        rows = self.selected_rows()
        table = take(self.model.table, np.array(rows)) if rows else self.table
        self.session.jobs.start(
            self, lambda _: "\n".join(format_table(table, "tsv")), done=QGuiApplication.clipboard().setText
        )

    def export(self) -> None:
        export_table(self, self.session, self.table, self.name)

    def _arrange(self) -> None:
        header, table, text = self.view.horizontalHeader(), self.model.table, self.filter.text().strip()
        by = header.sortIndicatorSection() if 0 <= header.sortIndicatorSection() < len(table.columns) else None
        # The first click gives words from A and numbers from the highest.
        descending = (header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder) != (
            by is not None and table.columns[by].numeric
        )

        def show(rows: np.ndarray | None) -> None:
            if rows is not None or self.model.rows is not None:
                self.model.show(table, rows)
                self._fit()
            self._count.setText(f"{self.model.rowCount():,} of {len(table):,}" if text else f"{len(table):,} rows")

        if text or by is not None:
            self._arranging.start(lambda job: arrange(table, text, by, descending, job), done=show)
        else:
            self._arranging.drop()
            show(None)

    def _measure(self, table: Table) -> None:
        width = self.fontMetrics().horizontalAdvance
        rows = range(min(len(table), _MEASURED if len(table.columns) < 50 else 1))

        def least(column: Column) -> int:
            """The first words of a long list may be its shortest."""
            return _BAR if column.bar else _WORD * (column.kind == "word" and len(table) > len(rows))

        self._natural = [
            max(int(width(each.heading) * 1.1), least(each), *(min(_WIDEST, width(each.text(i))) for i in rows))
            + 2 * GAP
            + TIGHT
            for each in table.columns
        ]

    def _fit(self) -> None:
        """Share the spare room, or the lack of it, among the bars and the long texts; failing those, the words."""
        columns, widths = self.model.table.columns, list(self._natural)
        elastic = [i for i, each in enumerate(columns) if each.bar or (each.kind == "text" and widths[i] > 200)]
        elastic = elastic or [i for i, each in enumerate(columns) if not each.numeric] or list(range(len(columns)))
        spare = self.view.viewport().width() - sum(widths)
        for i in elastic:
            widths[i] = max(min(widths[i], _WORD + 2 * GAP), widths[i] + spare // len(elastic))
        for i, width in enumerate(widths):
            self.view.setColumnWidth(i, width)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _start_filtering(self) -> None:
        self._filter_row.show()
        self.filter.setFocus()

    def _end_filtering(self) -> None:
        self.view.setFocus()
        self.view.selectRow(0)

    def _select_word(self, index: QModelIndex) -> None:
        if self._selects_words:
            for word in _words(self.model.table, [self.model.source_row(index.row())], index.column()):
                self.session.set_word(word)

    def _clicked(self, index: QModelIndex) -> None:
        if not QGuiApplication.keyboardModifiers() and self.model.table.columns[index.column()].kind == "word":
            self._select_word(index)

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.model.source_row(index.row()), index.column())

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(self.model.source_row(index.row()), index.column())

    def _enter(self) -> None:
        if (index := self.view.currentIndex()).isValid():
            source = self.model.source_row(index.row())
            self._select_word(index)
            self.opened.emit(source, index.column())

    def _show_menu(self, point: QPoint) -> None:
        rows, table, at = self.selected_rows(), self.model.table, self.view.currentIndex().column()
        if len(rows) > _READ_AT_ONCE:
            self._listing.start(lambda _: _words(table, rows, at), done=partial(self._pop_up, point, rows))
        else:
            self._pop_up(point, rows, _words(table, rows, at))

    def _pop_up(self, point: QPoint, rows: list[int], words: list[str]) -> None:
        menu = word_menu(self, self.session, words)
        menu.addSeparator()
        if self.extend_menu is not None:
            self.extend_menu(menu, rows)
            menu.addSeparator()
        menu.addAction("Copy rows" if rows else "Copy table", self.copy)
        menu.addAction("Filter", self._start_filtering)
        menu.addAction("Export table…", self.export)
        menu.popup(self.view.viewport().mapToGlobal(point))
