"""Skip-gram with negative sampling: each word's target vector predicts each word in its window.

A chunk's (centre, context) pairs are sorted into buckets by the parts of their two words. In phase r, part i's task
is the bucket (i, i XOR r), so that no two tasks share a row of either matrix.
"""

import math
from typing import cast

import numpy as np

from wvexplorer.base.jit import kernel
from wvexplorer.base.lanes import aligned_zeros
from wvexplorer.training.sampled import BATCH, train_pairs
from wvexplorer.training.schedule import Crew, claim, finish, phase_is_open
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text
from wvexplorer.training.windows import RUN, scattering_stride
from wvexplorer.training.word2vec import Chunk, Word2Vec


@kernel
def sort_pairs(
    words: np.ndarray,
    spans: np.ndarray,
    part_of: np.ndarray,
    parts: int,
    part_at: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
) -> None:
    """Write bucket b as `pairs[starts[b]:starts[b + 1] - 1]`; its one spare place saves a branch in the inner loop.

    Centres are visited in scattered order, so that the pairs of a batch come from all over the chunk.
    """
    for i in range(len(words)):
        part_at[i] = part_of[np.uint64(words[i])]
    for bucket in range(len(starts)):
        starts[bucket] = 0
    for i in range(len(words)):
        first = np.uint64(part_at[i] * parts + 1)
        for j in range(spans[i, 0], spans[i, 1]):
            starts[first + part_at[np.uint64(j)]] += j != i
    place = 0
    for bucket in range(1, len(starts)):  # until it is filled, a bucket's next place is kept one entry on
        starts[bucket], place = place, place + starts[bucket] + 1

    i, stride = 0, scattering_stride(len(words))
    for _ in range(len(words)):
        centre, first = words[np.uint64(i)], np.uint64(part_at[np.uint64(i)] * parts + 1)
        for j in range(spans[np.uint64(i), 0], spans[np.uint64(i), 1]):
            entry = first + part_at[np.uint64(j)]
            place = starts[entry]
            pairs[np.uint64(place), 0] = centre
            pairs[np.uint64(place), 1] = words[np.uint64(j)]
            starts[entry] = place + (j != i)
        i = i + stride if i + stride < len(words) else i + stride - len(words)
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
    key: int,
    rate: float,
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
                    target, context, pairs, begin, end, tables[other], key, rate, 1.0, scratch[part], addresses[part]
                )
                finish(board)
    return last


class _Buckets(Chunk):
    def __init__(self, trainer: "SkipGram") -> None:
        super().__init__(trainer)
        self.part_at = np.empty(len(self.words), np.uint8)
        self.pairs = np.empty(
            (trainer.runs_a_chunk * RUN * 2 * trainer.settings.window + trainer.parts**2, 2), np.int32
        )
        self.starts = np.empty(trainer.parts**2 + 1, np.int64)


class SkipGram(Word2Vec):
    def __init__(self, text: Text, settings: Settings, crew: Crew) -> None:
        pairs = cast(int, settings.window) + 1
        super().__init__(text, settings, crew, pairs, pairs)
        self.target = aligned_zeros(len(text.counts), self.width)
        self.target[:, : self.settings.dim] = self.small_random(1)

    def _parts_worth_having(self) -> float:
        return math.sqrt(self.pairs_a_chunk / (32 * BATCH))

    def new_chunk(self) -> Chunk:
        return _Buckets(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, _Buckets)
        words = chunk.words[: chunk.ends[len(chunk.share.runs)]]
        sort_pairs(words, chunk.spans, chunk.part_of, self.parts, chunk.part_at, chunk.pairs, chunk.starts)

    def learn(self, chunk: Chunk, rate: float, losses: np.ndarray) -> int:
        assert isinstance(chunk, _Buckets)
        material = chunk.pairs, chunk.starts, chunk.tables, chunk.share.noise_key, rate
        model, scratch = (self.target, self.context), (self.scratch, self.addresses, losses)
        self.crew.run(learn_buckets, self.parts, self.parts, *model, *material, *scratch)
        return int(chunk.starts[-1]) - self.parts**2

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        return self.target[:words, : self.settings.dim].copy(), self.context[:words, : self.settings.dim].copy()
