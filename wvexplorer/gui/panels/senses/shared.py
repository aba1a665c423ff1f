"""What the tabs share: each word's senses as the project keeps them, and a table of lines."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextEdit

from wvexplorer.analysis.senses.edits import Sorting, reconciled
from wvexplorer.analysis.senses.encoders.interface import Use
from wvexplorer.analysis.senses.every_use import SenseLines
from wvexplorer.analysis.senses.senses import SenseOptions, Senses
from wvexplorer.analysis.senses.uses import senses_key
from wvexplorer.base.arrange import take
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.gui.panels.encoder_box import EncoderPanel
from wvexplorer.gui.session import Session

ENCODER, READING = "senses/encoder", "senses/reading"  # keys in the project
_VERSION = 1
_FITS = 180  # characters before the word that the sentence box shows without scrolling
State = tuple[int | None, Sorting | None]


class KeptSenses:
    """One word's number of senses and sorting. All views and corrections of the same texts share them."""

    def __init__(self, session: Session, corpus: Corpus) -> None:
        if not session.word:
            raise UserError("There is no word to look at; type one.")
        self.session, self.word = session, session.word
        self.key = senses_key(corpus, self.word)

    @property
    def state(self) -> dict[str, Any]:
        state = self.session.recall(self.key, {})
        if state.get("version", _VERSION) > _VERSION:
            raise UserError("These senses were saved by a newer wvexplorer; update to see them.")
        return state

    @property
    def number(self) -> int | None:
        return self.state.get("number")

    @property
    def sorting(self) -> Sorting | None:
        return dict(self.state.get("sorting") or ()) or None

    @property
    def checks(self) -> list[int]:
        """The sorted lines that were offered at random."""
        return self.state.get("checks", [])

    def change(self, old: State, new: State, shown: Sorting | None = None, check: int | None = None) -> None:
        """Go from one number and sorting to another. `shown` are the automatic senses, where either has no sorting."""

        def merge(_: object, __: object, stored: dict[str, Any] | None) -> dict[str, Any]:
            number, sorting = new
            theirs = dict((stored or {}).get("sorting") or ())
            if shown is not None and theirs and theirs != (old[1] or {}):  # another window has sorted too
                sorting = reconciled(old[1] or shown, sorting or shown, theirs)
            pairs = [[name, list(places)] for name, places in (sorting or {}).items()]  # a list keeps their order
            checks = {*(stored or {}).get("checks", ()), check} & {place for _, places in pairs for place in places}
            return {"version": _VERSION, "number": number, "sorting": pairs, "checks": sorted(checks)}

        self.session.revise(self.key, old, new, merge)


class SortingPanel(EncoderPanel):
    """A tab that shows the current word's senses, read as the first tab says."""

    def add_sorting(self, encoder_shown: bool = True) -> None:
        self.add_word()
        self.add_encoder(ENCODER, encoder_shown)
        self.session.undo.indexChanged.connect(self._undone)

    def _undone(self, _: int) -> None:
        self.refresh()

    def update_controls(self) -> None:
        super().update_controls()
        self.asked_about = KeptSenses(self.session, self.corpus)

    def reading(self) -> dict[str, Any]:
        """The values of `SenseOptions`."""
        return {**self.session.recall(READING, {}), **self.encoder_options(), "senses": self.asked_about.number}

    def sorted_call(self, function: Callable[..., Any], options: SenseOptions, **given: Any) -> Call:
        kept, model = self.asked_about, None if options.encoder else self.session.model
        given |= {name: value for name, value in (("sorting", kept.sorting), ("checks", kept.checks)) if value}
        return Call(function, self.corpus, kept.word, model, options, **given)

    def change_senses(
        self,
        text: str,
        kept: KeptSenses,
        old: State,
        new: State,
        shown: Sorting | None = None,
        check: int | None = None,
    ) -> None:
        """As one step that can be undone."""
        self.session.undoable(text, partial(kept.change, old, new, shown, check), partial(kept.change, new, old, shown))


class SentenceBox(QTextEdit):
    """One line's whole sentence."""

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFixedHeight(6 * self.fontMetrics().lineSpacing() + 12)
        self.setTabChangesFocus(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_use(self, about: str, use: Use) -> None:
        left, word, right = map(html.escape, use)
        self.setHtml(f"<i>{html.escape(about)}:</i> {left}<b><a name='word'>{word}</a></b>{right}")
        if len(use.left) > _FITS:
            self.scrollToAnchor("word")


def lines_table(table: Table, rows: Sequence[int] | np.ndarray | None = None, documents: bool = True) -> Table:
    """The columns that fit the window."""
    confidence = [each for each in table.columns if each.name == "confidence" and each.kind == "percent"]
    shown = Table(*table.columns[not documents : 2], *confidence, *table.columns[2:5])
    return shown if rows is None else take(shown, np.asarray(rows))


def show_in_text(session: Session, result: Senses | SenseLines, row: int) -> None:
    session.go("concordance", query=result.word, documents=[int(result.documents[row])])
