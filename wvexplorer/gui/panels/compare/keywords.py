"""The words that set a group apart: as a list, and as themes on a map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.compare.keyness import Keyness, KeynessOptions, Keywords, keyness
from wvexplorer.analysis.compare.themes import ThemeOptions, Themes, keyword_themes
from wvexplorer.analysis.series.counts import PeriodKeyOptions, keyness_in_models
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.figures.results.compare import draw_keywords, draw_themes
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.compare.sides import SideControls, as_spelled, read_lines
from wvexplorer.gui.panels.periods import ngram_models
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.project.snapshots import Excerpt

_VIEWS = {"brief": "In brief", "all": "With all numbers", "figure": "As a chart"}
_BRIEF = ("word", "log_likelihood", "log_ratio", "per_million", "reference_per_million", "documents")


class KeywordsPanel(Panel):
    heading = "Keywords"
    shows_all = False

    def build(self) -> QWidget:
        self.sides = SideControls(self)
        self.view = self.add_view("view", "Show", Choice(_VIEWS), "How to show them. Export always gives every number.")
        self._side_by_side = False
        self.tag = TagChoice(self)
        self.options = self.add_options(KeynessOptions, skip=("tag",))
        self.table, self.plot = self.new_table(), self.new_plot(bare=True)
        self.table.opened.connect(self._read)
        return split((self.table, 1), (self.plot, 1))

    def update_controls(self) -> None:
        self.sides.update()
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        if models := ngram_models(self):
            options = self.options.options()
            if options.length > 1:
                raise Needs("The models of n-grams have single words; set “Words in a phrase” to 1.")
            return Call(keyness_in_models, models, PeriodKeyOptions(**self.sides.periods().to_dict(), n=options.n))
        return Call(keyness, self.corpus, *self.sides.arguments(), self.options.options(tag=self.tag.value))

    def show_result(self, result: Keywords) -> None:
        view, table = self.view.value, result.table
        self._side_by_side = view == "brief" and result.each
        if self._side_by_side:
            table = result.side_by_side()
        elif view == "brief":
            verdict = "significant" if self.options.options().show == "all" else "p_value"
            table = Table(*(each for each in table.columns if each.name in (*_BRIEF, verdict)))
        self.table.show_table(table, result.title)
        self.plot.show_figure(draw_keywords(result))
        self.table.setVisible(view != "figure")
        self.plot.setVisible(view == "figure")
        if isinstance(result, Keyness) and len(table) and view != "figure":
            self.summary.setText(f"{result.summary} Double-click one to read its lines.")

    def _read(self, row: int, column: int) -> None:
        if not isinstance(self.result, Keyness):
            return
        words, compared = self.table.model.table.columns[column if self._side_by_side else 0], self.result.compared
        side = compared.labels.index(words.label) if self._side_by_side else self.result.sides[row]
        if word := words.text(row):
            read_lines(self.session, compared.sides[side], word, match=as_spelled(word))


class ThemesPanel(Panel):
    heading = "Themes"
    shows_all = False

    def build(self) -> QWidget:
        self.sides = SideControls(self)
        self.options = self.add_options(ThemeOptions)
        self.tag = TagChoice(self)
        self.keywords = self.add_options(KeynessOptions, skip=("n", "tag"), name="keywords")
        self.table, self.plot = self.new_table(), self.new_plot(bare=True)
        self.table.chosen.connect(lambda theme, _: self.plot.show_figure(draw_themes(self.result, theme), True))
        self.table.opened.connect(lambda theme, _: self._read(theme))
        self.table.extend_menu = self._extend_menu
        return split((self.table, 1), (self.plot, 1))

    def update_controls(self) -> None:
        self.sides.update()
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        corpus, sides = self.corpus, self.sides.arguments()
        return Call(
            keyword_themes,
            corpus,
            self.model,
            *sides,
            self.keywords.options(tag=self.tag.value),
            self.options.options(),
        )

    def show_result(self, result: Themes) -> None:
        self.table.show_table(result.overview, result.title)
        self.plot.show_figure(draw_themes(result))

    def reported_tables(self) -> list[Callable[[], Excerpt]]:
        return [partial(Excerpt.of, self.table.table)]

    def _extend_menu(self, menu: QMenu, themes: list[int]) -> None:
        if len(themes) == 1:
            words = self.result.words_in(themes[0])
            menu.addAction("Read its lines in this group", lambda: self._read(themes[0]))
            menu.addAction("Keep as a word list", lambda: self.session.add_to_list(", ".join(words[:3]), words))

    def _read(self, theme: int) -> None:
        side = self.result.compared.sides[self.result.sides[self.result.themes == theme][0]]
        read_lines(self.session, side, ", ".join(self.result.words_in(theme)))
