"""Operations on rows of vectors that many analyses share."""

import math
import threading
from collections.abc import Iterable
from contextlib import nullcontext

import numpy as np

from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.progress import Progress

SPARE_COPY = 256 << 20  # bytes that a second copy of a matrix may take, for speed alone


def row_lengths(matrix: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row at length 1, as float32; rows of zeros stay zeros."""
    lengths = row_lengths(matrix)
    return np.divide(matrix, np.where(lengths > 0, lengths, 1)[:, None], dtype=np.float32)


def exact_cosines(matrix: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Each row's cosine with a vector, summed in float64 and without BLAS; 0 where either is all zeros."""
    matrix, vector = matrix.astype(float), vector.astype(float)
    scale = row_lengths(matrix) * row_lengths(vector[None])
    return (np.einsum("ij,j->i", matrix, vector) / np.where(scale > 0, scale, 1)).astype(np.float32)


def best(scores: np.ndarray, n: int, allowed: np.ndarray | None = None) -> np.ndarray:
    """The indices of the `n` highest allowed scores, highest first; ties go to the lower index."""
    candidates = contenders(scores, n, allowed)
    return candidates[np.argsort(-scores[candidates], kind="stable")[:n]]


def contenders(scores: np.ndarray, n: int, allowed: np.ndarray | None = None, margin: float = 0) -> np.ndarray:
    """In order, a few indices that include every allowed score within `margin` of the `n` highest. NaN never counts."""
    if allowed is not None and not allowed.all():
        scores = np.where(allowed, scores, -np.inf)
    if n <= 0 or not len(scores):
        return np.empty(0, np.int64)
    # The nth best of some groups' maxima is no higher than the nth best score, and far quicker to find.
    groups = min(len(scores), max(2048, 8 * n))
    maxima = np.fmax.reduce(scores[: len(scores) // groups * groups].reshape(-1, groups))
    least = np.partition(np.fmax(maxima, -np.inf), -n)[-n] if n <= groups else -np.inf
    return np.flatnonzero(scores >= least - margin if least > -np.inf else scores > least)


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
    # Group g is the g-th row of every slab. The k best and the row itself lie in the k + 1 groups with the best
    # maxima, which are found while a slab's scores are still in the cache; that leaves little to sort.
    groups = -(-len(unit) // max(1, math.isqrt(len(unit) // (3 * k))))
    slabs = [unit[first : first + groups].T for first in range(0, len(unit), groups)]
    if len(asked) > 1000 and unit.nbytes <= SPARE_COPY:
        slabs = list(map(np.ascontiguousarray, slabs))
    step, firsts = max(1, min(128, 16_000_000 // len(unit), len(asked))), groups * np.arange(len(slabs))[:, None]
    scratch = threading.local()

    def search(start: int) -> int:
        block = asked[start : start + step]
        if not hasattr(scratch, "scores"):
            scratch.scores = np.full((len(slabs), step, groups), -np.inf, np.result_type(unit, np.float32))
        queries, maxima = unit[block], np.full((len(block), groups), -np.inf, scratch.scores.dtype)
        for slab, scores in zip(slabs, scratch.scores[:, : len(block)], strict=True):
            np.matmul(queries, slab, out=scores[:, : slab.shape[1]])
            np.maximum(maxima, scores, out=maxima)
        chosen = np.sort(np.argpartition(maxima, -k - 1)[:, -k - 1 :])
        values = scratch.scores.reshape(len(slabs), -1).take(chosen + groups * np.arange(len(block))[:, None], axis=1)
        values = values.transpose(1, 0, 2).reshape(len(block), -1).astype(np.float32, copy=False)
        candidates = (chosen[:, None, :] + firsts).reshape(len(block), -1)
        values[candidates == block[:, None]] = -np.inf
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
