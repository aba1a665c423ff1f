"""The blend: four views of the text, or five if it is parsed, trained in turn and joined into one set of vectors.

Each view errs in its own way, so a neighbour must be near in several of them to be near in the blend.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.progress import Progress
from wvexplorer.training.defaults import blend_views
from wvexplorer.training.dependencies import DependencySvd
from wvexplorer.training.kernels.cbow import Cbow
from wvexplorer.training.kernels.factorise import DiscountedSvd, EvenText, PositionalSvd
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Learned, Step, Text, Trainer
from wvexplorer.vectors.arithmetic import unit_rows

_SINGULAR_EXPONENT = 0.7
_AXIS_WORDS = 8192  # the commonest words decide the axes of the reduction
_ROWS = 2048  # in one call of BLAS


class _View(NamedTuple):
    """The weights are what its target vectors, its context vectors and their sum count for in a cosine."""

    trainer: type[Trainer]
    end: float  # of its turn, as a share of the run
    weights_at_1m: tuple[float, ...]
    weights_at_7m: tuple[float, ...]

    def weights(self, tokens: int) -> np.ndarray:
        share = np.clip(np.log(tokens / 1e6) / np.log(7), 0, 1)
        return (1 - share) * np.array(self.weights_at_1m) + share * np.array(self.weights_at_7m)


# Counts are the surer guide in little text, and prediction in much. The sum brings words that occur together.
_VIEWS = {
    "positions": _View(PositionalSvd, 0.12, (0.55,), (0.25,)),
    "dependencies": _View(DependencySvd, 0.16, (0.7,), (0.3,)),
    "PPMI": _View(DiscountedSvd, 0.2, (0.18,), (0.1,)),
    "narrow CBOW": _View(Cbow, 0.52, (0.35, 0.58), (0.15, 0.7)),
    "wide CBOW": _View(Cbow, 1.0, (0.48, 0.52, 0.7), (0.4, 0.6, 1.6)),
}


def standardised(matrix: np.ndarray) -> np.ndarray:
    """Unit rows, centred, and at length 1 again. Rows of zeros stay zeros."""
    unit = unit_rows(matrix)
    filled = unit.any(axis=1, keepdims=True)
    mean = unit.sum(axis=0, dtype=np.float64) / max(1, filled.sum())
    return unit_rows(np.subtract(unit, mean.astype(np.float32), out=unit, where=filled))


class Blend(Trainer):
    """Its target and context vectors are those of its last view."""

    _present: tuple[_View, Trainer] | None = None

    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        super().__init__(text, settings, pool)
        self._settings = blend_views(settings, int(text.counts.sum()))
        self.views = {name: _VIEWS[name].end for name in self._settings}
        self._finished: list[np.ndarray] = []  # the weighted matrices of the views before the present one

    def steps(self, progress: Progress) -> Iterator[Step]:
        start = 0.0
        for name, settings in self._settings.items():
            view = _VIEWS[name]
            trainer = view.trainer(self.text, settings, self.pool)
            if isinstance(trainer, DiscountedSvd):
                trainer.iterations = 2  # the other views make up for what more would add
            self.loss_limit, span = trainer.loss_limit, view.end - start
            with suppress(EvenText):
                for number, step in enumerate(trainer.steps(progress.part() if start else progress)):
                    if not number:
                        self._finished, self._present = self._weighted(len(self.text.counts)), (view, trainer)
                    yield Step(view.end - (1 - step.done) * span, step.loss, step.weight)
            start = view.end

    def _weighted(self, words: int) -> list[np.ndarray]:
        """All that is learned so far."""
        if self._present is None:
            return []
        weights = self._present[0].weights(int(self.text.counts.sum()))
        matrices = [standardised(each) for each in self.matrices(words) if each is not None]
        if len(weights) > len(matrices):
            matrices.append(standardised(matrices[0] + matrices[1]))
        for matrix, weight in zip(matrices, weights, strict=True):
            matrix *= np.float32(np.sqrt(weight))
        return [*(matrix[:words] for matrix in self._finished), *matrices]

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray | None]:
        assert self._present is not None
        return self._present[1].matrices(words)

    def learned(self, words: int, rough: bool = False) -> Learned:
        matrices = self._weighted(words)
        if rough or not all(np.isfinite(each).all() for each in matrices):  # the driver refuses what is not finite
            return Learned(np.hstack(matrices))
        vectors = _reduced(matrices, self.settings.dim, self.pool.size)
        target, context = self.matrices(words)
        return Learned(vectors) if context is None else Learned(vectors, target, context)


def _reduced(matrices: list[np.ndarray], dim: int, threads: int) -> np.ndarray:
    """U S^0.7 of the matrices end to end, which are joined a few rows at a time. Lacking dimensions are zeros."""

    def joined(first: int) -> np.ndarray:
        return np.hstack([matrix[first : first + _ROWS] for matrix in matrices])

    def gram(first: int) -> np.ndarray:
        rows = joined(first)
        return (rows.T @ rows).astype(np.float64)

    firsts = range(0, len(matrices[0]), _ROWS)
    squares, axes = np.linalg.eigh(sum(in_parallel(gram, firsts[: _AXIS_WORDS // _ROWS], threads)))
    squares, axes = squares[::-1][:dim], axes[:, ::-1][:, :dim]
    values = np.sqrt(np.where(squares > 1e-6 * squares[0], squares / squares[0], np.inf))
    reduction = np.zeros((len(axes), dim), np.float32)
    reduction[:, : len(values)] = axes * values ** (_SINGULAR_EXPONENT - 1)
    return np.vstack(list(in_parallel(lambda first: joined(first) @ reduction, firsts, threads)))
