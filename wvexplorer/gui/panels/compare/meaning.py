"""The view that measures how differently the sides use a word or field."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.change.meaning import Meaning, MeaningOptions, compare_meaning
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.figures.results.change import draw_meaning
from wvexplorer.gui.panels.compare.lines import SideBySide
from wvexplorer.gui.panels.compare.placing import DESIGN, PlacingControls
from wvexplorer.gui.panels.compare.sides import FieldPanel, read_lines
from wvexplorer.gui.widgets.basic import split

_HIDDEN = ("documents", "against", "p_value")


class MeaningPanel(FieldPanel):
    heading = "Meaning"
    shows_all = False

    def build(self) -> QWidget:
        self.add_field()
        self.placing = PlacingControls(self)
        self.options = self.add_options(MeaningOptions, skip=("match", *DESIGN))
        self.table, self.plot = self.new_table(), self.new_plot(words=False, bare=True)
        self.lines = SideBySide(self, stacked=True)
        self.table.on_open("Read these lines", self._read)
        return split((self.table, 1), (split((self.lines, 3), (self.plot, 1)), 3), vertical=True)

    def update_controls(self) -> None:
        self.placing.update()
        super().update_controls()

    def question(self) -> Call:
        options = self.options.options(**self.placing.design)
        return Call(
            compare_meaning, self.corpus, self.session.word, *self.sides.arguments(), self.placing.model, options
        )

    def show_result(self, result: Meaning) -> None:
        assert self.shown_for is not None
        self.table.show_table(Table(*(each for each in result.table.columns if each.name not in _HIDDEN)), result.title)
        self.plot.show_figure(draw_meaning(result))
        near = dict(zip(result.table["group"], result.table["neighbours"], strict=True))
        self.lines.show_word(result.compared, result.query, near, "words", self.shown_for.args[-2])

    def _read(self, row: int) -> None:
        read_lines(self.session, self.result.compared.sides[row], self.result.query)
