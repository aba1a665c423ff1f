"""Test many words at once, a few hundred at a time, and judge each against what words of its frequency undergo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

import numpy as np

from wvexplorer.analysis.change.contexts import Placer, WordUses
from wvexplorer.analysis.change.design import Design
from wvexplorer.analysis.change.distance import FEWEST_BLOCKS, Blocks, Difference
from wvexplorer.analysis.change.drift import Drift, usual
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.parts_of_speech import function_words, tag_option, tagged_words
from wvexplorer.base.cache import Arrays
from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus

DRIFT_METHOD = (
    "As a control for style, the shift that a word shared with words of similar contexts was estimated by ridge "
    "regression, and added to the median remaining distance of words of similar frequency. A function word "
    "had to lie three standard deviations beyond the other function words."
)
UNTESTED = "not tested"
_FEWEST_USES = 5  # on each side, of a word that is asked for by name
NEGLIGIBLE = 0.03  # an excess that is never significant: a change in a frequent collocate gives as much
# The spread of true excesses, roughly: one with a standard error as large counts half. Most words of a vocabulary have
# not changed, whereas a word is named because it may have.
_SPREAD, _SPREAD_OF_NAMED = 0.12, 0.25
_PRIOR_BLOCKS = 20  # what the usual standard error at a frequency counts for, beside a word's own from its blocks
_CELLS = 500_000  # in the blocks' dot products of the words that are tested together
_DRIFT_NUMBERS = 12_000_000  # in the blocks of the words to which the drift is fitted


@dataclass(frozen=True)
class RankedWords(Options):
    min_count: int = option(
        20,
        "Minimum count",
        "A word needs this many uses on each side.",
        phrase=MIN_COUNT,
        low=2,
        high=10**6,
        advanced=True,
    )
    max_words: int = option(
        10_000,
        "Most words",
        "Only this many of the most frequent words are ranked.",
        phrase="at most {} words",
        low=10,
        high=50_000,
        advanced=True,
    )


@dataclass(frozen=True)
class SurveyOptions(RankedWords):
    tag: str = tag_option()
    level: float = option(
        0.05,
        "False discoveries",
        "The share of significant words that may be chance.",
        phrase="a false discovery rate of {}",
        low=1e-3,
        high=0.5,
        advanced=True,
    )


@dataclass(frozen=True, eq=False)
class Sample:
    """The words' uses in each layout of a design."""

    design: Design
    uses: Sequence[WordUses]
    parts: np.ndarray  # of each block: the side or span of time that has a style of its own


