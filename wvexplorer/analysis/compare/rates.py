"""Rates of use, with tests and intervals that take the document, not the word, as the unit of sampling.

Words come in bursts, so a count varies more than a Poisson count does, by a factor called its overdispersion (or design
effect). Counts and sizes divided by that factor behave like Poisson counts. Their G² is then referred to the
F distribution with Welch's degrees of freedom, since the factor was itself estimated from the documents.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CONFIDENCE = 0.95
TEST_METHOD = (
    "Differences in frequency were tested with documents as the units of sampling, by a quasi-likelihood F test: G² on "
    "counts divided by their overdispersion among each side's documents (at least its mean over the sides, and more "
    "on a side whose words were generally burstier), with Welch's degrees of freedom. Intervals are 95% Jeffreys "
    "intervals on the same counts."
)
_ENOUGH = 100  # uses
_TREND_USES, _TREND_ITEMS = 5, 5  # at least: of an item, and in a band of frequency
_TAIL = (1 - CONFIDENCE) / 2


@dataclass(frozen=True, eq=False)
class Sums:
    """Over some documents, of each item's count x and each document's length n."""

    counts: np.ndarray  # Σ x
    squares: np.ndarray  # Σ x²
    products: np.ndarray  # Σ x n
    lengths: np.ndarray  # each n, all positive
    among: "Sums | None" = None  # more items of the same documents, which show how bursty these are

    @classmethod
    def of(cls, counts: "csr_array", lengths: np.ndarray) -> "Sums":
        """`counts` has a row for each item and a column for each document."""
        squares = type(counts)((np.square(counts.data, dtype=float), counts.indices, counts.indptr), shape=counts.shape)
        ones, lengths = np.ones(len(lengths)), lengths.astype(float)
        return cls(counts @ ones, squares @ ones, counts @ lengths, lengths[lengths > 0])

    @property
    def tokens(self) -> float:
        return float(self.lengths.sum())

    @property
    def rates(self) -> np.ndarray:
        return self.counts / self.tokens

    def take(self, items: np.ndarray) -> "Sums":
        return Sums(self.counts[items], self.squares[items], self.products[items], self.lengths, self.among or self)

    def overdispersion(self) -> np.ndarray:
        """The variance of each count over its mean, and at least 1.

        The squared residuals are scaled to be unbiased where documents' rates vary alike, whatever their lengths.
        """
        if len(self.lengths) < 2:
            return np.ones(len(self.counts))
        shares, rates = self.lengths / self.tokens, self.rates
        residuals = self.squares - 2 * rates * self.products + rates**2 * (self.lengths @ self.lengths)
        second, third = shares @ shares, (shares**3).sum()
        return np.maximum(1, residuals * second / (second - 2 * third + second**2) / np.maximum(self.counts, 1))

    def usual_overdispersion(self, rates: np.ndarray) -> np.ndarray:
        """That of a typical item with each of these rates in these documents."""
        return np.exp(np.interp(np.log(np.maximum(rates * self.tokens, 1)), *(self.among or self)._trend))

    @cached_property
    def _trend(self) -> tuple[np.ndarray, np.ndarray]:
        """The mean logarithms of count and of overdispersion, for each doubling of the count. One use has no burst."""
        frequent = self.take(np.flatnonzero(self.counts >= _TREND_USES))
        bands = np.log2(frequent.counts / _TREND_USES).astype(int)
        sizes = np.bincount(bands)
        counts, factors = (
            np.append(0, (np.bincount(bands, np.log(each)) / np.maximum(sizes, 1))[sizes >= _TREND_ITEMS])
            for each in (frequent.counts, frequent.overdispersion())
        )
        return counts, factors

    @property
    def freedom(self) -> float:
        """One less than the number of documents, or fewer if their lengths differ. NaN for a single one."""
        return max(1, self.tokens**2 / (self.lengths @ self.lengths) - 1) if len(self.lengths) > 1 else np.nan


@dataclass(frozen=True, eq=False)
class RateTest:
    """Arrays have a column for each item; `counts` and `sizes`, which are the effective ones, a row for each side."""

    counts: np.ndarray
    sizes: np.ndarray
    freedom: np.ndarray

    @classmethod
    def of(cls, sides: Sequence[Sums]) -> "RateTest":
        """A side's few uses may miss the bursts, so an item is taken to be at least as bursty there as on all sides.

        That floor is raised on a side whose other items, of the same frequency, are burstier than they are elsewhere.
        """
        counts = np.array([side.counts for side in sides])
        own, freedom = np.array([side.overdispersion() for side in sides]), np.array([[side.freedom] for side in sides])
        shares = (counts + 1e-9) / (counts + 1e-9).sum(axis=0)
        rates = (shares * [side.rates for side in sides]).sum(axis=0)
        usual = np.array([side.usual_overdispersion(rates) for side in sides])
        parts = shares * own / usual
        pooled = parts.sum(axis=0)
        floors = np.maximum(usual * pooled, (shares * own).sum(axis=0))
        factors = np.maximum(own, floors)
        # One over each factor's degrees of freedom: Satterthwaite's for the pooled part, a side's own for the excess.
        borrowed = np.minimum(1, floors / own)
        uncertain = (
            borrowed * np.sqrt((parts**2 / freedom).sum(axis=0)) / pooled + (1 - borrowed) / np.sqrt(freedom)
        ) ** 2
        sizes = np.array([[side.tokens] for side in sides]) / factors
        unsteady = ((1 - sizes / sizes.sum(axis=0)) ** 2 * uncertain).sum(axis=0)
        return cls(counts / factors, sizes, (len(sides) ** 2 - 1) / (3 * unsteady))

    def take(self, items: np.ndarray) -> "RateTest":
        return RateTest(self.counts[:, items], self.sizes[:, items], self.freedom[items])

    def p_values(self) -> np.ndarray:
        """Of equal rates on all sides. NaN if a side has a single document."""
        from scipy.special import fdtrc, xlogy

        expected = self.sizes * self.counts.sum(axis=0) / self.sizes.sum(axis=0)
        deviance = 2 * (xlogy(self.counts, self.counts) - xlogy(self.counts, expected)).sum(axis=0)
        others = len(self.counts) - 1
        return fdtrc(others, self.freedom, np.maximum(deviance, 0) / others)

    def log_ratio_interval(self) -> tuple[np.ndarray, np.ndarray]:
        """For log2 of the first side's rate over the second's."""
        from scipy.special import betaincinv

        first, second = self.counts * _widening(self.freedom) + 0.5
        low, high = betaincinv(first, second, _TAIL), betaincinv(second, first, _TAIL)
        shift = np.log2(self.sizes[1] / self.sizes[0])
        return shift + np.log2(low / (1 - low)), shift - np.log2(high / (1 - high))

    def rate_interval(self, side: int, own: Sums) -> tuple[np.ndarray, np.ndarray]:
        """A side with enough uses to show its own burstiness need not borrow that of the others."""
        from scipy.special import gammaincinv

        sizes = np.where(own.counts < _ENOUGH, self.sizes[side], own.tokens / own.overdispersion())
        sizes *= _widening(own.freedom)
        counts = own.rates * sizes
        low, high = (gammaincinv(counts + 0.5, tail) / sizes for tail in (_TAIL, 1 - _TAIL))
        return np.minimum(low, own.rates), high


def _widening(freedom: np.ndarray | float) -> np.ndarray:
    """(z / t)², by which effective counts shrink so that an interval is as wide as Student's."""
    from scipy.special import ndtri, stdtrit

    return (ndtri(_TAIL) / stdtrit(freedom, _TAIL)) ** 2


def log_ratio(first: Sums, second: Sums) -> np.ndarray:
    """log2 of the ratio of rates, in which a count of 0 stands as 0.5."""
    return np.log2(np.maximum(first.counts, 0.5) / first.tokens / (np.maximum(second.counts, 0.5) / second.tokens))
