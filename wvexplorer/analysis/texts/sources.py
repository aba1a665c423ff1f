"""Where a few lines stand for many: take them from different documents, and say where each is from."""

import re
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.texts.concordance import Concordance
from wvexplorer.base.table import Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.search import Hits

_WIDTH = 80  # characters on each side


@dataclass(frozen=True)
class Line:
    """Its parts keep the spaces between them, which not every script has."""

    date: str  # empty if it is unknown
    document: str
    left: str
    word: str
    right: str

    @property
    def source(self) -> str:
        return self.document if self.date in self.document else f"{self.date}, {self.document}"


def one_from_each(scores: np.ndarray, documents: np.ndarray, n: int) -> np.ndarray:
    """The rows of `n` high scores: each document's best, best first, before any document's second."""
    order = np.lexsort((-scores, documents))
    turns = np.arange(len(order)) - np.searchsorted(documents[order], documents[order])
    return order[np.lexsort((-scores[order], turns))[:n]]


def quoted_lines(corpus: Corpus, hits: Hits) -> list[Line]:
    found, lines = Concordance(title="", table=Table(), corpus=corpus, hits=hits), []
    dates = [corpus.metadata[name] for name in ("year", "date") if name in corpus.metadata]
    for row, document in enumerate(hits.documents.tolist()):
        text, start, end = found.around(row, _WIDTH)
        parts = (re.sub(r"[\s\x00-\x1f]+", " ", part) for part in (text[:start], text[start:end], text[end:]))
        date = next((str(each[document]) for each in dates if each[document] is not None), "")
        lines.append(Line(date, corpus.document_name(document), *parts))
    return lines
