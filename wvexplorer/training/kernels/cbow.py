"""CBOW with negative sampling: the mean of the target vectors in a window predicts the word at its centre.

A step takes a few runs from all over the text, in two phases. First, each task owns a band of columns of the target
matrix and averages every window. Then each task owns one part's centre words, and turns their averages into gradients.
The next step's first phase begins by adding each gradient, whole as in word2vec, to every word of its window.
Running sums make both cost the same at any window size. Means and gradients are all that passes between cores, so they
are kept as bfloat16.
"""

from typing import Any

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.simd import (
    LANES,
    add_to,
    aligned_zeros,
    load,
    load_halved,
    padded,
    prefetch,
    row,
    splat,
    store,
    store_halved,
)
from wvexplorer.training.kernels.negative_sampling import BATCH, Bands, Recipe, train_entries
from wvexplorer.training.kernels.schedule import WorkerPool, claim, finish, phase_is_open
from wvexplorer.training.kernels.sharding import move_rows, row_of
from wvexplorer.training.kernels.windows import scattering_stride
from wvexplorer.training.kernels.word2vec import Chunk, Word2Vec
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text

DAMPING = 0.5  # times the rate: see `sort_centres`
_AHEAD = 32  # words


@kernel
def sort_centres(
    words: np.ndarray,
    spans: np.ndarray,
    ends: np.ndarray,
    part_of: np.ndarray,
    groups: int,
    size: int,
    damping: float,
    seen: np.ndarray,
    steps: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    slots: np.ndarray,
    scales: np.ndarray,
) -> tuple[int, int]:
    """Group the runs into steps of about `size` words; return the number of steps and of centres.

    Step s is the runs `steps[s]` to `steps[s + 1]`, and part p's (mean's slot, centre's row) pairs are
    `pairs[starts[s, p]:starts[s, p + 1]]`. `slots` gets where each word's mean is kept: in the order of the pairs from
    1 on, and at 0 if its window is empty. `scales` gets each window's 1 / size and each word's brake: a word that
    occurs n times in a step takes n gradients at once, none of which has seen the others, so they are scaled by
    1 / (1 + damping * (n - 1)).
    """
    parts = starts.shape[1] - 1
    s = run = place = steps[0] = 0
    while run < len(ends) - 1:
        begin = ends[run]
        run += 1
        while run < len(ends) - 1 and ends[run] - begin < size:
            run += 1
        steps[s + 1], end = run, ends[run]
        for part in range(parts + 1):
            starts[s, part] = 0
        for i in range(np.uint64(begin), np.uint64(end)):
            others = spans[i, 1] - spans[i, 0] - 1
            scales[i, 0] = 1 / others if others else 0
            starts[s, part_of[np.uint64(words[i])] + 1] += others > 0
            seen[np.uint64(words[i])] += 1
        starts[s, 0] = place
        for part in range(1, parts + 1):  # until it is filled, a part's next place is kept one entry on
            starts[s, part], place = place, place + starts[s, part]
        offset, stride = 0, scattering_stride(end - begin)
        for _ in range(end - begin):
            at = np.uint64(begin + offset)
            word, part, slots[at] = words[at], part_of[np.uint64(words[at])], 0
            scales[at, 1] = 1 / (1 + damping * (seen[np.uint64(word)] - 1))
            if scales[at, 0]:
                entry = starts[s, part + 1]
                slots[at], starts[s, part + 1] = 1 + entry - starts[s, 0], entry + 1
                pairs[np.uint64(entry), 0], pairs[np.uint64(entry), 1] = slots[at], row_of(word, part, parts, groups)
            offset += stride - (end - begin) * (offset + stride >= end - begin)
        for i in range(np.uint64(begin), np.uint64(end)):
            seen[np.uint64(words[i])] = 0
        s += 1
    return s, place


@helper
def _average(
    text: Any, begin: int, end: int, band: np.ndarray, width: int, means: np.ndarray, sums: np.ndarray
) -> None:
    """Write the window means of one run. `sums` is a ring of running sums, longer than any window."""
    words, spans, slots, scales = text
    ring, lag = len(sums) - 1, len(sums) // 2 - 1
    _clear(row(sums, begin & ring), width)
    for i in range(begin - lag, end):
        j = i + lag
        if j < end:
            old, new = row(sums, j & ring), row(sums, (j + 1) & ring)
            vector, ahead = row(band, words[np.uint64(j)]), row(band, words[np.uint64(j + _AHEAD)])
            for d in range(0, width, LANES):
                prefetch(ahead, d)
                store(new, d, load(old, d) + load(vector, d))
        if i >= begin:
            low, high = row(sums, spans[np.uint64(i), 0] & ring), row(sums, spans[np.uint64(i), 1] & ring)
            own, scale = row(band, words[np.uint64(i)]), splat(scales[np.uint64(i), 0])
            mean = row(means, slots[np.uint64(i)])
            for d in range(0, width, LANES):
                store_halved(mean, d >> 1, (load(high, d) - load(low, d) - load(own, d)) * scale)


