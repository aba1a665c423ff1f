"""Count which words occur near which: row by row, through an index of positions, into a dense accumulator."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.compute.jit import kernel
from wvexplorer.base.compute.simd import prefetch, row
from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.progress import Progress

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_PIECE = 4_000_000  # tokens indexed, or pairs counted, in one call of a kernel


@kernel
def _index(stream: np.ndarray, begin: int, end: int, places: np.ndarray, positions: np.ndarray) -> None:
    for position in range(begin, end):
        word = stream[position]
        if word >= 0:
            positions[places[word]] = position
            places[word] += 1


@kernel
def _count(
    stream: np.ndarray,
    starts: np.ndarray,
    positions: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    contexts: int,
    stride: int,
    budget: int,
    state: np.ndarray,
    sums: np.ndarray,
    ends: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> None:
    """Go on counting `rows` for `budget` occurrences. `state` is the row, its uses done, and the cells so far."""
    r, done, cells = state[0], state[1], state[2]
    while r < len(rows) and budget > 0:
        begin, end = starts[rows[r]] + done, starts[rows[r] + 1]
        stop = min(end, begin + budget)
        for q in range(begin, stop):
            ahead = row(stream, positions[min(q + 6, len(positions) - 1)])
            prefetch(ahead, -8)
            prefetch(ahead, 8)
            position = np.int64(positions[q])
            for direction in (-1, 1):
                for distance in range(1, len(weights) + 1):
                    word = stream[position + direction * distance]  # index -1 is the end of the last sentence
                    if word < 0:
                        break
                    column = np.uint64(min(word, contexts - 1) + stride * (2 * distance - 1 - (direction < 0)))
                    columns[np.uint64(cells)] = column
                    cells += sums[column] == 0
                    sums[column] += weights[np.uint64(distance - 1)]
        budget -= stop - begin + 1
        done += stop - begin
        if stop == end:
            for cell in range(ends[r], cells):
                values[cell], sums[columns[cell]] = sums[columns[cell]], 0
            r, done = r + 1, 0
            ends[r] = cells
    state[0], state[1], state[2] = r, done, cells


@kernel
def _add_up(stream: np.ndarray, begin: int, end: int, within: np.ndarray, totals: np.ndarray) -> int:
    """Add to each word the weight of its window, for the sentences that start before `end`; return where they end."""
    while begin < end:
        stop = begin
        while stream[stop] >= 0:
            stop += 1
        for position in range(begin, stop):
            left, right = min(position - begin, len(within) - 1), min(stop - position - 1, len(within) - 1)
            totals[stream[position]] += within[left] + within[right]
        begin = stop + 1
    return begin


class Cooccurrences:
    """A word at distance d in the same sentence counts `weights[d - 1]`. `counts` are the stream's word counts.

    With `contexts`, the words from that rank on share one column. If `positional`, the places -1, 1, -2, 2 ... each
    have a whole set of columns.
    """

    def __init__(
        self,
        stream: np.ndarray,
        counts: np.ndarray,
        weights: np.ndarray,
        progress: Progress,
        contexts: int | None = None,
        positional: bool = False,
    ) -> None:
        self.contexts = min(len(counts), contexts or len(counts))
        self._stride = self.contexts if positional else 0
        self.columns = 2 * len(weights) * self._stride or self.contexts
        self.stream, self.counts, self.weights = stream, counts, np.asarray(weights, np.float64)
        self.starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int64)
        self.positions = np.empty(self.starts[-1], np.uint32)
        places = self.starts[:-1].copy()
        for begin in progress.each(range(0, len(stream), _PIECE), "Indexing the words"):
            _index(stream, begin, min(begin + _PIECE, len(stream)), places, self.positions)

    @property
    def nbytes(self) -> int:
        return self.stream.nbytes + self.positions.nbytes + self.starts.nbytes

    def totals(self, progress: Progress) -> np.ndarray:
        """The sum of each row, and so of each column, without counting the pairs."""
        totals, within, begin = np.zeros(len(self.counts)), np.append(0, np.cumsum(self.weights)), 0
        while begin < len(self.stream):
            progress.check()
            begin = _add_up(self.stream, begin, min(begin + _PIECE, len(self.stream)), within, totals)
        return totals

    def rows(self, rows: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """These words' rows in compressed form: row ends, columns (unsorted) and values."""
        room = int(np.minimum(self.columns, 2 * len(self.weights) * self.counts[rows]).sum()) + 1
        ends, columns, values = np.zeros(len(rows) + 1, np.int64), np.empty(room, np.int32), np.empty(room)
        state, sums = np.zeros(3, np.int64), np.zeros(self.columns)
        index, budget = (self.stream, self.starts, self.positions), _PIECE // len(self.weights)
        window = self.weights, self.contexts, self._stride
        while state[0] < len(rows):
            progress.check()
            _count(*index, rows.astype(np.int64), *window, budget, state, sums, ends, columns, values)
        return ends, columns[: ends[-1]], values[: ends[-1]]

    def block(self, rows: np.ndarray, progress: Progress) -> "csr_array":
        """These words' rows, with unsorted columns."""
        from scipy.sparse import csr_array

        ends, columns, values = self.rows(rows, progress)
        return csr_array((values, columns, ends.astype(np.int32)), shape=(len(rows), self.columns))

    def blocks(self, progress: Progress, threads: int | None = None) -> Iterator["csr_array"]:
        """The whole matrix as successive blocks of rows, with unsorted columns."""
        piece = self.starts[:-1] * len(self.weights) // (_PIECE // 2)
        groups = np.split(np.arange(len(self.counts)), np.flatnonzero(np.diff(piece)) + 1)
        progress.stage("Counting word pairs", len(groups))
        for counted in in_parallel(lambda rows: self.block(rows, progress), groups, threads):
            yield counted
            progress.advance()

    def matrix(self, progress: Progress, threads: int | None = None) -> "csr_array":
        from scipy.sparse import vstack

        return vstack(list(self.blocks(progress, threads)), format="csr")
