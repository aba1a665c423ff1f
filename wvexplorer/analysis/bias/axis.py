"""Words on an axis between two lists."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.bias import association
from wvexplorer.analysis.bias.lists import Found, directions, look_up, missing_note, opposites, row_with_data, uses
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.arithmetic import best
from wvexplorer.vectors.embedding import Embedding


@dataclass(frozen=True)
class AxisOptions(Options):
    n: int = option(15, "At each end", "With no words given, how many of the most leaning to list.", low=1, high=5000)
    among: int = option(
        5000, "Among the first", "They are sought among this many of the most frequent words.", low=10, high=10**7
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class AxisResult(Result):
    names: tuple[str, str]  # of A and B
    missing: tuple[str, ...]


def bias_axis(
    model: Embedding,
    a: Sequence[str],
    b: Sequence[str],
    words: Sequence[str] | None = None,
    runs: Sequence[Embedding] = (),
    options: AxisOptions | None = None,
    *,
    names: Sequence[str] = (),
    progress: Progress | None = None,
) -> AxisResult:
    """How far each word leans towards list A (above 0) or list B. Without `words`, those that lean furthest."""
    options = options or AxisOptions()
    first, second = opposites(model, a, b, names)
    towards = association.axis(first, second)
    placed = look_up(model, words or _furthest(model, first, second, options))
    leanings = placed.unit @ towards
    order = np.argsort(-leanings, kind="stable")
    shown, axes = [placed.words[i] for i in order], association.axes_without_one(first, second)
    pieces = np.array_split(placed.unit[order], 1 + len(order) * len(axes) // 4_000_000)
    low, high = np.hstack([association.extremes(piece @ axes.T) for piece in pieces])
    columns = [
        Column("word", shown, "word"),
        Column("leaning", leanings[order], "number", help="Mean cosine with list A minus mean cosine with list B."),
        *association.range_columns(low, high),
    ]
    if runs:
        spread = association.across_runs(
            runs, lambda run: word_leanings(run, shown, first.words, second.words), len(shown), progress or Progress()
        )
        columns += association.run_columns(spread)
    if model.counts is not None:
        columns.append(Column("count", uses(model, placed.rows[order]), "count", "Uses"))
    usual = _usual_leaning(model, towards, options.among)
    return AxisResult(
        title=f"Between {first.name} and {second.name}",
        table=Table(*columns),
        summary=f"A word above 0 is nearer on average to {first.name}, and below 0 to {second.name}; "
        f"these {len(shown):,} average {leanings.mean():z.3f}, and the model's frequent words {usual:z.3f}.",
        notes=missing_note(first, second, placed),
        names=(first.name, second.name),
        missing=(*first.missing, *second.missing, *placed.missing),
    )


def word_leanings(model: Embedding, words: Sequence[str], a: Sequence[str], b: Sequence[str]) -> np.ndarray:
    """One for each word, and NaN for those that the model lacks."""
    towards, values = association.axis(*opposites(model, a, b)), np.full(len(words), np.nan)
    rows = {i: row for i, word in enumerate(words) if (row := row_with_data(model, word)) is not None}
    values[list(rows)] = directions(model, list(rows.values())) @ towards
    return values


def _usual_leaning(model: Embedding, towards: np.ndarray, among: int) -> float:
    rows = np.flatnonzero(model.has_data)[:among]
    return float(association.leanings(model, towards)[rows].mean())


def _furthest(model: Embedding, a: Found, b: Found, options: AxisOptions) -> list[str]:
    leanings, allowed = association.leanings(model, association.axis(a, b)), model.has_data.copy()
    allowed[options.among :] = allowed[a.rows] = allowed[b.rows] = False
    if not allowed.any():
        raise UserError("The two lists hold all the frequent words; give the words to place between them.")
    return [model.words[row] for sign in (1, -1) for row in best(sign * leanings, options.n, allowed)]
