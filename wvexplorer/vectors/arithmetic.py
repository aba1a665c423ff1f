"""Operations on rows of vectors that many analyses share."""

import math
import threading
from collections.abc import Iterable
from contextlib import nullcontext

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.base.threads import in_parallel, single_threaded_blas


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
    if not k:
        return found, cosines
    progress = progress or Progress()
    # The k best lie in the k groups with the best maxima, so one quick pass leaves little to sort.
    size = max(1, math.isqrt(len(unit) // (2 * k)))
    groups = -(-len(unit) // size)
    step = max(1, min(256, 16_000_000 // len(unit), len(asked)))
    scratch = threading.local()

    def search(start: int) -> int:
        block = asked[start : start + step]
        if not hasattr(scratch, "scores"):
            scratch.scores = np.full((step, size * groups), -np.inf, np.result_type(unit, np.float32))
        scores, lines = scratch.scores[: len(block)], np.arange(len(block))
        np.matmul(unit[block], unit.T, out=scores[:, : len(unit)])
        scores[lines, block] = -np.inf
        chosen = np.sort(np.argpartition(scores.reshape(len(block), size, groups).max(axis=1), -k)[:, -k:])
        candidates = (chosen[:, None, :] + groups * np.arange(size)[:, None]).reshape(len(block), -1)
        values = scores.take(candidates + scores.shape[1] * lines[:, None]).astype(np.float32, copy=False)
        found[start : start + step], cosines[start : start + step] = _highest(values, candidates, k)
        return len(block)

    progress.stage("Finding neighbours", len(asked))
    starts = range(0, len(asked), step)
    with single_threaded_blas() if len(starts) > 1 else nullcontext():
        for done in in_parallel(search, starts):
            progress.advance(done)
    return found, cosines


def _highest(values: np.ndarray, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels and float32 values of each row's `k` highest, by sorting one integer that holds both."""

    def ordered(bits: np.ndarray) -> np.ndarray:  # makes floats compare as integers, and undoes itself
        return bits ^ ((bits >> 31) & 0x7FFFFFFF)

    keys = (~ordered(values.view(np.int32))).astype(np.int64) << 32 | labels
    keys.partition(k - 1)
    keys = np.sort(keys[:, :k])
    return keys.astype(np.int32), ordered(~(keys >> 32).astype(np.int32)).view(np.float32)
