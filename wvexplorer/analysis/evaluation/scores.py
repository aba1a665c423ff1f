"""The choices in an evaluation, and the outcome of one model on one set."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvexplorer.analysis.analogies.analogy import METHOD_PHRASES, METHODS
from wvexplorer.analysis.evaluation import intervals
from wvexplorer.analysis.evaluation.kinds import EvaluationSet
from wvexplorer.base.options import SEED, Options, option

LEAST_ITEMS = 10  # on which two models are compared


@dataclass(frozen=True)
class ClassifyOptions(Options):
    shared: bool = option(
        False,
        "Shared words only",
        "Use only the words that every model knows, so that all sit the same test.",
        phrase={True: "only the words that all models share"},
    )
    label: str | None = option(
        None, "Predict", "The column whose value is predicted from each text.", phrase="the column {} as the label"
    )
    group: str | None = option(
        None,
        "Keep together",
        "Texts with the same value here are never on both sides of a test. By default, the column that would give "
        "the label away; “none” for no column.",
        phrase="texts of the same {} kept in one fold",
    )
    folds: int = option(
        5, "Folds", "Into how many parts labelled texts are cut.", phrase="{} folds", low=2, high=20, advanced=True
    )
    most_texts: int = option(
        50_000,
        "Most texts",
        "From more labelled texts, a random sample of this many is used.",
        phrase="at most {} texts, drawn at random",
        low=100,
        advanced=True,
    )
    seed: int = option(
        1, "Seed", "Decides which texts share a fold.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )


@dataclass(frozen=True)
class EvaluateOptions(ClassifyOptions):
    method: str = option(
        "add",
        "Analogy method",
        "3CosAdd adds similarities; 3CosMul multiplies them.",
        phrase=METHOD_PHRASES,
        choices=METHODS,
        advanced=True,
    )
    vocabulary: int = option(
        30_000,
        "Analogy vocabulary",
        "Analogies are asked and answered within this many of the most frequent words.",
        phrase="the {} most frequent words for analogies",
        low=4,
        high=100_000_000,
        advanced=True,
    )
    with_inputs: bool = option(
        False,
        "Allow the input words",
        "Let an analogy's own three words be its answer.",
        phrase={True: "a search that allows the input words", False: "a search that excludes the input words"},
        advanced=True,
    )
    subwords: bool = option(
        False,
        "Build unknown words",
        "For rated words and choices, let fastText build missing words.",
        phrase={True: "unknown words built from subwords"},
        advanced=True,
    )
    categories: bool = option(
        False, "A row a category", "Also list each category of analogies.", phrase="", advanced=True
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Score:
    """The arrays have one value for each item of the set; only those that are `covered` count."""

    source: EvaluationSet
    model: str
    covered: np.ndarray
    coverage: float
    missing: Sequence[str] = ()  # words of the set that could not be used
    category: str = ""  # where the score is of that part of the set alone
    baseline: bool = False

    @property
    def name(self) -> str:
        return f"{self.source.name}: {self.category}" if self.category else self.source.name

    @property
    def measure(self) -> str:
        raise NotImplementedError

    def on(self, items: np.ndarray) -> float:
        """The score on some of the covered items."""
        raise NotImplementedError

    def differs_from(self, other: "Score", items: np.ndarray, tests: int) -> bool:
        raise NotImplementedError

    @cached_property
    def value(self) -> float:
        """NaN for a handful of items out of a much larger set, such as one in another language."""
        handful = self.covered.sum() < min(LEAST_ITEMS, len(self.covered) / 20)
        return math.nan if handful else self.on(self.covered)

    @property
    def interval(self) -> tuple[float, float]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class Correlation(Score):
    ratings: np.ndarray
    cosines: np.ndarray

    @property
    def measure(self) -> str:
        return "Spearman"

    def on(self, items: np.ndarray) -> float:
        return intervals.spearman(self.ratings[items], self.cosines[items])

    def differs_from(self, other: Score, items: np.ndarray, tests: int) -> bool:
        assert isinstance(other, Correlation)
        return intervals.correlations_differ(self.ratings[items], self.cosines[items], other.cosines[items], tests)

    @property
    def interval(self) -> tuple[float, float]:
        return intervals.spearman_interval(self.value, int(self.covered.sum()))


@dataclass(frozen=True, eq=False, kw_only=True)
class Accuracy(Score):
    right: np.ndarray
    answers: np.ndarray  # what the model said, as text
    clusters: np.ndarray  # items with the same number are not independent
    expected: Sequence[str] = ()  # the true labels, in a classification

    @property
    def measure(self) -> str:
        return "accuracy"

    def on(self, items: np.ndarray) -> float:
        return float(self.right[items].mean()) if items.any() else math.nan

    def differs_from(self, other: Score, items: np.ndarray, tests: int) -> bool:
        assert isinstance(other, Accuracy)
        return intervals.accuracies_differ(self.right[items], other.right[items], self.clusters[items], tests)

    @property
    def interval(self) -> tuple[float, float]:
        if math.isnan(self.value):
            return math.nan, math.nan
        return intervals.clustered_interval(self.right[self.covered], self.clusters[self.covered])


def verdicts(scores: Sequence[Score]) -> list[str]:
    """How each of one set's scores stands. Every two are compared on the items that both cover."""
    duels: dict[Score, list[tuple[float, bool]]] = {each: [] for each in scores}  # its lead, and whether that is clear
    pairs = []
    for one, other in itertools.combinations(scores, 2):
        items = one.covered & other.covered
        if items.sum() >= LEAST_ITEMS and not math.isnan(lead := one.on(items) - other.on(items)):
            pairs.append((one, other, items, lead))
    for one, other, items, lead in pairs:
        clear = one.differs_from(other, items, len(pairs))
        duels[one].append((lead, clear))
        duels[other].append((-lead, clear))
    return [_verdict(duels[each]) if any(duels.values()) else "" for each in scores]


def _verdict(duels: list[tuple[float, bool]]) -> str:
    if not duels:
        return "too few items"
    if all(lead > 0 for lead, _ in duels):
        return "best" if all(clear for _, clear in duels) else "ahead, not clearly"
    return "worse" if any(clear and lead < 0 for lead, clear in duels) else "too close to tell"
