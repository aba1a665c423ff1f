"""Rank correlation, 95% confidence intervals, and tests of whether two models differ on the same items."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Literal

import numpy as np

from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.table import Column

Z = 1.959963984540054  # leaves 2.5% of a normal distribution in each tail
Numbers = Sequence[float] | np.ndarray


def ranks(values: Numbers) -> np.ndarray:
    """From 1 for the lowest; tied values share the mean of their ranks."""
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[which]


def spearman(first: Numbers, second: Numbers) -> float:
    """NaN for fewer than three pairs, or where one side is constant.

    Importing scipy.stats for this would make the `evaluate` command three times as slow.
    """
    if len(first) < 3:
        return math.nan
    x, y = (ranks(values) - (len(first) + 1) / 2 for values in (first, second))
    spread = math.sqrt((x @ x) * (y @ y))
    return float(x @ y) / spread if spread else math.nan


def spearman_interval(rho: float, n: int) -> tuple[float, float]:
    """Fisher's transformation with Bonett and Wright's variance, (1 + rho² / 2) / (n - 3)."""
    if n <= 3 or math.isnan(rho):
        return math.nan, math.nan
    reach = Z * math.sqrt((1 + rho**2 / 2) / (n - 3))
    return min(rho, math.tanh(_fisher(rho) - reach)), max(rho, math.tanh(_fisher(rho) + reach))


def proportion_interval(right: float, total: float) -> tuple[float, float]:
    """Wilson's score interval."""
    if not total:
        return math.nan, math.nan
    centre, reach = right + Z**2 / 2, Z * math.sqrt(max(0, right * (total - right)) / total + Z**2 / 4)
    return max(0.0, (centre - reach) / (total + Z**2)), min(1.0, (centre + reach) / (total + Z**2))


def clustered_interval(right: np.ndarray, clusters: np.ndarray) -> tuple[float, float]:
    """Wilson's interval for items that succeed or fail in clusters, and so count as fewer independent ones."""
    if not len(right):
        return math.nan, math.nan
    share, variance = float(right.mean()), _variance_of_mean(right, clusters)
    effective = min(len(right), share * (1 - share) / variance) if variance else len(unique(clusters))
    return proportion_interval(share * effective, effective)


def interval_columns(
    low: Numbers, high: Numbers, kind: Literal["number", "percent"] = "number"
) -> tuple[Column, Column]:
    return (
        Column("low", low, kind, "95% from", "The lower end of the 95% confidence interval."),
        Column("high", high, kind, "to", "The upper end of the 95% confidence interval."),
    )


def accuracies_differ(first: np.ndarray, second: np.ndarray, clusters: np.ndarray, tests: int = 1) -> bool:
    """McNemar's test, with the wins and losses within a cluster netted first."""
    net = np.bincount(np.unique(clusters, return_inverse=True)[1], first.astype(float) - second)
    return bool(abs(net.sum()) > _critical(tests) * math.sqrt(net @ net))


def correlations_differ(ratings: np.ndarray, first: np.ndarray, second: np.ndarray, tests: int = 1) -> bool:
    """Meng, Rosenthal and Rubin's test of two correlations that share a variable, widened by 1.06 for ranks."""
    one, other, between = spearman(ratings, first), spearman(ratings, second), spearman(first, second)
    square = (one**2 + other**2) / 2
    if len(ratings) <= 3 or not (between < 1 and square < 1):
        return False
    overlap = (1 - square * min(1, (1 - between) / (2 * (1 - square)))) / (1 - square)
    error = math.sqrt(1.06 * 2 * (1 - between) * overlap / (len(ratings) - 3))
    return abs(_fisher(one) - _fisher(other)) > _critical(tests) * error


def _critical(tests: int) -> float:
    """The z beyond which any of so many two-sided tests falls at most 5% of the time (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / tests)


def _fisher(rho: float) -> float:
    return math.atanh(max(-1 + 1e-12, min(1 - 1e-12, rho)))


def _variance_of_mean(values: np.ndarray, clusters: np.ndarray) -> float:
    sums = np.bincount(np.unique(clusters, return_inverse=True)[1], values - values.mean())
    variance = float(sums @ sums) * len(sums) / (len(sums) - 1) / len(values) ** 2 if len(sums) > 1 else 0.0
    return variance if variance > 1e-20 else 0.0
