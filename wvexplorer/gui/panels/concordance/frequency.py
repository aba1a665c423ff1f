"""How often the query is used, by year or group."""

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.texts.frequency import PERIODS, Frequency, FrequencyOptions, frequency
from wvexplorer.base.call import Call
from wvexplorer.base.wording import counted
from wvexplorer.figures.results.texts import draw_frequency, frequency_rows
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.concordance.search import SearchPanel
from wvexplorer.gui.widgets.controls import Choice


class FrequencyPanel(SearchPanel):
    heading = "Frequency"

    def build(self) -> QWidget:
        self.add_search()
        self.by = self.add_control("by", "By", Choice(self._columns, self.session.data_changed), "What makes a row.")
        periods = {0: "Automatic", **{each: counted(each, "year") for each in PERIODS}}
        self.period = self.add_control("period", "Period", Choice(periods), "How many years make one row.")
        body = self.table_and_plot((1, 1), words=False)
        self.tables[0].opened.connect(self._open)
        self.tables[0].extend_menu = self._extend_menu
        self.plots[0].canvas.clicked.connect(self._clicked)
        return body

    def _columns(self) -> dict[str, str]:
        names = [*(self.session.corpus.metadata if self.session.corpus else ["year"]), "document"]
        first = "year" if "year" in names else "document"
        return {name: name for name in (first, *names)}

    def receive(self, **request: object) -> None:
        self.by.value, self.period.value = request.get("by", self.by.value), request.get("period", 0)
        super().receive(**request)

    def question(self) -> Call:
        query, options = self.searched(), FrequencyOptions(self.match.value, self.by.value, self.period.value)
        return Call(frequency, self.corpus, query, options, where=self.filter.conditions)

    def show_result(self, result: Frequency) -> None:
        super().show_result(result)
        self.period.setEnabled(result.x is not None)
        self.summary.setText(f"{result.summary} Double-click a row to read its lines.")

    def draw(self, result: Frequency) -> Figure:
        return draw_frequency(result)

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if len(rows) == 1:
            menu.addAction("Read these lines", lambda: self._open(rows[0]))

    def _clicked(self, index: int | None) -> None:
        if index is not None:
            self._open(int(frequency_rows(self.result)[index]))

    def _open(self, row: int, _: int = 0) -> None:
        self.open_lines(self.searched(), {}, documents=self.result.members[row].tolist())
