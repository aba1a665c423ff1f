"""Documents on two word axes, or words on two context axes."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.matrices.axes import TwoAxes, two_axes
from wvexplorer.analysis.matrices.grid import OF_DOCUMENTS, CellOptions
from wvexplorer.base.call import Call
from wvexplorer.figures.results.matrices import draw_axes
from wvexplorer.gui.panels.matrices.base import CountsPanel
from wvexplorer.gui.widgets.basic import menu_text, split
from wvexplorer.gui.widgets.word_box import WordBox, WordsBox


class AxesPanel(CountsPanel):
    heading = "Two axes"

    def build(self) -> QWidget:
        self.across = self.add_control("x", "Across", WordBox(self.session, width=100, live=False), "The x axis.")
        self.up = self.add_control("y", "Up", WordBox(self.session, width=100, live=False), "The y axis.")
        self.add_grouped_options(CellOptions)
        box = WordsBox(self.session, hint="those drawn to either", width=200)
        self.words = self.add_control("words", "Words", box, "The words to plot.")
        self.put_more_last()
        self.table = self.new_table()
        self.of_documents, self.of_words = self.new_plot(words=False, bare=True), self.new_plot(bare=True)
        self.of_words.hide()
        self.table.chosen.connect(self._highlight)
        self.table.opened.connect(lambda row, column: self._open(row, max(0, column - 1)))
        self.table.extend_menu = self._extend_menu
        for plot in self.plots:
            plot.canvas.clicked.connect(self._select)
        return split((self.table, 2), (self.of_documents, 3), (self.of_words, 3))

    @property
    def _of_documents(self) -> bool:
        return self.options.controls["kind"].value in OF_DOCUMENTS

    def update_controls(self) -> None:
        (self.words.parentWidget() or self.words).setHidden(self._of_documents)
        self.offer_groups(self._of_documents)
        # The words in the plot are clickable, so its axes must not follow the current word.
        self.show_examples(self.across, self.up, current=self._of_documents)

    def question(self) -> Call:
        x, y = self.typed_or_example(self.across, self.up)
        words = () if self._of_documents else self.words.words
        return Call(two_axes, self.corpus, x, y, words, self.grouped_options(self._of_documents))

    def show_result(self, result: TwoAxes) -> None:
        self.table.show_table(result.table, result.title)
        self.of_documents.setHidden(result.grid.of_words)
        self.of_words.setVisible(result.grid.of_words)
        self.plots[result.grid.of_words].show_figure(draw_axes(result))

    def _select(self, point: int | None) -> None:
        if point is not None and point < len(self.result.plotted):  # the one beyond is the arrows' origin
            self.table.select_row(int(self.result.plotted[point]))

    def _highlight(self, row: int, _: int) -> None:
        self.plots[self.result.grid.of_words].show_figure(draw_axes(self.result, row), keep_view=True)

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        for axis, column in enumerate(self.result.table.columns[1:] if len(rows) == 1 else ()):
            menu.addAction(menu_text(f"Read the lines with “{column.label}”"), partial(self._open, rows[0], axis))

    def _open(self, row: int, axis: int) -> None:
        self.read(self.result.grid.lines(*self.result.cell(row, axis)))
