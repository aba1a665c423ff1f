"""The words that set a group apart: as a list, and as themes on a map."""

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.compare.keyness import Keyness, KeynessOptions, keyness
from wvexplorer.analysis.compare.themes import ThemeOptions, Themes, keyword_themes
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.figures.results.compare import draw_keywords, draw_themes
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.compare.sides import SideControls, as_spelled, read_lines
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Choice


class KeywordsPanel(Panel):
    heading = "Keywords"
    shows_all = False

    def build(self) -> QWidget:
        self.sides = SideControls(self)
        self.view = self.add_view("view", "as", Choice({"table": "Table", "figure": "Figure"}), "How to show them.")
        self.options = self.add_options(KeynessOptions)
        self.table, self.plot = self.new_table(), self.new_plot(bare=True)
        self.table.on_open("Read its lines in this group", self._read)
        return split((self.table, 1), (self.plot, 1))

    def update_controls(self) -> None:
        self.sides.update()

    def question(self) -> Call:
        return Call(keyness, self.corpus, *self.sides.arguments(), self.options.options())

    def show_result(self, result: Keyness) -> None:
        one_group = len(set(result.sides.tolist())) < 2 and self.sides.group.value
        self.table.show_table(
            Table(*(each for each in result.table.columns if each.name != "group" or not one_group)), result.title
        )
        self.plot.show_figure(draw_keywords(result))
        self.table.setVisible(self.view.value == "table")
        self.plot.setVisible(self.view.value == "figure")

    def _read(self, row: int) -> None:
        word, side = self.result.table.columns[0].text(row), self.result.compared.sides[self.result.sides[row]]
        read_lines(self.session, side, word, match=as_spelled(word))


class ThemesPanel(Panel):
    heading = "Themes"
    shows_all = False

    def build(self) -> QWidget:
        self.sides = SideControls(self)
        self.options = self.add_options(ThemeOptions)
        self.keywords = self.add_options(KeynessOptions, skip=("n",), name="keywords")
        self.table, self.plot = self.new_table(), self.new_plot(bare=True)
        self.table.chosen.connect(lambda theme, _: self.plot.show_figure(draw_themes(self.result, theme), True))
        self.table.opened.connect(lambda theme, _: self._read(theme))
        self.table.extend_menu = self._extend_menu
        return split((self.table, 2), (self.plot, 3))

    def update_controls(self) -> None:
        self.sides.update()

    def question(self) -> Call:
        corpus, sides = self.corpus, self.sides.arguments()
        return Call(keyword_themes, corpus, self.model, *sides, self.keywords.options(), self.options.options())

    def show_result(self, result: Themes) -> None:
        self.table.show_table(result.overview, result.title)
        self.plot.show_figure(draw_themes(result))

    def _extend_menu(self, menu: QMenu, themes: list[int]) -> None:
        if len(themes) == 1:
            words = self.result.words_in(themes[0])
            menu.addAction("Read its lines in this group", lambda: self._read(themes[0]))
            menu.addAction("Keep as a word list", lambda: self.session.add_to_list(", ".join(words[:3]), words))

    def _read(self, theme: int) -> None:
        side = self.result.compared.sides[self.result.sides[self.result.themes == theme][0]]
        read_lines(self.session, side, ", ".join(self.result.words_in(theme)))
