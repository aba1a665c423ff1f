"""The tab that ranks words by how differently two periods or groups use them."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from wvexplorer.analysis.change.ranking import Change, ChangeOptions, cached_measures, change
from wvexplorer.analysis.change.sizes import Sizes, group_sizes, two_groups
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.change import draw_ranking, draw_sizes
from wvexplorer.gui.costly import Costly
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.compare.lines import SideBySide
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.tables.table_view import TableView

_VIEWS = {"lines": "With their lines", "numbers": "With all numbers", "chart": "As a chart"}


def _groups_on_offer(corpus: Corpus, groups: GroupOptions) -> tuple[GroupOptions, tuple[str, ...]]:
    """The usual pair, and all the labels."""
    pair = two_groups(corpus, groups)
    return pair, tuple(group_sizes(corpus, pair).table["group"])


class RankingPanel(Panel):
    heading = "Which words differ?"

    def build(self) -> QWidget:
        self._labels: dict[str, str] = {}
        self.sides = [
            self.add_control(name, text, Choice(lambda: self._labels), "The two periods or groups to compare.")
            for name, text in (("first", "Compare"), ("second", "with"))
        ]
        self.view = self.add_view("view", "", Choice(_VIEWS), "How to show the ranked words.")
        self.view.hide()
        self.options = self.add_options(ChangeOptions)
        self.table, self.lines = self.new_table(), SideBySide(self, stacked=True)
        self.table.chosen.connect(self._show_lines)
        self.table.on_open("Follow it through all groups", self._follow)
        self.sizes, self.plot = self.new_table(), self.new_plot(words=False)
        self.chart = self.new_plot(bare=True)
        self._pages = QStackedWidget()
        self._pages.addWidget(split((self.sizes, 1), (self.plot, 1)))
        self._pages.addWidget(split((self.table, 5), (self.lines, 7)))
        self._pages.addWidget(self.chart)
        return self._pages

    def update_controls(self) -> None:
        """A choice that was saved comes back if it fits this split."""
        pair, labels = self.load(_groups_on_offer, self.corpus, self.split)
        saved = self.session.recall(f"page/{self.key}", {})
        wanted = saved.get("first"), saved.get("second")
        changed, self._labels = tuple(self._labels) != labels, {label: label for label in labels}
        for side, label in zip(self.sides, wanted if set(wanted) <= set(labels) else pair.groups, strict=True):
            if changed or side.value != label:
                side.refill(label)

    def question(self) -> Call:
        corpus, options, (first, second) = self.corpus, self.options.options(), (side.value for side in self.sides)
        if first == second:
            raise UserError("Words are ranked between two different groups; choose another on one side.")
        pair = self.load(_groups_on_offer, corpus, self.split)[0].replace(groups=(first, second))
        return Costly(
            Call(change, corpus, pair, options),
            needs=Call(cached_measures, corpus, pair, options),
            title=f"Comparing {first} with {second}",
            start="Rank the words",
            about="Train on both, and on a control.",
            meanwhile=Call(group_sizes, corpus, pair),
        )

    def show_result(self, result: Change | Sizes) -> None:
        shown = self.view.value
        self.view.setVisible(isinstance(result, Change))
        if isinstance(result, Sizes):
            self._pages.setCurrentIndex(0)
            self.sizes.show_table(result.table, result.title)
            self.plot.show_figure(draw_sizes(result))
        elif shown == "chart":
            self._pages.setCurrentIndex(2)
            self.chart.show_figure(draw_ranking(result))
        else:
            self._pages.setCurrentIndex(1)
            few = ("word", "score", "significant", result.measure)
            columns = [each for each in result.table.columns if not each.name.startswith("near_")]
            self.lines.setVisible(shown == "lines")
            self.table.show_table(
                Table(*(each for each in columns if shown != "lines" or each.name in few)), result.title
            )
            self.table.select_row(0)

    def visible_tables(self) -> list[TableView]:
        """None for a ranking, so that files and the report get all its columns."""
        return [] if isinstance(self.result, Change) else super().visible_tables()

    def _show_lines(self, row: int, _: int = 0) -> None:
        if isinstance(self.result, Change) and self.shown_for and self.view.value == "lines":
            corpus, pair, _options = self.shown_for.args
            cells = {each.name: each.text(row) for each in self.result.table.columns}
            near = dict(zip(self.result.sides, (cells["near_first"], cells["near_second"]), strict=True))
            self.lines.show_word(corpus, pair, cells["word"], near)

    def _follow(self, row: int) -> None:
        self.session.set_word(self.result.table.columns[0].text(row))
        self.session.go("word_change")
