"""Valence, arousal and dominance for every word, from seed words or from people's ratings of some."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wvexplorer.analysis.bias import association
from wvexplorer.analysis.bias.lists import Found, TooFewWords, directions, missing_note, opposites, row_with_data
from wvexplorer.analysis.bias.published import seed_words
from wvexplorer.analysis.bias.ratings import SCALES, read_ratings
from wvexplorer.analysis.bias.ridge import FOLDS, cross_validated
from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.compute.threads import single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.embedding import Embedding

POLES = {"valence": ("pleasant", "unpleasant"), "arousal": ("exciting", "calm"), "dominance": ("powerful", "powerless")}
_LEAST_RATED = 30
_WEAK = 0.4  # a correlation


@dataclass(frozen=True)
class ConnotationOptions(Options):
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class ConnotationResult(Result):
    rows: np.ndarray  # the model's row for each of the table's, ascending
    correlations: dict[str, float]  # cross-validated, for each scale that could be made
    fitted: bool  # to ratings


@dataclass(frozen=True, eq=False)
class _Scale:
    scores: np.ndarray
    correlation: float
    words: int  # that it rests on
    rated: np.ndarray | None = None


@procedure("Connotation was scored on axes between seed words or, given ratings, by cross-validated ridge regression.")
def connotation(
    model: Embedding,
    ratings: Path | None = None,
    pleasant: Sequence[str] | None = None,
    unpleasant: Sequence[str] | None = None,
    exciting: Sequence[str] | None = None,
    calm: Sequence[str] | None = None,
    powerful: Sequence[str] | None = None,
    powerless: Sequence[str] | None = None,
    options: ConnotationOptions | None = None,
    *,
    progress: Progress | None = None,
) -> ConnotationResult:
    """Score every word: fitted to a file of `ratings`, or else between seed words.

    Only the scales for which seeds are given are made; with no seeds at all, the three from English ones.
    A part of speech narrows the table, and changes no score.
    """
    rows = np.flatnonzero(tagged_words(model, (options or ConnotationOptions()).tag))
    given = dict(zip(seed_words(), (pleasant, unpleasant, exciting, calm, powerful, powerless), strict=True))
    if ratings is None:
        seeds = {pole: words or () for pole, words in (given if any(given.values()) else seed_words()).items()}
        scales, notes = _from_seeds(model, seeds)
        meaning = "Scores are standard deviations above the average word; on held-out seeds, which are easy cases,"
    elif any(given.values()):
        raise UserError("Scores come from ratings or from seed words, not both; leave out one or the other.")
    else:
        scales, notes = _from_ratings(model, ratings, progress or Progress())
        meaning = f"Scores predict the ratings, on their scale; on words held out ({FOLDS}-fold cross-validation),"
    checks = [
        f"{each.correlation:z.2f} for {name} ({each.words:,} words)"
        for name, each in scales.items()
        if np.isfinite(each.correlation)
    ]
    if weak := [name for name, each in scales.items() if not each.correlation >= _WEAK]:
        notes.insert(0, f"The scores for {' and '.join(weak)} are weak: they say little about any one word.")
    columns = [Column("word", model.words, "word")]
    for name, each in scales.items():
        ends = "High is {}; low is {}.".format(*POLES[name])
        columns.append(Column(name, np.where(model.has_data, each.scores, np.nan), "number", help=ends, digits=2))
    if model.counts is not None:
        columns.append(Column("count", model.counts, "count", "Uses"))
    for name, each in scales.items():
        if each.rated is not None:
            columns.append(Column(f"rated_{name}", each.rated, "number", help="As the file has it.", digits=2))
    if len(rows) < len(model):
        columns = [replace(each, values=[each.values[row] for row in rows.tolist()]) for each in columns]
    return ConnotationResult(
        title="Connotation, " + ("from seed words" if ratings is None else f"fitted to {Path(ratings).name}"),
        table=Table(*columns),
        summary=f"{meaning} "
        + (f"the correlation is {', '.join(checks)}." if checks else "too few are left to check."),
        notes=tuple(notes),
        correlations={name: each.correlation for name, each in scales.items()},
        rows=rows,
        fitted=ratings is not None,
    )


def _from_seeds(model: Embedding, seeds: dict[str, Sequence[str]]) -> tuple[dict[str, _Scale], list[str]]:
    scales, problems, lists = {}, [], list[Found]()
    for scale, poles in POLES.items():
        if empty := [pole for pole in poles if not seeds[pole]]:
            problems += [f"For {scale} there are no {empty[0]} seed words; give some at both ends."] * (len(empty) == 1)
            continue
        ends = [seeds[pole] for pole in poles]
        least = max(1, min(map(len, ends)) // 4)  # a few seeds of another language may match by accident
        try:
            high, low = opposites(model, ends[0], ends[1], [pole.capitalize() for pole in poles], least)
        except TooFewWords as problem:
            problems.append(str(problem))
            continue
        scores = association.leanings(model, association.axis(high, low))
        known = scores[model.has_data]
        held_out = (np.vstack([high.unit, low.unit]) * association.axes_without_one(high, low)).sum(axis=1)
        agreement = association.correlation(held_out, np.repeat([1.0, -1.0], [len(high), len(low)]))
        scales[scale] = _Scale((scores - known.mean()) / (known.std() or 1), agreement, len(held_out))
        lists += (high, low)
    if not scales:
        raise TooFewWords(problems[0])
    return scales, [*problems, *missing_note(*lists)]


def _from_ratings(model: Embedding, path: Path, progress: Progress) -> tuple[dict[str, _Scale], list[str]]:
    progress.stage("Reading the ratings")
    ratings, scales = read_ratings(path), {}
    rows = np.array([-1 if (row := row_with_data(model, word)) is None else row for word in ratings.words], np.int64)
    for scale, values in progress.each(ratings.scales.items(), "Fitting the ratings"):
        usable = (rows >= 0) & np.isfinite(values)
        known, places = np.unique(rows[usable], return_inverse=True)  # a word rated twice must not be in two folds
        if len(known) < _LEAST_RATED:
            raise UserError(
                f"The model has {len(known)} of the words that “{ratings.name}” rates for {scale}, and a fit needs "
                f"{_LEAST_RATED}; use ratings in the model's language, or seed words."
            )
        means = np.bincount(places, values[usable]) / np.bincount(places)
        with single_threaded_blas():
            weights, intercept, predicted = cross_validated(directions(model, known), means, 1, progress)
        rated = np.full(len(model), np.nan)
        rated[known] = means
        scores = association.leanings(model, weights) + np.float32(intercept)
        scales[scale] = _Scale(scores, association.correlation(predicted, means), len(known), rated)
    notes = [*ratings.notes, *(f"The file has no column for {scale}." for scale in SCALES if scale not in scales)]
    if lacking := int((rows < 0).sum()):
        notes.append(f"The model lacks {lacking:,} of the {len(rows):,} rated words.")
    return scales, notes
