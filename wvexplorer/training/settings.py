"""Every choice that shapes a training run. Those left at None follow the corpus: see `defaults`."""

from dataclasses import dataclass
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, SEED, WINDOW, Options, describe, option
from wvexplorer.vectors.combination import VECTOR_CHOICES

ALGORITHMS = {
    "blend": "Blend",
    "sgns": "Skip-gram",
    "cbow": "CBOW",
    "glove": "GloVe",
    "svd": "PPMI + SVD",
    "positional": "Positional SVD",
    "lsa": "LSA",
    "softmax": "Skip-gram, full softmax",
}
_POSITIONAL = "a truncated SVD of PPMI over positional contexts (Levy and Goldberg 2014)"
DESCRIPTIONS = {  # for a paper's methods
    "blend": f"a blend of four views, joined and reduced by SVD: {_POSITIONAL}, one of PPMI over a narrow window (Levy "
    "et al. 2015), and CBOW (Mikolov et al. 2013a) with a narrow window and, at the settings given, a wide one",
    "positional": _POSITIONAL,
    "sgns": "skip-gram with negative sampling (Mikolov et al. 2013b)",
    "cbow": "CBOW with negative sampling (Mikolov et al. 2013a; Mikolov et al. 2013b)",
    "glove": "GloVe (Pennington et al. 2014)",
    "svd": "a truncated SVD of the PPMI matrix (Levy et al. 2015)",
    "lsa": "latent semantic analysis (Deerwester et al. 1990)",
    "softmax": "skip-gram with the full softmax (Mikolov et al. 2013a)",
}
PRESETS = {
    "balanced": "All-round",
    "quick": "Quick look",
    "similar": "Similar words",
    "related": "Related topics",
}


def _only(*algorithms: str) -> dict[str, Any]:
    return {"when": {"algorithm": algorithms}}


def _rare(*algorithms: str) -> dict[str, Any]:
    return {"advanced": True, **(_only(*algorithms) if algorithms else {})}


_SAMPLED = ("blend", "sgns", "cbow")
_ITERATIVE = (*_SAMPLED, "glove", "softmax")
_WINDOWED = (*_ITERATIVE, "svd", "positional")
_PMI = ("svd", "positional")


@dataclass(frozen=True)
class Settings(Options):
    algorithm: str = option("blend", "Method", "How the vectors are learned.", phrase="", choices=ALGORITHMS)
    preset: str = option(
        "balanced",
        "Aim",
        "Chooses every setting that you leave alone, for the size of the corpus.",
        phrase="",
        choices=PRESETS,
    )
    dim: int | None = option(
        None, "Dimensions", "How many numbers describe each word.", phrase="{} dimensions", low=2, high=1000
    )
    window: int | None = option(
        None,
        "Window",
        "How many words on each side count as context.",
        phrase=WINDOW,
        low=1,
        high=100,
        **_only(*_WINDOWED),
    )
    epochs: int | None = option(
        None,
        "Epochs",
        "How many times the text is read.",
        phrase="{} epoch{s}",
        low=1,
        high=10_000,
        **_only(*_ITERATIVE),
    )
    min_count: int = option(
        5, "Minimum count", "Words that occur less often are left out.", phrase=MIN_COUNT, low=1, high=10**9
    )
    max_words: int | None = option(
        None,
        "Most words",
        "Keep only this many of the most frequent words.",
        phrase="at most {} words",
        low=2,
        high=5_000_000,
        **_rare(),
    )
    negative: int | None = option(
        None,
        "Negatives",
        "Noise words drawn for each true pair.",
        phrase="{} negative sample{s}",
        low=1,
        high=100,
        **_rare(*_SAMPLED),
    )
    sample: float | None = option(
        None,
        "Subsampling",
        "Words above about this share of the text are thinned out; 0 keeps all.",
        phrase={0: "no subsampling", ...: "a subsampling threshold of {}"},
        low=0,
        high=1,
        **_rare(*_SAMPLED, "svd", "softmax"),
    )
    learning_rate: float | None = option(
        None,
        "Learning rate",
        "The size of the first steps.",
        phrase="a learning rate of {}",
        low=1e-6,
        high=100,
        **_rare(*_ITERATIVE),
    )
    noise_exponent: float | None = option(
        None,
        "Noise exponent",
        "Noise words follow their count to this power.",
        phrase="a noise exponent of {}",
        low=-1,
        high=2,
        **_rare(*_SAMPLED),
    )
    x_max: float | None = option(
        None,
        "Full weight at",
        "GloVe's x_max: rarer pairs weigh less.",
        phrase="full weight from a count of {}",
        low=0.01,
        high=10**6,
        **_rare("glove"),
    )
    weight_exponent: float = option(
        0.75,
        "Weight exponent",
        "How steeply a pair's weight rises with its count.",
        phrase="a weighting exponent of {}",
        low=0,
        high=2,
        **_rare("glove"),
    )
    smoothing: float = option(
        0.75,
        "Context smoothing",
        "Context counts are raised to this power in PMI.",
        phrase="context counts raised to the power {}",
        low=0.1,
        high=1,
        **_rare(*_PMI),
    )
    shift: float = option(
        1.0,
        "Shift",
        "The logarithm of this is taken off every PMI; 1 takes nothing.",
        phrase={1: "no PMI shift", ...: "a PMI shift of log {}"},
        low=1,
        high=100,
        **_rare(*_PMI),
    )
    singular_exponent: float | None = option(
        None,
        "Singular exponent",
        "Dimensions are weighted by their singular values to this power.",
        phrase="singular values raised to the power {}",
        low=0,
        high=1,
        **_rare(*_PMI, "lsa"),
    )
    vectors: str | None = option(
        None,
        "Vectors",
        "Which of the two learned matrices stand for the words; can be switched afterwards.",
        phrase={
            "target": "the target vectors as the word vectors",
            "context": "the context vectors as the word vectors",
            "sum": "target and context vectors summed",
            "average": "target and context vectors averaged",
            "concatenate": "target and context vectors concatenated",
        },
        choices=VECTOR_CHOICES,
        **_rare("sgns", "cbow", "glove", "svd", "softmax"),
    )
    seed: int = option(
        1, "Seed", "The same seed gives exactly the same model.", phrase=SEED, low=0, high=2**31 - 1, **_rare()
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sample and self.sample < 1e-8:
            raise UserError(f"Subsampling at {self.sample:g} would leave no text; give 0, or 1e-8 or more.")

    def in_use(self) -> dict[str, Any]:
        """The options that matter to this algorithm."""
        values = self.to_dict()
        return {each.name: values[each.name] for each in describe(Settings) if each.applies(values)}
