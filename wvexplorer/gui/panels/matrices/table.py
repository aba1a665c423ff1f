"""The whole matrix, and under it the current cell's formula and lines."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.matrices.explaining import Cell, explain_cell
from wvexplorer.analysis.matrices.grid import OF_DOCUMENTS, Grid
from wvexplorer.analysis.matrices.tables import SMALL, Matrix, MatrixOptions, fits_wide, long_table, matrix, wide_table
from wvexplorer.base.arrange import take
from wvexplorer.base.call import Call
from wvexplorer.base.io.export import format_table, write_table
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.figures.results.matrices import draw_matrix
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panels.matrices.base import CountsPanel
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, card, column, framed, label, row, split
from wvexplorer.gui.widgets.export.settings import FigureSettings
from wvexplorer.gui.widgets.exporting import TABLE_KINDS, save_file
from wvexplorer.gui.widgets.tables.matrix_view import HEADER, MatrixView
from wvexplorer.gui.widgets.tables.table_view import TableView
from wvexplorer.gui.widgets.word_box import WordsBox
from wvexplorer.gui.widgets.word_menu import word_menu
from wvexplorer.project.snapshots import Excerpt

_EXPORTED = 1000  # rows, and columns, of a matrix that is too large to export as it looks
_PREVIEWED = 30  # lines


class MatrixPanel(CountsPanel):
    heading = "Matrix"

    def build(self) -> QWidget:
        self.add_grouped_options(MatrixOptions, skip=("layout", "tag"))
        self.tag = TagChoice(self)
        rows, columns = (WordsBox(self.session, hint="all", width=105) for _ in range(2))
        self.words = self.add_control("words", "Rows", rows, "Such as war, peace*: the * is any letters.")
        self.columns = self.add_control("columns", "Columns", columns, "Words, or parts of the documents' names.")
        self.put_more_last()
        self.view, self.lines = MatrixView(self.session.jobs), TableView(self.session, selects_words=False)
        self.cell: Cell | None = None
        self._explaining = Latest(self.session.jobs, self)
        self.formula = label(wrap=True)
        self.formula.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.read_button = button("", self._open, "link")
        self.view.chosen.connect(self._explain)
        self.view.opened.connect(self._open)
        self.view.header_clicked.connect(self._header_clicked)
        self.view.menu_requested.connect(self._show_menu)
        self.lines.opened.connect(lambda line, _: self._open(line=line))
        self.session.word_changed.connect(self._follow_word)
        copy = QShortcut(QKeySequence.StandardKey.Copy, self.view, self._copy)
        copy.setContext(Qt.ShortcutContext.WidgetShortcut)
        below = column(row((self.formula, 1), self.read_button), (self.lines, 1), gap=TIGHT)
        return split((card(self.view), 5), (framed(below), 2), vertical=True)

    @property
    def _of_documents(self) -> bool:
        return self.options.controls["kind"].value in OF_DOCUMENTS

    def update_controls(self) -> None:
        self.offer_groups(self._of_documents)
        self.tag.follow(self.session.corpus)

    def forget_documents(self) -> None:
        self.receive(columns="", options={"rows_by": None})

    def question(self) -> Call:
        return self._call("corner")

    def reproducing(self) -> Call:
        return self._call("corner" if np.prod(self.result.grid.shape) > SMALL else None)

    def _call(self, layout: str | None) -> Call:
        options = self.grouped_options(self._of_documents, layout=layout, tag=self.tag.value)
        return Call(matrix, self.corpus, self.words.words, self.columns.words, options)

    def show_result(self, result: Matrix) -> None:
        """The current cell stays where the rows and columns do; a new order starts from its top."""
        old, grid, view = self.view.grid, result.grid, self.view
        (row, column), corner = view.current, [each.start for each in view.visible()]
        same_rows = old is not None and np.array_equal(old.rows, grid.rows)
        same_columns = old is not None and np.array_equal(old.columns, grid.columns)
        view.show_grid(grid, result.peak)
        view.sorted_by = grid.sorted_by
        view.verticalScrollBar().setValue(corner[0] * same_rows)
        view.horizontalScrollBar().setValue(corner[1] * same_columns)
        if old is None or old.corpus is not grid.corpus or not same_rows:
            row = max(0, grid.row_of(self.session.word)) if grid.sorted_by[1] == HEADER else 0
        if grid.sorted_by[1] != HEADER and not (same_rows and same_columns):
            column, same_columns = grid.sorted_by[1], True
        view.choose(row, column * same_columns)
        if not same_columns and view.current[1] == 0:
            self._leave_empty_cell(grid, view.current[0])

    def _leave_empty_cell(self, grid: Grid, row: int) -> None:
        """Most cells are zero, and a matrix that opens on one shows neither lines nor a formula worth reading."""

        def move(column: int) -> None:
            if column and self.view.grid is grid and self.view.current == (row, 0):
                self.view.choose(row, column)

        self.session.jobs.start(self, lambda job: grid.telling_column(row, job.part()), done=move)

    def _follow_word(self) -> None:
        if self.view.grid is not None and (row := self.view.grid.row_of(self.session.word)) >= 0:
            self.view.choose(row, self.view.current[1])

    def _explain(self, row: int, column: int) -> None:
        if (grid := self.view.grid) is not None:
            self._explaining.start(lambda job: explain_cell(grid, row, column, job.part()), done=self._show_cell)

    def _show_cell(self, cell: Cell) -> None:
        self.cell = cell
        self.formula.setText(f"{cell.meaning} {cell.formula}".strip())
        self.read_button.setVisible(cell.lines is not None)
        self.read_button.setText(f"Read all {cell.count:,} lines" if cell.count > 1 else "Read it in context")
        if cell.lines is None:
            self.lines.show_table(Table(Column("lines", [], label="This cell has no lines.")))
        else:
            self.lines.show_table(take(cell.lines.table, np.arange(min(cell.count, _PREVIEWED))), "First lines")

    def _open(self, *_: int, **more: int) -> None:
        if self.view.grid is not None:
            self.read(self.view.grid.lines(*self.view.current) | more)

    def _header_clicked(self, row: int, column: int) -> None:
        if row == HEADER:
            self._sort("rows_by", self.result.grid.heading(column))
        else:
            self.view.choose(row, self.view.current[1])
            self.session.set_word(self.result.grid.word(row))

    def _sort(self, option: str, name: str) -> None:
        self.receive(options={option: None if self.options.controls[option].value == name else name})

    def _show_menu(self, row: int, column: int, point: QPoint) -> None:
        grid: Grid = self.result.grid
        words = [grid.word(row)] if row != HEADER else [grid.heading(column)] * grid.of_words
        menu = word_menu(self, self.session, words)
        menu.addSeparator()
        if HEADER not in (row, column):
            menu.addAction("Read this cell's lines", self._open)
        if column != HEADER:
            menu.addAction(
                "Sort the rows by this column", lambda: self.receive(options={"rows_by": grid.heading(column)})
            )
        if row != HEADER:
            menu.addAction("Sort the columns by this row", lambda: self.receive(options={"columns_by": grid.word(row)}))
        if grid.sorted_by != (HEADER, HEADER):
            menu.addAction("Restore the order", lambda: self.receive(options={"rows_by": None, "columns_by": None}))
        menu.addAction("Copy the cells in view", self._copy)
        menu.popup(point)

    def _in_view(self) -> Grid:
        return self.result.grid.part(*(slice(each.start, each.stop) for each in self.view.visible()))

    def _copy(self) -> None:
        part = self._in_view()
        self.session.jobs.start(
            self,
            lambda job: "\n".join(format_table(wide_table(part, job), "tsv")),
            done=QGuiApplication.clipboard().setText,
        )

    def reported_tables(self) -> list[Callable[[], Excerpt]]:
        part = self._in_view()
        return [lambda: Excerpt.of(wide_table(part, Progress()))]

    def reported_figures(self) -> list[Callable[[], bytes]]:
        result, part, draw = self.result, self._in_view(), FigureSettings(self.session, self.key).for_report()
        return [lambda: draw(draw_matrix(result, part))]

    def add_exports(self, menu: QMenu) -> None:
        grid: Grid = self.result.grid
        part = grid if fits_wide(grid) else grid.part(slice(_EXPORTED), slice(_EXPORTED))
        size = f"{'all' if part is grid else 'the first'} {len(part.rows):,} rows by {len(part.columns):,} columns"
        menu.addAction(f"Table: {size}…", lambda: self._export_table(wide_table, part))
        menu.addAction("Table: every filled cell, one a line…", lambda: self._export_table(long_table, grid))
        menu.addAction("Figure: the cells in view…", self._export_figure)

    def _export_table(self, make: Callable[[Grid, Progress], Table], grid: Grid) -> None:
        if path := dialogs.file_to_save(self, "Export the matrix", self.result.title, TABLE_KINDS):
            save_file(self.session, path, lambda job: write_table(make(grid, job), path, progress=job))

    def _export_figure(self) -> None:
        from wvexplorer.gui.widgets.export.dialog import export_figure

        result, part = self.result, self._in_view()
        show = partial(export_figure, self, FigureSettings(self.session, self.key))
        self.session.jobs.start(self, lambda _: draw_matrix(result, part), done=show)
