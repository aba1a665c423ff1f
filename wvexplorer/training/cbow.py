"""CBOW with negative sampling: the mean of the target vectors in a window predicts the word at its centre.

A step takes a few runs from all over the text, in two phases. First, each task owns sixteen columns of the target
matrix and averages every window. Then each task owns one part's centre words, and turns their averages into gradients.
The next step's first phase begins by adding each gradient, whole as in word2vec, to every word of its window.
Running sums make both cost the same at any window size.
"""

from typing import Any

import numpy as np

from wvexplorer.base.jit import helper, kernel
from wvexplorer.base.lanes import LANES, add_to, address, aligned_zeros, floats_at, load, prefetch, row, splat, store
from wvexplorer.training.sampled import BATCH, train_pairs
from wvexplorer.training.schedule import Crew, claim, finish, phase_is_open
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text
from wvexplorer.training.windows import scattering_stride
from wvexplorer.training.word2vec import Chunk, Word2Vec

DAMPING = 0.5  # times the rate: see `sort_centres`
_AHEAD = 32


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
def _average(text: Any, begin: int, end: int, column: Any, hidden: Any, width: int, before: Any, sums: Any) -> None:
    """Write the window means of one run into `hidden`, whose rows are `width` apart, and a copy into `before`."""
    words, spans, scales = text
    running = splat(0)
    store(sums, 0, running)
    for i in range(begin, end):
        running += load(column, LANES * words[np.uint64(i)])
        store(sums, LANES * (i + 1 - begin), running)
    for i in range(begin, end):
        at = np.uint64(i)
        prefetch(column, LANES * words[np.uint64(i + end - begin)])
        window = load(sums, LANES * (spans[at, 1] - begin)) - load(sums, LANES * (spans[at, 0] - begin))
        mean = (window - load(column, LANES * words[at])) * splat(scales[at, 0])
        store(hidden, width * i, mean)
        store(before, LANES * i, mean)


@helper
def _spread(text: Any, begin: int, end: int, column: Any, hidden: Any, width: int, before: Any, changes: Any) -> None:
    """Add what each mean has moved to the words of its window: the reverse of `_average`."""
    words, spans, scales = text
    for i in range(end + 1 - begin):
        store(changes, LANES * i, splat(0))
    for i in range(begin, end):
        prefetch(hidden, width * (i + _AHEAD))
        moved = load(hidden, width * i) - load(before, LANES * i)
        store(before, LANES * i, moved)
        add_to(changes, LANES * (spans[np.uint64(i), 0] - begin), moved)
        add_to(changes, LANES * (spans[np.uint64(i), 1] - begin), splat(0) - moved)
    running = splat(0)
    for i in range(begin, end):
        running += load(changes, LANES * (i - begin))
        step = (running - load(before, LANES * i)) * splat(scales[np.uint64(i), 1])
        add_to(column, LANES * words[np.uint64(i)], step)


@helper
def _places(hidden: np.ndarray, before: np.ndarray, c: int, first: int) -> tuple[Any, int, Any]:
    """Column c of `hidden` and `before`, shifted so that a step whose first word is `first` starts at row 0."""
    width = hidden.shape[1]
    return floats_at(address(hidden, -first) + 4 * LANES * c), width, floats_at(address(before, c) - 4 * LANES * first)


@kernel
def learn_steps(
    board: np.ndarray,
    seat: int,
    first: int,
    last: int,
    columns: np.ndarray,
    context: np.ndarray,
    text: tuple[np.ndarray, np.ndarray, np.ndarray],
    ends: np.ndarray,
    steps: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    tables: np.ndarray,
    recipe: tuple[int, int, int, float],
    hidden: np.ndarray,
    before: np.ndarray,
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
                    hidden, context, pairs, begin, end, tables[part], recipe, scratch[part], addresses[part]
                )
            else:
                for c in range(part * len(columns) // parts, (part + 1) * len(columns) // parts):
                    for r in range(steps[max(s - 1, 0)], steps[s]):
                        means, width, copy = _places(hidden, before, c, ends[steps[s - 1]])
                        _spread(text, ends[r], ends[r + 1], row(columns, c), means, width, copy, row(sums, part))
                    for r in range(steps[s], steps[min(s + 1, last // 2)]):
                        means, width, copy = _places(hidden, before, c, ends[steps[s]])
                        _average(text, ends[r], ends[r + 1], row(columns, c), means, width, copy, row(sums, part))
            finish(board)
    return last


class _Steps(Chunk):
    count = centres = 0

    def __init__(self, trainer: "Cbow") -> None:
        super().__init__(trainer)
        self.words = np.zeros(len(self.words) + trainer.longest_run, np.int32)  # fetching looks a run ahead
        self.seen = np.zeros(len(trainer.text.counts), np.int32)
        self.steps = np.empty(trainer.runs_a_chunk + 1, np.int64)
        self.pairs = np.empty((len(self.words), 2), np.int32)
        self.starts = np.empty((trainer.runs_a_chunk, trainer.parts + 1), np.int64)
        self.scales = np.empty((len(self.words), 2), np.float32)


class Cbow(Word2Vec):
    def __init__(self, text: Text, settings: Settings, crew: Crew) -> None:
        super().__init__(text, settings, crew, 1, 2)
        self.columns = self.small_random(1, self.width // LANES, len(text.counts), LANES)
        self.columns[-1, :, (self.settings.dim - 1) % LANES + 1 :] = 0
        self.longest_run = self.run + 2 * self.settings.window
        self.hidden = aligned_zeros(self.step + self.longest_run, self.width)
        self.before = aligned_zeros(len(self.columns), len(self.hidden), LANES)
        self.sums = aligned_zeros(self.parts, (self.longest_run + 1) * LANES)

    def _parts_worth_having(self) -> float:
        return min(self.step, self.pairs_a_chunk) / (8 * BATCH)

    def new_chunk(self) -> Chunk:
        return _Steps(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, _Steps)
        windows = chunk.words, chunk.spans, chunk.ends[: len(chunk.share.runs) + 1], chunk.part_of
        sorted_into = chunk.seen, chunk.steps, chunk.pairs, chunk.starts, chunk.scales
        chunk.count, chunk.centres = sort_centres(*windows, self.step, DAMPING * self.rate(chunk.share), *sorted_into)

    def learn(self, chunk: Chunk, losses: np.ndarray) -> int:
        assert isinstance(chunk, _Steps)
        windows = (chunk.words, chunk.spans, chunk.scales), chunk.ends
        tasks = chunk.steps, chunk.pairs, chunk.starts, chunk.tables, self.recipe(chunk.share)
        scratch = self.hidden, self.before, self.sums, self.scratch, self.addresses, losses
        phases = 2 * chunk.count + 1
        self.crew.run(learn_steps, self.parts, phases, self.columns, self.context, *windows, *tasks, *scratch)
        return chunk.centres

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        dim = self.settings.dim
        target = np.hstack([column[:words, : dim - LANES * c] for c, column in enumerate(self.columns)])
        return target, self.context[:words, :dim].copy()
