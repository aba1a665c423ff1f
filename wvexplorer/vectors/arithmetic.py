"""Operations on rows of vectors that many analyses share."""

from collections.abc import Iterable

import numpy as np

from wvexplorer.base.progress import Progress


def row_lengths(matrix: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row at length 1, as float32; rows of zeros stay zeros."""
    lengths = row_lengths(matrix)
    return np.divide(matrix, np.where(lengths > 0, lengths, 1)[:, None], dtype=np.float32)


def best(scores: np.ndarray, n: int, allowed: np.ndarray | None = None) -> np.ndarray:
    """The indices of the `n` highest allowed scores, highest first; ties go to the lower index."""
    if allowed is not None:
        scores = np.where(allowed, scores, -np.inf)
    if n <= 0 or not len(scores):
        return np.empty(0, np.int64)
    last = max(0, len(scores) - n)
    candidates = np.flatnonzero((scores >= np.partition(scores, last)[last]) & (scores > -np.inf))
    return candidates[np.argsort(-scores[candidates], kind="stable")[:n]]


def nearest_rows(
    unit: np.ndarray, k: int, rows: Iterable[int] | None = None, progress: Progress | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The exact `k` nearest other rows of each of `rows` (default: all), nearest first, and their cosines."""
    asked = np.arange(len(unit)) if rows is None else np.fromiter(rows, np.int64)
    k = max(0, min(k, len(unit) - 1))
    found, cosines = np.empty((len(asked), k), np.int32), np.empty((len(asked), k), np.float32)
    step = max(1, 4_000_000 // max(1, len(unit)))
    for start in (progress or Progress()).each(range(0, len(asked) if k else 0, step), "Finding neighbours"):
        block = asked[start : start + step]
        distances = -(unit[block] @ unit.T)
        distances[np.arange(len(block)), block] = np.inf
        nearest = np.sort(np.argpartition(distances, k - 1)[:, :k])
        nearest = np.take_along_axis(nearest, np.take_along_axis(distances, nearest, 1).argsort(kind="stable"), 1)
        found[start : start + step], cosines[start : start + step] = nearest, -np.take_along_axis(distances, nearest, 1)
    return found, cosines
