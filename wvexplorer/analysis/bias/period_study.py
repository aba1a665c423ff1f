"""The periods or groups in which bias is followed: their models, and the outside figures that fall in each."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

import numpy as np

from wvexplorer.analysis.bias.association import correlation
from wvexplorer.analysis.bias.covariates import Figures, read_figures
from wvexplorer.analysis.bias.lists import agreement_note, as_words, listed, look_up, row_with_data
from wvexplorer.analysis.bias.published import Words
from wvexplorer.analysis.change.periods import model_periods, period_models
from wvexplorer.base.cache import Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import stated_p
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import with_shared_lookup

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
    documents: Mapping[str, np.ndarray]  # none for finished models
    words: Table | None = None  # word, period, leaning and figure
    figure_name: str = ""
    correlation: float = math.nan  # of the measure with the figures, across periods


@dataclass(frozen=True, eq=False)
class Periods:
    by: str
    ordered: bool
    labels: list[str]
    models: Callable[[], dict[str, Embedding]]  # may take long
    years: Callable[[str], Sequence[float]]  # of a period
    documents: Mapping[str, np.ndarray] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @classmethod
    def of_texts(
        cls,
        corpus: Corpus,
        groups: GroupOptions | None,
        options: OverTimeOptions | None,
        settings: Settings | None,
        cache: Cache,
        progress: Progress,
    ) -> "Periods":
        groups = groups or GroupOptions()
        by, whole = group_column(corpus, groups), group_documents(corpus, groups.replace(equal_size=False))
        trained = trained_groups(corpus, groups, options or OverTimeOptions())
        documents = group_documents(corpus, trained)
        small = [period for period in whole if period not in documents]
        return cls(
            by,
            is_ordered(corpus, groups),
            list(documents),
            lambda: period_models(corpus, trained, settings, progress, cache=cache),
            lambda period: [corpus.metadata[by][i] for i in whole[period]],
            documents,
            (f"Left out, with far less text than the others: {listed(small)}.",) if small else (),
        )

    @classmethod
    def of_models(cls, models: Sequence[Embedding]) -> "Periods":
        by_label, ordered = model_periods(models)
        equal = ordered and all(model.provenance["ngrams"]["options"]["equal_size"] for model in models)
        return cls(
            "year of the n-grams" if ordered else "model",
            ordered,
            list(by_label),
            lambda: by_label,
            lambda period: by_label[period].provenance["ngrams"]["years"],
            notes=() if equal else ("These models may have had unequal amounts of text, which alone shifts cosines.",),
        )


class Study:
    """The periods, their models, and the outside figures that fall in each."""

    def __init__(self, periods: Periods, path: Path | None, hints: Words, options: OverTimeOptions | None) -> None:
        self.periods, self.options, self.notes = periods, options or OverTimeOptions(), list(periods.notes)
        self.unit = "period" if periods.ordered else "group"
        self.figures = None if path is None else read_figures(path, self.options.column, periods.by, hints)
        self._within, self.unmatched = {}, list[str]()
        if self.figures is not None:
            self._within = {period: self._entries(self.figures, period) for period in periods.labels}
            if not any(map(len, self._within.values())):
                named = listed(periods.labels)
                raise UserError(f"No outside figure falls in {named}; split the texts as the figures are split.")
            self.notes += self.figures.notes
        models = periods.models()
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

    def _entries(self, figures: Figures, period: str) -> np.ndarray:
        if figures.times is None:
            return np.arange(len(figures.values))
        if not self.periods.ordered:
            return np.flatnonzero([" ".join(time.split()).casefold() == period.casefold() for time in figures.times])
        years = self.periods.years(period)
        return np.flatnonzero((figures.years >= min(years)) & (figures.years <= max(years)))

    def comparable(self, lists: Sequence[Sequence[str]], names: Sequence[str], least: Sequence[int]) -> list[Words]:
        """The lists to use. From here on `models` has only the periods that know enough of each."""
        given, usable = [as_words(words) for words in lists], dict(self.models)
        for words, name, needed in zip(given, names, least, strict=True):
            usable = {p: model for p, model in usable.items() if len(look_up(model, words, least=0)) >= needed}
            if not usable:
                raise UserError(f"No period has enough words of {name}; use more frequent words, or fewer periods.")
        self.models, rule = usable, all if self.options.same_words else any
        if lacking := [period for period in self.periods.labels if period not in usable]:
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
            summary += f"; across {n} {self.unit}s, the trend follows “{name}” with r = {r:z.2f}"
            summary += self._test(measure, beside) if self.periods.ordered else f" ({stated_p(correlation_p(r, n))})"
        elif self.figures is not None and self.figures.times is not None:
            few = "A correlation across periods needs at least three that have different figures."
            self.notes.insert(0, few if n else "No word of the trend has outside figures throughout.")
        self.notes += dict.fromkeys(note for model in self.models.values() for note in agreement_note(model))
        return OverTimeResult(
            title=f"{title}, by {self.periods.by}",
            table=Table(*columns),
            summary=summary + ".",
            notes=tuple(self.notes),
            names=names,
            ordered=self.periods.ordered,
            documents=self.periods.documents,
            words=words,
            figure_name=name,
            correlation=r,
        )

    def _test(self, measure: np.ndarray, beside: np.ndarray) -> str:
        years = np.array([np.mean(self.periods.years(period)) for period in self.periods.labels])
        r, p = detrended_correlation(years, measure, beside)
        if math.isnan(p):
            return ", which any two steady trends would, and is not tested"
        return f"; with the steady rise or fall taken out of both, r = {r:z.2f} ({stated_p(p)})"


def detrended_correlation(times: np.ndarray, first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """r and p of two series' departures from their straight lines, since any two steady trends correlate.

    Where neighbouring periods depart alike, they count as fewer (Bartlett's formula, at a lag of one).
    """
    known = np.isfinite(first + second)
    series, line = np.column_stack([first, second])[known], np.vander(times[known] - times[known].mean(), 2)
    left = series - line @ np.linalg.lstsq(line, series)[0]
    if (left.std(axis=0) <= 1e-6 * series.std(axis=0)).any():
        return math.nan, math.nan
    alike = max(0.0, float(np.prod((left[1:] * left[:-1]).sum(axis=0) / (left**2).sum(axis=0))))
    r, n = correlation(left[:, 0], left[:, 1]), len(left) * (1 - alike) / (1 + alike) - 1
    return r, correlation_p(r, n) if n > 2 else math.nan


def correlation_p(r: float, n: float) -> float:
    """Two-sided, from Student's t with n - 2 degrees of freedom."""
    from scipy.special import betainc

    return float(betainc(n / 2 - 1, 0.5, max(0.0, 1 - r * r))) if math.isfinite(r) else math.nan
