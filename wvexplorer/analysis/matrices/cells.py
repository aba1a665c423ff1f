"""Raw counts, one row a word, worked out only for the cells that are asked for."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.analysis.matrices.counting import runs_of, window_index
from wvexplorer.analysis.matrices.parts import Parts
from wvexplorer.base.cache import cached
from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_AT_ONCE = 4_000_000  # cells


def pieces(ids: np.ndarray, width: int) -> list[np.ndarray]:
    """Runs of rows that would fit in memory even if they were full."""
    step = max(1, _AT_ONCE // max(1, width))
    return [ids[first : first + step] for first in range(0, len(ids), step)]


class Cells(ABC):
    names: list[str]  # of the columns
    unit: str  # what a column is

    @abstractmethod
    def rows(self, rows: np.ndarray, progress: Progress) -> "csr_array": ...

    @abstractmethod
    def margins(self, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """The sums of the rows and of the columns."""

    @abstractmethod
    def lines(self, column: int) -> dict[str, Any]:
        """How to narrow the concordance of a row's word to a column: `options`, `documents` and `passages`."""

    @abstractmethod
    def meaning(self, word: str, column: int, times: str) -> str:
        """What a count is, as a sentence."""

    def runs(self, rows: np.ndarray) -> list[np.ndarray]:
        """Of rows whose filled cells fit in memory."""
        return pieces(rows, len(self.names))

    def block(self, rows: np.ndarray, columns: np.ndarray, progress: Progress) -> np.ndarray:
        def piece(some: np.ndarray) -> np.ndarray:
            progress.check()
            return self.rows(some, progress)[:, columns].toarray()

        return np.concatenate(list(map(piece, self.runs(rows))))


class InDocuments(Cells):
    def __init__(self, parts: Parts) -> None:
        self.parts, self.names, self.unit = parts, parts.names, parts.unit

    def rows(self, rows: np.ndarray, progress: Progress) -> "csr_array":
        return self.parts.counts[rows]

    def runs(self, rows: np.ndarray) -> list[np.ndarray]:
        return runs_of(rows, self.parts.document_frequency[rows], _AT_ONCE // 4)

    def block(self, rows: np.ndarray, columns: np.ndarray, progress: Progress) -> np.ndarray:
        counts = self.parts.counts
        return (counts[:, columns][rows] if 2 * len(rows) > counts.shape[0] else counts[rows][:, columns]).toarray()

    def margins(self, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        return self.parts.counts.sum(axis=1), self.parts.lengths

    def lines(self, column: int) -> dict[str, Any]:
        return self.parts.lines([column])

    def meaning(self, word: str, column: int, times: str) -> str:
        return f"“{word}” occurs {times} in {self.names[column]}."


class InWindow(Cells):
    unit = "context"

    def __init__(self, corpus: Corpus, window: int, progress: Progress) -> None:
        self.corpus, self.window, self.names = corpus, window, corpus.words
        self.index = window_index(corpus, window, len(self.names), progress)

    def rows(self, rows: np.ndarray, progress: Progress) -> "csr_array":
        return self.index.block(rows, progress)

    def block(self, rows: np.ndarray, columns: np.ndarray, progress: Progress) -> np.ndarray:
        """The matrix is symmetric, so it is read from the side of the rarer words."""
        uses = self.corpus.frequencies
        if uses[columns].sum() < uses[rows].sum():
            return super().block(columns, rows, progress).T
        return super().block(rows, columns, progress)

    def margins(self, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        totals = cached(self.corpus, ("totals", self.window), lambda: self.index.totals(progress))
        return totals, totals

    def lines(self, column: int) -> dict[str, Any]:
        return {"options": {"match": "exact", "near": self.names[column], "window": self.window, "min_count": 1}}

    def meaning(self, word: str, column: int, times: str) -> str:
        reach = "next to" if self.window == 1 else f"within {self.window} words of"
        return f"“{word}” occurs {times} {reach} “{self.names[column]}”."


class InSharedDocuments(Cells):
    """The uses of the row's word in the documents that have the column's word: counts times presence."""

    unit = "context"

    def __init__(self, corpus: Corpus, parts: Parts) -> None:
        self.parts, self.names = parts, corpus.words

    def rows(self, rows: np.ndarray, progress: Progress) -> "csr_array":
        by_document = self.parts.kept("presence", lambda: self.parts.counts.sign().T.tocsr())
        return self.parts.counts[rows] @ by_document

    def block(self, rows: np.ndarray, columns: np.ndarray, progress: Progress) -> np.ndarray:
        """The shorter side is made dense, a piece at a time, and the longer one stays sparse."""
        counts, across = self.parts.counts, len(columns) < len(rows)
        short, sparse = (columns, counts[rows]) if across else (rows, counts[columns].sign())

        def piece(some: np.ndarray) -> np.ndarray:
            progress.check()
            dense = counts[some].T.toarray(order="C")
            return sparse @ (np.sign(dense) if across else dense)

        product = np.hstack(list(in_parallel(piece, pieces(short, max(counts.shape[1], sparse.nnz // 32)))))
        return product if across else product.T

    def margins(self, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        def add_up() -> tuple[np.ndarray, np.ndarray]:
            presence = self.parts.counts.sign()
            return self.parts.counts @ presence.sum(axis=0), presence @ self.parts.lengths

        return self.parts.kept("margins", add_up)

    def _having(self, word: int) -> list[int]:
        return self.parts.counts[[word]].indices.tolist()

    def lines(self, column: int) -> dict[str, Any]:
        return self.parts.lines(self._having(column))

    def meaning(self, word: str, column: int, times: str) -> str:
        n, unit = len(self._having(column)), self.parts.unit
        where = f"one {unit} that has" if n == 1 else f"{n:,} {unit}s that have"
        return f"“{word}” occurs {times} in the {where} “{self.names[column]}”."