def survey(
    samples: Sequence[Sample],
    placer: Placer,
    measure: Callable[[list[Blocks], list[Blocks]], Arrays],
    progress: Progress,
) -> dict[str, np.ndarray]:
    """What `measure` gives for every word's blocks in each sample, as they are and without the drift."""
    n, size = len(samples[0].uses[0].counts), len(samples[0].parts)
    step, every = max(1, _CELLS // size**2), -(-n * size * placer.home.vectors.shape[1] // _DRIFT_NUMBERS)

    def work(first: int) -> Arrays:
        blocks = [each.design.blocks(placer, [u.of(first, first + step) for u in each.uses]) for each in samples]
        return measure(blocks, list(map(Drift.removed, drifts, blocks)))

    progress.stage("Comparing the words' contexts", -(-n // step))
    drifts = [Drift(each.design.blocks(placer, [u.every(every) for u in each.uses]), each.parts) for each in samples]
    pieces = []
    with single_threaded_blas():
        for piece in in_parallel(work, range(0, n, step)):
            pieces.append(piece)
            progress.advance()
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One value a word; NaN where it could not be measured or tested."""

    score: np.ndarray
    p: np.ndarray
    q: np.ndarray

    @property
    def order(self) -> np.ndarray:
        return np.argsort(-self.score, kind="stable")

    def counted(self, level: float) -> str:
        return f"{(self.q <= level).sum():,} of {counted(int(np.isfinite(self.q).sum()), 'tested word')}"

    def score_column(self) -> Column:
        help = "How far its distance exceeds what such words undergo anyway; less where that is uncertain."
        return Column("score", self.score[self.order], "number", help=help, digits=2)

    def significant(self, level: float) -> Column:
        flags = [None if q != q else q <= level for q in self.q[self.order].tolist()]
        return Column("significant", flags, "flag", help=f"At a false discovery rate of {level:g}.", missing=UNTESTED)

    def columns(self) -> list[Column]:
        p, q = self.p[self.order], self.q[self.order]
        return [
            Column("p_value", p, "number", "p", digits=6, missing=UNTESTED),
            Column("q_value", q, "number", "q", "After Benjamini and Hochberg's correction.", 6, missing=UNTESTED),
        ]


@dataclass(frozen=True, eq=False)
class Chosen:
    """The words to measure."""

    ids: np.ndarray
    ordinary: np.ndarray  # whether each is frequent enough to help set the control
    function: np.ndarray  # whether it is a function word
    shown: np.ndarray  # the places of those to show
    lacking: list[str]  # the named words that have too few uses
    spread: float = _SPREAD


def judged(
    found: Arrays, softening: float, uses: np.ndarray, chosen: Chosen
) -> tuple[Verdicts, np.ndarray, np.ndarray]:
    """The verdicts on the words shown, their excess distances, and the standard errors of these.

    The excess is over the usual distance of words with as many `uses`; the score shrinks it towards 0. `found` has the
    fields of each word's `Difference` without the drift, and the `p` of any difference at all. A word must pass both
    tests. Each is corrected apart: with a dozen authors, no p of the first is small enough to pass among a few others.
    """
    own, shown = Difference(**{each.name: found[each.name] for each in fields(Difference)}), chosen.shown
    distance, scale = own.distance(softening), own.scale(softening)
    expected = usual(distance, uses, chosen.ordinary, chosen.function)
    bar = expected + np.where(distance - expected < NEGLIGIBLE, NEGLIGIBLE, 0)
    differs, excess = found["p"][shown], (distance - expected)[shown]
    beyond = np.where(np.isnan(differs), np.nan, own.p_beyond(bar * scale)[shown])
    q = np.maximum(benjamini_hochberg(differs), benjamini_hochberg(beyond))
    error = own.error(expected * scale) / scale
    typical, freedom = usual(error, uses, chosen.ordinary), own.blocks - 1
    variance = (_PRIOR_BLOCKS * typical**2 + freedom * error**2) / (_PRIOR_BLOCKS + freedom)
    score = excess / (1 + variance[shown] / chosen.spread**2)
    return Verdicts(score, np.maximum(differs, beyond), q), excess, error[shown]


def chosen_words(
    corpus: Corpus, fewest: np.ndarray, options: SurveyOptions, named: Sequence[str] | None, where: str
) -> Chosen:
    """`fewest` is each word's uses on the side that has fewer."""
    ordinary = np.flatnonzero(fewest >= options.min_count)[: options.max_words]
    least = options.min_count if named is None else min(options.min_count, _FEWEST_USES)
    meant = {word: [i for i in corpus.find_all(word) if fewest[i] >= least] for word in named or ()}
    asked = ordinary if named is None else np.array([i for each in meant.values() for i in each], int)
    asked = asked[tagged_words(corpus, options.tag)[asked]]
    if not len(asked):
        what = "No word" if named is None else "None of these words"
        raise UserError(f"{what} has {least} uses {where}; compare larger groups, or lower the minimum count.")
    ids = np.union1d(ordinary, asked)
    shown, lacking = np.flatnonzero(np.isin(ids, asked)), [word for word in meant if not meant[word]]
    spread = _SPREAD if named is None else _SPREAD_OF_NAMED
    return Chosen(ids, np.isin(ids, ordinary), function_words(corpus)[ids], shown, lacking, spread)


def survey_notes(tested: bool, options: SurveyOptions, chosen: Chosen) -> tuple[str, ...]:
    notes, ranked, lacking = [], chosen.ordinary.sum(), chosen.lacking
    if not tested:
        notes.append(
            f"No word is tested, since that takes {FEWEST_BLOCKS} independent texts on each side. The scores "
            "describe these texts, not others like them."
        )
    if lacking:
        notes.append(f"Too few uses to be ranked: {listed(lacking, 12)}.")
    if ranked == options.max_words:
        notes.append(f"Only the {ranked:,} most frequent words are measured.")
    return tuple(notes)
