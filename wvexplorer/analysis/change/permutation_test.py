"""Judge differences against those that appear when the labels of whole documents are shuffled."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

FEWEST_DOCUMENTS = 4  # on each side; fewer cannot be dealt out in enough different ways
_BANDS = 12
_BAND_WORDS = 60  # at least, in each run
_LOPSIDED = 0.75  # of a word's harmonic mean in the shuffles: it is about three times as frequent on one side
_TRIES = 100  # for each shuffle


@dataclass(frozen=True, eq=False)
class Judged:
    """One value a word."""

    score: np.ndarray  # standard deviations above the control
    expected: np.ndarray  # the distance that the control leads one to expect
    p: np.ndarray
    q: np.ndarray  # p, adjusted for the number of words
    floor: float  # the lowest p that the control can give


def shuffled_labels(lengths: np.ndarray, in_first: np.ndarray, count: int, seed: int) -> list[np.ndarray]:
    """Different ways to deal the documents into two groups with as much text as the true ones; none if too few."""
    if min(in_first.sum(), (~in_first).sum()) < FEWEST_DOCUMENTS:
        return []
    random, size = np.random.default_rng(seed), lengths[in_first].sum()
    seen, dealt = {in_first.tobytes(), (~in_first).tobytes()}, []
    for _ in range(_TRIES * count):
        order, labels = random.permutation(len(lengths)), np.zeros(len(lengths), bool)
        labels[order[: np.abs(np.cumsum(lengths[order])[:-1] - size).argmin() + 1]] = True
        if labels.tobytes() not in seen:
            seen |= {labels.tobytes(), (~labels).tobytes()}
            dealt.append(labels)
            if len(dealt) == count:
                return dealt
    return []


def benjamini_hochberg(p: np.ndarray) -> np.ndarray:
    """A word that was not measured is NaN, and counts as no test. SciPy's own takes most of a second to import."""
    q, n = np.full(len(p), np.nan), int(np.isfinite(p).sum())
    falling = np.argsort(p)[:n][::-1]
    q[falling] = np.minimum.accumulate(p[falling] * (n / np.arange(n, 0, -1)))
    return q


def judge(distances: np.ndarray, uses: np.ndarray) -> Judged:
    """Row 0 is the true split and the others are shuffles; NaN where a run could not measure a word.

    `uses` is the harmonic mean of a word's counts on the two sides of that run, which governs its noise. The control's
    scores are pooled in bands of it, which give the usual distance and its spread. A word that bunches in a few
    documents differs more under any labels, so its own mean excess in the other shuffles is expected as well.

    The standardised scores of all bands then share one tail. A band's own could give no p below bands / (shuffles x
    words), too high for Benjamini-Hochberg ever to pass a single changed word.
    """
    distances, frequency = distances.astype(float), np.log(uses)
    control = np.isfinite(distances)
    control[0] = False
    pooled = frequency[control]
    bands = int(np.clip(len(pooled) // (len(distances) - 1) // _BAND_WORDS, 1, _BANDS))
    members = np.array_split(np.argsort(pooled, kind="stable"), bands)
    middles = [np.median(pooled[band]) for band in members]

    def by_band(values: np.ndarray, summary: Callable[[np.ndarray], float]) -> np.ndarray:
        known = values[control]
        return np.interp(frequency, middles, [summary(known[band]) for band in members])

    excess = distances - by_band(distances, np.median)
    own = np.where(control, excess, 0)
    others = control.sum(axis=0) - control  # no shuffle is judged by itself
    excess -= (own.sum(axis=0) - own) / (others + 1)
    scores = excess / np.sqrt(by_band(excess, np.var) * (1 + 1 / (others + 1)) + 1e-12)

    null, measured = np.sort(scores[control]), np.isfinite(scores[0])
    p = np.full(len(measured), np.nan)
    p[measured] = (1 + len(null) - np.searchsorted(null, scores[0, measured] - 1e-9)) / (1 + len(null))
    return Judged(scores[0], distances[0] - excess[0], p, benjamini_hochberg(p), 1 / (1 + len(null)))


def corroborated(judged: Judged, other: Judged, uses: np.ndarray) -> Judged:
    """Where a word is far rarer on one side, the higher of two measures' p-values counts.

    A word's neighbours can scatter merely because it has grown rare, by more than its band leads one to expect.
    """
    usual = np.nansum(uses[1:], axis=0) / np.maximum(np.isfinite(uses[1:]).sum(axis=0), 1)
    p = np.where(uses[0] < _LOPSIDED * usual, np.maximum(judged.p, other.p), judged.p)
    return replace(judged, p=p, q=benjamini_hochberg(p))
