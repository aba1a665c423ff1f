"""The views that compare how much a word or field is used, and beside what."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.change.word import WordChange, word_in_models
from wvexplorer.analysis.compare.collocates import CollocateContrast, ContrastOptions, compare_collocates
from wvexplorer.analysis.compare.field import FieldFrequency, compare_frequency
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.figures.results.change import draw_frequency
from wvexplorer.figures.results.compare import draw_field
from wvexplorer.gui.panels.compare.sides import FieldPanel, read_lines
from wvexplorer.gui.panels.periods import ngram_models
from wvexplorer.gui.widgets.basic import split

_COUNTS = ("period", "count", "per_million")
_SHOWN = ("word", "group", "log_likelihood", "log_ratio", "count", "reference_count", "significant")


class FieldFrequencyPanel(FieldPanel):
    heading = "Frequency"

    def build(self) -> QWidget:
        self.add_field()
        self.table, self.words = self.new_table(), self.new_table(selects_words=False)
        self.plot = self.new_plot(words=False, bare=True)
        self.table.on_open("Read these lines", self._read)
        self.plot.canvas.clicked.connect(lambda side: None if side is None else self._read(side))
        self.words.opened.connect(self._read_word)
        return split((self.table, 1), (split((self.plot, 1), (self.words, 1)), 2), vertical=True)

    def update_controls(self) -> None:
        super().update_controls()
        if ngram_models(self):
            self.sides.hide()

    def question(self) -> Call:
        if models := ngram_models(self):
            return Call(word_in_models, models, self.session.word)
        return Call(compare_frequency, self.corpus, self.session.word, *self.sides.arguments())

    def show_result(self, result: FieldFrequency | WordChange) -> None:
        if isinstance(result, WordChange):
            self.table.show_table(Table(*(each for each in result.table.columns if each.name in _COUNTS)), result.title)
            self.plot.show_figure(draw_frequency(result))
            self.summary.setText("Its frequency in each period of the n-grams.")
            self.words.hide()
            return
        self.table.show_table(result.table, result.title)
        self.plot.show_figure(draw_field(result))
        self.words.show_table(result.words or Table(), "each word")
        self.words.setVisible(result.words is not None)

    def _read(self, side: int) -> None:
        if self.result.compared:
            read_lines(self.session, self.result.compared.sides[side], self.result.query)

    def _read_word(self, row: int, column: int) -> None:
        sides = self.result.compared.sides
        side = sides[column - 1 if 0 < column <= len(sides) else 0]
        read_lines(self.session, side, self.result.words.columns[0].text(row))


class CollocateContrastPanel(FieldPanel):
    heading = "Collocates"

    def build(self) -> QWidget:
        self.add_field()
        self.options = self.add_options(ContrastOptions, skip=("match",))
        self.table, self.strongest = self.new_table(selects_words=False), self.new_table(selects_words=False)
        self.table.on_open("Read the lines that it shares", self._read_row)
        self.strongest.opened.connect(self._read_cell)
        left, right = self.titled("Strongest in each", self.strongest), self.titled("Setting them apart", self.table)
        return split((left, 1), (right, 1))

    def question(self) -> Call:
        return Call(compare_collocates, self.corpus, self.session.word, *self.sides.arguments(), self.options.options())

    def show_result(self, result: CollocateContrast) -> None:
        columns = {each.name: each for each in result.table.columns}
        self.table.show_table(Table(*(columns.pop(name) for name in _SHOWN), *columns.values()), result.title)
        self.strongest.show_table(result.side_by_side, "strongest collocates")

    def _read_row(self, row: int) -> None:
        self._read(self.result.sides[row], self.result.table.columns[0].text(row))

    def _read_cell(self, row: int, column: int) -> None:
        words = self.result.side_by_side.columns[column - column % 2]
        if word := words.text(row):
            self._read(self.result.compared.labels.index(words.label), word)

    def _read(self, side: int, collocate: str) -> None:
        options = self.result.options
        window = {"near": collocate, "window": options.window, "side": options.side}
        read_lines(self.session, self.result.compared.sides[side], self.result.query, **window)
