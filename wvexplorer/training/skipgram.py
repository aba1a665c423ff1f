"""Skip-gram with negative sampling: each word's target vector predicts each word in its window.

A chunk's (centre, context) pairs are sorted into buckets by the parts of their two words. In phase r, part i's task
is the bucket (i, i XOR r), so that no two tasks share a row of either matrix.
"""

import math
from typing import cast

import numpy as np

from wvexplorer.base.jit import helper, kernel
from wvexplorer.base.lanes import LANES, add_to, aligned_zeros, load, prefetch, row, splat, store
from wvexplorer.training.sampled import BATCH, train_pairs
from wvexplorer.training.schedule import Crew, claim, finish, phase_is_open
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text
from wvexplorer.training.windows import scattering_stride
from wvexplorer.training.word2vec import Chunk, Word2Vec

_RING = 256  # more than the widest window, on both sides


@helper
def _count_pairs(part_at: np.ndarray, spans: np.ndarray, tallies: np.ndarray) -> None:
    """Count each bucket's pairs into `tallies[0]`: a lane a part, and a window as a difference of running sums."""
    counts, units, sums = row(tallies, 0), row(tallies, 1), row(tallies, 2)
    running, reached = splat(0), 0
    store(sums, 0, running)
    for i in range(len(part_at)):
        while reached < min(len(part_at), i + _RING // 2):
            running += load(units, LANES * part_at[np.uint64(reached)])
            reached += 1
            store(sums, LANES * (reached & (_RING - 1)), running)
        window = load(sums, LANES * (spans[i, 1] & (_RING - 1))) - load(sums, LANES * (spans[i, 0] & (_RING - 1)))
        add_to(counts, LANES * part_at[i], window - load(units, LANES * part_at[i]))


@kernel
def sort_pairs(
    words: np.ndarray,
    spans: np.ndarray,
    part_of: np.ndarray,
    parts: int,
    part_at: np.ndarray,
    tallies: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
) -> None:
    """Write bucket b as `pairs[starts[b]:starts[b + 1] - 1]`; its one spare place saves a branch in the inner loop.

    Centres are visited in scattered order, so that the pairs of a batch come from all over the chunk.
    """
    n = len(words)
    for i in range(n):
        part_at[i] = part_of[np.uint64(words[i])]
    _count_pairs(part_at, spans, tallies)
    place = starts[0] = 0
    for bucket in range(parts * parts):  # until it is filled, a bucket's next place is kept one entry on
        lane = bucket // parts * LANES + bucket % parts
        starts[bucket + 1], place = place, place + int(tallies[0, lane]) + 1
        tallies[0, lane] = 0

    stride = scattering_stride(n)
    i, ahead = 0, 4 * stride % max(n, 1)
    for _ in range(n):
        prefetch(row(spans, ahead), 0), prefetch(row(words, ahead), 0), prefetch(row(part_at, ahead), 0)
        centre, first = words[np.uint64(i)], np.uint64(part_at[np.uint64(i)] * parts + 1)
        for j in range(spans[np.uint64(i), 0], spans[np.uint64(i), 1]):
            entry = first + part_at[np.uint64(j)]
            place = starts[entry]
            prefetch(row(pairs, place), LANES)
            pairs[np.uint64(place), 0], pairs[np.uint64(place), 1] = centre, words[np.uint64(j)]
            starts[entry] = place + (j != i)
        i, ahead = i + stride - n * (i + stride >= n), ahead + stride - n * (ahead + stride >= n)
    for bucket in range(1, len(starts)):
        starts[bucket] += 1


@kernel
def learn_buckets(
    board: np.ndarray,
    seat: int,
    first: int,
    last: int,
    target: np.ndarray,
    context: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    tables: np.ndarray,
    recipe: tuple[int, int, int, float],
    scratch: np.ndarray,
    addresses: np.ndarray,
    losses: np.ndarray,
) -> int:
    parts = len(tables)
    for phase in range(first, last):
        if not phase_is_open(board, phase):
            return phase
        for attempt in range(parts):
            part = claim(board, phase, attempt, seat)
            if part >= 0:
                other = part ^ phase
                begin, end = starts[part * parts + other], starts[part * parts + other + 1] - 1
                losses[part] += train_pairs(
                    target, context, pairs, begin, end, tables[other], recipe, scratch[part], addresses[part]
                )
                finish(board)
    return last


class _Buckets(Chunk):
    def __init__(self, trainer: "SkipGram") -> None:
        super().__init__(trainer)
        self.part_at = np.empty(len(self.words), np.uint8)
        self.pairs = np.empty(
            (trainer.runs_a_chunk * trainer.run * 2 * trainer.settings.window + trainer.parts**2, 2), np.int32
        )
        self.tallies = aligned_zeros(3, _RING * LANES)
        self.tallies[1, : LANES**2] = np.eye(LANES).ravel()
        self.starts = np.empty(trainer.parts**2 + 1, np.int64)


class SkipGram(Word2Vec):
    def __init__(self, text: Text, settings: Settings, crew: Crew) -> None:
        pairs = cast(int, settings.window) + 1
        super().__init__(text, settings, crew, pairs, pairs)
        self.target = self.small_random(1, len(text.counts), self.width)
        self.target[:, self.settings.dim :] = 0

    def _parts_worth_having(self) -> float:
        return math.sqrt(self.pairs_a_chunk / (32 * BATCH))

    def new_chunk(self) -> Chunk:
        return _Buckets(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, _Buckets)
        n = chunk.ends[len(chunk.share.runs)]
        scratch = chunk.part_at[:n], chunk.tallies
        sort_pairs(chunk.words[:n], chunk.spans, chunk.part_of, self.parts, *scratch, chunk.pairs, chunk.starts)

    def learn(self, chunk: Chunk, losses: np.ndarray) -> int:
        assert isinstance(chunk, _Buckets)
        material = chunk.pairs, chunk.starts, chunk.tables, self.recipe(chunk.share)
        model, scratch = (self.target, self.context), (self.scratch, self.addresses, losses)
        self.crew.run(learn_buckets, self.parts, self.parts, *model, *material, *scratch)
        return int(chunk.starts[-1]) - self.parts**2

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        return self.target[:words, : self.settings.dim].copy(), self.context[:words, : self.settings.dim].copy()
