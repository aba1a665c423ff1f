"""Skip-gram with the full softmax, for small vocabularies.

    loss = -log P(o | c),    P(o | c) = exp(u_o.v_c) / sum_w exp(u_w.v_c)

All the pairs of one centre word share a softmax, so they are counted first and learned together: an epoch costs the
same for any length of text. Descent is AdaGrad with one accumulator a vector, a batch of centre words at a time.
"""

from collections.abc import Iterator

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.training.kernels.expected import expected_pairs
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Step, Text, Trainer

_BATCH = 128


def loss_and_gradients(
    target: np.ndarray, context: np.ndarray, pairs: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """The summed loss of `pairs` (a row of counts for each row of `target`), and its gradients by both matrices."""
    scores = target @ context.T
    scores -= scores.max(axis=1, keepdims=True)
    chances = np.exp(scores)
    sums, seen = chances.sum(axis=1), pairs.sum(axis=1)
    loss = np.sum(seen * np.log(sums) - np.einsum("ij,ij->i", pairs, scores), dtype=np.float64)
    chances *= (seen / sums)[:, None]
    chances -= pairs  # expected minus observed
    return float(loss), chances @ context, chances.T @ target


class FullSoftmax(Trainer):
    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        super().__init__(text, settings, pool)
        self.target, self.context = self.small_random(1, 2, len(text.counts), self.settings.dim)
        self.curve_step = 0.999 / self.settings.epochs  # batches differ too much to show singly
        self.loss_limit = 3 * np.log(len(text.counts)) + 3

    def steps(self, progress: Progress) -> Iterator[Step]:
        settings, words = self.settings, len(self.target)
        pairs = expected_pairs(self.text, settings.window, settings.sample, progress, self.pool.size).astype(np.float32)
        squares = np.full((2, words, 1), 1e-6, np.float32)
        for epoch in range(settings.epochs):
            order = self.random.permutation(words)
            for first in range(0, words, _BATCH):
                centres = order[first : first + _BATCH]
                counts = pairs[centres].toarray()
                loss, by_target, by_context = loss_and_gradients(self.target[centres], self.context, counts)
                squares[0, centres] += np.square(by_target).sum(axis=1, keepdims=True)
                squares[1] += np.square(by_context).sum(axis=1, keepdims=True)
                self.target[centres] -= settings.learning_rate * by_target / np.sqrt(squares[0, centres])
                self.context -= settings.learning_rate * by_context / np.sqrt(squares[1])
                yield Step((epoch + (first + len(centres)) / words) / settings.epochs, loss, float(counts.sum()))

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray]:
        return self.target[:words].copy(), self.context[:words].copy()
