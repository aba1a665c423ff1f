"""The tab that sets the neighbours of a word or field in each period or group side by side."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from wvexplorer.analysis.change.word import WordChange, WordChangeOptions, word_change, word_in_models
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.change import draw_frequency, draw_path, draw_similarities
from wvexplorer.gui.panels.compare.lines import SideBySide
from wvexplorer.gui.panels.compare.placing import PlacingControls
from wvexplorer.gui.panels.compare.sides import FieldPanel, as_spelled, read_lines
from wvexplorer.gui.panels.periods import ngram_models, with_period_models
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.word_box import WordsBox

_VIEWS = {
    "frequency": "Neighbours and frequency",
    "path": "Path on a map",
    "similarity": "Similarity to words",
    "lines": "Lines side by side",
}
_FIGURES = {"path": draw_path, "frequency": draw_frequency, "similarity": draw_similarities}
_EXPLANATIONS = {  # the result's own summary fits only the first view
    "similarity": "The word's cosine with other words, within each period or group.",
    "path": "A flat view of many dimensions, so distances are rough. Click a neighbour to follow it instead.",
    "lines": "Its most typical uses in two periods or groups. Choose others above the lines.",
}


class WordChangePanel(FieldPanel):
    heading = "Neighbours"

    def build(self) -> QWidget:
        self.add_field(tested=False)
        self.placing = PlacingControls(self, design=False)
        self.view = self.add_view("view", "Show", Choice(_VIEWS), "Which view of the word to show.")
        others = WordsBox(self.session, hint="its earliest and latest neighbours", width=280)
        self.others = self.add_control("others", "", others, "Words whose similarity to this one is followed.")
        self.options = self.add_options(WordChangeOptions, skip=("compare_with",))
        self.table, self.plot = self.new_table(), self.new_plot(words=False, bare=True)
        self.lines, self._below = SideBySide(self), QStackedWidget()
        self._below.addWidget(self.plot)
        self._below.addWidget(self.lines)
        self.table.on_open("Read these lines", self._read)
        self.plot.canvas.clicked.connect(self._clicked)
        return split((self.table, 6), (self._below, 7), vertical=True)

    def update_controls(self) -> None:
        self.others.setVisible(self.view.value == "similarity")
        super().update_controls()
        ngrams = ngram_models(self)
        self.placing.update(not ngrams and not self.options.options().settings(GroupOptions()))
        if ngrams:
            self.sides.hide()

    def question(self) -> Call:
        word, options = self.session.word, self.options.options(compare_with=self.others.words)
        if models := ngram_models(self):
            return Call(word_in_models, models, word, options)
        corpus, (groups, sides, reference) = self.corpus, self.sides.arguments()
        arguments = corpus, word, groups, options, sides, reference
        if settings := options.settings(groups):
            return with_period_models(Call(word_change, *arguments), corpus, groups, settings, sides, reference)
        return Call(word_change, *arguments, self.placing.model)

    def show_result(self, result: WordChange) -> None:
        view = "frequency" if self.view.value == "lines" and not result.compared else self.view.value
        hidden = ("neighbours", "cosine") if view == "similarity" else "similarity_"
        self.table.show_table(
            Table(*(each for each in result.table.columns if not each.name.startswith(hidden))), result.title
        )
        # The figure of groups has the numbers written in it, and needs the room.
        self.table.setVisible(view == "frequency" or (view == "similarity" and result.ordered))
        self.summary.setText(_EXPLANATIONS.get(view, result.summary) if result.path.stops else result.summary)
        self._below.setCurrentWidget(self.lines if view == "lines" else self.plot)
        if view == "lines" and result.compared and self.shown_for:
            near = dict(zip(result.periods, result.table["neighbours"], strict=True))
            self.lines.show_word(result.compared, result.word, near, as_spelled(result.word), *self.shown_for.args[6:])
        else:
            self.plot.show_figure(_FIGURES[view](result))

    def _clicked(self, index: int | None) -> None:
        path = self.result.path if self.result is not None and self.view.value == "path" else None
        if path is not None and index is not None and index >= path.stops:
            self.session.set_word(path.labels[index])

    def _read(self, row: int) -> None:
        if self.result.compared:
            read_lines(
                self.session, self.result.compared.sides[row], self.result.word, match=as_spelled(self.result.word)
            )
