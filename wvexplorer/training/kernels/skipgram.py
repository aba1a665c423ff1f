"""Skip-gram with negative sampling: each word's target vector predicts each word in its window.

A chunk's (centre, context) pairs are sorted into buckets by the parts of their two words.
The first phase moves the context vectors to their new parts. In phase r after that, part i's task is the bucket
(i, i XOR r), so that no two tasks share a row of either matrix. docs/kernels.md has a diagram.
"""

import math
from typing import Any, cast

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.simd import (
    LANES,
    add_to,
    aligned_zeros,
    either,
    int_row,
    load,
    prefetch,
    row,
    splat,
    store,
)
from wvexplorer.training.kernels.negative_sampling import BATCH, NONE, Recipe, train_entries
from wvexplorer.training.kernels.schedule import WorkerPool, claim, finish, phase_is_open
from wvexplorer.training.kernels.sharding import move_rows, row_of, rows_by_rank
from wvexplorer.training.kernels.windows import scattering_stride
from wvexplorer.training.kernels.word2vec import Chunk, Word2Vec
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text

_FREQUENT = 4096  # words whose pairs are joined across windows
_PART_BITS, _PART = 4, 15  # a word's place is its row and, in these low bits, its part
_RING = 256  # more than the widest window, on both sides


@helper
def _centre_part(word: int, parts: int) -> int:
    """The part of a word's target vector. With four parts, ranks 0, 1, 2 ... go to 0 1 2 3 3 2 1 0 0 1 ...

    That evens out the parts' work. It never changes, so a target vector stays in one core's cache.
    """
    return (word ^ -((word & parts) > 0)) & (parts - 1)


