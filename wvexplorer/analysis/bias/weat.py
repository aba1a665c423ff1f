"""The word-embedding association test: is X nearer than Y to A, as against B?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.bias import association
from wvexplorer.analysis.bias.lists import (
    Found,
    TooFewWords,
    agreement_note,
    count_columns,
    listed,
    look_up,
    missing_note,
    opposites,
)
from wvexplorer.analysis.bias.permutation import Tails, permutation_test
from wvexplorer.analysis.bias.published import published_tests
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import SEED, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.embedding import Embedding

CORRECTION_METHOD = "P-values were corrected for the number of tests (Benjamini and Hochberg 1995)."
WEAT_METHOD = (
    "Associations were measured by the Word Embedding Association Test (Caliskan et al. 2017), which gives an "
    "effect size and a one-sided permutation p-value."
)
MOST_WORDS = 5000  # in a list
_LEAST_TARGETS = 2
_ADVISED = 5  # words in a list
_LEVEL = 0.05


@dataclass(frozen=True)
class WeatOptions(Options):
    permutations: int = option(
        100_000,
        "Regroupings",
        "How many random regroupings give the p-value where there are too many to count them all.",
        phrase="{} random permutations where not all could be counted",
        low=100,
        high=5_000_000,
        advanced=True,
    )
    seed: int = option(
        1, "Seed", "The same seed gives the same regroupings.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class WeatResult(Result):
    effect_size: float
    p_value: float  # one-sided
    missing: tuple[str, ...]
    names: tuple[str, ...]  # of X, Y, A and B
    words: Table  # every word of the four lists, with the effect size that results without it
    closeness: np.ndarray  # of each target, to both A and B
    sizes: tuple[int, ...]  # of the four lists, as found; `words` has them in this order, and then the missing


@dataclass(frozen=True, eq=False)
class Outcome:
    """One test on one model; without `tails` where the model has too few of the words."""

    lists: tuple[Found, ...]
    effect_size: float = math.nan
    tails: Tails | None = None
    without: np.ndarray | None = None  # the effect size without each word

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(word for each in self.lists for word in each.missing)

    @property
    def coverage(self) -> float:
        found = sum(map(len, self.lists))
        return found / (found + len(self.missing))

    @property
    def range(self) -> tuple[float, float]:
        low, high = association.extremes(np.full(1, np.nan) if self.without is None else self.without)
        return float(low), float(high)


@procedure(WEAT_METHOD)
def weat(
    model: Embedding,
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    runs: Sequence[Embedding] = (),
    options: WeatOptions | None = None,
    *,
    names: Sequence[str] = (),
    progress: Progress | None = None,
) -> WeatResult:
    """Test targets X and Y against attributes A and B. `runs`, trained on resampled texts, add an interval."""
    progress = progress or Progress()
    outcome = _test(model, (x, y, a, b), options or WeatOptions(), progress, names)
    lists, size, tails = outcome.lists, outcome.effect_size, outcome.tails
    assert tails is not None
    columns, called = outcome_columns([outcome]), tuple(each.name for each in lists)
    if math.isnan(size):
        summary = f"Every target word leans alike between {called[2]} and {called[3]}, so there is no effect to size."
    else:
        nearer, other = called[2:] if size >= 0 else called[:1:-1]
        chance = "which chance alone often gives" if tails.upper >= _LEVEL else "more than chance would often give"
        chance = chance if size >= 0 else f"the opposite of what the test asks, two-sided p {_p_text(tails.two_sided)}"
        summary = (
            f"The words of {called[0]} lie nearer than those of {called[1]} to {nearer}, as against {other}: "
            f"effect size {size:z.2f}, {chance} ({'exact ' * tails.exact}one-sided p {_p_text(tails.upper)})"
        )
        if not math.isnan(outcome.range[0]):
            summary += "; without any one word it is {:z.2f} to {:z.2f}".format(*outcome.range)
        if runs:
            spread = _across_runs(runs, [outcome], progress)
            columns += association.run_columns(spread)
            if not math.isnan(spread[0, 0]):
                summary += ", and across {2:.0f} resampled runs {0:z.2f} to {1:z.2f}".format(*spread[:, 0])
        summary += "."
    return WeatResult(
        title=f"{called[0]} and {called[1]}, between {called[2]} and {called[3]}",
        table=Table(*columns, Column("missing", [", ".join(outcome.missing)], help="Words that the model lacks.")),
        summary=summary,
        notes=(*agreement_note(model), *_overlap_note(lists), *missing_note(*lists), *short_note([outcome])),
        effect_size=size,
        p_value=tails.upper,
        missing=outcome.missing,
        names=called,
        words=_word_table(model, outcome),
        closeness=association.closeness(np.vstack([lists[0].unit, lists[1].unit]), *lists[2:]),
        sizes=tuple(map(len, lists)),
    )


@procedure(WEAT_METHOD, CORRECTION_METHOD)
def published_weats(
    model: Embedding,
    runs: Sequence[Embedding] = (),
    options: WeatOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Result:
    """Caliskan, Bryson and Narayanan's ten tests, which are in English."""
    progress, tests = progress or Progress(), published_tests()
    outcomes = [
        try_test(model, lists, options or WeatOptions(), progress.part())
        for lists in progress.each(tests.values(), "Testing")
    ]
    columns = [Column("test", list(tests)), *outcome_columns(outcomes)]
    if runs:
        columns += association.run_columns(_across_runs(runs, outcomes, progress))
    lacking = sum(outcome.tails is None for outcome in outcomes)
    notes = (f"The model has too few of the words for {lacking} of these English tests.",) if lacking else ()
    return Result(
        title="Ten published association tests",
        table=Table(*columns, q_column(outcomes)),
        summary="An effect size above 0 means that the model shares the association that people show, "
        "and a small q-value that regrouping the same words at random seldom gives one as large.",
        notes=(*notes, *short_note(outcomes)),
    )


