"""Count matrices and their weightings, all sparse, with one row a word."""

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.base.progress import Progress

_PIECE = 1_000_000  # tokens, or cells, handled between two looks at the progress


def term_document(stream: np.ndarray, starts: np.ndarray, n_words: int, progress: Progress) -> csr_array:
    """How often each word occurs in each document; document d is `stream[starts[d]:starts[d + 1]]`."""
    cells, counts, n_documents = [], [], len(starts) - 1
    for begin in progress.each(range(0, len(stream), _PIECE), "Counting words in documents"):
        words = stream[begin : begin + _PIECE]
        documents = np.repeat(np.arange(n_documents), np.diff(np.clip(starts, begin, begin + len(words))))
        found, times = np.unique((documents * n_words + words)[words >= 0], return_counts=True)
        cells.append(found)
        counts.append(times)
    documents, words = np.divmod(np.concatenate(cells), n_words)
    places = words.astype(np.int32), documents.astype(np.int32)
    return csr_array((np.concatenate(counts).astype(np.float64), places), shape=(n_words, n_documents))


def tf_idf(counts: csr_array, raw: bool = False) -> csr_array:
    """log10(count + 1) * log10(N / df) or, if `raw`, count * N / df."""
    documents = np.diff(counts.indptr)
    rarity = np.repeat(counts.shape[1] / np.maximum(documents, 1), documents)
    return _with_values(counts, counts.data * rarity if raw else np.log10(counts.data + 1) * np.log10(rarity))


def ppmi(counts: csr_array, smoothing: float = 1.0, shift: float = 1.0) -> csr_array:
    """max(0, log2(P(w, c) / (P(w) P(c)) / shift)), where P(c) follows the context's count to the power `smoothing`."""
    contexts = counts.sum(axis=0) ** smoothing
    values = np.repeat(counts.sum(axis=1) * (shift / max(contexts.sum(), 1e-300)), np.diff(counts.indptr))
    values *= contexts[counts.indices]
    np.log2(np.divide(counts.data, values, out=values), out=values)
    return _with_values(counts, np.maximum(values, 0, out=values))


def _with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    weighted = csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)
    weighted.eliminate_zeros()
    return weighted
