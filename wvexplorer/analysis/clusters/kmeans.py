"""Spherical k-means: each row joins the centre with the highest cosine, and a centre is its members' mean direction.

The centres first settle on growing samples, so that few passes over all the rows are left to do.
"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import best, row_lengths, unit_rows

_BLOCK = 4096  # rows; fixed, so that the sums do not depend on the number of cores
_FIRST_SAMPLE = 64  # rows a cluster
_SETTLED = 1e-4  # the gain in mean cosine at which a pass is the last
_MOST_PASSES = 100
_FEW = 500  # rows, which are also moved one at a time


def kmeans(unit: np.ndarray, k: int, seed: int, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster, numbered from the largest, and its cosine to that cluster's centre. No cluster is empty."""
    random, count = np.random.default_rng(seed), len(unit)
    sizes = [count]
    while sizes[0] // 4 >= max(1000, _FIRST_SAMPLE * k):
        sizes.insert(0, sizes[0] // 4)
    shuffled = random.permutation(count)
    progress.stage("Finding clusters", sum(sizes))
    with single_threaded_blas():
        sample = unit[shuffled[: max(2000, 20 * k)]]
        first, k = int(random.integers(len(sample))), min(k, count)
        centres = seed_centres(sample, k, first, 2 + int(math.log(k)), random, progress)
        for size in sizes:
            groups, centres = lloyd(unit if size == count else unit[shuffled[:size]], centres, progress)
            progress.advance(size)
        if count <= _FEW:
            centres = _hartigan(unit, groups)
    ranks = np.argsort(np.argsort(-np.bincount(groups), kind="stable"))
    blocks = [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]
    return ranks[groups], np.concatenate([np.einsum("ij,ij->i", unit[b], centres[groups[b]]) for b in blocks])


def members_of(groups: np.ndarray) -> list[np.ndarray]:
    """The indices in each cluster, rising."""
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])


def cluster_names(words: Sequence[str], rows: np.ndarray, groups: np.ndarray, closeness: np.ndarray) -> list[str]:
    """Of each cluster's more frequent words, the three nearest to its centre. A lower row is a more frequent word."""
    names = []
    for members in members_of(groups):
        frequent = members[best(-rows[members], min(100, max(12, len(members) // 3)))]
        names.append(", ".join(words[each] for each in frequent[best(closeness[frequent], 3)]))
    return names


def seed_centres(
    unit: np.ndarray, k: int, first: int, trials: int, random: np.random.Generator, progress: Progress
) -> np.ndarray:
    """k-means++ from row `first`: of `trials` rows drawn by their distance from the seeds, take the most helpful."""
    chosen = [first]
    distances = np.maximum(0, 1 - unit @ unit[chosen[0]])
    while len(chosen) < k and distances.max() > 1e-6:
        reach = np.cumsum(distances, dtype=np.float64)
        drawn = np.searchsorted(reach, random.random(trials) * reach[-1])
        after = np.clip(1 - unit[drawn] @ unit.T, 0, distances)
        winner = after.sum(axis=1).argmin()
        chosen.append(drawn[winner])
        distances = after[winner]
        progress.check()
    return unit[chosen]


def lloyd(
    unit: np.ndarray, centres: np.ndarray, progress: Progress, passes: int = _MOST_PASSES, settled: float = _SETTLED
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster and the centres, once a pass gains less than `settled` in mean cosine."""
    groups, sums, fit = np.full(len(unit), -1), np.zeros(centres.shape), -np.inf
    starts = range(0, len(unit), _BLOCK)
    for _ in range(passes):
        assign = partial(_assign, unit, centres, groups)
        for change in in_parallel(assign, starts) if len(starts) > 1 else map(assign, starts):
            sums += change
            progress.check()
        lengths = row_lengths(sums)
        centres = np.where(lengths[:, None] > 1e-3, unit_rows(sums), centres)
        before, fit = fit, lengths.sum() / len(unit)
        if fit - before < settled:
            break
    return groups, centres


def _hartigan(unit: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Move each row to the cluster that gains most by it, and return the centres.

    In a small cluster a row draws the centre to itself, so that Lloyd's passes leave it wherever it began.
    """
    sums = np.eye(groups.max() + 1)[groups].T @ unit
    for _ in range(_MOST_PASSES):
        before = groups.copy()
        for i, row in enumerate(unit):
            sums[groups[i]] -= row
            gains = row_lengths(sums + row) - row_lengths(sums)
            gains[groups[i]] += 1e-6  # a tie moves nothing
            groups[i] = gains.argmax()
            sums[groups[i]] += row
        if np.array_equal(before, groups):
            break
    return unit_rows(sums)


def _assign(unit: np.ndarray, centres: np.ndarray, groups: np.ndarray, start: int) -> np.ndarray:
    """Move a block's rows to their nearest centres, and return the change in each cluster's sum."""
    block, old = unit[start : start + _BLOCK], groups[start : start + _BLOCK]
    new = (block @ centres.T).argmax(axis=1)
    moved = np.flatnonzero(new != old)
    signs = np.zeros((len(centres) + 1, len(moved)), np.float32)  # the last row is for those in no cluster yet
    signs[new[moved], np.arange(len(moved))], signs[old[moved], np.arange(len(moved))] = 1, -1
    old[:] = new
    return signs[:-1] @ block[moved]
