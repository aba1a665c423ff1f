"""How far apart two sets of uses lie, and whether documents differ by as much anyway.

Everything here takes many words at once. For each, the uses come as the mean contexts of independent *blocks* of
documents, with weights; an empty block has weight 0. Blocks are scaled by the roots of their weights, which makes
weighted regression ordinary.
"""

from dataclasses import dataclass

import numpy as np

from wvexplorer.corpus.lazy import lazy

FEWEST_BLOCKS = 4  # on each side, for a test
CONFIDENCE = 0.95
_LEAST_SKEWNESS = 0.5  # a few blocks understate it
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Blocks:
    means: np.ndarray  # (words, blocks, dimensions)
    weights: np.ndarray  # (words, blocks)
    strata: np.ndarray  # (blocks,): only blocks of one stratum are compared

    @lazy
    def centring(self) -> np.ndarray:
        """The projection that takes each stratum's mean from its scaled blocks."""
        same, roots = self.strata[:, None] == self.strata, np.sqrt(self.weights)
        shares = roots / np.sqrt(self.weights @ same + _TINY)
        return (np.eye(len(same)) - shares[:, :, None] * shares[:, None] * same) * (roots > 0)[:, None]

    def scaled(self) -> np.ndarray:
        return self.means * np.sqrt(self.weights, dtype=np.float32)[..., None]

    def mean(self, among: np.ndarray | float = 1.0) -> np.ndarray:
        weights = self.weights * among
        return _combined(weights / (weights.sum(axis=1, keepdims=True) + _TINY), self.means)


@dataclass(frozen=True, eq=False)
class Difference:
    """One value a word; NaN where a side has fewer than two blocks."""

    squared: np.ndarray  # the squared length of the difference, less what sampling adds
    noise: np.ndarray  # what sampling adds
    spread: np.ndarray  # four times the variance of the difference along its own line
    shared: np.ndarray  # twice the squared length of the sides' midpoint, less what sampling adds
    blocks: np.ndarray  # on the side that has fewer

    def distance(self, softening: float, squared: np.ndarray | None = None) -> np.ndarray:
        """|a - b|² / (|a|² + |b|² + softening): near 1 - cosine, but small where both contexts are about average."""
        squared = self.squared if squared is None else squared
        return squared / (self.shared + np.maximum(squared, 0) / 2 + softening)

    def scale(self, softening: float) -> np.ndarray:
        """What `distance` divides by."""
        return self.shared + np.maximum(self.squared, 0) / 2 + softening

    def interval(self, softening: float) -> tuple[np.ndarray, np.ndarray]:
        """The distances that `p_beyond`, taken both ways, would not reject."""
        from scipy.special import stdtrit

        half = stdtrit(np.maximum(self.blocks, 2) - 1, (1 + CONFIDENCE) / 2) ** 2 * self.spread / 2
        squared = np.maximum(self.squared, 0)
        reach = np.sqrt(half * (half + 2 * squared + self.noise))
        low, high = (self.distance(softening, np.maximum(squared + half + each, 0)) for each in (-reach, reach))
        return low, high

    def error(self, squared: np.ndarray) -> np.ndarray:
        """The standard error of the squared length, if it is truly `squared`."""
        return np.sqrt(self.spread * (np.maximum(squared, 0) + self.noise / 2)) + _TINY

    def net_of(self, other: "Difference", product: np.ndarray) -> "Difference":
        """Less what an independent difference shares with it, given the dot product of the two. It never grows."""
        squared = np.minimum(self.squared, self.squared + other.squared - 2 * product)
        fewer = np.minimum(self.blocks, other.blocks)
        return Difference(squared, self.noise + other.noise, self.spread + other.spread, self.shared, fewer)

    def p_beyond(self, squared: np.ndarray) -> np.ndarray:
        """Of a true squared length of no more than `squared`."""
        from scipy.special import stdtr

        return stdtr(np.maximum(self.blocks, 2) - 1, (squared - self.squared) / self.error(squared))


