"""What the tabs share: each word's senses as the project keeps them, and a table of lines."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wvexplorer.analysis.senses import memory
from wvexplorer.analysis.senses.edits import Sorting
from wvexplorer.analysis.senses.senses import Senses
from wvexplorer.base.arrange import take
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokeniser import normalise
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.encoder_box import keep_in_project

ENCODER, READING = "senses/encoder", "senses/reading"  # keys in the project
_VERSION = 1


class KeptSenses:
    """One word's number of senses, sorting and vectors. All views of the same texts share them."""

    def __init__(self, session: Session, corpus: Corpus) -> None:
        if not session.word:
            raise UserError("There is no word to look at; type one.")
        self.session, self.word = session, session.word
        self.key = f"senses/{corpus.store.id}/{normalise(self.word, corpus.options)}"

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

    def change(self, number: int | None, sorting: Sorting | None) -> None:
        pairs = [[name, list(places)] for name, places in (sorting or {}).items()]  # a list keeps their order
        self.session.remember(self.key, {"version": _VERSION, "number": number, "sorting": pairs})

    def restore_vectors(self) -> None:
        memory.restore(self.session.project.get_arrays(self.key))

    def keep_vectors(self, result: Senses) -> None:
        if result.kept:
            keep_in_project(self.session, self.key, result.kept)


def lines_table(result: Senses, rows: Sequence[int] | np.ndarray | None = None, documents: bool = True) -> Table:
    """The columns that fit the window."""
    shown = Table(*result.table.columns[not documents : 5])
    return shown if rows is None else take(shown, np.asarray(rows))


def show_in_text(session: Session, result: Senses, row: int) -> None:
    session.go("concordance", query=result.word, documents=[int(result.documents[row])])
