"""Words on an axis between two lists."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.bias import association
from wvexplorer.analysis.bias.lists import (
    Found,
    agreement_note,
    count_columns,
    directions,
    look_up,
    missing_note,
    opposites,
    row_with_data,
)
from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.analysis.procedure import idle_with_words, procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.arithmetic import best
from wvexplorer.vectors.embedding import Embedding

LEANING_METHOD = "A word’s leaning is its mean cosine with one list minus that with the other (Caliskan et al. 2017)."


@dataclass(frozen=True)
class AxisOptions(Options):
    n: int = option(
        15,
        "At each end",
        "With no words given, how many of the most leaning to list.",
        phrase="a limit of {} word{s} at each end",
        low=1,
        high=5000,
    )
    among: int = option(
        5000,
        "Among the first",
        "They are sought among this many of the most frequent words.",
        phrase="a search among the {} most frequent words",
        low=10,
        high=10**7,
    )
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class AxisResult(Result):
    """The table has the words from A's end to B's, and then those that the model lacks."""

    names: tuple[str, str]  # of A and B
    closeness: np.ndarray  # of each word that the model has, to both lists
    missing: tuple[str, ...]


@procedure(LEANING_METHOD, idle=lambda given: (*idle_with_words(given), "tag") if given.get("words") else ())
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
    bounds = np.hstack([association.extremes(piece @ axes.T) for piece in pieces])
    every, blank = [*shown, *placed.missing], np.full((3, len(placed.missing)), np.nan)
    leaning, low, high = np.hstack([np.vstack([leanings[order], bounds]), blank])
    columns = [
        Column("word", every, "word"),
        Column("leaning", leaning, "number", help="Mean cosine with list A minus mean cosine with list B."),
        *association.range_columns(low, high),
    ]
    if runs:

        def measure(run: Embedding) -> np.ndarray:
            return word_leanings(run, every, first.words, second.words)

        columns += association.run_columns(association.across_runs(runs, measure, len(every), progress or Progress()))
    columns += count_columns(model, placed.rows[order], len(placed.missing))
    usual = _usual_leaning(model, towards, options.among)
    return AxisResult(
        title=f"Between {first.name} and {second.name}",
        table=Table(*columns),
        summary=f"A word above 0 is nearer to {first.name}, and one below 0 to {second.name}; "
        f"the mean here is {leanings.mean():z.3f}, against {usual:z.3f} for the model's frequent words in general.",
        notes=(*agreement_note(model), *missing_note(first, second, placed)),
        names=(first.name, second.name),
        closeness=association.closeness(placed.unit[order], first, second),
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
    leanings = association.leanings(model, association.axis(a, b))
    allowed = model.has_data & tagged_words(model, options.tag)
    allowed[options.among :] = allowed[a.rows] = allowed[b.rows] = False
    if not allowed.any():
        raise UserError("No frequent word is left beside the two lists; give the words to place between them.")
    return [model.words[row] for sign in (1, -1) for row in best(sign * leanings, options.n, allowed)]
