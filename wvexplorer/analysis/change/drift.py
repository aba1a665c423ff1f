"""What words undergo anyway: the shift that they share with words like them, and a usual amount for their frequency."""

from dataclasses import replace

import numpy as np

from wvexplorer.analysis.change.distance import Blocks

_PRIOR_WORDS = 1000  # the ridge, as a number of words that do not drift, so that a few words explain nothing away
_BANDS, _BAND_WORDS = 12, 100
_HALF_WEIGHT = 20  # uses
_OUTLYING, _FEWEST_FUNCTION_WORDS = 3, 10  # standard deviations; and the words that it takes to estimate one


class Drift:
    """Style, as a regression: from a word's mean context to how that departs from the mean in each part of the texts.

    When a register grows plainer, all pronouns move one way and all numbers another, and none has changed its meaning.
    """

    def __init__(self, blocks: Blocks, parts: np.ndarray) -> None:
        """`parts` numbers the side or period of each block."""
        self._parts, overall = parts, blocks.mean()
        self._unit = float(np.sqrt(np.square(overall).sum(axis=1).mean())) + 1e-9
        known, slopes = self._predictors(overall), []
        ridge = np.diag(np.append(np.full(overall.shape[1], 1 / overall.shape[1]), 0.1)) * _PRIOR_WORDS / 2
        for part in range(parts.max() + 1):
            own = parts == part
            uses = blocks.weights[:, own].sum(axis=1)
            weighted = known.T * (uses / (uses + _HALF_WEIGHT))
            departures = Blocks(blocks.means[:, own], blocks.weights[:, own], parts[own]).mean() - overall
            slopes.append(np.linalg.solve(weighted @ known + ridge, weighted @ departures))
        self._slopes = np.array(slopes, np.float32)

    def _predictors(self, overall: np.ndarray) -> np.ndarray:
        return np.column_stack([overall / self._unit, np.ones(len(overall), np.float32)])

    def removed(self, blocks: Blocks) -> Blocks:
        expected = (self._predictors(blocks.mean()) @ self._slopes).transpose(1, 0, 2)
        return replace(blocks, means=blocks.means - expected[:, self._parts])


def usual(values: np.ndarray, uses: np.ndarray, among: np.ndarray, function: np.ndarray | bool = False) -> np.ndarray:
    """For each word, the median value of those `among` the words that have about as many uses; at least 0.

    The `function` words take their contexts from the register, so theirs is as much as any but an outlier has.
    """
    known = among & np.isfinite(values)
    if not len(rows := np.flatnonzero(known)):
        return np.zeros(len(values))
    frequency = np.log(np.maximum(uses, 1))
    bands = np.array_split(rows[np.argsort(frequency[rows])], np.clip(len(rows) // _BAND_WORDS, 1, _BANDS))
    middles, medians = ([np.median(each[band]) for band in bands] for each in (frequency, values))
    expected = np.maximum(np.interp(frequency, middles, medians), 0)
    if len(excess := (values - expected)[known & function]) >= _FEWEST_FUNCTION_WORDS:
        middle, high = np.percentile(excess, [50, 84])  # a standard deviation apart
        expected[function] += max(0, middle + _OUTLYING * (high - middle))
    return expected
