"""The first tab: a word's neighbours as it is typed, beside their graph or the words that occur near it."""

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from wvexplorer.analysis.neighbours.associates import AssociatesResult, associates, other_texts
from wvexplorer.analysis.neighbours.nearest import NeighbourOptions, NeighbourResult, neighbours
from wvexplorer.analysis.stability.bootstrap import runs_prefix
from wvexplorer.base.call import Call
from wvexplorer.figures.results.neighbours import draw_graph
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.neighbours.parts import Marks, filter_form, on_count, read_lines
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import button, column, framed, label, split
from wvexplorer.gui.widgets.controls import Choice


class NeighbourPanel(Panel):
    heading = "Neighbours"

    def build(self) -> QWidget:
        self.word = self.add_word()
        besides = {"graph": "With their graph", "associates": "With words near it"}
        self.beside = self.add_control("beside", "", Choice(besides), "What to show beside the neighbours.")
        self.tag = TagChoice(self)
        self.options = filter_form(self, NeighbourOptions)
        self.options.value = {"n": 20}
        self.check = button(
            "How stable is this list?",
            lambda: self.session.go("stability", start=True),
            help="Train again on resampled documents, and see how often each neighbour comes back.",
        )
        self.header.insertWidget(1, self.check)
        self.session.data_changed.connect(self.ask_again)  # the note on other texts is no part of the question

        self.similar, self.near = self.new_table(), self.new_table()
        self.similar.extend_menu = self._extend_menu
        self.marks = [Marks(self.similar), Marks(self.near)]
        on_count(self.near, self._read_near)
        self.similar.opened.connect(self._open)
        self._used_like = label("Used like it", "heading")
        self.right = QStackedWidget()
        self.right.addWidget(self.new_plot(bare=True))
        self.right.addWidget(self.titled("Occur near it", self.near))
        return split((framed(column(self._used_like, (self.similar, 1), gap=TIGHT)), 4), (self.right, 5))

    def update_controls(self) -> None:
        self.tag.follow(self.session.model)
        self.check.setVisible(self.session.model is not None and runs_prefix(self.session.model.provenance) is not None)

    def question(self) -> Call:
        model = self.model
        options = self.options.options(tag=self.tag.value)
        if self.beside.value == "associates":
            return Call(associates, model, model.corpus or self.corpus, self.session.word, options)
        return Call(neighbours, model, self.session.word, options)

    def show_result(self, result: NeighbourResult) -> None:
        paired = isinstance(result, AssociatesResult)
        self.right.setCurrentIndex(paired)
        self._used_like.setVisible(paired)
        for marks in self.marks:
            marks.mark(result.in_both if isinstance(result, AssociatesResult) else frozenset())
        if isinstance(result, AssociatesResult):
            self.similar.show_table(result.similar, f"Neighbours of “{result.word}”")
            self.near.show_table(result.near, f"Words near “{result.word}”")
            self.summary.setText(result.summary + " Those are shaded." * bool(result.in_both))
        else:
            self.similar.show_table(result.table, result.title)
            self.plots[0].show_figure(draw_graph(result))
            if len(result.table) and self.session.corpus is not None:
                self.summary.setText(f"{result.summary} Double-click a cosine to see why.")
        model, corpus = self.session.model, self.session.corpus
        if model is not None and corpus is not None and model.corpus is not None and other_texts(model, corpus):
            self.add_notes(f"This model learned from “{model.corpus.name}”, not from “{corpus.name}”.")

    def _open(self, row: int, at: int) -> None:
        """A number leads to its evidence: a cosine to the two words' contexts, and a count to the word's lines."""
        name = self.similar.model.table.names[at]
        if name in ("cosine", "dot_product"):
            self._explain(row)
        elif name == "count":
            read_lines(self.session, self._neighbour(row))

    def _neighbour(self, row: int) -> str:
        return self.similar.model.table.columns[0].text(row)

    def _explain(self, row: int) -> None:
        first = "" if self.model.find(self.session.word) == self.model.find(self.result.word) else self.result.word
        self.session.go("similarity", first=first, second=self._neighbour(row))

    def _read_near(self, row: int, _: int) -> None:
        near = self.near.model.table.columns[0].text(row)
        read_lines(self.session, self.result.query, near=near, window=self.result.window)

    def _extend_menu(self, menu: QMenu, rows: list[int]) -> None:
        if len(rows) == 1:
            menu.addAction("Why are these two close?", lambda: self._explain(rows[0]))
