"""Every choice that shapes a training run. Those left at None follow the corpus: see `defaults`."""

from dataclasses import dataclass
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, SEED, WINDOW, Options, describe, option
from wvexplorer.training.algorithms import METHODS
from wvexplorer.vectors.combination import VECTOR_CHOICES

ALGORITHMS = {name: method.label for name, method in METHODS.items()}
DESCRIPTIONS = {name: method.description for name, method in METHODS.items()}
PRESETS = {
    "balanced": "All-round",
    "quick": "Quick look",
    "similar": "Similar words",
    "related": "Related topics",
}


def _readers(setting: str) -> dict[str, tuple[str, ...]]:
    return {"algorithm": tuple(name for name, method in METHODS.items() if setting in method.settings)}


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
        when=_readers("window"),
    )
    epochs: int | None = option(
        None,
        "Epochs",
        "How many times the text is read.",
        phrase="{} epoch{s}",
        low=1,
        high=10_000,
        when=_readers("epochs"),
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
        advanced=True,
    )
    negative: int | None = option(
        None,
        "Negatives",
        "Noise words drawn for each true pair.",
        phrase="{} negative sample{s}",
        low=1,
        high=100,
        advanced=True,
        when=_readers("negative"),
    )
    sample: float | None = option(
        None,
        "Subsampling",
        "Words above about this share of the text are thinned out; 0 keeps all.",
        phrase={0: "no subsampling", ...: "a subsampling threshold of {}"},
        low=0,
        high=1,
        advanced=True,
        when=_readers("sample"),
    )
    learning_rate: float | None = option(
        None,
        "Learning rate",
        "The size of the first steps.",
        phrase="a learning rate of {}",
        low=1e-6,
        high=100,
        advanced=True,
        when=_readers("learning_rate"),
    )
    noise_exponent: float | None = option(
        None,
        "Noise exponent",
        "Noise words follow their count to this power.",
        phrase="a noise exponent of {}",
        low=-1,
        high=2,
        advanced=True,
        when=_readers("noise_exponent"),
    )
    dependencies: bool = option(
        True,
        "Use dependencies",
        "Where the texts are parsed, add a view of each word's grammatical relations.",
        phrase={True: "a fifth view, of PPMI over dependency contexts (Levy and Goldberg 2014a)"},
        advanced=True,
        when=_readers("dependencies"),
    )
    min_n: int = option(
        3,
        "Shortest n-gram",
        "The fewest characters in a piece of a word; its start and its end count as one each.",
        phrase="n-grams of at least {} character{s}",
        low=1,
        high=20,
        advanced=True,
        when=_readers("min_n"),
    )
    max_n: int = option(
        6,
        "Longest n-gram",
        "The most characters in a piece of a word.",
        phrase="n-grams of at most {} character{s}",
        low=1,
        high=20,
        advanced=True,
        when=_readers("max_n"),
    )
    buckets: int | None = option(
        None,
        "Hash buckets",
        "With more, fewer n-grams share a vector by chance, and a .bin file is larger.",
        phrase="{} hash bucket{s}",
        low=1,
        high=20_000_000,
        advanced=True,
        when=_readers("buckets"),
    )
    x_max: float | None = option(
        None,
        "Full weight at",
        "GloVe's x_max: rarer pairs weigh less.",
        phrase="full weight from a count of {}",
        low=0.01,
        high=10**6,
        advanced=True,
        when=_readers("x_max"),
    )
    weight_exponent: float = option(
        0.75,
        "Weight exponent",
        "How steeply a pair's weight rises with its count.",
        phrase="a weighting exponent of {}",
        low=0,
        high=2,
        advanced=True,
        when=_readers("weight_exponent"),
    )
    smoothing: float = option(
        0.75,
        "Context smoothing",
        "Context counts are raised to this power in PMI.",
        phrase="context counts raised to the power {}",
        low=0.1,
        high=1,
        advanced=True,
        when=_readers("smoothing"),
    )
    shift: float = option(
        1.0,
        "Shift",
        "The logarithm of this is taken off every PMI; 1 takes nothing.",
        phrase={1: "no PMI shift", ...: "a PMI shift of log {}"},
        low=1,
        high=100,
        advanced=True,
        when=_readers("shift"),
    )
    singular_exponent: float | None = option(
        None,
        "Singular exponent",
        "Dimensions are weighted by their singular values to this power.",
        phrase="singular values raised to the power {}",
        low=0,
        high=1,
        advanced=True,
        when=_readers("singular_exponent"),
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
        advanced=True,
        when=_readers("vectors"),
    )
    seed: int = option(
        1, "Seed", "The same seed gives exactly the same model.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sample and self.sample < 1e-8:
            raise UserError(f"Subsampling at {self.sample:g} would leave no text; give 0, or 1e-8 or more.")
        if self.min_n > self.max_n and "min_n" in METHODS[self.algorithm].settings:
            raise UserError(
                f"The shortest n-gram ({self.min_n}) exceeds the longest ({self.max_n}); change one of them."
            )

    def in_use(self) -> dict[str, Any]:
        """The options that matter to this algorithm."""
        values = self.to_dict()
        return {each.name: values[each.name] for each in describe(Settings) if each.applies(values)}
