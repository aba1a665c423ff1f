"""A word's collocates by grammatical relation, alone or beside another's."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget, QWidget

from wvexplorer.analysis.grammar.difference import SketchDifference, sketch_difference
from wvexplorer.analysis.grammar.sketch import Sketch, SketchOptions, word_sketch
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.panels.compare.sides import SideControls, read_lines
from wvexplorer.gui.panels.concordance.search import SearchPanel
from wvexplorer.gui.panels.corpus.tagging import tag_texts
from wvexplorer.gui.panels.tag_choice import TagChoice
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import ElidedLabel, Flow, column, framed
from wvexplorer.gui.widgets.controls import Check
from wvexplorer.gui.widgets.status import Offers
from wvexplorer.gui.widgets.tables.table_view import TableView
from wvexplorer.gui.widgets.word_box import WordBox

_MOST_CARDS, _CARD_WIDTH, _CARD_ROWS = 30, 262, 10


def _parsed(panel: Panel) -> Corpus:
    corpus = panel.corpus
    if corpus.store.arcs is None:
        offers: Offers = {
            "Tag my texts…": partial(tag_texts, panel, corpus),
            **panel.offers({"Open texts…": "open_texts"}),
        }
        raise Needs("A word sketch needs parsed texts. Tag these, or open CoNLL-U files with dependencies.", offers)
    return corpus


class _Card(QWidget):
    """One relation of a sketch."""

    def __init__(self, panel: "SketchPanel") -> None:
        super().__init__()
        self.heading, self.table = ElidedLabel("heading"), TableView(panel.session, selects_words=False, filtered=False)
        self.table.on_open("Read its lines", lambda row: panel.read(self._rows[row]))
        self.setLayout(column(self.heading, (self.table, 1), gap=TIGHT))
        self.setFixedWidth(_CARD_WIDTH)

    def show_rows(self, sketch: Sketch, rows: list[int], height: int) -> None:
        relation, word, count, score, size, _ = sketch.table.columns
        self._rows, name = rows, relation.text(rows[0]).replace("~", sketch.query.strip())
        self.heading.setText(f"{name}  ({size.text(rows[0])})")
        shown = (replace(each, values=[each.values[row] for row in rows], bar=False) for each in (word, count, score))
        self.table.show_table(Table(*shown), name)
        view = self.table.view
        lines = height * view.verticalHeader().defaultSectionSize() + view.horizontalHeader().sizeHint().height()
        self.table.setFixedHeight(lines + 2 * view.frameWidth() + 2)


class SketchPanel(SearchPanel):
    heading = "Word sketch"
    shows_all = False

    def build(self) -> QWidget:
        self.add_search()
        self.tag = TagChoice(self)
        self.options = self.add_options(SketchOptions, skip=("match", "tag"))
        self.whole = self.add_view("one_table", "", Check("One table"), "All relations in one table.")
        self.table = self.new_table(selects_words=False)
        self.table.on_open("Read its lines", self.read)
        self.cards: list[_Card] = []
        self._flow, area = Flow(), QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(framed(self._flow))
        self.views = QStackedWidget()
        self.views.addWidget(area)
        self.views.addWidget(self.table)
        return self.views

    def update_controls(self) -> None:
        super().update_controls()
        self.tag.follow(self.session.corpus)

    def question(self) -> Call:
        corpus, options = _parsed(self), self.options.options(match=self.match.value, tag=self.tag.value)
        return Call(word_sketch, corpus, self.searched(), options, where=self.filter.conditions)

    def show_result(self, result: Sketch) -> None:
        super().show_result(result)
        names = result.table["relation"]
        groups = [list(rows) for _, rows in groupby(range(len(names)), names.__getitem__)]
        shown = groups[:_MOST_CARDS]
        while len(self.cards) < len(shown):
            self.cards.append(_Card(self))
            self._flow.addWidget(self.cards[-1])
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(shown))
        for card, rows in zip(self.cards, shown, strict=False):
            card.show_rows(result, rows, min(_CARD_ROWS, max(map(len, shown))))
        self.views.setCurrentIndex(self.whole.value)
        more = " “One table” has the rarer relations too." if len(shown) < len(groups) and not self.whole.value else ""
        self.summary.setText(f"{result.summary} Double-click one to read its lines.{more}" if names else result.summary)

    def read(self, row: int) -> None:
        self.open_lines(self.result.query, self.result.lines_options(row))


class SketchDifferencePanel(Panel):
    heading = "Sketch difference"

    def build(self) -> QWidget:
        self.add_word()
        box, help = WordBox(self.session, hint="another word", live=False), "Left empty, two groups are compared."
        self.other = self.add_control("other", "against", box, help)
        self.sides = SideControls(self)
        self.tag = TagChoice(self)
        self.options = self.add_options(SketchOptions, skip=("match", "tag"))
        self.table = self.new_table(selects_words=False)
        self.table.opened.connect(self._read)
        self.table.extend_menu = lambda menu, rows: [
            menu.addAction(text, partial(self._read_side, rows[0], side))
            for side, text in enumerate(("Read its lines in the first", "Read its lines in the second"))
            if len(rows) == 1
        ]
        return self.table

    def update_controls(self) -> None:
        self.sides.update()
        self.tag.follow(self.session.corpus)
        for choice in (self.sides.group, self.sides.against):
            choice.setEnabled(not self.other.value)

    def question(self) -> Call:
        corpus, options = _parsed(self), self.options.options(tag=self.tag.value)
        if self.other.value:
            return Call(sketch_difference, corpus, self.session.word, self.other.value, options)
        if not (self.session.split.column(corpus) or self.sides.against.value):
            raise Needs("Type a second word, to set the two sketches side by side.")
        return Call(sketch_difference, corpus, self.session.word, None, options, *self.sides.arguments())

    def show_result(self, result: SketchDifference) -> None:
        super().show_result(result)
        self.summary.setText(result.summary + " Double-click a count to read its lines." * bool(len(result.table)))

    def _read(self, row: int, at: int) -> None:
        """A side's own columns open its lines, and the others those of the side that has more."""
        table = self.result.table
        own = {"1": 0, "2": 1}.get(table.names[at][-1])
        self._read_side(row, int(table["count_2"][row] > table["count_1"][row]) if own is None else own)

    def _read_side(self, row: int, side: int) -> None:
        result = self.result
        read_lines(self.session, result.sides[side], result.queries[side], **result.lines_options(row))