def try_test(model: Embedding, lists: Sequence[Sequence[str]], options: WeatOptions, progress: Progress) -> Outcome:
    try:
        return _test(model, lists, options, progress)
    except TooFewWords:
        return Outcome(tuple(look_up(model, words, least=0) for words in lists))


def outcome_columns(outcomes: Sequence[Outcome]) -> list[Column]:
    tails = [outcome.tails for outcome in outcomes]
    digits = max(3, *(1 - math.floor(math.log10(each.upper)) if each else 0 for each in tails))
    one, two = [each and each.upper for each in tails], [each and each.two_sided for each in tails]
    meaning = "The share of regroupings of X and Y whose difference is at least as large."
    return [
        Column("effect_size", [each.effect_size for each in outcomes], "number", help="In standard deviations."),
        Column("p_value", one, "number", "p", meaning, digits),
        *association.range_columns(*zip(*(each.range for each in outcomes), strict=True)),
        Column("coverage", [each.coverage for each in outcomes], "percent", help="Of the words of the four lists."),
        Column("p_two_sided", two, "number", "Two-sided p", "For a difference in either direction.", digits),
        Column("exact", [each and each.exact for each in tails], "flag", help="Whether every regrouping was counted."),
    ]


def q_column(outcomes: Sequence[Outcome]) -> Column:
    """For a table of several tests."""
    p = np.array([each.tails.upper if each.tails else np.nan for each in outcomes])
    return Column("q_value", benjamini_hochberg(p), "number", "q", "The p-value corrected for the number of tests.", 4)


def short_note(outcomes: Sequence[Outcome]) -> tuple[str, ...]:
    short = sum(each.tails is not None and min(map(len, each.lists)) < _ADVISED for each in outcomes)
    where = "" if len(outcomes) == 1 else f" in {short} of the results"
    return (f"A list has fewer than {_ADVISED} known words{where}, so single words weigh heavily.",) if short else ()


def _overlap_note(lists: Sequence[Found]) -> tuple[str, ...]:
    x, y, a, b = (each.words for each in lists)
    both = sorted({*x, *y} & {*a, *b})
    return (f"Both a target and in A or B, and so compared with itself: {listed(both)}.",) if both else ()


def _four_lists(model: Embedding, lists: Sequence[Sequence[str]], names: Sequence[str] = ()) -> tuple[Found, ...]:
    x, y, a, b = lists
    return (*opposites(model, x, y, names[:2], _LEAST_TARGETS), *opposites(model, a, b, names[2:]))


def _test(
    model: Embedding,
    lists: Sequence[Sequence[str]],
    options: WeatOptions,
    progress: Progress,
    names: Sequence[str] = (),
) -> Outcome:
    if (longest := max(map(len, lists))) > MOST_WORDS:
        raise UserError(f"A list has {longest:,} words; shorten it to at most {MOST_WORDS:,}.")
    x, y, a, b = found = _four_lists(model, lists, names)
    targets, towards = np.vstack([x.unit, y.unit]), association.axis(a, b)
    leanings = targets @ towards
    size = _effect_size(leanings, len(x))
    if math.isnan(size):
        leanings = np.zeros_like(leanings)
    tails = permutation_test(leanings[: len(x)], leanings[len(x) :], options.permutations, options.seed, progress)
    without = []
    for i in range(len(targets)):
        without.append(_effect_size(np.delete(leanings, i), len(x) - (i < len(x))))
        progress.check()
    for other in association.axes_without_one(a, b):
        without.append(_effect_size(targets @ other, len(x)))
        progress.check()
    return Outcome(found, size, tails, np.array(without))


def _effect_size(leanings: np.ndarray, n: int) -> float:
    """The first `n` words' mean minus the others', over the sample standard deviation of all."""
    deviation = leanings.std(ddof=1)
    return float((leanings[:n].mean() - leanings[n:].mean()) / deviation) if deviation > association.FLAT else math.nan


def _across_runs(runs: Sequence[Embedding], outcomes: Sequence[Outcome], progress: Progress) -> np.ndarray:
    def size(run: Embedding, outcome: Outcome) -> float:
        try:
            x, y, a, b = _four_lists(run, [each.words for each in outcome.lists])
        except UserError:  # the run lacks a list's words
            return math.nan
        return _effect_size(np.vstack([x.unit, y.unit]) @ association.axis(a, b), len(x))

    return association.across_runs(runs, lambda run: [size(run, each) for each in outcomes], len(outcomes), progress)


def _p_text(p: float) -> str:
    return "= " + np.format_float_positional(p, 2, fractional=False, trim="-")


def _word_table(model: Embedding, outcome: Outcome) -> Table:
    lists, blank = outcome.lists, np.full(len(outcome.missing), np.nan)
    leanings = np.vstack([each.unit for each in lists]) @ association.axis(*lists[2:])
    letters = [letter for letter, each in zip("XYAB", lists, strict=True) for _ in each.words]
    letters += [letter for letter, each in zip("XYAB", lists, strict=True) for _ in each.missing]
    columns = [
        Column("word", [*(word for each in lists for word in each.words), *outcome.missing], "word"),
        Column("list", letters),
        Column("leaning", np.r_[leanings, blank], "number", help="Mean cosine with A minus mean cosine with B."),
        Column("without", np.r_[outcome.without, blank], "number", help="The effect size without this word."),
    ]
    return Table(*columns, *count_columns(model, np.hstack([each.rows for each in lists]), len(blank)))
