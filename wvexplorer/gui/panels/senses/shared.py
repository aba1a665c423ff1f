"""What the tabs share: each word's senses as the project keeps them, and a table of lines."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wvexplorer.analysis.senses.edits import Sorting, reconciled
from wvexplorer.analysis.senses.senses import Senses, senses_key
from wvexplorer.base.arrange import take
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.gui.session import Session

ENCODER, READING = "senses/encoder", "senses/reading"  # keys in the project
_VERSION = 1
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

    def change(self, old: State, new: State, shown: Sorting | None = None) -> None:
        """Go from one number and sorting to another. `shown` are the automatic senses, where either has no sorting."""

        def merge(_: object, __: object, stored: dict[str, Any] | None) -> dict[str, Any]:
            number, sorting = new
            theirs = dict((stored or {}).get("sorting") or ())
            if shown and theirs and theirs != (old[1] or {}):  # another window has sorted too
                sorting = reconciled(old[1] or shown, sorting or shown, theirs)
            pairs = [[name, list(places)] for name, places in (sorting or {}).items()]  # a list keeps their order
            return {"version": _VERSION, "number": number, "sorting": pairs}

        self.session.revise(self.key, old, new, merge)


def lines_table(result: Senses, rows: Sequence[int] | np.ndarray | None = None, documents: bool = True) -> Table:
    """The columns that fit the window."""
    shown = Table(*result.table.columns[not documents : 5])
    return shown if rows is None else take(shown, np.asarray(rows))


def show_in_text(session: Session, result: Senses, row: int) -> None:
    session.go("concordance", query=result.word, documents=[int(result.documents[row])])
