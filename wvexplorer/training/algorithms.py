"""The training methods. A new one is a module with a `Trainer`, and an entry in `METHODS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

SOFTMAX_WORDS = 5_000  # the full softmax costs the square of the vocabulary
CONTEXT_WORDS = 3_000  # with a column of their own, in the positional SVD and the counts of a blend


@dataclass(frozen=True)
class Method:
    label: str
    description: str  # for a paper's methods
    trainer: str  # its class, within this package; named, because importing it takes time
    settings: tuple[str, ...]  # those that it reads, beyond the ones that all methods do
    defaults: Callable[[float], dict[str, Any]] = lambda millions: {}  # given the tokens; see `defaults.defaults`
    memory: Callable[[np.ndarray, Any], int] = lambda counts, settings: 0  # bytes beside the text and the vectors
    parsed: bool = False  # it needs dependencies


def expected_cells(counts: np.ndarray, places: int, contexts: int | None = None) -> int:
    """How many word pairs would co-occur if the words were shuffled. Real text repeats itself, and has fewer."""
    bands = np.round(4 * np.log2(np.maximum(counts, 1))).astype(np.int64)
    words = np.bincount(bands)
    typical = np.bincount(bands, counts) / np.maximum(words, 1)
    meetings = places * np.outer(typical, typical) / max(1, counts.sum())
    return int((np.outer(words, np.bincount(bands[:contexts], minlength=len(words))) * -np.expm1(-meetings)).sum())


def _cells(size: int) -> Callable[[np.ndarray, Any], int]:
    """The memory of a method that keeps `size` bytes for each pair of words that co-occur."""
    return lambda counts, settings: 4 * int(counts.sum()) + size * expected_cells(counts, 2 * settings.window)


def _positional_cells(counts: np.ndarray, settings: Any) -> int:
    return 4 * int(counts.sum()) + 16 * 2 * settings.window * expected_cells(counts, 1, CONTEXT_WORDS)


def _subword_rows(counts: np.ndarray, settings: Any) -> int:
    """A word has about ten n-grams of each length, and a quarter of those need a row, which the model copies."""
    ngrams = 10 * len(counts) * min(8, settings.max_n - settings.min_n + 1)
    rows = len(counts) + min(settings.buckets, ngrams // 4)
    return 64 * (ngrams + settings.buckets) + 8 * rows * (settings.dim + 36)


def _dependency_pairs(counts: np.ndarray, settings: Any) -> int:
    """Two pairs a token; and a row for each context, of which there are several to a word."""
    tokens = int(counts.sum())
    contexts = min(tokens // (3 * settings.min_count), 30 * len(counts))
    return 70 * tokens + 12 * contexts * (settings.dim + 36)


def _between(low: float, value: float, high: float) -> int:
    return round(min(high, max(low, value)))


def _skip_gram(millions: float) -> dict[str, Any]:
    return {"window": 3, "epochs": _between(5, 24 / millions**0.35, 40), "sample": 5e-4}


_ITERATIVE = ("window", "epochs", "learning_rate")
_SAMPLED = (*_ITERATIVE, "negative", "sample", "noise_exponent")
_PMI = ("window", "smoothing", "shift", "singular_exponent")
_POSITIONAL = "a truncated SVD of PPMI over positional contexts (Levy and Goldberg 2014b)"

METHODS = {
    "blend": Method(
        "Blend",
        f"a blend of four views, joined and reduced by SVD: {_POSITIONAL}, one of PPMI over a narrow window (Levy "
        "et al. 2015), and CBOW (Mikolov et al. 2013a) with a narrow window and, at the settings given, a wide one",
        "blend.Blend",
        (*_SAMPLED, "dependencies"),
        lambda millions: {
            "dim": 200,
            "window": 8,
            "epochs": _between(4, min(17 / millions**0.07, 40 / millions**0.5), 40),
            "learning_rate": 0.07,
            "noise_exponent": 0.5,
        },
    ),
    "sgns": Method(
        "Skip-gram",
        "skip-gram with negative sampling (Mikolov et al. 2013b)",
        "kernels.skipgram.SkipGram",
        (*_SAMPLED, "vectors"),
        _skip_gram,
    ),
    "cbow": Method(
        "CBOW",
        "CBOW with negative sampling (Mikolov et al. 2013a; Mikolov et al. 2013b)",
        "kernels.cbow.Cbow",
        (*_SAMPLED, "vectors"),
        lambda millions: {
            "window": 4,
            "epochs": _between(5, 21 / millions**0.25, 50),
            "learning_rate": 0.05,
            "sample": 3e-4,
        },
    ),
    "fasttext": Method(
        "fastText",
        "skip-gram with negative sampling and character n-grams (Bojanowski et al. 2017)",
        "kernels.fasttext.FastText",
        (*_SAMPLED, "min_n", "max_n", "buckets"),
        lambda millions: _skip_gram(millions) | {"buckets": _between(1, 20 * millions**0.5, 200) * 10_000},
        _subword_rows,
    ),
    "glove": Method(
        "GloVe",
        "GloVe (Pennington et al. 2014)",
        "kernels.glove.Glove",
        (*_ITERATIVE, "x_max", "weight_exponent", "vectors"),
        lambda millions: {
            "window": 30 if millions < 8 else 15,
            "epochs": _between(15, 40 / millions**0.3, 150),
            "learning_rate": 0.1,
            "vectors": "sum",
        },
        _cells(12),
    ),
    "svd": Method(
        "PPMI + SVD",
        "a truncated SVD of the PPMI matrix (Levy et al. 2015)",
        "kernels.factorise.PpmiSvd",
        (*_PMI, "sample", "vectors"),
        lambda millions: {"sample": 0.0, "vectors": "sum"},
        _cells(40),
    ),
    "positional": Method(
        "Positional SVD",
        _POSITIONAL,
        "kernels.factorise.PositionalSvd",
        _PMI,
        lambda millions: {"window": 2},
        _positional_cells,
    ),
    "lsa": Method(
        "LSA", "latent semantic analysis (Deerwester et al. 1990)", "kernels.factorise.Lsa", ("singular_exponent",)
    ),
    "dependency-sgns": Method(
        "Dependency skip-gram",
        "skip-gram with negative sampling over dependency contexts (Levy and Goldberg 2014a)",
        "dependencies.DependencySkipGram",
        ("epochs", "learning_rate", "negative", "sample", "noise_exponent"),
        lambda millions: {"epochs": _between(5, 12 / millions**0.35, 40), "sample": 1e-3},
        _dependency_pairs,
        parsed=True,
    ),
    "dependency-svd": Method(
        "Dependency SVD",
        "a truncated SVD of PPMI over dependency contexts (Levy and Goldberg 2014a)",
        "dependencies.DependencySvd",
        ("smoothing", "shift", "singular_exponent"),
        memory=_dependency_pairs,
        parsed=True,
    ),
    "softmax": Method(
        "Skip-gram, full softmax",
        "skip-gram with the full softmax (Mikolov et al. 2013a)",
        "kernels.softmax.FullSoftmax",
        (*_ITERATIVE, "sample", "vectors"),
        lambda millions: {"epochs": 30, "learning_rate": 0.3, "max_words": SOFTMAX_WORDS},
        _cells(24),
    ),
}
