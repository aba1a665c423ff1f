"""What the counts of periods' models show: keywords, and the words that rise and fall."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.change.survey import RankedWords
from wvexplorer.analysis.change.timeline import curves
from wvexplorer.analysis.compare.key_items import most_option
from wvexplorer.analysis.compare.keyness import Keywords
from wvexplorer.analysis.compare.sides import REST, NamedSides
from wvexplorer.analysis.compare.turning import Direction, turning_points
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.series.series import UNTESTED_NOTE, Paths, Series
from wvexplorer.analysis.texts.collocates import log_likelihood
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Column, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.groups import period_label
from wvexplorer.vectors.embedding import Embedding

_BOUND = "A word that a period's model lacks was given the count below which that model leaves words out."
_NOTES = UNTESTED_NOTE, "Where a word was too rare for a model, its frequency is the most that it can have been."
_RATIO_HELP = "1 is twice as frequent, 2 four times, -1 half."


@dataclass(frozen=True)
class PeriodKeyOptions(NamedSides):
    n: int = most_option()


@dataclass(frozen=True)
class PeriodRiseOptions(Direction, RankedWords):
    pass


@procedure("Words were ranked by log-likelihood (Dunning 1993), and not tested.", _BOUND)
def keyness_in_models(models: Sequence[Embedding], options: PeriodKeyOptions | None = None) -> Keywords:
    """The keywords of the period that is named or else of each in turn, strongest first."""
    options, series = options or PeriodKeyOptions(), Series.of(models)
    every = range(len(series.labels))
    studied = [series.period(options.group)] if options.group else every
    against = [series.period(options.against)] if options.against else every
    if options.against and (not options.group or studied == against):
        raise UserError(f"“{options.against}” is given as the period to compare against; name another to study.")
    parts = []
    for i in studied:
        others = [j for j in against if j != i]
        own, size = series.counts[:, i].astype(float), float(series.tokens[i])
        rest, other_size = series.counts[:, others].sum(axis=1), float(series.tokens[others].sum())
        g2 = log_likelihood(own, size, own + rest, size + other_size)
        rows = np.flatnonzero((series.rows[:, i] >= 0) & (own / size > rest / other_size))
        rows = rows[np.argsort(-g2[rows], kind="stable")][: options.n]
        parts.append((rows, np.full(len(rows), i), g2[rows], own[rows] / size, rest[rows] / other_size))
    rows, sides, g2, rates, elsewhere = map(np.concatenate, zip(*parts, strict=True))
    table = Table(
        Column("word", [series.words[row] for row in rows], "word"),
        Column("log_likelihood", g2, "number", "G²", "How far the counts are from equal rates.", 1, bar=True),
        Column("log_ratio", np.log2(rates / elsewhere), "number", help=_RATIO_HELP, digits=2),
        Column("group", [series.labels[side] for side in sides], label="Period"),
        Column("per_million", 1e6 * rates, "number", digits=1),
        Column("reference_per_million", 1e6 * elsewhere, "number", "Elsewhere", digits=1),
    )
    reference = series.labels[against[0]] if options.against else REST
    return Keywords(
        each=not options.group,
        title=f"Keywords of {series.labels[studied[0]]} against {reference}" if options.group else "Keywords by period",
        table=table,
        summary=f"{counted(len(table), 'word')}, by their counts in the n-grams.",
        notes=_NOTES,
        labels=series.labels,
        sides=sides,
    )


@procedure("The first third of the periods was compared with the last, by the ratio of frequencies, untested.", _BOUND)
def rise_and_fall_in_models(models: Sequence[Embedding], options: PeriodRiseOptions | None = None) -> Paths:
    """Rank words by their log ratio, less two of its Poisson standard errors so that a few uses make no trend."""
    options, series = options or PeriodRiseOptions(), Series.of(models)
    third, sign = max(1, round(len(series.labels) / 3)), 1 if options.direction == "rising" else -1
    ends = slice(third), slice(-third, None)
    first, last = (series.counts[:, end].sum(axis=1) for end in ends)
    early, late = (1e6 * each / series.tokens[end].sum() for each, end in zip((first, last), ends, strict=True))
    high = ends[sign > 0]  # where the word must really have been counted
    known = (series.counts[:, high] * (series.rows[:, high] >= 0)).sum(axis=1)
    rows = np.flatnonzero(known >= options.min_count)[: options.max_words]
    if not len(rows):
        raise UserError(f"No word has {options.min_count} uses; lower the minimum count.")
    ratio = np.log2(late / early)
    rows = rows[np.argsort((2 * np.sqrt(1 / first + 1 / last) / np.log(2) - sign * ratio)[rows], kind="stable")]
    paths = np.where(series.rows[rows] >= 0, 1e6 * series.counts[rows] / series.tokens, np.nan)
    names = [period_label(series.years[end].min(), series.years[end].max()) for end in ends]
    turns = series.years[turning_points(series.counts[rows], series.tokens), 0]
    table = Table(
        Column("word", [series.words[row] for row in rows], "word"),
        Column("log_ratio", ratio[rows], "number", help=_RATIO_HELP, digits=1),
        Column("year", turns, "year", help="The start of the likeliest first period of the new rate."),
        Column("path", curves(paths / np.nanmax(paths, axis=1, keepdims=True)), help="From 0 to its highest rate."),
        Column("per_million_first", early[rows], "number", f"Per million, {names[0]}", digits=1),
        Column("per_million_last", late[rows], "number", f"Per million, {names[1]}", digits=1),
    )
    return Paths(
        title=f"{options.direction.capitalize()} words, by period of the n-grams",
        table=table,
        summary=f"{counted(len(rows), 'word')}, by their frequency in {names[1]} against {names[0]}.",
        notes=_NOTES,
        labels=series.labels,
        paths=paths,
        measure="Uses per million",
    )
