"""Rank a few words by change with an encoder, and read which sense came or went."""

from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.analysis.senses.change import ChangeInContext, InContextOptions, change_in_context
from wvexplorer.base.call import Call
from wvexplorer.base.table import Table
from wvexplorer.base.wording import counted
from wvexplorer.gui.costly import Costly
from wvexplorer.gui.panel import Needs
from wvexplorer.gui.panels.compare.sides import SideControls
from wvexplorer.gui.panels.encoder_box import NOT_CONTROLS, EncoderPanel
from wvexplorer.gui.panels.senses.shared import ENCODER
from wvexplorer.gui.widgets.basic import split
from wvexplorer.gui.widgets.controls import Text
from wvexplorer.gui.widgets.exporting import export_table


class InContextPanel(EncoderPanel):
    heading = "Words in context"
    result: ChangeInContext

    def build(self) -> QWidget:
        self.words = self.add_control("words", "Words", Text(hint="words between commas", width=220))
        self.sides = SideControls(self)
        self.add_encoder(ENCODER)
        self.options = self.add_options(InContextOptions, skip=NOT_CONTROLS)
        self.ranking, self.lines = self.new_table(), self.new_table(filtered=False)
        self.ranking.chosen.connect(lambda row, _: self._list(row))
        return split((self.ranking, 1), (self.lines, 1), vertical=True)

    def update_controls(self) -> None:
        super().update_controls()
        self.sides.update()

    def question(self) -> Call:
        corpus, words, (groups, sides, reference) = self.corpus, self.words.words, self.sides.arguments()
        if not words:
            raise Needs("Type some words, or rerank the top of a ranking.", self.offers({"Rank words": "change"}))
        if not self.encoder.value:
            raise Needs("Reading words in their sentences needs an encoder.", self.encoder_offer())
        call = Call(
            change_in_context, corpus, words, groups, sides, reference, self.options.options(**self.encoder_options())
        )
        return Costly(
            call,
            needs=call,
            title=f"Reading {counted(len(words), 'word')} in context",
            start="Start",
            about="The encoder reads a sample of each word's uses on both sides, which takes a second or two a word.",
        )

    def show_result(self, result: ChangeInContext) -> None:
        self.ranking.show_table(Table(*result.table.columns[:6]), result.title)
        self._list(0)

    def add_exports(self, menu: QMenu) -> None:
        menu.addAction(
            "Table of words…", lambda: export_table(self, self.session, self.result.table, self.result.title)
        )
        menu.addAction("Table of lines…", self.lines.export)

    def _list(self, row: int) -> None:
        word = self.result.table["word"][row]
        self.lines.show_table(self.result.lines[word], f"Lines of “{word}”")
