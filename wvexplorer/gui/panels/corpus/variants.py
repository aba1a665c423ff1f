"""The suggested variants, to accept or reject beside the lines in which they occur."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.base.table import Column, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import STRETCH, button, column, row, split
from wvexplorer.gui.widgets.tables.table_view import TableView

_KEY = "variant decisions"  # {"queene=queen": true}, for all corpora of the project
_ACCEPTED, _REJECTED, _OPEN = "✓ accepted", "✗ rejected", ""
_LINES = ConcordanceOptions(match="forms")


class VariantReview(QWidget):
    def __init__(self, session: Session, table: TableView, merge: Callable[[list[str]], None]) -> None:
        super().__init__()
        self.session, self.table = session, table
        self._corpus: Corpus | None = None
        self._suggested = Table()
        self._pairs: list[str] = []
        self._marks: list[str] = []  # changed in place, so that the table keeps its order and its selection
        self.lines = TableView(session, selects_words=False, filtered=False)
        self._reading = Latest(session.jobs, self)
        session.lists_changed.connect(self.show_decisions)
        table.chosen.connect(lambda row, _: self._read(row))

        self._accept = button("Accept", lambda: self._decide(True), help="The selected rows are one word each (A).")
        self._reject = button("Reject", lambda: self._decide(False), help="The selected rows are other words (R).")
        self._rest = button("Accept the rest", self._accept_rest, help="All rows that you have not decided.")
        self._merge = button(
            "", lambda: merge(self._marked(_ACCEPTED)), "primary", "Make a new corpus with these variants."
        )
        for key, action in (("A", self._accept), ("R", self._reject)):
            QShortcut(QKeySequence(key), table.view, action.click).setContext(Qt.ShortcutContext.WidgetShortcut)
        buttons = row(self._accept, self._reject, self._rest, STRETCH, self._merge)
        self.setLayout(column(buttons, (split((table, 3), (self.lines, 1), vertical=True), 1), gap=TIGHT))

    def show_suggestions(self, corpus: Corpus, suggested: Table) -> None:
        if suggested is not self._suggested:
            self._corpus, self._suggested = corpus, suggested
            self._pairs = list(map("=".join, zip(suggested["variant"], suggested["standard"], strict=True)))
            self._marks = self._decisions()
            self._reading.drop()
            self.lines.show_table(Table())
            self.table.show_table(Table(Column("decision", self._marks), *suggested.columns), "variants")
            if _OPEN in self._marks:
                self.table.select_row(self._marks.index(_OPEN))
        self.show_decisions()

    def _decisions(self) -> list[str]:
        decided = self.session.recall(_KEY, {})
        return [{True: _ACCEPTED, False: _REJECTED}.get(decided.get(pair), _OPEN) for pair in self._pairs]

    def show_decisions(self) -> None:
        """As they now are in the project."""
        self._marks[:] = self._decisions()
        self.table.view.viewport().update()
        self._merge.setText(f"Merge {self._marks.count(_ACCEPTED):,} accepted")
        self._merge.setEnabled(_ACCEPTED in self._marks)
        self._rest.setEnabled(_OPEN in self._marks)
        for each in (self._accept, self._reject):
            each.setEnabled(bool(self._marks))

    def _marked(self, mark: str) -> list[str]:
        return [pair for pair, each in zip(self._pairs, self._marks, strict=True) if each == mark]

    def _decide(self, accepted: bool) -> None:
        """For the selected rows, and go on to the next."""
        if rows := self.table.selected_rows():
            self._record([self._pairs[row] for row in rows], accepted)
            self.table.view.selectRow(self.table.view.currentIndex().row() + 1)
            self.table.setFocus()

    def _accept_rest(self) -> None:
        self._record(self._marked(_OPEN), True)

    def _record(self, pairs: Sequence[str], accepted: bool) -> None:
        old, verb = self.session.recall(_KEY, {}), "accept" if accepted else "reject"
        new = old | dict.fromkeys(pairs, accepted)
        self.session.edit_setting(f"{verb} {counted(len(pairs), 'variant')}", _KEY, old, new)

    def _read(self, row: int) -> None:
        corpus, variant = self._corpus, self._pairs[row].partition("=")[0]
        assert corpus is not None
        self._reading.start(
            lambda job: concordance(corpus, variant, _LINES, progress=job).table, done=self.lines.show_table
        )
