"""The axis and the association test in each period or group of a corpus, beside figures from outside."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, zip_longest
from pathlib import Path

import numpy as np

from wvexplorer.analysis.bias import association
from wvexplorer.analysis.bias.association import correlation
from wvexplorer.analysis.bias.axis import LEANING_METHOD, word_leanings
from wvexplorer.analysis.bias.covariates import Figures, read_figures
from wvexplorer.analysis.bias.lists import Found, as_words, list_name, listed, look_up, opposites, row_with_data
from wvexplorer.analysis.bias.published import Words, gender_lists
from wvexplorer.analysis.bias.weat import (
    CORRECTION_METHOD,
    WEAT_METHOD,
    WeatOptions,
    outcome_columns,
    q_column,
    short_note,
    try_test,
)
from wvexplorer.analysis.change.periods import SLICE_SETTINGS, period_models
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import with_shared_lookup

_METHOD = "Bias was followed over time in a separate model of each period (Garg et al. 2018)."
_FEW_WORDS = 5
_SMALLEST = 0.25  # of the median period's text


@dataclass(frozen=True)
class OverTimeOptions(Options):
    column: str = option(
        "",
        "Column",
        "Which column of the outside figures to use, where there are several.",
        phrase="the outside figures of the column {}",
    )
    same_words: bool = option(
        True,
        "Same words throughout",
        "Use only words that every period has, so that no trend is a change of lists.",
        phrase={True: "only the words that every period has", False: "the words that each period has"},
    )
    all_text: bool = option(
        False,
        "All the text",
        "Train on each period whole. Otherwise all get as much text, since its amount alone shifts cosines.",
        phrase={False: "each period sampled down to the same amount of text"},
    )


def trained_groups(corpus: Corpus, groups: GroupOptions, options: OverTimeOptions) -> GroupOptions:
    """At equal sizes, and then without any period so small that it would starve the others, unless it was named."""
    if options.all_text:
        return groups
    whole = group_documents(corpus, groups.replace(equal_size=False))
    sizes = {period: corpus.document_lengths[documents].sum() for period, documents in whole.items()}
    kept = tuple(period for period, size in sizes.items() if size >= _SMALLEST * np.median(list(sizes.values())))
    return groups.replace(equal_size=True, groups=groups.groups or (kept if 1 < len(kept) < len(sizes) else ()))


@dataclass(frozen=True, eq=False, kw_only=True)
class OverTimeResult(Result):
    """The table has a row for each period; its second column is the measure."""

    names: tuple[str, ...]  # of the lists, with A and B last
    ordered: bool  # periods, rather than groups
    documents: Mapping[str, np.ndarray]
    words: Table | None = None  # word, period, leaning and figure
    figure_name: str = ""
    correlation: float = math.nan  # of the measure with the figures, across periods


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
    study = _Study(corpus, figures, as_words(a), groups, options, settings, cache, progress or Progress())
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
    periods, measure = list(study.documents), np.full((len(study.documents), 4), np.nan)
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
        p = np.array([_p_of(r, n) for r, n in agreement])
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
    study = _Study(corpus, figures, as_words(a), groups, options, settings, cache, progress)
    called = _names((x, y, a, b), names)
    lists = study.comparable((x, y, a, b), called, (2, 2, 1, 1))
    outcomes, beside, with_figures = [], [], [study.with_figures(words) for words in lists[:2]]
    for period in progress.each(study.documents, "Testing"):
        model = study.models.get(period) or Embedding([], np.empty((0, 1), np.float32))
        outcomes.append(try_test(model, lists, WeatOptions(), progress.part()))
        ours, theirs = (study.figure(period, words) for words in with_figures)
        beside.append(ours - theirs if study.figures and study.figures.words else ours)
    columns = [study.period_column(list(study.documents))]
    columns += [each for each in outcome_columns(outcomes) if each.name != "coverage"]
    columns.append(q_column(outcomes))
    columns.append(Column("words", [sum(map(len, each.lists)) or None for each in outcomes], "count"))
    if study.figures is not None and not np.isfinite(beside).any():
        study.notes.insert(0, "The outside figures are not used: they must be for words of both X and Y.")
        study.figures = None
    if study.figures is not None:
        columns.insert(5, Column("figure", beside, "number", study.figures.name, "The outside figure for the period."))
    study.notes += short_note(outcomes)
    summary = "An effect size above 0 puts {} nearer than {} to {}, as against {}, in that {}'s own model"
    title = "{} and {}, between {} and {}".format(*called)
    return study.result(title, columns, summary.format(*called, study.unit), called, np.array(beside))


class _Study:
    """The periods, their models, and the outside figures that fall in each."""

    def __init__(
        self,
        corpus: Corpus,
        path: Path | None,
        hints: Words,
        groups: GroupOptions | None,
        options: OverTimeOptions | None,
        settings: Settings | None,
        cache: Cache,
        progress: Progress,
    ) -> None:
        groups, self.options, self.notes = groups or GroupOptions(), options or OverTimeOptions(), list[str]()
        self.by, self.ordered = group_column(corpus, groups), is_ordered(corpus, groups)
        self.unit = "period" if self.ordered else "group"
        whole = group_documents(corpus, groups.replace(equal_size=False))
        groups = trained_groups(corpus, groups, self.options)
        self.documents, self._values = group_documents(corpus, groups), corpus.metadata[self.by]
        if small := [period for period in whole if period not in self.documents]:
            self.notes.append(f"Left out, with far less text than the others: {listed(small)}.")
        self.figures = None if path is None else read_figures(path, self.options.column, self.by, hints)
        self._within, self.unmatched = {}, list[str]()
        if self.figures is not None:
            self._within = {period: self._entries(self.figures, period, whole[period]) for period in self.documents}
            if not any(map(len, self._within.values())):
                periods = listed(list(self.documents))
                raise UserError(f"No outside figure falls in {periods}; split the texts as the figures are split.")
            self.notes += self.figures.notes
        models = period_models(corpus, groups, settings, progress, cache=cache)
        self.models = dict(zip(models, with_shared_lookup(models.values()), strict=True))
        if self.figures is not None and self.figures.words:
            self.figures = replace(self.figures, words=self._matched(self.figures.words))

    def period_column(self, periods: Sequence[str]) -> Column:
        return Column("period", periods, label=self.unit.capitalize())

    def _matched(self, words: list[str]) -> list[str]:
        """The figures' words without a full stop that the texts lack. Those that no period has are noted."""

        def known(word: str) -> bool:
            return any(row_with_data(model, word) is not None for model in self.models.values())

        spelled = {word: word if known(word) else word.rstrip(". ") or word for word in dict.fromkeys(words)}
        self.unmatched = [word for word in dict.fromkeys(spelled.values()) if not known(word)]
        return [spelled[word] for word in words]

    def _entries(self, figures: Figures, period: str, documents: np.ndarray) -> np.ndarray:
        if figures.times is None:
            return np.arange(len(figures.values))
        if not self.ordered:
            return np.flatnonzero([" ".join(time.split()).casefold() == period.casefold() for time in figures.times])
        years = [self._values[i] for i in documents]
        return np.flatnonzero((figures.years >= min(years)) & (figures.years <= max(years)))

    def comparable(self, lists: Sequence[Sequence[str]], names: Sequence[str], least: Sequence[int]) -> list[Words]:
        """The lists to use. From here on `models` has only the periods that know enough of each."""
        given, usable = [as_words(words) for words in lists], dict(self.models)
        for words, name, needed in zip(given, names, least, strict=True):
            usable = {p: model for p, model in usable.items() if len(look_up(model, words, least=0)) >= needed}
            if not usable:
                raise UserError(f"No period has enough words of {name}; use more frequent words, or fewer periods.")
        self.models, rule = usable, all if self.options.same_words else any
        if lacking := [period for period in self.documents if period not in usable]:
            self.notes.append(f"Too few of the words occur often enough in {listed(lacking)}.")
        kept, lost = [], []
        for words, name, needed in zip(given, names, least, strict=True):
            has = {word: rule(row_with_data(m, word) is not None for m in usable.values()) for word in words}
            kept.append(tuple(word for word in words if has[word]))
            if any(len(look_up(model, kept[-1], least=0)) < needed for model in usable.values()):
                remedy = "use fewer periods, or turn off the option “Same words throughout”"
                raise UserError(f"Too few words of {name} are frequent in every period; {remedy}.")
            if rare := [word for word in words if not has[word]]:
                mostly = len(rare) > len(kept[-1])
                lost.append(f"all of {name} but {listed(kept[-1])}" if mostly else f"{listed(rare)} (of {name})")
        if lost:
            where = "some {}, so left out of the trend" if self.options.same_words else "every {}, so left out"
            self.notes.append(f"Too rare in {where.format(self.unit)}: {'; '.join(lost)}.")
        if unused := [word for word in self.unmatched if not any(word in words for words in given)]:
            self.notes.append(f"These have outside figures, but are too rare in every period: {listed(unused)}.")
        return kept

    def word_figures(self, period: str, words: Sequence[str]) -> np.ndarray:
        """Each word's mean figure in the period; NaN where it has none, or the period's model lacks the word."""
        found, model = defaultdict(list), self.models.get(period)
        if model is None or self.figures is None or not self.figures.words:
            return np.full(len(words), np.nan)
        for i in self._within[period]:
            found[row_with_data(model, self.figures.words[i])].append(self.figures.values[i])
        found.pop(None, None)
        return np.array([np.mean(found.get(model.find(word), np.nan)) for word in words])

    def with_figures(self, words: Words) -> Words:
        """Those that have a figure in the periods for which there are any: in all, if the words must be the same."""
        has = [np.isfinite(self.word_figures(period, words)) for period in self.models]
        rule = np.all if self.options.same_words else np.any
        covered = [each for each in has if each.any()]
        return tuple(compress(words, rule(covered, axis=0))) if covered else ()

    def figure(self, period: str, words: Sequence[str]) -> float:
        """The mean for these words or, where the figures have no words, for the period."""
        if self.figures is None:
            return math.nan
        values = self.word_figures(period, words) if self.figures.words else self.figures.values[self._within[period]]
        return float(np.nanmean(values)) if np.isfinite(values).any() else math.nan

    def result(
        self,
        title: str,
        columns: list[Column],
        summary: str,
        names: tuple[str, ...],
        beside: np.ndarray,
        words: Table | None = None,
    ) -> OverTimeResult:
        measure, name = np.array(columns[1].values, float), self.figures.name if self.figures else ""
        r, n = correlation(measure, beside), int(np.isfinite(measure + beside).sum())
        if math.isfinite(r):
            summary += (
                f"; across {n} {self.unit}s, the trend follows “{name}” with r = {r:z.2f} (p = {_p_of(r, n):.2g})"
            )
        elif self.figures is not None and self.figures.times is not None:
            few = "A correlation across periods needs at least three that have different figures."
            self.notes.insert(0, few if n else "No word of the trend has outside figures throughout.")
        return OverTimeResult(
            title=f"{title}, by {self.by}",
            table=Table(*columns),
            summary=summary + ".",
            notes=tuple(self.notes),
            names=names,
            ordered=self.ordered,
            documents=self.documents,
            words=words,
            figure_name=name,
            correlation=r,
        )


def _mean_leaning(words: Found, a: Found, b: Found) -> tuple[float, ...]:
    """With its least and greatest value without any one word of the three lists."""
    own = words.unit @ association.axis(a, b)
    others = (own.sum() - own) / (len(own) - 1 or np.nan)
    without = np.r_[others, association.axes_without_one(a, b) @ words.unit.mean(axis=0)]
    return float(own.mean()), *map(float, association.extremes(without))


def _names(lists: Sequence[Sequence[str]], names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name or list_name(as_words(words)) for words, name in zip_longest(lists, names))


def _p_of(r: float, n: float) -> float:
    """Two-sided, from Student's t with n - 2 degrees of freedom."""
    from scipy.special import betainc

    return float(betainc(n / 2 - 1, 0.5, max(0.0, 1 - r * r))) if math.isfinite(r) else math.nan
