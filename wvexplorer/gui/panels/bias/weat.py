"""The association test: the ten published ones together, or one in detail."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from wvexplorer.analysis.bias.weat import WeatOptions, WeatResult, published_weats, weat
from wvexplorer.base.call import Call
from wvexplorer.base.table import Result
from wvexplorer.figures.results.bias import draw_tests, draw_weat
from wvexplorer.gui.panels.bias.lists import ROLES, Lists, ListsPanel, tabbed, weat_presets
from wvexplorer.gui.theme import GAP
from wvexplorer.gui.widgets.basic import button, column, framed, split

ALL = "All ten published tests"


class WeatPanel(ListsPanel):
    heading = "Association test"

    def build(self) -> QWidget:
        self.lists = Lists(self, {ALL: {}} | weat_presets(), {role: ROLES[role] for role in "xyab"}, 2)
        self.resample = button(
            "Check on resampled texts",
            lambda: self.session.go("stability", start=True),
            help="Train again on resampled documents; the effect size then has an interval across those runs.",
        )
        self.bar.addWidget(self.resample)
        self.options = self.add_options(WeatOptions)
        self.lists.finish_bar()
        self.outcome, self.words, self.plot = self.new_table(), self.new_table(), self.new_plot()
        self.tests, self.overview = self.new_table(), self.new_plot(words=False)
        self.tests.opened.connect(lambda row, _: self._open(row))
        self.tests.setToolTip("Double-click a test to see and edit its lists.")
        self.overview.canvas.clicked.connect(self._open)
        self.views = QStackedWidget()
        self.views.addWidget(tabbed({"Table": self.tests, "Figure": self.overview}))
        self.views.addWidget(split((framed(column(self.outcome, (self.words, 1))), 1), (self.plot, 1)))
        return self.views

    def update_controls(self) -> None:
        super().update_controls()
        every, current = self.lists.choice.value == ALL, self.session.model
        self.lists.widget.setVisible(not every)
        trained = current is not None and current.corpus is not None and not current.provenance.get("derived")
        self.resample.setVisible(trained and not self.runs())

    def question(self) -> Call:
        runs = self.runs()
        if self.lists.choice.value == ALL:
            return Call(published_weats, self.model, runs, self.options.options())
        model, lists = self.model, self.lists.required(*"xyab")
        return Call(weat, model, *lists, runs, self.options.options(), **self.lists.naming(*"xyab"))

    def show_result(self, result: Result) -> None:
        self.views.setCurrentIndex(isinstance(result, WeatResult))
        if isinstance(result, WeatResult):
            self.outcome.show_table(result.table, result.title)
            view = self.outcome.view
            parts = (view.horizontalHeader(), view.horizontalScrollBar())
            self.outcome.setFixedHeight(view.rowHeight(0) + sum(each.sizeHint().height() for each in parts) + GAP)
            self.words.show_table(result.words, "words of the test")
            self.plot.show_figure(draw_weat(result))
        else:
            self.tests.show_table(result.table, result.title)
            self.overview.show_figure(draw_tests(result))

    def _open(self, row: int | None) -> None:
        if row is not None and self.result is not None and "test" in self.result.table.names:
            self.receive(lists=self.result.table["test"][row])
