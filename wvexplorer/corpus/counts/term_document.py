"""The term-document matrix of a large corpus."""

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.base.compute.jit import kernel
from wvexplorer.base.progress import Progress

_PIECE = 2_000_000  # tokens in one call of the kernel


@kernel
def _tally(
    stream: np.ndarray,
    starts: np.ndarray,
    begin: int,
    end: int,
    document: int,
    latest: np.ndarray,
    places: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> None:
    """Move a word's place on by one in each document that has it. If there are `values`, count its uses there."""
    for position in range(begin, end):
        while position >= starts[document + 1]:
            document += 1
        if stream[position] >= 0:
            word = np.uint64(stream[position])
            places[word] += latest[word] != document
            latest[word] = document
            if len(values):
                columns[np.uint64(places[word] - 1)] = document
                values[np.uint64(places[word] - 1)] += 1


def count_in_pieces(stream: np.ndarray, starts: np.ndarray, n_words: int, progress: Progress) -> csr_array:
    """Goes through the stream twice, and takes no memory beyond its result."""

    def sweep(places: np.ndarray, cells: int) -> tuple[np.ndarray, np.ndarray]:
        latest, columns, values = np.full(n_words, -1, np.int32), np.empty(cells, np.int32), np.zeros(cells)
        for begin in range(0, len(stream), _PIECE):
            end, document = min(begin + _PIECE, len(stream)), int(np.searchsorted(starts, begin, "right")) - 1
            _tally(stream, starts, begin, end, document, latest, places, columns, values)
            progress.advance(end - begin)
        return values, columns

    ends = np.zeros(n_words + 1, np.int64)
    sweep(ends[1:], 0)
    np.cumsum(ends, out=ends)
    filled = sweep(ends[:-1].copy(), ends[-1])
    return csr_array((*filled, ends.astype(np.int32) if ends[-1] < 2**31 else ends), shape=(n_words, len(starts) - 1))
