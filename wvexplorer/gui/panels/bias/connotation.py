"""Valence, arousal and dominance for every word."""

from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.bias.connotation import POLES, ConnotationOptions, ConnotationResult, connotation
from wvexplorer.analysis.bias.published import seed_words
from wvexplorer.base.call import Call
from wvexplorer.figures.results.bias import draw_connotation
from wvexplorer.figures.specs import Figure
from wvexplorer.gui.panels.bias.file_choice import FileChoice
from wvexplorer.gui.panels.bias.lists import Lists, ListsPanel, show_control
from wvexplorer.gui.panels.tag_choice import TagChoice


class ConnotationPanel(ListsPanel):
    heading = "Connotation"

    def build(self) -> QWidget:
        self.add_word()
        roles = {
            poles[end]: (poles[end].capitalize(), f"Seed words for {height} {scale}.")
            for end, height in enumerate(("high", "low"))
            for scale, poles in POLES.items()
        }
        self.lists = Lists(self, {"English seed words": seed_words()}, roles, 3, in_step=False)
        help = "A table of words that people rated for valence, arousal or dominance, such as Warriner's."
        self.ratings = self.add_control("ratings", "", FileChoice(self, "Fit to a ratings file…"), help)
        self.tag = TagChoice(self)
        self.lists.finish_bar()
        self.session.word_changed.connect(self._follow_word)
        return self.table_and_plot((1, 1))

    def update_controls(self) -> None:
        super().update_controls()
        self.tag.follow(self.session.model)
        self.lists.widget.setVisible(not self.ratings.value)
        show_control(self.lists.choice, not self.ratings.value)

    def question(self) -> Call:
        options = ConnotationOptions(tag=self.tag.value)
        if (path := self.ratings.path) is not None:
            return Call(connotation, self.model, path, options=options)
        model, seeds = self.model, {pole: self.lists.words(pole) for pole in seed_words()}
        if not any(seeds.values()):
            self.lists.required(*POLES["valence"])
        return Call(connotation, model, **seeds, options=options)

    def show_result(self, result: ConnotationResult) -> None:
        super().show_result(result)
        self.ratings.keep()
        self._select()

    def draw(self, result: ConnotationResult) -> Figure:
        return draw_connotation(result, self._row())

    def _row(self) -> int | None:
        row = self.asked.args[0].find(self.session.word) if self.asked and self.result else None
        return int(self.result.rows.searchsorted(row)) if row is not None and row in self.result.rows else None

    def _select(self) -> None:
        if (row := self._row()) is not None:
            self.tables[0].select_row(row)

    def _follow_word(self) -> None:
        if self.result is not None and not self.query.busy:
            self.plots[0].show_figure(self.draw(self.result), keep_view=True)
            self._select()
