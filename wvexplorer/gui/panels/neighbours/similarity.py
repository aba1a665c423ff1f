"""How alike two words or texts are, and why."""

from functools import partial

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from wvexplorer.analysis.neighbours.contexts import ContextOptions, Explanation, contexts_of_kind, why_close
from wvexplorer.analysis.neighbours.similarity import Similarity, shortened, text_similarity
from wvexplorer.base.call import Call
from wvexplorer.figures.results.neighbours import draw_word_pairs
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.panels.neighbours.parts import Marks, on_count, read_lines
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import ElidedLabel, column, framed, menu_text, split
from wvexplorer.gui.widgets.word_box import WordBox

_KINDS = ("first", "shared", "second")  # from left to right


class SimilarityPanel(Panel):
    heading = "Why are these two close?"
    shows_all = False

    def build(self) -> QWidget:
        help = "A word, a phrase or a sentence. Left empty, it is {}."
        boxes = [WordBox(self.session, width=290) for _ in range(2)]
        self.first = self.add_control("first", "Compare", boxes[0], help.format("the current word"))
        self.second = self.add_control("second", "with", boxes[1], help.format("the nearest word"))
        self.second.setPlaceholderText("its nearest word")
        self.options = self.add_options(ContextOptions)

        self.headings = [ElidedLabel("heading") for _ in _KINDS]
        self.marks = [Marks(self.new_table(selects_words=False)) for _ in _KINDS]
        self._rows: list[list[int]] = [[] for _ in _KINDS]
        for place, table in enumerate(self.tables):
            on_count(table, partial(self._read, place))
            table.chosen.connect(partial(self._describe, place))
            table.extend_menu = partial(self._extend_menu, place)
        parts = [
            framed(column(text, (table, 1), gap=TIGHT)) for text, table in zip(self.headings, self.tables, strict=True)
        ]
        self.hint = ElidedLabel("muted")
        self.views = QStackedWidget()
        self.views.addWidget(self.new_plot(bare=True))
        self.views.addWidget(framed(column((split(*((part, 1) for part in parts)), 1), self.hint, gap=TIGHT)))
        return self.views

    def update_controls(self) -> None:
        self.first.setPlaceholderText(self.session.word)

    def question(self) -> Call:
        model = self.model
        texts, corpus = (self.first.value or self.session.word, self.second.value), model.corpus or self.session.corpus
        if corpus is None:
            return Call(text_similarity, model, *texts)
        return Call(why_close, model, corpus, *texts, self.options.options())

    def show_result(self, result: Explanation | Similarity) -> None:
        explained = isinstance(result, Explanation) and bool(result.words)
        self.views.setCurrentIndex(explained)
        if isinstance(result, Similarity):
            self.plots[0].show_figure(draw_word_pairs(result))
            self.summary.setText(f"{result.summary} Open texts to see which contexts two words share.")
        elif not explained:
            self.plots[0].show_figure(draw_word_pairs(result.similarity))
        else:
            first, second = map(shortened, result.words)
            for place, title in enumerate(
                (f"More typical of “{first}”", "Shared contexts", f"More typical of “{second}”")
            ):
                table, self._rows[place] = contexts_of_kind(result, _KINDS[place])
                documents = map(result.table["document"].__getitem__, self._rows[place])
                self.headings[place].setText(title)
                self.marks[place].mark(frozenset(w for w, one in zip(table["context"], documents, strict=True) if one))
                self.tables[place].show_table(table, title)
            self._describe(0, None)
            self.options.show_automatic({"window": result.window})

    def _describe(self, place: int, row: int | None, *_: int) -> None:
        if row is not None and (document := self.result.table["document"][self._rows[place][row]]):
            self.hint.setText(f"This evidence comes wholly or mostly from one document: {document}.")
        else:
            shaded = " Shaded contexts rest on one document." * any(marks.words for marks in self.marks)
            self.hint.setText(f"Click a number to read those lines.{shaded}")

    def _read(self, place: int, row: int, column: int) -> None:
        """Columns 1 and 2 hold the two words' counts; the context itself opens the lines of its table's word."""
        word = self.result.words[column - 1 if column else _KINDS[place] == "second"]
        table, row = self.result.table, self._rows[place][row]
        where = {"relation": table["relation"][row]} if "relation" in table.names else {"window": self.result.window}
        read_lines(self.session, word, near=table["context"][row], **where)

    def _extend_menu(self, place: int, menu: QMenu, rows: list[int]) -> None:
        for at, word in enumerate(self.result.words if len(rows) == 1 else (), 1):
            menu.addAction(menu_text(f"Read it near “{word}”"), partial(self._read, place, rows[0], at))
