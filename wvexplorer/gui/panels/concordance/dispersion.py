"""Where in the documents the query is used."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.concordance import QueryOptions
from wvexplorer.analysis.texts.dispersion import Dispersion, dispersion
from wvexplorer.base.call import Call
from wvexplorer.figures.results.texts import dispersion_rows, draw_dispersion
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.concordance.search import SearchPanel


class DispersionPanel(SearchPanel):
    heading = "Dispersion"

    def build(self) -> QWidget:
        self.add_search()
        body = self.table_and_plot((2, 3), words=False, bare=True)
        self.tables[0].on_open("Read these lines", self._open)
        self.plots[0].canvas.clicked.connect(
            lambda at: None if at is None else self._open(dispersion_rows(self.result)[at])
        )
        return body

    def question(self) -> Call:
        query, options = self.searched(), QueryOptions(self.match.value)
        return Call(dispersion, self.corpus, query, options, **self.limits)

    def draw(self, result: Dispersion) -> Figure:
        return draw_dispersion(result)

    def _open(self, row: int) -> None:
        self.open_lines(self.result.query, {}, documents=[self.result.documents[row]])