def difference(blocks: Blocks, second: np.ndarray) -> tuple[Difference, np.ndarray]:
    """Regress the blocks on their side, which `second` flags, and on their stratum.

    Sampling adds the coefficients' variance to their squared length (Green et al. 2025). That variance is estimated
    from each block's residual and leverage. Also gives the contrast: what each scaled block counts for.
    """
    centring, roots = blocks.centring, np.sqrt(blocks.weights)
    side = _combined(roots * second, centring)
    side[np.abs(side) < 1e-6] = 0  # a stratum that has one side only
    size = np.square(side).sum(axis=1, keepdims=True) + _TINY
    contrast, centred = side / size, centring.astype(np.float32) @ blocks.scaled()
    vector = _combined(contrast, centred)
    residuals = centred - side.astype(np.float32)[..., None] * vector[:, None]
    free = np.maximum(np.einsum("wii->wi", centring) - side * contrast, 1e-3)  # 1 - leverage
    squares = np.einsum("wid,wid->wi", residuals, residuals) / free
    along = (residuals @ vector[..., None])[..., 0] - contrast * squares  # with the vector that omits this block
    fewer = np.minimum(*(((side != 0) & flags).sum(axis=1) for flags in (second, ~second)))
    noise = np.where(fewer >= 2, (contrast**2 * squares).sum(axis=1), np.nan)
    length = np.square(vector).sum(axis=1)
    spread = 4 * (np.square(contrast * along) / free).sum(axis=1) / (length + _TINY)
    shared = np.square(blocks.mean(second) + blocks.mean(~second)).sum(axis=1) / 2 - noise / 2
    return Difference(length - noise, noise, spread, np.maximum(shared, 0), fewer), contrast


def cross_products(blocks: Blocks) -> np.ndarray:
    """The centred blocks' dot products, without each one's own noise, which leaves the diagonal 0.

    If the blocks differ only by chance every entry averages 0, however unequal their variances are.
    """
    centring = blocks.centring
    centred = centring.astype(np.float32) @ blocks.scaled()
    gram = centred @ centred.transpose(0, 2, 1)
    noise = np.linalg.solve(centring**2 + 1e-6 * np.eye(len(blocks.strata)), np.einsum("wii->wi", gram)[..., None])
    return gram - centring @ (noise * centring)


def sign_flip_test(blocks: Blocks, contrasts: np.ndarray) -> np.ndarray:
    """The p-value of no difference along any of the (words, contrasts, blocks) `contrasts`.

    The statistic sums the differences' squared lengths. Its distribution, were each block's residual to have its sign
    flipped at random, is taken to be the gamma distribution with the same three moments.
    """
    from scipy.special import gammaincc

    terms = (contrasts.transpose(0, 2, 1) @ contrasts) * cross_products(blocks)
    statistic, kept = terms.sum(axis=(1, 2)), np.sqrt(np.einsum("wii->wi", blocks.centring).clip(1e-3))
    terms /= kept[:, :, None] * kept[:, None]  # centring has shrunk the residuals, most of all in small strata
    deviation = np.sqrt(2 * np.einsum("wij,wij->w", terms, terms)) + _TINY
    skewness = 8 * np.einsum("wij,wij->w", terms @ terms, terms) / deviation**3
    shape = 4 / np.maximum(skewness, _LEAST_SKEWNESS) ** 2
    return gammaincc(shape, np.maximum(shape + statistic / deviation * np.sqrt(shape), 0))


def tested(blocks: Blocks, second: np.ndarray) -> tuple[Difference, np.ndarray]:
    """With the p-value of no difference, which is NaN where a side has too few blocks."""
    found, contrast = difference(blocks, second)
    return found, np.where(found.blocks >= FEWEST_BLOCKS, sign_flip_test(blocks, contrast[:, None]), np.nan)


def _combined(factors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return (factors.astype(rows.dtype)[:, None] @ rows)[:, 0]
