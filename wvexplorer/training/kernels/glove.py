"""GloVe: fit dot products to the logarithms of co-occurrence counts, which are weighted by 1 / distance.

    J = sum over cells of f(X_ij) (w_i.c_j + a_i + b_j - log X_ij)^2,    f(x) = min(1, (x / x_max)^exponent)

Descent is AdaGrad on J / 2 at the step sizes of Stanford's program, with one accumulator a vector; a step that
would carry the dot product past its goal is shortened. Word w is row
w // parts of part w % parts. The cells are sorted into blocks by the parts of their two words, and in each phase
part i's task is the block (i, i XOR r). Parts are small enough for a block's rows to stay in a core's own cache.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.simd import (
    LANES,
    aligned_zeros,
    floats_at,
    load,
    padded,
    prefetch,
    row,
    shorts_at,
    splat,
    store,
    total,
)
from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.counts.cooccurrence import Cooccurrences
from wvexplorer.training.kernels.schedule import WorkerPool, claim, finish, new_key, phase_is_open, random_below
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Step, Text, Trainer

BIAS, BIAS_SQUARES, SQUARES = range(3)  # what is kept beside each vector
_PART_BYTES = 400_000
_MOST_PARTS = 512
_STEP_WORK = 2e8  # in cells * vector length: about 40 ms on one core
_AHEAD = 6


def weighting(counts: np.ndarray, x_max: float, exponent: float) -> np.ndarray:
    return np.minimum(1, counts / x_max) ** exponent


@kernel
def sort_cells(
    ends: np.ndarray,
    columns: np.ndarray,
    logs: np.ndarray,
    weights: np.ndarray,
    shift: int,
    key: int,
    starts: np.ndarray,
    places: np.ndarray,
    rows: np.ndarray,
    numbers: np.ndarray,
) -> None:
    """Shuffle one part's cells into blocks: their two `rows`, and their `numbers` (log count and weight)."""
    mask = (1 << shift) - 1
    for column in columns:
        starts[(column & mask) + 1] += 1
    for block in range(mask + 1):
        places[block] = starts[block]
        starts[block + 1] += starts[block]
    for r in range(len(ends) - 1):
        for cell in range(ends[r], ends[r + 1]):
            block = columns[cell] & mask
            end = places[block]
            places[block] += 1
            to = starts[block] + random_below(end - starts[block] + 1, key + cell)
            for field in range(2):
                rows[end, field], numbers[end, field] = rows[to, field], numbers[to, field]
            rows[to, 0], rows[to, 1] = r, columns[cell] >> shift
            numbers[to, 0], numbers[to, 1] = logs[cell], weights[cell]


@helper
def learn_block(
    target: np.ndarray,
    context: np.ndarray,
    target_state: np.ndarray,
    context_state: np.ndarray,
    rows_at: int,
    numbers_at: int,
    begin: int,
    end: int,
    rate: np.float32,
    dim: int,
) -> float:
    """Descend on each cell in turn, and return the block's share of J."""
    rows, numbers, width, share = shorts_at(rows_at), floats_at(numbers_at), target.shape[1], np.float32(1 / dim)
    loss = 0.0
    for cell in range(begin, end):
        i, j, ahead = rows[2 * cell], rows[2 * cell + 1], min(cell + _AHEAD, end - 1)
        w, c, a, b = row(target, i), row(context, j), row(target_state, i), row(context_state, j)
        next_w, next_c = row(target, rows[2 * ahead]), row(context, rows[2 * ahead + 1])
        dot = w_square = c_square = splat(0)
        for d in range(0, width, LANES):
            prefetch(next_w, d)
            prefetch(next_c, d)
            x, y = load(w, d), load(c, d)
            dot, w_square, c_square = dot + x * y, w_square + x * x, c_square + y * y
        error = total(dot) + (a[BIAS] + b[BIAS] - numbers[2 * cell])
        slope = numbers[2 * cell + 1] * error
        loss += slope * error
        w_pace, c_pace, w_length, c_length = _pace(a[SQUARES]), _pace(b[SQUARES]), total(w_square), total(c_square)
        overshoot = rate * numbers[2 * cell + 1] * (w_pace * c_length + c_pace * w_length)
        step = rate * slope
        taken = step / max(np.float32(1), overshoot)
        w_step, c_step = splat(taken * w_pace), splat(taken * c_pace)
        for d in range(0, width, LANES):
            x, y = load(w, d), load(c, d)
            store(w, d, x - w_step * y)
            store(c, d, y - c_step * x)
        a[SQUARES] += step * step * share * c_length
        b[SQUARES] += step * step * share * w_length
        for state in (a, b):
            state[BIAS] -= slope * _pace(state[BIAS_SQUARES])
            state[BIAS_SQUARES] += slope * slope
    return loss


