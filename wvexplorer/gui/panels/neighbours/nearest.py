"""The first tab: a word's neighbours, as it is typed."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.neighbours.nearest import NeighbourOptions, NeighbourResult, neighbours
from wvexplorer.base.call import Call
from wvexplorer.figures.results.neighbours import draw_graph
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panel import Panel


class NeighbourPanel(Panel):
    heading = "Neighbours"

    def build(self) -> QWidget:
        self.word = self.add_word()
        self.options = self.add_options(NeighbourOptions, skip=("tag",))
        return self.table_and_plot()

    def question(self) -> Call:
        return Call(neighbours, self.model, self.session.word, self.options.options())

    def draw(self, result: NeighbourResult) -> Figure:
        return draw_graph(result)
