"""The tab that ranks words by how differently two sides use them."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from wvexplorer.analysis.change.aligned import aligned_pair, cached_measures, model_change
from wvexplorer.analysis.change.periods import model_periods
from wvexplorer.analysis.change.ranking import change
from wvexplorer.analysis.change.ranking_options import RERANKED, Change, ChangeOptions, MeasureOptions
from wvexplorer.analysis.change.sizes import Sizes, group_sizes
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.figures.results.change import draw_ranking, draw_sizes
from wvexplorer.gui.costly import Costly
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.compare.lines import SideBySide
from wvexplorer.gui.panels.compare.placing import DESIGN, PlacingControls
from wvexplorer.gui.panels.compare.sides import SideControls
from wvexplorer.gui.panels.periods import ngram_models
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.basic import button, split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.vectors.embedding import Embedding

_VIEWS = {"lines": "With their lines", "words": "Without lines", "numbers": "With all numbers", "chart": "As a chart"}
_BESIDE_LINES = ("word", "score", "significant", "kind", "near_first", "near_second")


class RankingPanel(Panel):
    heading = "Which words differ?"
    shows_all = False

    def build(self) -> QWidget:
        self.sides = SideControls(self)
        self.placing = PlacingControls(self)
        self.view = self.add_view("view", "", Choice(_VIEWS), "How to show the ranked words.")
        self.tag = TagChoice(self)
        self.options = self.add_options(ChangeOptions, skip=("tag", "encoder", "download", *DESIGN))
        self.rerank = button("Rerank…", self._rerank, "link", "Read the first words in context, with an encoder.")
        self.bar.addWidget(self.rerank)
        self.table, self.lines = self.new_table(), SideBySide(self, stacked=True)
        self.table.chosen.connect(self._show_lines)
        self.table.on_open("Follow it through all groups", self._follow)
        self.sizes, self.plot = self.new_table(), self.new_plot(words=False)
        self.chart = self.new_plot(bare=True)
        self._pages = QStackedWidget()
        self._pages.addWidget(split((self.sizes, 1), (self.plot, 1)))
        self._pages.addWidget(split((self.table, 3), (self.lines, 2), vertical=True))
        self._pages.addWidget(self.chart)
        return self._pages

    def update_controls(self) -> None:
        self.placing.update(self.options.options().resolved().measure == "contexts" and not ngram_models(self))
        self.sides.update(pair=True)
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        if models := ngram_models(self):
            return self._between_periods(models)
        corpus, options, (groups, sides, reference) = (
            self.corpus,
            self.options.options(tag=self.tag.value),
            self.sides.arguments(),
        )
        if options.resolved().measure == "contexts":
            return Call(
                change, corpus, groups, options.replace(**self.placing.design), sides, reference, self.placing.model
            )
        if reference is not None:
            return Call(change, corpus, groups, options, sides, reference)  # which says why it cannot be done
        pair = self.load(aligned_pair, corpus, groups, sides)
        return Costly(
            Call(change, corpus, groups, options, sides),
            needs=Call(cached_measures, corpus, pair, options, sides.together),
            title="Comparing {} with {}".format(*pair.groups),
            start="Rank the words",
            about="Train on both, and on a control.",
            meanwhile=Call(group_sizes, corpus, pair),
        )

    def _between_periods(self, models: list[Embedding]) -> Call:
        """Unless they are chosen, the first period and the last."""
        periods, named, options = model_periods(models)[0], self.sides.periods(), self.options.options()
        first = periods.pop(named.group or next(iter(periods)))
        if not periods:
            raise Needs("These n-grams gave a single period; open them again with shorter periods.")
        settings = options.to_dict() | {"measure": "overlap" if options.measure == "overlap" else "cosine"}
        return Call(model_change, first, periods[named.against or list(periods)[-1]], MeasureOptions.pick(settings))

    def show_result(self, result: Change | Sizes) -> None:
        shown = self.view.value
        self.view.setVisible(isinstance(result, Change))
        self.rerank.setVisible(has_texts := isinstance(result, Change) and result.compared is not None)
        if isinstance(result, Sizes):
            self._pages.setCurrentIndex(0)
            self.sizes.show_table(result.table, result.title)
            self.plot.show_figure(draw_sizes(result))
        elif shown == "chart":
            self._pages.setCurrentIndex(2)
            self.chart.show_figure(draw_ranking(result))
        else:
            self._pages.setCurrentIndex(1)
            self.lines.setVisible(shown == "lines" and has_texts)
            columns = (each for each in result.table.columns if shown == "numbers" or each.name in _BESIDE_LINES)
            self.table.show_table(Table(*columns), result.title)
            self.table.select_row(0)

    def _show_lines(self, row: int, _: int = 0) -> None:
        if isinstance(self.result, Change) and self.result.compared and self.shown_for and self.view.value == "lines":
            cells = {each.name: each.text(row) for each in self.result.table.columns}
            near = dict(zip(self.result.sides, (cells["near_first"], cells["near_second"]), strict=True))
            self.lines.show_word(self.result.compared, cells["word"], near, "exact", *self.shown_for.args[5:])

    def _rerank(self) -> None:
        if isinstance(self.result, Change):
            self.session.go("change_in_context", words=", ".join(self.result.table["word"][:RERANKED]), start=True)

    def _follow(self, row: int) -> None:
        self.session.set_word(self.result.table.columns[0].text(row))
        self.session.go("meaning" if self.result.compared else "word_change")