@helper
def _pace(squares: np.float32) -> np.float32:
    return np.float32(1) / np.sqrt(squares)


@kernel
def learn_blocks(
    board: np.ndarray,
    seat: int,
    first: int,
    last: int,
    rounds: np.ndarray,
    vectors: np.ndarray,
    states: np.ndarray,
    addresses: np.ndarray,
    starts: np.ndarray,
    rate: np.float32,
    dim: int,
    losses: np.ndarray,
) -> int:
    for phase in range(first, last):
        if not phase_is_open(board, phase):
            return phase
        for attempt in range(len(starts)):
            i = claim(board, phase, attempt, seat)
            if i >= 0:
                j = i ^ rounds[phase]
                model = vectors[0, i], vectors[1, j], states[0, i], states[1, j]
                losses[i] += learn_block(
                    *model, addresses[i, 0], addresses[i, 1], starts[i, j], starts[i, j + 1], rate, dim
                )
                finish(board)
    return last


class Glove(Trainer):
    loss_limit = 1e3

    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        super().__init__(text, settings, pool)
        words, dim = len(text.counts), self.settings.dim
        self.curve_step = max(self.curve_step, 0.999 / self.settings.epochs)  # blocks differ too much to show singly
        wanted = max(words * padded(dim) * 4 / _PART_BYTES, min(16, words / 256), 1)
        self.parts = min(_MOST_PARTS, 1 << math.ceil(math.log2(wanted)))
        self.vectors = self.small_random(0.5, 2, self.parts, -(-words // self.parts), padded(dim))
        self.vectors[..., dim:] = 0
        self.states = aligned_zeros(*self.vectors.shape[:3], 4)
        self.states[..., [BIAS_SQUARES, SQUARES]] = 1

    def pair_rows(self, progress: Progress) -> Callable[[np.ndarray], tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """What gives some words' rows of co-occurrences, as `Cooccurrences.rows` does."""
        weights = 1 / np.arange(1, self.settings.window + 1)
        return partial(Cooccurrences(self.text.stream, self.text.counts, weights, progress).rows, progress=progress)

    def count(self, progress: Progress) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Each part's block starts, rows and numbers."""
        settings, key = self.settings, new_key(self.random)
        rows_of = self.pair_rows(progress)

        def count_part(part: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            ends, columns, values = rows_of(np.arange(part, len(self.text.counts), self.parts))
            values = values.astype(np.float32)
            cells = ends, columns, np.log(values), weighting(values, settings.x_max, settings.weight_exponent)
            starts, places = np.zeros(self.parts + 1, np.int64), np.empty(self.parts, np.int64)
            rows, numbers = np.empty((len(values), 2), np.uint16), np.empty((len(values), 2), np.float32)
            sort_cells(*cells, self.parts.bit_length() - 1, key + (part << 40), starts, places, rows, numbers)
            progress.advance()
            return starts, rows, numbers

        progress.stage("Counting word pairs", self.parts)
        return list(in_parallel(count_part, range(self.parts), self.pool.size))

    def steps(self, progress: Progress) -> Iterator[Step]:
        cells, settings = self.count(progress), self.settings
        starts = np.array([part_starts for part_starts, _, _ in cells])
        addresses = np.array([(rows.ctypes.data, numbers.ctypes.data) for _, rows, numbers in cells])
        sizes, everyone = np.diff(starts), np.arange(self.parts)
        at_once = max(1, int(_STEP_WORK * self.parts / max(1, sizes.sum() * (settings.dim + 64))))
        model = self.vectors, self.states, addresses, starts, np.float32(settings.learning_rate), settings.dim
        for epoch in range(settings.epochs):
            order = self.random.permutation(self.parts)
            for first in range(0, self.parts, at_once):
                rounds, losses = order[first : first + at_once], np.zeros(self.parts)
                self.pool.run(learn_blocks, self.parts, len(rounds), rounds, *model, losses)
                done = (epoch + (first + len(rounds)) / self.parts) / settings.epochs
                yield Step(done, float(losses.sum()), int(sizes[everyone, everyone ^ rounds[:, None]].sum()))

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        rows, parts = np.divmod(np.arange(min(words, len(self.text.counts))), self.parts)
        return self.vectors[0, parts, rows, : self.settings.dim], self.vectors[1, parts, rows, : self.settings.dim]