@helper
def _spread(
    text: Any, begin: int, end: int, band: np.ndarray, width: int, means: np.ndarray, changes: np.ndarray
) -> None:
    """Add each mean's step to the words of its window: the reverse of `_average`."""
    words, spans, slots, scales = text
    ring, lag = len(changes) - 1, len(changes) // 2 - 1
    for i in range(len(changes)):
        _clear(row(changes, i), width)
    for i in range(begin, end + lag):
        if i < end:
            low, high = row(changes, spans[np.uint64(i), 0] & ring), row(changes, spans[np.uint64(i), 1] & ring)
            own, ahead = row(means, slots[np.uint64(i)]), row(means, slots[np.uint64(i + _AHEAD)])
            vector = row(band, words[np.uint64(i)])
            for d in range(0, width, LANES):
                prefetch(ahead, d >> 1), prefetch(vector, d)
                moved = load_halved(splat(0), own, d >> 1)
                add_to(low, d, moved), add_to(high, d, splat(0) - moved)
        j = i - lag
        if j >= begin:
            old, new, own = row(changes, j & ring), row(changes, (j + 1) & ring), row(means, slots[np.uint64(j)])
            vector, brake = row(band, words[np.uint64(j)]), splat(scales[np.uint64(j), 1])
            for d in range(0, width, LANES):
                running = load(old, d)
                store(old, d, splat(0)), add_to(new, d, running)
                add_to(vector, d, (running - load_halved(running, own, d >> 1)) * brake)


@helper
def _clear(vector: Any, width: int) -> None:
    for d in range(0, width, LANES):
        store(vector, d, splat(0))


@kernel
def learn_steps(
    board: np.ndarray,
    seat: int,
    first: int,
    last: int,
    bands: np.ndarray,
    context: np.ndarray,
    turns: np.ndarray,
    part_of: np.ndarray,
    text: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    ends: np.ndarray,
    steps: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    tables: np.ndarray,
    recipe: Recipe,
    means: np.ndarray,
    layout: Bands,
    sums: np.ndarray,
    scratch: np.ndarray,
    addresses: np.ndarray,
    losses: np.ndarray,
) -> int:
    parts = len(tables)
    for phase in range(first, last):
        if not phase_is_open(board, phase):
            return phase
        s = phase // 2
        for attempt in range(parts):
            part = claim(board, phase, attempt, seat)
            if part < 0:
                continue
            if phase % 2:
                begin, end = starts[s, part], starts[s, part + 1]
                own = tables[part], recipe, scratch[part], addresses[part]
                losses[part] += train_entries(means[0], layout, context, pairs, 1, begin, end, *own)
            else:
                if phase == 0:
                    move_rows(context, turns, part_of, parts, part)
                for b in range(part * len(bands) // parts, (part + 1) * len(bands) // parts):
                    band, width = bands[b], min(bands.shape[2], context.shape[1] - b * bands.shape[2])
                    for r in range(steps[max(s - 1, 0)], steps[s]):
                        _spread(text, ends[r], ends[r + 1], band, width, means[b], sums[b])
                    for r in range(steps[s], steps[min(s + 1, last // 2)]):
                        _average(text, ends[r], ends[r + 1], band, width, means[b], sums[b])
            finish(board)
    return last


class _Steps(Chunk):
    count = centres = 0

    def __init__(self, trainer: "Cbow") -> None:
        super().__init__(trainer)
        self.words = np.zeros(len(self.words) + _AHEAD, np.int32)
        self.seen = np.zeros(len(trainer.text.counts), np.int32)
        self.steps = np.empty(trainer.runs_a_chunk + 1, np.int64)
        self.pairs = np.empty((len(self.words), 2), np.int32)
        self.starts = np.empty((trainer.runs_a_chunk, trainer.parts + 1), np.int64)
        self.slots = np.zeros(len(self.words), np.int32)
        self.scales = np.empty((len(self.words), 2), np.float32)


class Cbow(Word2Vec):
    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        super().__init__(text, settings, pool, 1, 2)
        # Columns never mix, so the number of bands may follow the threads and change no result.
        wide = padded(-(-self.width // min(pool.size, self.parts)))
        self.bands = aligned_zeros(-(-self.width // wide), len(text.counts), wide)
        start = self.small_random(1, len(text.counts), self.settings.dim)
        for b, band in enumerate(self.bands):
            band[:, : self.settings.dim - b * wide] = start[:, b * wide : (b + 1) * wide]
        most = self.step + self.run + 2 * self.settings.window
        self.means = aligned_zeros(len(self.bands), 2 * (1 + most), padded(wide // 2))
        band_of, column = np.divmod(np.arange(0, self.width, 8), wide)
        self.layout = band_of * self.means[0].size + column // 2, self.means[0].size // 2
        self.sums = aligned_zeros(len(self.bands), 1 << (2 * self.settings.window + 1).bit_length(), wide)

    def _parts_worth_having(self) -> float:
        return min(self.step, self.pairs_a_chunk) / (8 * BATCH)

    def new_chunk(self) -> Chunk:
        return _Steps(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, _Steps)
        windows = chunk.words, chunk.spans, chunk.ends[: len(chunk.share.runs) + 1], chunk.part_of, len(self.turns)
        sorted_into = chunk.seen, chunk.steps, chunk.pairs, chunk.starts, chunk.slots, chunk.scales
        chunk.count, chunk.centres = sort_centres(*windows, self.step, DAMPING * self.rate(chunk.share), *sorted_into)

    def learn(self, chunk: Chunk, losses: np.ndarray) -> int:
        assert isinstance(chunk, _Steps)
        windows = (chunk.words, chunk.spans, chunk.slots, chunk.scales), chunk.ends
        tasks = chunk.steps, chunk.pairs, chunk.starts, chunk.tables, self.recipe(chunk.share)
        scratch = self.means, self.layout, self.sums, self.scratch, self.addresses, losses
        phases = 2 * chunk.count + 1
        model = self.bands, self.context, self.turns, chunk.part_of
        self.pool.run(learn_steps, self.parts, phases, *model, *windows, *tasks, *scratch)
        return chunk.centres

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        dim, wide = self.settings.dim, self.bands.shape[2]
        target = np.hstack([band[:words, : dim - b * wide] for b, band in enumerate(self.bands)])
        return target, self.context_vectors(words)
