"""Cosines between words' rows of plain or weighted counts."""

from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.analysis.matrices.counting import count_matrix, window_index, words_reaching
from wvexplorer.base.cache import cached
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SPARSE_ROWS = {
    "ppmi": "PPMI",
    "cooccurrence": "Counts by context",
    "tfidf": "TF-IDF",
    "counts": "Counts by document",
}


def sparse_cosines(corpus: Corpus, kind: str, row: int, window: int, min_count: int, progress: Progress) -> np.ndarray:
    """The cosine of one word's row with that of each word that occurs `min_count` times; 0 where either is empty."""
    size = words_reaching(corpus, min_count)
    if kind in ("ppmi", "cooccurrence"):
        key = "context rows", kind, window, size
        blocks = cached(corpus, key, lambda: _context_rows(corpus, kind, window, size, progress), progress)
    else:
        blocks = (count_matrix(corpus, kind, min_count=min_count, progress=progress),)
    lengths = cached(corpus, ("row lengths", kind, window, size), lambda: np.concatenate(list(map(_lengths, blocks))))
    starts = np.cumsum([0, *(block.shape[0] for block in blocks)])
    holder = int(np.searchsorted(starts, row, "right")) - 1
    vector, scale = blocks[holder][[row - starts[holder]]].toarray()[0].astype(float), lengths * lengths[row]
    return np.concatenate([block @ vector for block in blocks]) / np.where(scale > 0, scale, 1)


def _context_rows(corpus: Corpus, kind: str, window: int, size: int, progress: Progress) -> tuple["csr_array", ...]:
    """Successive blocks of rows, each weighted and made small as it is counted, since the whole is very large."""
    from scipy.sparse import csr_array

    from wvexplorer.corpus.counts.matrices import for_each_cell, ppmi_weights

    index, blocks, start = window_index(corpus, window, size, progress), [], 0
    totals = index.totals(progress)
    shares = totals / max(totals.sum(), 1)
    for block in index.blocks(progress):
        values = block.data
        if kind == "ppmi":
            expected = for_each_cell(totals[start : start + block.shape[0]], block)
            expected *= shares.take(block.indices)
            values = ppmi_weights(values, expected)
        small = csr_array((values.astype(np.float32), block.indices, block.indptr), shape=block.shape)
        small.eliminate_zeros()
        blocks.append(small.copy())  # without the room that counting set aside
        start += block.shape[0]
    return tuple(blocks)


def _lengths(matrix: "csr_array") -> np.ndarray:
    filled, squares = np.flatnonzero(np.diff(matrix.indptr)), np.zeros(matrix.shape[0])
    squares[filled] = np.add.reduceat(np.square(matrix.data, dtype=float), matrix.indptr[filled])
    return np.sqrt(squares)
