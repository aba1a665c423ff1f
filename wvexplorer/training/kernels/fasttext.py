"""fastText: skip-gram whose target vector is the mean of a word's own row and the rows of its character n-grams.

A step moves each of those rows as far as skip-gram would move the word. Here a word's vector is composed once a chunk,
skip-gram trains it, and its whole change is then passed back to its rows.

Hash buckets that occur in just the same words take just the same steps, so they share one row.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.base.compute.jit import kernel
from wvexplorer.base.compute.simd import LANES, add_to, aligned_zeros, load, prefetch, row, splat, store
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.kernels.skipgram import PairChunk, SkipGram
from wvexplorer.training.kernels.word2vec import Chunk
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Learned, Text
from wvexplorer.vectors.subwords import Subwords, ngram_buckets

PULL = 0.25  # the share of its error that a word makes good in a chunk is about this × rate × pairs, at most 1
MOST_PULL = 4.0  # that the words of one row may have together
_WORDS = 8192  # hashed at once


def shared_rows(words: Sequence[str], min_n: int, max_n: int, buckets: int) -> tuple[csr_array, np.ndarray]:
    """Each word's vector as a weighted mean of rows, and each bucket's row. No word uses row 0."""
    spelled = [word.encode(errors="replace") for word in words]
    pieces = [ngram_buckets(spelled[at : at + _WORDS], min_n, max_n, buckets) for at in range(0, len(words), _WORDS)]
    hashed, ngrams = map(np.concatenate, zip(*pieces, strict=True))
    every = np.arange(len(words))
    owners, columns = np.append(np.repeat(every, ngrams), every), np.append(hashed, buckets + every)
    signatures = np.zeros(buckets + len(words) + 1, np.uint64)  # the sum of a random number for each owner
    np.add.at(signatures, columns, np.random.default_rng(0).integers(2**64, size=len(words), dtype=np.uint64)[owners])
    rows = np.unique(signatures, return_inverse=True)[1].astype(np.int32)
    return csr_array(((1 / (ngrams + 1)).astype(np.float32)[owners], (owners, rows[columns]))), rows[:buckets]


@kernel
def brakes(words: np.ndarray, pulls: np.ndarray, ends: np.ndarray, columns: np.ndarray, steps: np.ndarray) -> None:
    """How much of a word's change each row takes.

    The words of a chunk have not seen each other's changes, so a row that many share, like “ing>”, would overshoot.
    """
    steps[:] = 0
    for word in words:
        for cell in range(ends[word], ends[word + 1]):
            steps[np.uint64(columns[cell])] += pulls[word]
    for r in range(len(steps)):
        steps[r] = 1 / max(1, steps[r])


@kernel
def compose(
    words: np.ndarray, means: Any, rows: np.ndarray, places: np.ndarray, target: np.ndarray, before: np.ndarray
) -> None:
    """Write each word's mean to `target[places[word]]`, and in order to `before`."""
    ends, columns, weights = means
    for i, word in enumerate(words):
        mean, following = row(before, i), words[min(i + 1, len(words) - 1)]
        for cell in range(ends[following], ends[following + 1]):
            for d in range(0, rows.shape[1], LANES):
                prefetch(row(rows, columns[cell]), d)
        for d in range(0, rows.shape[1], LANES):
            total = splat(0)
            for cell in range(np.uint64(ends[word]), np.uint64(ends[word + 1])):
                total += splat(weights[cell]) * load(row(rows, columns[cell]), d)
            store(mean, d, total), store(row(target, places[word]), d, total)


@kernel
def pass_back(
    words: np.ndarray,
    means: Any,
    rows: np.ndarray,
    places: np.ndarray,
    target: np.ndarray,
    before: np.ndarray,
    steps: np.ndarray,
    first: int,
    last: int,
) -> None:
    """Add each word's change to those of its rows that lie from `first` up to `last`."""
    ends, columns, _ = means
    for i, word in enumerate(words):
        new, old, following = row(target, places[word]), row(before, i), words[min(i + 1, len(words) - 1)]
        for cell in range(ends[following], ends[following + 1]):
            if first <= columns[cell] < last:
                for d in range(0, rows.shape[1], LANES):
                    prefetch(row(rows, columns[cell]), d)
        for cell in range(ends[word], ends[word + 1]):
            if first <= columns[cell] < last:
                shared, step = row(rows, columns[cell]), splat(steps[columns[cell]])
                for d in range(0, rows.shape[1], LANES):
                    add_to(shared, d, step * (load(new, d) - load(old, d)))


class _Chunk(PairChunk):
    distinct: np.ndarray  # its words

    def __init__(self, trainer: "FastText") -> None:
        super().__init__(trainer)
        self.steps = np.empty(len(trainer.rows), np.float32)


class FastText(SkipGram):
    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        super().__init__(text, settings, pool)
        sizes = self.settings.min_n, self.settings.max_n, self.settings.buckets
        self.means, self.bucket_rows = shared_rows(text.words, *sizes)
        self.rows = self.small_random(1, self.means.shape[1], self.width)
        self.rows[0] = self.rows[:, self.settings.dim :] = 0
        self.before = aligned_zeros(len(text.counts), self.width)

    def new_chunk(self) -> Chunk:
        return _Chunk(self)

    def arrange(self, chunk: Chunk) -> None:
        assert isinstance(chunk, _Chunk)
        super().arrange(chunk)
        uses = np.bincount(chunk.words[: chunk.ends[len(chunk.share.runs)]])
        chunk.distinct = np.flatnonzero(uses)
        pull = PULL * self.rate(chunk.share) * chunk.pairs / max(1, uses.sum())
        pulls = (np.minimum(1, pull * uses) / MOST_PULL).astype(np.float32)
        brakes(chunk.distinct, pulls, self.means.indptr, self.means.indices, chunk.steps)

    def learn(self, chunk: Chunk, losses: np.ndarray) -> int:
        """However the words and the rows are shared out among threads, each row's sums keep their order."""
        assert isinstance(chunk, _Chunk)
        words, threads = chunk.distinct, min(self.pool.size, self.parts)
        model = (self.means.indptr, self.means.indices, self.means.data), self.rows, self.target_rows, self.target

        def share(length: int, thread: int) -> tuple[int, int]:
            return length * thread // threads, length * (thread + 1) // threads

        def compose_share(thread: int) -> None:
            own = slice(*share(len(words), thread))
            compose(words[own], *model, self.before[own])

        self.pool.together(compose_share, threads)
        pairs = super().learn(chunk, losses)
        self.pool.together(
            lambda thread: pass_back(words, *model, self.before, chunk.steps, *share(len(self.rows), thread)), threads
        )
        return pairs

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        target = self.means[:words] @ self.rows
        return target[:, : self.settings.dim].copy(), self.context_vectors(words)

    def learned(self, words: int, rough: bool = False) -> Learned:
        target, context = self.matrices(words)
        if rough:
            return Learned(target)
        rows = self.rows[:, : self.settings.dim].copy()
        return Learned(
            target, target, context, Subwords(rows, self.settings.min_n, self.settings.max_n, self.bucket_rows)
        )
