"""How a keyword's uses are spread over a side's documents, and whether a few of them make it one.

`counts` has a row for each item, none of them empty, and a column for each document.
"""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SPREAD_METHOD = (
    "it kept a third of its lead in frequency without the document that gave most of it (and, if over a third of its "
    "uses came in bursts, a quarter without the √n / 2 such documents of the n)"
)
_BURST = 3  # times a document's share of the uses, and one more


def dispersion(counts: "csr_array", lengths: np.ndarray) -> np.ndarray:
    """Gries's DP."""
    return _sums(counts, np.maximum(counts.data - _shares(counts, lengths), 0)) / _sums(counts, counts.data)


def rests_on_few(counts: "csr_array", lengths: np.ndarray, elsewhere: np.ndarray) -> np.ndarray:
    """Like a heroine's name in her novel, or a film's in its reviews. The items exceed the rates `elsewhere`."""
    totals, tokens = _sums(counts, counts.data), lengths.sum()
    lead, others = totals / tokens - elsewhere, np.maximum(tokens - lengths[counts.indices], 1)
    without_one = np.minimum.reduceat((_each(counts, totals) - counts.data) / others, counts.indptr[:-1])
    found = without_one - elsewhere < lead / 3
    in_bursts = _sums(counts, np.maximum(counts.data - 1 - _BURST * _shares(counts, lengths), 0))
    rows = np.flatnonzero(~found & (in_bursts > totals / 3))
    few = round(np.sqrt(np.count_nonzero(lengths)) / 2)
    found[rows] = _rates_without(few, counts[rows], lengths, elsewhere[rows]) - elsewhere[rows] < lead[rows] / 4
    return found


def _rates_without(few: int, counts: "csr_array", lengths: np.ndarray, elsewhere: np.ndarray) -> np.ndarray:
    """Without the documents that have most uses beyond the rate elsewhere."""
    own, rows = lengths[counts.indices], _each(counts, np.arange(counts.shape[0]))
    order = np.lexsort((elsewhere[rows] * own - counts.data, rows))
    dropped = np.arange(len(order)) - counts.indptr[rows] < few
    uses, tokens = _sums(counts, counts.data[order] * ~dropped), lengths.sum() - _sums(counts, own[order] * dropped)
    return uses / np.maximum(tokens, 1)


def _shares(counts: "csr_array", lengths: np.ndarray) -> np.ndarray:
    """For each stored cell, the uses that an even spread would give it."""
    return _each(counts, _sums(counts, counts.data)) * (lengths[counts.indices] / lengths.sum())


def _sums(counts: "csr_array", cells: np.ndarray) -> np.ndarray:
    return np.add.reduceat(cells, counts.indptr[:-1])


def _each(counts: "csr_array", by_row: np.ndarray) -> np.ndarray:
    return np.repeat(by_row, np.diff(counts.indptr))
