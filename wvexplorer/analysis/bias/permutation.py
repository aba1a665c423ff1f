"""The permutation test of a difference between two groups' means."""

import math
from dataclasses import dataclass

import numpy as np

from wvexplorer.base.progress import Progress

_MOST_SUBSETS = 1 << 20  # of half the values: enough for any 40


@dataclass(frozen=True)
class Tails:
    """The shares of all regroupings whose difference is at least, and at most, the observed one."""

    upper: float
    lower: float
    exact: bool

    @property
    def two_sided(self) -> float:
        return min(1.0, 2 * min(self.upper, self.lower))


def permutation_test(first: np.ndarray, second: np.ndarray, draws: int, seed: int, progress: Progress) -> Tails:
    """With the sizes fixed, the difference rises with the first group's sum, so only sums are compared."""
    if len(first) > len(second):
        tails = permutation_test(second, first, draws, seed, progress)
        return Tails(tails.lower, tails.upper, tails.exact)
    values, size = np.sort(np.concatenate([first, second])), len(first)  # sorted, so that a list's order is no matter
    slack = 1e-13 * np.abs(values).sum()  # sums that differ only by rounding are ties
    low, high = first.sum() - slack, first.sum() + slack
    half = (len(values) + 1) // 2
    if size <= 20 and sum(math.comb(half, k) for k in range(size + 1)) <= _MOST_SUBSETS:
        left, right = _subset_sums(values[:half], size), _subset_sums(values[half:], size)
        below = at_most = 0
        for ours, theirs in zip(left, reversed(right), strict=True):  # every subset is one from each half
            below += int(np.searchsorted(theirs, low - ours[::-1], "left").sum())
            at_most += int(np.searchsorted(theirs, high - ours[::-1], "right").sum())
            progress.check()
        total = math.comb(len(values), size)
        return Tails((total - below) / total, at_most / total, True)
    sums = _random_sums(values, size, draws, np.random.default_rng(seed), progress)
    upper, lower = (int(np.count_nonzero(each)) + 1 for each in (sums >= low, sums <= high))  # with the observed one
    return Tails(upper / (draws + 1), lower / (draws + 1), False)


def _subset_sums(values: np.ndarray, most: int) -> list[np.ndarray]:
    """For each size up to `most`, the sorted sums of all subsets of that size."""
    sums = [np.zeros(1)] + [np.empty(0)] * most
    for value in values:
        for size in range(most, 0, -1):
            sums[size] = np.concatenate([sums[size], sums[size - 1] + value])
    return [np.sort(each) for each in sums]


def _random_sums(
    values: np.ndarray, size: int, draws: int, random: np.random.Generator, progress: Progress
) -> np.ndarray:
    """All draws at once: each takes a value with the chance (still wanted) / (still to come)."""
    sums, wanted = np.zeros(draws), np.full(draws, size, np.float32)
    for i, value in enumerate(progress.each(values, "Regrouping the words")):
        taken = random.random(draws, np.float32) * np.float32(len(values) - i) < wanted
        wanted -= taken
        sums += taken * value
    return sums
