"""What skip-gram and CBOW share: epochs of chunks, each cut into windows, sharded and then learned."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wvexplorer.base.compute.simd import aligned_zeros, padded
from wvexplorer.base.progress import Progress
from wvexplorer.training.kernels import negative_sampling, sharding, windows
from wvexplorer.training.kernels.schedule import WorkerPool, new_key
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Step, Text, Trainer

MOST_PARTS = 16  # skip-gram counts its buckets in the sixteen lanes
_WORDS_A_PART = 128  # with fewer, noise words drawn within a part would stray from the noise distribution
_CHUNK_WORK = 5e8  # in entries * vector length * (negatives + 6): about 20 ms on one core
_CHUNK_PAIRS = 1 << 18  # at most: analogy scores fall when one sharding lasts longer
_CHUNKS_AN_EPOCH = 4  # at least, so that the rate falls smoothly on a small corpus
_PAIRS_A_MOVE = 24  # a chunk moves one context vector to its new part for this many pairs
_FALLING = 2 / 3  # the rate holds, and then falls to zero over this share of the run
_RUN = 128  # an epoch visits the text in runs of this many tokens, in random order
_STEP = 1024  # the most words that CBOW takes together
_STEP_CROWDING = 0.3  # the most that a step's size times the crowding may be
_BATCH_CROWDING = 0.008  # and a batch's


@dataclass(frozen=True)
class Share:
    """One chunk's share of an epoch."""

    runs: np.ndarray
    epoch_key: int
    shard_key: int
    noise_key: int
    start: float  # the fractions of the whole run that lie before and after the chunk
    end: float


class Chunk:
    """One chunk's training material. Each thread fills one of these, again and again."""

    share: Share

    def __init__(self, trainer: "Word2Vec") -> None:
        places = trainer.runs_a_chunk * (trainer.run + 2 * trainer.settings.window) + 1
        self.words = np.empty(places, np.int32)
        self.spans = np.empty((places, 2), np.int32)
        self.ends = np.empty(trainer.runs_a_chunk + 1, np.int64)
        self.part_of = np.empty(len(trainer.text.counts), np.uint8)
        draws = trainer.pairs_a_chunk * trainer.settings.negative / negative_sampling.BATCH / trainer.parts
        self.tables = np.empty((trainer.parts, int(min(max(draws, 1024), 32768))), np.int32)


class Word2Vec(Trainer):
    pairs_an_entry = 1  # at most: see `sampled`

    def __init__(
        self, text: Text, settings: Settings, pool: WorkerPool, pairs_a_word: float, work_a_word: float
    ) -> None:
        """Each kept word gives `pairs_a_word` pairs, and costs as much as `work_a_word` entries."""
        super().__init__(text, settings, pool)
        chances = windows.keep_chances(text.counts, self.settings.sample)
        self.thresholds = windows.keep_thresholds(chances)
        self.noise = windows.noise_weights(text.counts, self.settings.noise_exponent)
        self.width = padded(self.settings.dim)
        self.context = aligned_zeros(len(text.counts), self.width)
        self.loss_limit = 3 * (self.settings.negative + 1) * math.log(2)

        # None of these sizes may depend on the number of threads. Gradients that are taken at the same point overshoot
        # when many fall on one word, so fewer go together as the rate rises, or the chance that two tokens are alike.
        kept = chances * text.counts
        crowding = self.settings.learning_rate * float(np.square(kept / kept.sum()).sum())
        self.batch = max(1, int(min(negative_sampling.BATCH, _BATCH_CROWDING / crowding / self.pairs_an_entry)))
        self.step = max(1, int(min(_STEP, _STEP_CROWDING / crowding)))
        self.run = max(4, min(_RUN, self.step))
        self.runs = -(-len(text.stream) // self.run)
        kept_a_run = float(kept.sum()) / self.runs
        affordable = _CHUNK_WORK / (
            max(kept_a_run, self.run / 8) * work_a_word * (self.width + 32) * (self.settings.negative + 6)
        )
        chunks = math.ceil(max(_CHUNKS_AN_EPOCH, self.runs / affordable, kept.sum() * pairs_a_word / _CHUNK_PAIRS))
        self.runs_a_chunk = -(-self.runs // chunks)
        self.pairs_a_chunk = self.runs_a_chunk * kept_a_run * pairs_a_word
        self.parts = self._parts()
        self.turns = np.zeros(int(min(len(text.counts), self.pairs_a_chunk / _PAIRS_A_MOVE)) // self.parts, np.uint8)
        self.scratch, self.addresses = negative_sampling.new_scratch(self.parts, self.width)

    def _parts(self) -> int:
        most = min(MOST_PARTS, len(self.text.counts) / _WORDS_A_PART, self._parts_worth_having())
        return 1 << int(math.log2(max(1, most)))

    @abstractmethod
    def _parts_worth_having(self) -> float:
        """Beyond this, tasks would be too small to fill their batches."""

    @abstractmethod
    def new_chunk(self) -> Chunk: ...

    @abstractmethod
    def arrange(self, chunk: Chunk) -> None:
        """Sort the chunk's windows into tasks."""

    @abstractmethod
    def learn(self, chunk: Chunk, losses: np.ndarray) -> int:
        """Add each part's loss to `losses`, and return the number of pairs."""

    def context_vectors(self, words: int) -> np.ndarray:
        rows = sharding.rows_by_rank(self.turns, self.parts, min(words, len(self.context)))
        return self.context[rows, : self.settings.dim]

    def shares(self) -> Iterator[Share]:
        whole = self.settings.epochs * self.runs
        for epoch in range(self.settings.epochs):
            order, epoch_key = self.random.permutation(self.runs), new_key(self.random)
            for first in range(0, self.runs, self.runs_a_chunk):
                runs, before = order[first : first + self.runs_a_chunk], epoch * self.runs + first
                keys = epoch_key, new_key(self.random), new_key(self.random)
                yield Share(runs, *keys, before / whole, (before + len(runs)) / whole)

    def rate(self, share: Share) -> float:
        return self.settings.learning_rate * min(1, (1 - (share.start + share.end) / 2) / _FALLING)

    def recipe(self, share: Share) -> negative_sampling.Recipe:
        return share.noise_key, self.settings.negative, self.batch, self.rate(share), self.settings.dim

    def prepare(self, chunk: Chunk) -> None:
        share, window = chunk.share, self.settings.window
        windows.cut_windows(
            self.text.stream,
            share.runs,
            self.run,
            self.thresholds,
            window,
            share.epoch_key,
            chunk.words,
            chunk.spans,
            chunk.ends,
        )
        sharding.assign_parts(self.noise, share.shard_key, len(self.turns), chunk.part_of, chunk.tables)
        self.arrange(chunk)

    def steps(self, progress: Progress) -> Iterator[Step]:
        chunks = [self.new_chunk() for _ in range(min(self.pool.size, MOST_PARTS))]
        shares = self.shares()
        while due := list(zip(chunks, shares, strict=False)):
            for chunk, share in due:
                chunk.share = share
            self.pool.together(lambda worker: self.prepare(chunks[worker]), len(due))
            for chunk, share in due:
                losses = np.zeros(self.parts)
                pairs = self.learn(chunk, losses)
                yield Step(share.end, float(losses.sum()), pairs)
