"""When each word changed: the period that best parts its earlier vectors from its later ones."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.change.drift import usual
from wvexplorer.analysis.change.measures import ALIGNMENT_METHOD, FEWEST_WORDS, nearest_shared, procrustes
from wvexplorer.analysis.change.survey import RankedWords
from wvexplorer.analysis.change.timeline import curves
from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.series.series import UNTESTED_NOTE, Paths, Series
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.base.wording import counted
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding


@procedure(
    ALIGNMENT_METHOD,
    "Each word's change was dated at the least-squares change point of its aligned vectors, and scored by the cosine "
    "distance between their means before and after, less the median for words of that frequency. It was not tested.",
    ranking_method,
)
def trends_in_models(
    models: Sequence[Embedding], options: RankedWords | None = None, *, progress: Progress | None = None
) -> Paths:
    """Date every word's change of use, most changed first. The year begins the first period of the new use."""
    options, progress, series = options or RankedWords(), progress or Progress(), Series.of(models)
    learned = series.counts * series.shares
    known = (series.rows >= 0) & (learned >= options.min_count)
    known &= np.column_stack([model.has_data[own] for model, own in zip(series.models, series.rows.T, strict=True)])
    ids = np.flatnonzero(known.sum(axis=1) > 1)[: options.max_words]
    known, rows, words = known[ids], series.rows[ids], [series.words[each] for each in ids]
    vectors = _aligned(series, rows, known, progress)
    turn = _change_points(vectors, known)
    later = np.arange(len(series.labels)) >= turn[:, None]
    parts = known & ~later, known & later
    old, new = (np.einsum("wp,wpd->wd", part / part.sum(axis=1, keepdims=True), vectors) for part in parts)
    distance = 1 - (unit_rows(old) * unit_rows(new)).sum(axis=1)
    uses = 2 / (1 / (learned[ids] * np.array(parts)).sum(axis=2)).sum(axis=0)
    control = usual(distance, uses, np.ones(len(ids), bool))
    way = (new - old) / (np.square(new - old).sum(axis=1, keepdims=True) + 1e-12)
    paths = np.where(known, np.einsum("wpd,wd->wp", vectors, way) - (old * way).sum(axis=1, keepdims=True), np.nan)
    order, ends = np.argsort(control - distance, kind="stable"), (known.argmax(axis=1), _last(known))
    near = [_neighbours(series, rows, known, words, periods, progress)[order].tolist() for periods in ends]
    table = Table(
        Column("word", [words[each] for each in order], "word"),
        Column("score", (distance - control)[order], "number", help="Distance − control.", digits=2),
        Column("year", series.years[turn[order], 0], "year", help="The start of the first period of the new use."),
        Column(
            "low", series.years[_last(parts[0])[order], 1], "year", "After", "The end of the last period of the old."
        ),
        Column("path", curves(paths[order]), help="From the old use, low, to the new one, high."),
        Column("near_first", near[0], label="From", help="Its neighbours in the first period that has it."),
        Column("near_second", near[1], label="To", help="And in the last."),
        Column("distance", distance[order], "number", help="1 − the cosine of its mean vectors before and after."),
        Column("control", control[order], "number", help="The median distance of words of that frequency."),
    )
    return Paths(
        title="When words changed, by period of the n-grams",
        table=table,
        summary=f"{counted(len(ids), 'word')}, by how much more they moved than words of their frequency do.",
        notes=(UNTESTED_NOTE,),
        labels=series.labels,
        paths=paths[order],
        measure="Old use (0) to new (1)",
    )


def _aligned(series: Series, rows: np.ndarray, known: np.ndarray, progress: Progress) -> np.ndarray:
    """(words, periods, dimensions), zero where unknown. Each period is rotated onto the mean of those after it."""
    vectors = np.zeros((*rows.shape, max(model.dim for model in series.models)), np.float32)
    later = np.zeros_like(vectors[:, 0])
    for period in progress.each(range(rows.shape[1])[::-1], "Aligning"):
        own = series.models[period].unit[rows[:, period]] * known[:, period, None]
        shared = known[:, period] & known[:, period + 1 :].any(axis=1)
        if later.any() and shared.sum() >= FEWEST_WORDS:
            own = own @ procrustes(own[shared], unit_rows(later[shared]))
        elif later.any() or known[:, period].sum() < FEWEST_WORDS:
            raise UserError(
                f"{series.labels[period]} shares fewer than {FEWEST_WORDS} words with the other periods; "
                "lower the minimum count."
            )
        vectors[:, period, : own.shape[1]] = own
        later += vectors[:, period]
    return vectors


def _change_points(vectors: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each word, the period from which a second mean fits best."""
    total, periods = vectors.sum(axis=1), known.sum(axis=1)
    before, fit = np.zeros_like(total), np.full(known.shape, -np.inf)
    for period in range(1, known.shape[1]):
        before += vectors[:, period - 1]
        n = known[:, :period].sum(axis=1)
        rows = np.flatnonzero(known[:, period] & (n > 0))
        sums = np.square(before[rows]).sum(axis=1), np.square(total[rows] - before[rows]).sum(axis=1)
        fit[rows, period] = sums[0] / n[rows] + sums[1] / (periods - n)[rows]
    return fit.argmax(axis=1)


def _last(known: np.ndarray) -> np.ndarray:
    return known.shape[1] - 1 - known[:, ::-1].argmax(axis=1)


def _neighbours(
    series: Series, rows: np.ndarray, known: np.ndarray, words: list[str], periods: np.ndarray, progress: Progress
) -> np.ndarray:
    """Of each word in the period given for it, among the words ranked."""
    found = np.empty(len(words), object)
    for period in progress.each(np.unique(periods).tolist(), "Finding neighbours"):
        among = np.flatnonzero(known[:, period])
        asked = np.flatnonzero(periods[among] == period)
        _, shown = nearest_shared(series.models[period], rows[among, period], 0, progress.part(), asked)
        found[among[asked]] = [", ".join(words[word] for word in each) for each in among[shown].tolist()]
    return found