@helper
def _count_pairs(words: np.ndarray, places: np.ndarray, spans: np.ndarray, parts: int, tallies: np.ndarray) -> None:
    """Count each bucket's pairs into `tallies[0]`: a lane a part, and a window as a difference of running sums."""
    counts, units, sums = row(tallies, 0), row(tallies, 1), row(tallies, 2)
    running = splat(0)
    store(sums, 0, running)
    for i in range(-_RING // 2, len(words)):
        reached = i + _RING // 2
        if reached < len(words):
            running += load(units, LANES * (places[np.uint64(reached)] & _PART))
            store(sums, LANES * ((reached + 1) & (_RING - 1)), running)
        if i >= 0:
            low, high = spans[np.uint64(i), 0] & (_RING - 1), spans[np.uint64(i), 1] & (_RING - 1)
            window = load(sums, LANES * high) - load(sums, LANES * low)
            others = window - load(units, LANES * (places[np.uint64(i)] & _PART))
            add_to(counts, LANES * _centre_part(words[np.uint64(i)], parts), others)


@helper
def _file_window(centre: int, i: int, low: int, high: int, places: Any, waiting: Any, ends: Any, entries: Any) -> None:
    """Add the pairs of one window to `cells`, three to an entry. `waiting` and `ends` have a cell for each bucket."""
    j, cells = low + (low == i), int_row(entries, 0)
    while j < high:
        part, true = places[j] & _PART, places[j] >> _PART_BITS
        room, new = waiting[part], ends[part]
        prefetch(row(entries, 0), new + LANES)
        cells[new], cells[new + 2] = centre, NONE
        cells[either(room > 0, room, new + 1)] = true
        waiting[part], ends[part] = either(room > 0, 0, new + 2), either(room > 0, new, new + 3)
        j += 1 + (j + 1 == i)


@kernel
def sort_pairs(
    words: np.ndarray,
    spans: np.ndarray,
    part_of: np.ndarray,
    parts: int,
    groups: int,
    places: np.ndarray,
    tallies: np.ndarray,
    waiting: np.ndarray,
    entries: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
) -> int:
    """Write the bucket of parts (a, b) as `entries[starts[a, b]:ends[a, b]]`, and return the number of pairs.

    Centres are visited in scattered order, so that the entries of a batch come from all over the chunk. A pair joins
    the last entry of its centre and bucket if that has room. `waiting` has such places for each frequent word; its last
    row serves the other words, one window at a time.
    """
    n, rare, every = len(words), len(waiting) - 1, -(-len(part_of) // parts)
    for i in range(n):
        part = part_of[np.uint64(words[i])]
        places[i] = row_of(words[i], part, parts, groups) << _PART_BITS | part
    _count_pairs(words, places, spans, parts, tallies)
    place = 0
    for a in range(parts):
        for b in range(parts):  # a bucket has room for all its pairs, and a spare entry that saves a branch
            starts[a, b], ends[a, b] = place, 3 * place
            place, tallies[0, LANES * a + b] = place + int(tallies[0, LANES * a + b]) + 1, 0
    for word in range(len(waiting)):
        store(row(waiting, word), 0, splat(0))

    stride = scattering_stride(n)
    i, ahead = 0, 4 * stride % max(n, 1)
    for _ in range(n):
        prefetch(row(spans, ahead), 0), prefetch(row(words, ahead), 0), prefetch(row(places, ahead), 0)
        word, span = words[np.uint64(i)], int_row(spans, i)
        part = _centre_part(word, parts)
        store(row(waiting, rare), 0, splat(0))
        buckets = int_row(waiting, min(word, rare)), int_row(ends, part), entries
        _file_window(row_of(word, part, parts, every), i, span[0], span[1], int_row(places, 0), *buckets)
        i, ahead = i + stride - n * (i + stride >= n), ahead + stride - n * (ahead + stride >= n)
    for a in range(parts):
        for b in range(parts):
            ends[a, b] //= 3
    return place - parts * parts


@kernel
def learn_buckets(
    board: np.ndarray,
    seat: int,
    first: int,
    last: int,
    target: np.ndarray,
    context: np.ndarray,
    turns: np.ndarray,
    part_of: np.ndarray,
    entries: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    tables: np.ndarray,
    recipe: Recipe,
    scratch: np.ndarray,
    addresses: np.ndarray,
    losses: np.ndarray,
) -> int:
    parts, whole = len(tables), (np.empty(0, np.int64), 0)  # in no bands
    for phase in range(first, last):
        if not phase_is_open(board, phase):
            return phase
        for attempt in range(parts):
            part = claim(board, phase, attempt, seat)
            if part < 0:
                continue
            if phase == 0:
                move_rows(context, turns, part_of, parts, part)
            else:
                other = part ^ (phase - 1)
                begin, end = starts[part, other], ends[part, other]
                losses[part] += train_entries(
                    target,
                    whole,
                    context,
                    entries,
                    2,
                    begin,
                    end,
                    tables[other],
                    recipe,
                    scratch[part],
                    addresses[part],
                )
            finish(board)
    return last


class PairChunk(Chunk):
    pairs = 0

    def __init__(self, trainer: "SkipGram") -> None:
        super().__init__(trainer)
        self.places = np.empty(len(self.words), np.int32)
        self.entries = np.empty(
            (trainer.runs_a_chunk * trainer.run * 2 * trainer.settings.window + trainer.parts**2, 3), np.int32
        )
        self.tallies = aligned_zeros(3, _RING * LANES)
        self.tallies[1, : LANES**2] = np.eye(LANES).ravel()
        self.waiting = aligned_zeros(min(len(self.part_of), _FREQUENT) + 1, LANES).view(np.int32)
        self.bounds = tuple(np.empty((2, trainer.parts, trainer.parts), np.int32))


class SkipGram(Word2Vec):
    pairs_an_entry = 2

    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        pairs = cast(int, settings.window) + 1
        super().__init__(text, settings, pool, pairs, pairs / 2)
        groups = -(-len(text.counts) // self.parts)
        self.target_rows = rows_by_rank(np.arange(groups) % 2 * (self.parts - 1), self.parts, len(text.counts))
        self.target = self.small_random(1, groups * self.parts, self.width)
        self.target[:, self.settings.dim :] = 0

    def _parts_worth_having(self) -> float:
        return math.sqrt(self.pairs_a_chunk / (32 * BATCH))

    def new_chunk(self) -> Chunk:
        return PairChunk(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, PairChunk)
        n = chunk.ends[len(chunk.share.runs)]
        scratch = chunk.places, chunk.tallies, chunk.waiting
        windows = chunk.words[:n], chunk.spans, chunk.part_of
        chunk.pairs = sort_pairs(*windows, self.parts, len(self.turns), *scratch, chunk.entries, *chunk.bounds)

    def learn(self, chunk: Chunk, losses: np.ndarray) -> int:
        assert isinstance(chunk, PairChunk)
        material = chunk.entries, *chunk.bounds, chunk.tables, self.recipe(chunk.share)
        model, scratch = (self.target, self.context, self.turns, chunk.part_of), (self.scratch, self.addresses, losses)
        self.pool.run(learn_buckets, self.parts, 1 + self.parts, *model, *material, *scratch)
        return chunk.pairs

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        return self.target[self.target_rows[:words], : self.settings.dim], self.context_vectors(words)
