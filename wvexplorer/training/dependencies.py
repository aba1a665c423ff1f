"""Skip-gram and PPMI + SVD over dependency contexts. Those are not words, so the models have no context vectors."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.counts.matrices import ppmi
from wvexplorer.corpus.grammar.contexts import Contexts
from wvexplorer.training.kernels import sharding, windows
from wvexplorer.training.kernels.factorise import DiscountedSvd
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.kernels.skipgram import PairChunk, SkipGram
from wvexplorer.training.kernels.word2vec import Chunk
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Step, Text, Trainer


def _contexts(text: Text, progress: Progress) -> Contexts:
    assert text.dependencies
    return text.dependencies(progress)


class DependencySvd(DiscountedSvd):
    def matrix(self, progress: Progress) -> csr_array:
        pairs = _contexts(self.text, progress)
        shape = len(self.text.counts), max(1, len(pairs.counts))
        counts = csr_array((np.ones(len(pairs.words), np.float32), (pairs.words, pairs.contexts)), shape=shape)
        weights = ppmi(counts.astype(np.float64), self.settings.smoothing, self.settings.shift)
        counts.data /= counts.data + 1
        return weights.multiply(counts).tocsr()


class DependencySkipGram(Trainer):
    def steps(self, progress: Progress) -> Iterator[Step]:
        pairs, words = _contexts(self.text, progress), len(self.text.counts)
        if not len(pairs.words):
            raise UserError("No dependency context occurs often enough; lower the minimum count or open more text.")
        self._learner = _PairSkipGram(pairs, words, self.settings, self.pool)
        self._seen = np.bincount(pairs.words, minlength=words) > 0
        self.loss_limit = self._learner.loss_limit
        yield from self._learner.steps(progress)

    def matrices(self, words: int) -> tuple[np.ndarray, None]:
        seen = self._seen[:words]
        return self._learner.matrices(len(seen))[0] * seen[:, None], None


class _PairSkipGram(SkipGram):
    """Its text is the contexts, so that noise is drawn from them. Word i and context i have rows in two matrices."""

    def __init__(self, pairs: Contexts, words: int, settings: Settings, pool: WorkerPool) -> None:
        counts = np.pad(pairs.counts, (0, max(0, words - len(pairs.counts))), constant_values=1)
        super().__init__(Text(pairs.contexts, counts, np.zeros(0)), settings.replace(window=1, sample=0), pool)
        self._words = pairs.words
        self._chances = windows.keep_chances(np.bincount(pairs.words).clip(1), settings.sample or 0)

    def new_chunk(self) -> Chunk:
        """Each pair is a word whose window holds its context, and that context, whose window is empty."""
        chunk, size = PairChunk(self), 2 * self.runs_a_chunk * self.run + 2
        chunk.words, chunk.places = np.zeros((2, size), np.int32)
        places = np.arange(size, dtype=np.int32)
        chunk.spans = np.column_stack([places, places + 2 - places % 2])
        return chunk

    def prepare(self, chunk: Chunk) -> None:
        share = chunk.share
        pairs = (share.runs[:, None] * self.run + np.arange(self.run)).ravel()
        pairs = pairs[pairs < len(self._words)]
        pairs = pairs[np.random.default_rng(share.shard_key).random(len(pairs)) < self._chances[self._words[pairs]]]
        end = chunk.ends[len(share.runs)] = 2 * len(pairs)
        chunk.words[0:end:2], chunk.words[1:end:2] = self._words[pairs], self.text.stream[pairs]
        sharding.assign_parts(self.noise, share.shard_key, len(self.turns), chunk.part_of, chunk.tables)
        self.arrange(chunk)
