"""How often the query is used, by year or group."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.frequency import Frequency, FrequencyOptions, frequency
from wvexplorer.base.call import Call
from wvexplorer.corpus.groups import group_column
from wvexplorer.figures.results.texts import draw_frequency, frequency_rows
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.concordance.search import SearchPanel
from wvexplorer.gui.widgets.controls import Choice


class FrequencyPanel(SearchPanel):
    heading = "Frequency"

    def build(self) -> QWidget:
        self.add_search()
        rows = Choice({"split": "Period or group", "document": "Document"})
        self.by = self.add_control("by", "By", rows, "What makes a row. The split is chosen in the top bar.")
        body = self.table_and_plot((1, 1), words=False)
        self.tables[0].on_open("Read these lines", self._open)
        self.plots[0].canvas.clicked.connect(self._clicked)
        return body

    def question(self) -> Call:
        query, options = self.searched(), FrequencyOptions(self.match.value, "document", 0)
        if self.by.value == "split" and (split := self.session.split.options(self.corpus)):
            by = group_column(self.corpus, split)
            options = FrequencyOptions(self.match.value, by, split.period_length or 0, split.periods, split.breaks)
        return Call(frequency, self.corpus, query, options, **self.limits)

    def receive(self, **request: object) -> None:
        self.by.value = request.get("by", self.by.value)
        super().receive(**request)

    def show_result(self, result: Frequency) -> None:
        super().show_result(result)
        self.summary.setText(f"{result.summary} Double-click a row to read its lines.")

    def draw(self, result: Frequency) -> Figure:
        return draw_frequency(result)

    def _clicked(self, index: int | None) -> None:
        if index is not None:
            self._open(int(frequency_rows(self.result)[index]))

    def _open(self, row: int) -> None:
        self.open_lines(self.searched(), {}, documents=self.result.members[row].tolist())
