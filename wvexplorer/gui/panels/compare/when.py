"""The tab that dates each word's change, or lists the words that rise and fall."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.change.rise_and_fall import RiseOptions, rise_and_fall
from wvexplorer.analysis.change.survey import RankedWords
from wvexplorer.analysis.change.trends import TrendOptions, Trends, trends
from wvexplorer.analysis.series.counts import PeriodRiseOptions, rise_and_fall_in_models
from wvexplorer.analysis.series.dating import trends_in_models
from wvexplorer.analysis.series.series import Paths
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.change import draw_trends
from wvexplorer.figures.results.compare import draw_paths
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.compare.lines import SideBySide
from wvexplorer.gui.panels.compare.placing import PlacingControls
from wvexplorer.gui.panels.compare.sides import SideControls
from wvexplorer.gui.panels.periods import ngram_models
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Check, Choice

_RANKINGS = {"meaning": "Change of meaning", "rising": "Rising words", "falling": "Falling words"}
_HIDDEN = ("distance", "p_value", "q_value", "count")


class WhenPanel(Panel):
    heading = "When did words change?"
    shows_all = False

    def build(self) -> QWidget:
        self.ranking = self.add_control("ranking", "Show", Choice(_RANKINGS), "What to rank the words by.")
        self.sides = SideControls(self)
        help = "Follow this group by itself. Otherwise, changes that the other side shares do not count."
        self.alone = self.add_control("alone", "", Check("Alone"), help)
        self.placing = PlacingControls(self, design=False)
        self.tag = TagChoice(self)
        self.options = self.add_options(TrendOptions, skip=("tag", "alone"))
        self.table, self.plot = self.new_table(), self.new_plot(words=False, bare=True)
        self.lines = SideBySide(self, stacked=True)
        self.table.chosen.connect(self._show_word)
        self.table.on_open("Follow it through all periods", self._follow)
        return split((self.table, 3), (split((self.lines, 2), (self.plot, 1)), 2), vertical=True)

    def update_controls(self) -> None:
        ngrams = ngram_models(self)
        self.placing.update(self.ranking.value == "meaning" and not ngrams)
        self.sides.update()
        self.alone.setVisible(bool(self.sides.group.value) and not ngrams)
        if ngrams:
            self.sides.hide()
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        if models := ngram_models(self):
            settings = self.options.options().to_dict() | {"direction": self.ranking.value}
            if self.ranking.value == "meaning":
                return Call(trends_in_models, models, RankedWords.pick(settings))
            return Call(rise_and_fall_in_models, models, PeriodRiseOptions.pick(settings))
        corpus, (groups, sides, reference) = self.corpus, self.sides.arguments()
        options = self.options.options(tag=self.tag.value, alone=bool(sides.group) and self.alone.value)
        if self.session.split.has_periods(corpus):
            groups = self.split
        elif "year" not in corpus.metadata:
            raise Needs(
                "This tab needs dates. Give the documents a column of years.", self.offers({"Documents": "documents"})
            )
        elif not sides.group:
            groups = GroupOptions("year")
        if self.ranking.value == "meaning":
            return Call(trends, corpus, groups, options, sides, reference, self.placing.model)
        rising = RiseOptions.pick(options.to_dict() | {"direction": self.ranking.value})
        return Call(rise_and_fall, corpus, groups, rising, sides, reference)

    def show_result(self, result: Trends | Paths) -> None:
        self.lines.setVisible(isinstance(result, Trends))
        self.table.show_table(Table(*(each for each in result.table.columns if each.name not in _HIDDEN)), result.title)
        self.table.select_row(0)

    def _show_word(self, row: int, _: int = 0) -> None:
        if self.result is None or self.shown_for is None:
            return
        if isinstance(self.result, Paths):
            self.plot.show_figure(draw_paths(self.result, [row]))
            return
        cells = {each.name: each.value(row) for each in self.result.table.columns}
        halves = self.result.timeline.halves(cells["year"])
        near = {
            label: cells.get(name, "") for label, name in zip(halves.labels, ("near_first", "near_second"), strict=True)
        }
        self.plot.show_figure(draw_trends(self.result, [row]))
        self.lines.show_word(halves, cells["word"], near, "exact", *self.shown_for.args[5:])

    def _follow(self, row: int) -> None:
        self.session.set_word(self.result.table.columns[0].text(row))
        self.session.go("word_change" if isinstance(self.result, Paths) else "meaning")
