"""From a few sorted lines to the sense of every other, with a confidence, and an estimate of how often it is right."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.evaluation.intervals import proportion_interval
from wvexplorer.vectors.arithmetic import unit_rows

CLASSIFIER = "by nearest centre and kernel ridge regression, with label spreading among neighbours"
FEWEST_CHECKS = 10  # for an estimate
_NEIGHBOURS, _ANCHORS, _BLOCK = 10, 2000, 2000  # uses
_BY_CENTRE, _BY_KERNEL = 20.0, 6.0  # from each kind of score to log odds
_SHARPNESS, _RIDGE = 2.0, 0.1  # of the kernel regression
_HALFWAY = 10  # examples a sense, at which the two kinds of score count equally
_SPREAD, _STEPS = 0.8, 8  # how much of a line's probabilities comes from its neighbours
_SUREST = 0.99
_FOLDS = 10


@dataclass(frozen=True)
class Accuracy:
    right: int
    tried: int

    def __str__(self) -> str:
        low, high = proportion_interval(self.right, self.tried)
        return f"{self.right} of {self.tried} (95% interval {low:.0%}–{high:.0%})"


class Learner:
    """Classifies unit vectors, given the sense of some rows and -1 for the others.

    Few examples are best summed up by their centre, and many by kernel ridge regression, which lets a sense have any
    shape. The probabilities from both are then spread among neighbours, so that the unsorted lines help too.
    """

    def __init__(self, vectors: np.ndarray, given: np.ndarray) -> None:
        self._vectors, self._given, self._graph = vectors, given, _neighbour_graph(vectors)

    def follow(self) -> tuple[np.ndarray, np.ndarray]:
        """Each row's sense and its probability. Given rows keep theirs, with probability 1."""
        labels, confidence, rest = self._given.copy(), np.ones(len(self._given)), np.flatnonzero(self._given < 0)
        labels[rest], confidence[rest] = self._predict(np.flatnonzero(self._given >= 0), rest)
        return labels, confidence

    def accuracy(self, checked: np.ndarray) -> Accuracy:
        """How many of these given rows get their sense when it is hidden, a tenth of them at a time."""
        known, right = np.flatnonzero(self._given >= 0), 0
        for fold in range(min(_FOLDS, len(checked))):
            hidden = checked[fold::_FOLDS]
            right += int((self._predict(np.setdiff1d(known, hidden), hidden)[0] == self._given[hidden]).sum())
        return Accuracy(right, len(checked))

    def _predict(self, known: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from scipy.special import softmax

        def kernel(some: np.ndarray) -> np.ndarray:
            return np.exp(_SHARPNESS * (some @ examples.T - 1))

        examples, senses = self._vectors[known], np.unique(self._given[known])
        targets = (self._given[known, None] == senses).astype(np.float32)
        weights = np.linalg.solve(kernel(examples) + _RIDGE * np.eye(len(known)), targets - 1 / len(senses))
        by_kernel = np.concatenate([kernel(block) @ weights for block in _blocks(self._vectors)])
        by_centre = self._vectors @ unit_rows(targets.T @ examples).T
        share = len(known) / (len(known) + _HALFWAY * len(senses))
        own = softmax((1 - share) * _BY_CENTRE * by_centre + share * _BY_KERNEL * by_kernel, axis=1)
        own[known], chances, spread = targets, own, _SPREAD * (1 - share)
        for _ in range(_STEPS):
            chances = (1 - spread) * own + spread * (self._graph @ chances)
            chances[known] = targets
        return senses[chances[rows].argmax(axis=1)], chances[rows].max(axis=1).clip(max=_SUREST)


def _blocks(rows: np.ndarray) -> list[np.ndarray]:
    return np.array_split(rows, 1 + len(rows) // _BLOCK)


def _neighbour_graph(vectors: np.ndarray) -> Any:
    """A sparse matrix that averages over each row's nearest, among an even spread of the rows."""
    from scipy.sparse import csr_array

    step = -(-len(vectors) // _ANCHORS)
    anchors = vectors[::step]
    k = max(1, min(_NEIGHBOURS, len(anchors) // 8))
    near = np.concatenate([step * np.argpartition(block @ anchors.T, -k)[:, -k:] for block in _blocks(vectors)])
    return csr_array((np.full(near.size, 1 / k), near.ravel(), np.arange(0, near.size + 1, k)), (len(vectors),) * 2)
