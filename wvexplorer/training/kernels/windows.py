"""Turn text into word2vec's training material: subsampled words with windows of random width, and noise words."""

import math

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.simd import LANES, either, prefetch_shared, row
from wvexplorer.training.kernels.schedule import random_below, random_bits

_RADIUS_KEYS = 1 << 40


def keep_chances(counts: np.ndarray, sample: float) -> np.ndarray:
    """word2vec's subsampling: a word with share f of the text is kept with chance sqrt(t/f) + t/f."""
    if not sample:
        return np.ones(len(counts))
    ratio = sample * counts.sum() / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)


def keep_thresholds(chances: np.ndarray) -> np.ndarray:
    """The chances in the form that `cut_windows` reads: shifted by one, so that a sentence end (-1) is never kept."""
    return np.concatenate([[0], chances * 2**31]).astype(np.uint32)


def noise_weights(counts: np.ndarray, exponent: float) -> np.ndarray:
    """The chance of each word to be drawn as a negative."""
    weights = counts.astype(np.float64) ** exponent
    return weights / weights.sum()


@helper
def _is_kept(word: int, position: int, thresholds: np.ndarray, key: int) -> bool:
    return (random_bits(key + position) >> 1) < thresholds[np.uint64(word + 1)]


@helper
def _margin(stream: np.ndarray, edge: int, step: int, thresholds: np.ndarray, window: int, key: int) -> tuple[int, int]:
    """Walk from `edge` to the end of the sentence or past `window` kept words: where that ends, and how many."""
    kept = 0
    while kept < window and 0 <= edge + step < len(stream) and stream[edge + step] >= 0:
        edge += step
        kept += _is_kept(stream[edge], edge, thresholds, key)
    return edge, kept


@kernel
def cut_windows(
    stream: np.ndarray,
    runs: np.ndarray,
    length: int,
    thresholds: np.ndarray,
    window: int,
    key: int,
    words: np.ndarray,
    spans: np.ndarray,
    ends: np.ndarray,
) -> None:
    """Write the kept words of `runs`, each of `length` tokens, end to end; run r fills `words[ends[r]:ends[r + 1]]`.

    Word i's window is `words[spans[i, 0]:spans[i, 1]]`, itself included. Each run comes with the words just outside
    it, as context only, so that cutting the text into runs loses no pair.
    """
    n = ends[0] = 0
    for r in range(len(runs)):
        start, ahead = runs[r] * length, row(stream, runs[min(r + 3, len(runs) - 1)] * length)
        for offset in range(-LANES, length + 2 * LANES, LANES):
            prefetch_shared(ahead, offset)
        first, before = _margin(stream, start, -1, thresholds, window, key)
        last, after = _margin(stream, min(start + length, len(stream)) - 1, 1, thresholds, window, key)
        begin = sentence = n
        for position in range(first, last + 1):
            word = stream[np.uint64(position)]
            sentence = either(word < 0, n, sentence)
            words[np.uint64(n)] = word
            spans[np.uint64(n), 0] = sentence
            n += _is_kept(word, position, thresholds, key)
        end = n
        for i in range(n - 1, begin - 1, -1):
            sentence = spans[np.uint64(i), 0]
            radius = 1 + random_below(window, key + _RADIUS_KEYS + 1024 * runs[r] + i - begin)
            radius = either((begin + before <= i) & (i < n - after), radius, 0)
            spans[np.uint64(i), 0] = max(sentence, i - radius)
            spans[np.uint64(i), 1] = min(end, i + radius + 1)
            end = either(sentence == i, i, end)
        ends[r + 1] = n


@helper
def scattering_stride(n: int) -> int:
    """A step that visits all of 0..n-1, modulo n, with successive visits far apart."""
    stride = int(n * 0.6180339887) | 1
    while math.gcd(stride, n) > 1:
        stride += 1
    return stride % max(n, 1)
