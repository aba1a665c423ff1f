"""The one measure behind this page: how much nearer a word is to one list than to another."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from wvexplorer.analysis.bias.lists import Found, TooFewWords
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column
from wvexplorer.vectors.embedding import Embedding

FLAT = 1e-6  # leanings that differ by less are the rounding of float32 vectors
LEAST_RUNS = 3


def axis(a: Found, b: Found) -> np.ndarray:
    """A unit vector's product with this is its mean cosine with A minus its mean cosine with B."""
    return a.unit.mean(axis=0) - b.unit.mean(axis=0)


def closeness(unit: np.ndarray, a: Found, b: Found) -> np.ndarray:
    """Halfway between the two mean cosines: how much a word has to do with either list."""
    return unit @ (a.unit.mean(axis=0) + b.unit.mean(axis=0)) / 2


def axes_without_one(a: Found, b: Found) -> np.ndarray:
    """The axis without each word of A and then of B; NaN where that word is its list's only one."""

    def means(unit: np.ndarray) -> np.ndarray:
        return (unit.sum(axis=0) - unit) / (len(unit) - 1 or np.nan)

    return np.vstack([means(a.unit) - b.unit.mean(axis=0), a.unit.mean(axis=0) - means(b.unit)])


def leanings(model: Embedding, towards: np.ndarray) -> np.ndarray:
    """Of every word, along an axis."""
    return model.cosines(towards) * np.float32(np.linalg.norm(towards))


def extremes(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and greatest along the last dimension, passing over NaN."""
    return np.fmin.reduce(values, axis=-1), np.fmax.reduce(values, axis=-1)


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Pearson's r where both have values; NaN for fewer than three, or where either does not vary."""
    both = np.isfinite(first) & np.isfinite(second)
    first, second = first[both], second[both]
    if len(first) < 3 or any(np.ptp(each) <= 1e-9 * np.abs(each).max() for each in (first, second)):
        return np.nan
    return float(np.corrcoef(first, second)[0, 1])


def across_runs(
    runs: Sequence[Embedding], measure: Callable[[Embedding], ArrayLike], size: int, progress: Progress
) -> np.ndarray:
    """Rows: the 2.5th and 97.5th percentile of each of `size` measures, and how many runs could give it."""
    values = np.full((len(runs), size), np.nan)
    for i, run in enumerate(progress.each(runs, "Measuring the resampled runs")):
        try:
            values[i] = measure(run)
        except TooFewWords:
            continue
    counts, bounds = np.isfinite(values).sum(axis=0), np.full((2, size), np.nan)
    if (enough := counts >= LEAST_RUNS).any():
        bounds[:, enough] = np.nanpercentile(values[:, enough], [2.5, 97.5], axis=0)
    return np.vstack([bounds, counts])


def range_columns(low: Sequence[float] | np.ndarray, high: Sequence[float] | np.ndarray) -> list[Column]:
    why = "value that results when any one word is left out of the lists."
    return [
        Column("low", low, "number", "Lowest", f"The lowest {why}"),
        Column("high", high, "number", "Highest", f"The highest {why}"),
    ]


def run_columns(spread: np.ndarray) -> list[Column]:
    why = "end of the middle 95% of the models trained on resampled texts."
    return [
        Column("runs_low", spread[0], "number", "Runs from", f"The lower {why}"),
        Column("runs_high", spread[1], "number", "Runs to", f"The upper {why}"),
        Column("runs", spread[2].astype(int), "count", help="How many of those models have the words."),
    ]
