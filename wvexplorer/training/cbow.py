"""CBOW with negative sampling: the mean of the target vectors in a window predicts the word at its centre.

A step takes a few runs from all over the text, in two phases. First, each task owns sixteen columns of the target
matrix and averages every window. Then each task owns one part's centre words, and turns their averages into gradients.
The next step's first phase begins by adding each gradient, whole as in word2vec, to every word of its window.
Running sums make both cost the same at any window size.
"""

import os
from typing import Any

import numpy as np

from wvexplorer.base.jit import helper, kernel
from wvexplorer.base.lanes import LANES, add_to, aligned_zeros, load, prefetch, row, splat, store
from wvexplorer.training.sampled import BATCH, train_pairs
from wvexplorer.training.schedule import Crew, claim, finish, phase_is_open
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text
from wvexplorer.training.windows import RUN, scattering_stride
from wvexplorer.training.word2vec import Chunk, Word2Vec

STEP = int(os.environ.get("STEP", 2048))  # kept words
DAMPING = float(os.environ.get("DAMP", 0.5))
_AHEAD = 12


@kernel
def sort_centres(
    words: np.ndarray,
    spans: np.ndarray,
    ends: np.ndarray,
    part_of: np.ndarray,
    size: int,
    damping: float,
    seen: np.ndarray,
    steps: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    scales: np.ndarray,
) -> tuple[int, int]:
    """Group the runs into steps of about `size` words; return the number of steps and of centres.

    Step s is the runs `steps[s]` to `steps[s + 1]`, and part p's (place in the step, centre) pairs are
    `pairs[starts[s, p]:starts[s, p + 1]]`. `scales` gets each window's 1 / size and each word's brake: a word that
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
            word = words[begin + offset]
            scales[begin + offset, 1] = 1 / (1 + damping * (seen[word] - 1))
            if scales[begin + offset, 0]:
                entry = part_of[word] + 1
                pairs[starts[s, entry], 0], pairs[starts[s, entry], 1] = offset, word
                starts[s, entry] += 1
            offset = offset + stride if offset + stride < end - begin else offset + stride - (end - begin)
        for i in range(np.uint64(begin), np.uint64(end)):
            seen[np.uint64(words[i])] = 0
        s += 1
    return s, place


@helper
def _average(
    column: Any,
    words: np.ndarray,
    spans: np.ndarray,
    scales: np.ndarray,
    begin: int,
    end: int,
    hidden: np.ndarray,
    first: int,
    d: int,
    sums: Any,
) -> None:
    """Write the window means of one run into columns d.. of `hidden`, whose row 0 is word `first`."""
    running = splat(0)
    store(sums, 0, running)
    for i in range(begin, end):
        prefetch(column, LANES * words[np.uint64(i + _AHEAD)])
        running += load(column, LANES * words[np.uint64(i)])
        store(sums, LANES * (i + 1 - begin), running)
    for i in range(begin, end):
        at = np.uint64(i)
        window = load(sums, LANES * (spans[at, 1] - begin)) - load(sums, LANES * (spans[at, 0] - begin))
        store(row(hidden, i - first), d, (window - load(column, LANES * words[at])) * splat(scales[at, 0]))


@helper
def _spread(
    column: Any,
    words: np.ndarray,
    spans: np.ndarray,
    scales: np.ndarray,
    begin: int,
    end: int,
    hidden: np.ndarray,
    first: int,
    d: int,
    changes: Any,
) -> None:
    """Add the gradients in `hidden` to the words of their windows: the reverse of `_average`."""
    for i in range(end + 1 - begin):
        store(changes, LANES * i, splat(0))
    for i in range(begin, end):
        prefetch(row(hidden, i - first + 2 * _AHEAD), d)
        gradient = load(row(hidden, i - first), d)
        add_to(changes, LANES * (spans[np.uint64(i), 0] - begin), gradient)
        add_to(changes, LANES * (spans[np.uint64(i), 1] - begin), splat(0) - gradient)
    running = splat(0)
    for i in range(begin, end):
        running += load(changes, LANES * (i - begin))
        step = (running - load(row(hidden, i - first), d)) * splat(scales[np.uint64(i), 1])
        add_to(column, LANES * words[np.uint64(i)], step)


@kernel
def learn_steps(
    board: np.ndarray,
    seat: int,
    first: int,
    last: int,
    columns: np.ndarray,
    context: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    ends: np.ndarray,
    scales: np.ndarray,
    steps: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    tables: np.ndarray,
    key: int,
    rate: float,
    hidden: np.ndarray,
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
                losses[part] += train_pairs(
                    hidden, context, pairs, begin, end, tables[part], key, rate, 0.0, scratch[part], addresses[part]
                )
            else:
                for c in range(part * len(columns) // parts, (part + 1) * len(columns) // parts):
                    column, spare = row(columns, c), row(sums, part)
                    for r in range(steps[max(s - 1, 0)], steps[s]):
                        base = ends[steps[s - 1]]
                        _spread(column, words, spans, scales, ends[r], ends[r + 1], hidden, base, LANES * c, spare)
                    for r in range(steps[s], steps[min(s + 1, last // 2)]):
                        base = ends[steps[s]]
                        _average(column, words, spans, scales, ends[r], ends[r + 1], hidden, base, LANES * c, spare)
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
        self.scales = np.empty((len(self.words), 2), np.float32)


class Cbow(Word2Vec):
    def __init__(self, text: Text, settings: Settings, crew: Crew) -> None:
        super().__init__(text, settings, crew, 1, 2)
        vectors = np.zeros((len(text.counts), self.width), np.float32)
        vectors[:, : self.settings.dim] = self.small_random(1)
        self.columns = aligned_zeros(self.width // LANES, len(text.counts), LANES)
        self.columns[:] = vectors.reshape(len(vectors), -1, LANES).swapaxes(0, 1)
        longest_run = RUN + 2 * self.settings.window
        self.hidden = aligned_zeros(STEP + longest_run, self.width)
        self.sums = aligned_zeros(self.parts, (longest_run + 1) * LANES)

    def _parts_worth_having(self) -> float:
        return min(STEP, self.pairs_a_chunk) / (16 * BATCH)

    def new_chunk(self) -> Chunk:
        return _Steps(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, _Steps)
        windows = chunk.words, chunk.spans, chunk.ends[: len(chunk.share.runs) + 1], chunk.part_of
        sorted_into = chunk.seen, chunk.steps, chunk.pairs, chunk.starts, chunk.scales
        chunk.count, chunk.centres = sort_centres(*windows, STEP, DAMPING * self.rate(chunk.share), *sorted_into)

    def learn(self, chunk: Chunk, rate: float, losses: np.ndarray) -> int:
        assert isinstance(chunk, _Steps)
        windows = chunk.words, chunk.spans, chunk.ends, chunk.scales
        tasks = chunk.steps, chunk.pairs, chunk.starts, chunk.tables, chunk.share.noise_key, rate
        scratch = self.hidden, self.sums, self.scratch, self.addresses, losses
        phases = 2 * chunk.count + 1
        self.crew.run(learn_steps, self.parts, phases, self.columns, self.context, *windows, *tasks, *scratch)
        return chunk.centres

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        columns, dim = self.columns[:, :words], self.settings.dim
        target = columns.swapaxes(0, 1).reshape(columns.shape[1], -1)
        return target[:, :dim].copy(), self.context[:words, :dim].copy()
