"""Count matrices and their weightings, all sparse, with one row a word."""

import itertools

import numpy as np
from scipy.sparse import csc_array, csr_array

from wvexplorer.base.progress import Progress

_SHORT = 4_000_000  # tokens, which SciPy counts in far less time than numba takes to load
_REPEATED = 200_000  # cells at a time


def term_document(stream: np.ndarray, starts: np.ndarray, n_words: int, progress: Progress) -> csr_array:
    """How often each word occurs in each document; document d is `stream[starts[d]:starts[d + 1]]`."""
    progress.stage("Counting words in documents", 2 * len(stream))
    if len(stream) > _SHORT:
        from wvexplorer.corpus.counts.term_document import count_in_pieces

        return count_in_pieces(stream, starts, n_words, progress)
    rows = np.where(stream < 0, n_words, stream).astype(np.int32, copy=False)  # an extra row takes what is no word
    cells = np.ones(len(rows), np.int32), rows, np.asarray(starts, np.int32)
    counts = csc_array(cells, shape=(n_words + 1, len(starts) - 1)).tocsr()
    counts.sum_duplicates()
    counts.resize(n_words, len(starts) - 1)
    progress.advance(2 * len(stream))
    return counts.astype(float)


def tf_idf_weights(counts: np.ndarray, rarity: np.ndarray, raw: bool = False) -> np.ndarray:
    """log10(count + 1) * log10(rarity) or, if `raw`, count * rarity, where the rarity is N / df."""
    return counts * rarity if raw else np.log10(counts + 1) * np.log10(rarity)


def for_each_cell(by_row: np.ndarray, matrix: csr_array) -> np.ndarray:
    """A row's value for each of its filled cells. In pieces, because `np.repeat` holds the GIL."""
    values, ends = np.empty(matrix.nnz), matrix.indptr
    edges = [0, *np.flatnonzero(np.diff(ends[:-1] // _REPEATED)) + 1, len(by_row)]
    for first, last in itertools.pairwise(edges):
        values[ends[first] : ends[last]] = np.repeat(by_row[first:last], np.diff(ends[first : last + 1]))
    return values


def tf_idf(counts: csr_array, raw: bool = False) -> csr_array:
    weights = for_each_cell(counts.shape[1] / np.maximum(np.diff(counts.indptr), 1), counts)
    for start in range(0, counts.nnz, _REPEATED):
        cells = slice(start, start + _REPEATED)
        weights[cells] = tf_idf_weights(counts.data[cells], weights[cells], raw)
    return _with_values(counts, weights)


def ppmi_weights(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """max(0, log2(count / expected)), written over `expected`, which must be positive."""
    ratios = np.maximum(np.divide(counts, expected, out=expected), 1, out=expected)
    return np.log2(ratios, out=ratios)


def ppmi(counts: csr_array, smoothing: float = 1.0, shift: float = 1.0) -> csr_array:
    """max(0, log2(P(w, c) / (P(w) P(c)) / shift)), where P(c) follows the context's count to the power `smoothing`."""
    contexts = counts.sum(axis=0) ** smoothing
    expected = for_each_cell(counts.sum(axis=1) * (shift / max(contexts.sum(), 1e-300)), counts)
    expected *= contexts[counts.indices]
    return _with_values(counts, ppmi_weights(counts.data, expected))


def _with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    weighted = csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)
    weighted.eliminate_zeros()
    return weighted
