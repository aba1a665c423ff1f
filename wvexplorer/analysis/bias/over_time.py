"""The axis and the association test in each period or group of a corpus, beside figures from outside."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np

from wvexplorer.analysis.bias import association
from wvexplorer.analysis.bias.association import correlation
from wvexplorer.analysis.bias.axis import LEANING_METHOD, word_leanings
from wvexplorer.analysis.bias.lists import Found, as_words, list_name, listed, look_up, opposites
from wvexplorer.analysis.bias.period_study import OverTimeOptions, OverTimeResult, Periods, Study, correlation_p
from wvexplorer.analysis.bias.published import gender_lists
from wvexplorer.analysis.bias.weat import (
    CORRECTION_METHOD,
    WEAT_METHOD,
    WeatOptions,
    outcome_columns,
    q_column,
    short_note,
    try_test,
)
from wvexplorer.analysis.change.periods import SLICE_SETTINGS
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding

_METHOD = "Bias was measured in a separate model of each period (Garg et al. 2018)."
_FEW_WORDS = 5


@procedure(LEANING_METHOD, _METHOD, period_models=lambda _: SLICE_SETTINGS)
def bias_by_period(
    corpus: Corpus,
    a: Sequence[str],
    b: Sequence[str],
    words: Sequence[str] | None = None,
    figures: Path | None = None,
    groups: GroupOptions | None = None,
    options: OverTimeOptions | None = None,
    *,
    names: Sequence[str] = (),
    settings: Settings | None = None,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> OverTimeResult:
    """How the words lean between A and B in each period. The default words: those of `figures`, or professions."""
    periods = Periods.of_texts(corpus, groups, options, settings, cache, progress or Progress())
    return _leanings(Study(periods, figures, as_words(a), options), a, b, words, names)


@procedure(LEANING_METHOD, _METHOD, idle=lambda _: ("all_text",))
def bias_in_models(
    models: Sequence[Embedding],
    a: Sequence[str],
    b: Sequence[str],
    words: Sequence[str] | None = None,
    figures: Path | None = None,
    options: OverTimeOptions | None = None,
    *,
    names: Sequence[str] = (),
) -> OverTimeResult:
    """`bias_by_period` in a finished model of each period, such as those of n-grams."""
    return _leanings(Study(Periods.of_models(models), figures, as_words(a), options), a, b, words, names)


def _leanings(
    study: Study, a: Sequence[str], b: Sequence[str], words: Sequence[str] | None, names: Sequence[str]
) -> OverTimeResult:
    outside = study.figures
    words = as_words(words or (outside and outside.words) or gender_lists().professions)
    called = _names((words, a, b), ("", *names))
    averaged, first, second = study.comparable((words, a, b), called, (1, 1, 1))
    if narrowed := study.with_figures(averaged):  # so that the trend and the figures are means of the same words
        averaged = narrowed
    if len(averaged) < min(len(words), _FEW_WORDS):
        study.notes.insert(0, f"The trend rests on {listed(averaged)} alone.")
    elif narrowed:
        study.notes.append(f"The trend is that of the {len(narrowed):,} words that have outside figures.")
    periods, measure = study.periods.labels, np.full((len(study.periods.labels), 4), np.nan)
    beside, agreement = np.full(len(periods), np.nan), np.full((len(periods), 2), np.nan)
    rows: list[tuple[str, str, float, float]] = []
    for i, period in enumerate(periods):
        if (model := study.models.get(period)) is None:
            continue
        placed, every = look_up(model, averaged, least=0), look_up(model, words)
        if len(placed):
            measure[i] = *_mean_leaning(placed, *opposites(model, first, second)), len(placed)
        leanings, given = word_leanings(model, every.words, first, second), study.word_figures(period, every.words)
        rows += zip(every.words, [period] * len(given), leanings, given, strict=True)
        agreement[i] = correlation(leanings, given), np.isfinite(given).sum()
        beside[i] = study.figure(period, narrowed)

    columns = [
        study.period_column(periods),
        Column("leaning", measure[:, 0], "number", help="The words' mean leaning: above 0 is towards list A."),
        *association.range_columns(measure[:, 1], measure[:, 2]),
        Column("words", measure[:, 3], "count", help="How many words the mean is of."),
    ]
    word, period_of, leaning, figure = zip(*rows, strict=True)
    detail = [Column("word", word, "word"), study.period_column(period_of), Column("leaning", leaning, "number")]
    summary = f"Above 0, the words lie nearer on average to {called[1]} than to {called[2]}"
    summary += f" in that {study.unit}'s own model"
    if outside is not None:
        columns.insert(4, Column("figure", beside, "number", outside.name, "The outside figures' mean for the period."))
    if outside is not None and outside.words:
        detail.append(Column("figure", figure, "number", outside.name))
        columns.insert(5, Column("correlation", agreement[:, 0], "number", "r", "Of leaning and figure, across words."))
        p = np.array([correlation_p(r, n) for r, n in agreement])
        columns += [
            Column("correlation_p", p, "number", "p of r", "Two-sided.", 4),
            Column(
                "correlation_q", benjamini_hochberg(p), "number", "q of r", "Corrected for the number of periods.", 4
            ),
            Column("compared", agreement[:, 1], "count", help="How many words have both a leaning and a figure."),
        ]
        if not np.isfinite(figure).any():
            raise UserError("No outside figure is for a word and a period of these texts; check its words and years.")
        if np.isfinite(agreement[:, 0]).any():
            summary += (
                f"; within a {study.unit}, their leanings follow “{outside.name}” with r = "
                f"{np.nanmean(agreement[:, 0]):z.2f} on average"
            )
    return study.result(f"Between {called[1]} and {called[2]}", columns, summary, called, beside, Table(*detail))


@procedure(WEAT_METHOD, _METHOD, CORRECTION_METHOD, period_models=lambda _: SLICE_SETTINGS)
def weat_by_period(
    corpus: Corpus,
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    figures: Path | None = None,
    groups: GroupOptions | None = None,
    options: OverTimeOptions | None = None,
    *,
    names: Sequence[str] = (),
    settings: Settings | None = None,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> OverTimeResult:
    """The association test in each period. Figures for words count as X's mean minus Y's."""
    progress = progress or Progress()
    periods = Periods.of_texts(corpus, groups, options, settings, cache, progress)
    return _associations(Study(periods, figures, as_words(a), options), (x, y, a, b), names, progress)


@procedure(WEAT_METHOD, _METHOD, CORRECTION_METHOD, idle=lambda _: ("all_text",))
def weat_in_models(
    models: Sequence[Embedding],
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    figures: Path | None = None,
    options: OverTimeOptions | None = None,
    *,
    names: Sequence[str] = (),
    progress: Progress | None = None,
) -> OverTimeResult:
    """`weat_by_period` in a finished model of each period, such as those of n-grams."""
    study = Study(Periods.of_models(models), figures, as_words(a), options)
    return _associations(study, (x, y, a, b), names, progress or Progress())


def _associations(
    study: Study, given: Sequence[Sequence[str]], names: Sequence[str], progress: Progress
) -> OverTimeResult:
    called = _names(given, names)
    lists = study.comparable(given, called, (2, 2, 1, 1))
    outcomes, beside, with_figures = [], [], [study.with_figures(words) for words in lists[:2]]
    for period in progress.each(study.periods.labels, "Testing"):
        model = study.models.get(period) or Embedding([], np.empty((0, 1), np.float32))
        outcomes.append(try_test(model, lists, WeatOptions(), progress.part()))
        ours, theirs = (study.figure(period, words) for words in with_figures)
        beside.append(ours - theirs if study.figures and study.figures.words else ours)
    columns = [study.period_column(study.periods.labels)]
    columns += [each for each in outcome_columns(outcomes) if each.name != "coverage"]
    columns.append(Column("words", [sum(map(len, each.lists)) or None for each in outcomes], "count"))
    columns.append(q_column(outcomes))
    if study.figures is not None and not np.isfinite(beside).any():
        study.notes.insert(0, "The outside figures are not used: they must be for words of both X and Y.")
        study.figures = None
    if study.figures is not None:
        columns.insert(5, Column("figure", beside, "number", study.figures.name, "The outside figure for the period."))
    study.notes += short_note(outcomes)
    summary = "An effect size above 0 puts {} nearer than {} to {}, as against {}, in that {}'s own model"
    title = "{} and {}, between {} and {}".format(*called)
    return study.result(title, columns, summary.format(*called, study.unit), called, np.array(beside))


def _mean_leaning(words: Found, a: Found, b: Found) -> tuple[float, ...]:
    """With its least and greatest value without any one word of the three lists."""
    own = words.unit @ association.axis(a, b)
    others = (own.sum() - own) / (len(own) - 1 or np.nan)
    without = np.r_[others, association.axes_without_one(a, b) @ words.unit.mean(axis=0)]
    return float(own.mean()), *map(float, association.extremes(without))


def _names(lists: Sequence[Sequence[str]], names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name or list_name(as_words(words)) for words, name in zip_longest(lists, names))
