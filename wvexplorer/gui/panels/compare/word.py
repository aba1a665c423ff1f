"""The tab that follows the current word through periods or groups."""

from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget

from wvexplorer.analysis.change.word import WordChange, WordChangeOptions, word_change
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.corpus.groups import group_documents
from wvexplorer.figures.results.change import draw_frequency, draw_path, draw_similarities
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.compare.lines import SideBySide
from wvexplorer.gui.panels.periods import with_period_models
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
    "lines": "Its uses in two periods or groups. Choose others above the lines.",
}


class WordChangePanel(Panel):
    heading = "One word over time"

    def build(self) -> QWidget:
        self.add_word()
        self.view = self.add_view("view", "Show", Choice(_VIEWS), "Which view of the word to show.")
        others = WordsBox(self.session, hint="its earliest and latest neighbours", width=280)
        self.others = self.add_control("others", "", others, "Words whose similarity to this one is followed.")
        self.options = self.add_options(WordChangeOptions, skip=("compare_with",))
        self.table, self.plot = self.new_table(), self.new_plot(words=False, bare=True)
        self.lines, self._below = SideBySide(self), QStackedWidget()
        self._below.addWidget(self.plot)
        self._below.addWidget(self.lines)
        self.table.opened.connect(self._read)
        self.plot.canvas.clicked.connect(self._clicked)
        return split((self.table, 6), (self._below, 7), vertical=True)

    def update_controls(self) -> None:
        self.others.setVisible(self.view.value == "similarity")

    def question(self) -> Call:
        corpus, options = self.corpus, self.options.options(compare_with=self.others.words)
        groups = self.split
        call = Call(word_change, corpus, self.session.word, groups, options)
        return with_period_models(call, corpus, groups, options.settings(groups))

    def show_result(self, result: WordChange) -> None:
        assert self.shown_for is not None
        view = self.view.value
        hidden = ("neighbours", "cosine") if view == "similarity" else "similarity_"
        self.table.show_table(
            Table(*(each for each in result.table.columns if not each.name.startswith(hidden))), result.title
        )
        # The figure of groups has the numbers written in it, and needs the room.
        self.table.setVisible(view == "frequency" or (view == "similarity" and result.ordered))
        self.summary.setText(_EXPLANATIONS.get(view, result.summary) if result.path.stops else result.summary)
        self._below.setCurrentWidget(self.lines if view == "lines" else self.plot)
        if view == "lines":
            corpus, _, groups, _ = self.shown_for.args
            self.lines.show_word(
                corpus, groups, result.word, dict(zip(result.periods, result.table["neighbours"], strict=True))
            )
        else:
            self.plot.show_figure(_FIGURES[view](result))

    def _clicked(self, index: int | None) -> None:
        path = self.result.path if self.result is not None and self.view.value == "path" else None
        if path is not None and index is not None and index >= path.stops:
            self.session.set_word(path.labels[index])

    def _read(self, row: int, _: int) -> None:
        assert self.shown_for is not None
        (corpus, _word, groups, _options), word, label = self.shown_for.args, self.result.word, self.result.periods[row]

        def go(documents: dict[str, Any]) -> None:
            if label in documents:
                self.session.go(
                    "concordance", query=word, options={"match": "exact"}, documents=documents[label].tolist()
                )

        self.session.jobs.start(self, lambda _: group_documents(corpus, groups), done=go)
