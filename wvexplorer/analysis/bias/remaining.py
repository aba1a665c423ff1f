"""What debiasing removed, and what the neighbours still reveal (Gonen and Goldberg's test)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.bias.association import FLAT, correlation
from wvexplorer.analysis.bias.debias import PairsGiven, Recipe, bias_direction, debiasing_step, neutralised
from wvexplorer.analysis.bias.lists import agreement_note, directions, list_name, listed, look_up, missing_note
from wvexplorer.analysis.evidence import EvidenceOptions, cautions, ranking_method, weighted
from wvexplorer.analysis.procedure import Given, procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.arithmetic import nearest_rows, unit_rows
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import counterpart

_AT_EACH_END = 250
_LEAST_WORDS = 10


@dataclass(frozen=True)
class RemainingOptions(EvidenceOptions):
    neighbours: int = option(
        100,
        "Neighbours",
        "How many neighbours of each word are counted; at most a tenth of the words.",
        phrase="{} neighbours for each word",
        low=1,
        high=1000,
        advanced=True,
    )
    among: int = option(
        20_000,
        "Among the first",
        "Neighbours are sought among this many of the most frequent words.",
        phrase="a search among the {} most frequent words",
        low=100,
        high=200_000,
        advanced=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class RemainingResult(Result):
    names: tuple[str, str]  # of the pairs' first and second words
    leaning: tuple[float, float]  # before and after: the words' mean distance from 0
    revealed: tuple[float, float]  # the correlation of a word's first leaning with its neighbours' side
    recovered: tuple[float, float]  # the share of the most leaning words whose side their neighbours give away


def _previewed(given: Given) -> str:
    copied = "The model was compared with a copy after hard debiasing (Bolukbasi et al. 2016)."
    return copied if given.get("after") is None else ""


@procedure(
    _previewed,
    "The bias left after debiasing was measured by how far a word’s neighbours still share its original leaning "
    "(Gonen and Goldberg 2019).",
    ranking_method,
)
def remaining_bias(
    before: Embedding,
    after: Embedding | None = None,
    words: Sequence[str] | None = None,
    pairs: Sequence[str] | None = None,
    options: RemainingOptions | None = None,
    *,
    equalise: PairsGiven = None,
    keep: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> RemainingResult:
    """Compare a model with its debiased copy or, without `after`, with what hard debiasing would make of it.

    Without `pairs` (“she/he”), the lists are those that made `after`. Without `words`, those that leant furthest.
    """
    options, progress = options or RemainingOptions(), progress or Progress()
    step = debiasing_step(after) if after is not None and pairs is None else None
    recipe = Recipe.of(step["pairs"], step["equalise"], step["keep"]) if step else Recipe.of(pairs, equalise, keep)
    defining, spared = recipe.defining_rows(before), recipe.spared(before)
    neutral, asked = before.has_data & ~spared, look_up(before, words or (), least=bool(words))
    frequent = np.flatnonzero(neutral)[: options.among]
    rows = np.union1d(frequent, asked.rows[neutral[asked.rows]])
    if after is None:
        direction = bias_direction(before, recipe)
        new = neutralised(before.vectors[rows], direction)
        new_leaning = new @ direction
    else:
        row_in_after = counterpart(before, after)
        found = ((row, row_in_after(before.words[row])) for row in np.union1d(rows, defining).tolist())
        same = {row: other for row, other in found if other is not None and after.has_data[other]}
        rows = rows[np.isin(rows, list(same))]
        new = unit_rows(after.vectors[[same[row] for row in rows.tolist()]])
        shared = np.array([[same[a], same[b]] for a, b in defining.tolist() if a in same and b in same])
        new_leaning = new @ _axis(after, shared if len(shared) else recipe.defining_rows(after))
    if len(rows) < _LEAST_WORDS:
        raise UserError(f"Fewer than {_LEAST_WORDS} words are left to compare; use a model with more words.")
    old = unit_rows(before.vectors[rows])
    leaning = old @ _axis(before, defining)
    new_leaning = np.where(np.abs(new_leaning) < FLAT, 0, new_leaning)

    order, end = np.argsort(-leaning, kind="stable"), min(_AT_EACH_END, len(rows) // 4)
    furthest = np.r_[order[:end], order[-end:]]
    shown = order[np.isin(rows[order], asked.rows)] if words else furthest
    if not len(shown):
        raise UserError("All of these words are kept or paired, so debiasing spares them; give other words to check.")
    side, k = leaning > np.median(leaning), max(1, min(options.neighbours, len(rows) // 10))
    shrunk = (weighted(before, unit.T, rows, options.pure).T for unit in (old, new))  # and so are their products
    shares = [side[nearest_rows(each, k, np.r_[shown, furthest], progress)[0]].mean(axis=1) for each in shrunk]
    near = [share[: len(shown)] for share in shares]
    revealed = [correlation(leaning[shown], share) for share in near]
    recovered = [_agreement(share[len(shown) :], side[furthest]) for share in shares]
    sizes = [float(np.abs(each[shown]).mean()) for each in (leaning, new_leaning)]

    first, second = (list_name([pair[i] for pair in recipe.pairs]) for i in (0, 1))
    why = f"The share of its {k} nearest neighbours that at first lay in the half of the words nearer to {first}"
    kept = [word for word, row in zip(asked.words, asked.rows, strict=True) if spared[row]]
    follows = (
        f"; their side follows these words' first leaning with r = {revealed[1]:z.2f} (before: {revealed[0]:z.2f})"
    )
    return RemainingResult(
        title="What hard debiasing would leave" if after is None else f"What remains in {after.name}",
        table=Table(
            Column("word", [before.words[row] for row in rows[shown]], "word"),
            Column("before", leaning[shown], "number", help=f"Its leaning towards {first}, as against {second}."),
            Column("after", new_leaning[shown], "number", help="Its leaning after debiasing."),
            Column("neighbours_before", near[0], "percent", "Near before", f"{why}, before debiasing."),
            Column("neighbours_after", near[1], "percent", "Near after", f"{why}, after debiasing."),
        ),
        summary=f"The mean leaning goes from {sizes[0]:.3f} to {sizes[1]:.3f}. Neighbours give away the former side "
        f"of {recovered[1]:.0%} of the {len(furthest)} most leaning words (before: {recovered[0]:.0%}; chance: 50%)"
        f"{follows if np.isfinite(revealed).all() else ''}.",
        notes=(
            *cautions(before),
            *agreement_note(before),
            *recipe.notes(before),
            *missing_note(asked),
            *([f"Kept or paired, so not compared: {listed(kept)}."] if kept else []),
        ),
        names=(first, second),
        leaning=(sizes[0], sizes[1]),
        revealed=(revealed[0], revealed[1]),
        recovered=(recovered[0], recovered[1]),
    )


def _axis(model: Embedding, pairs: np.ndarray) -> np.ndarray:
    return (directions(model, pairs[:, 0]) - directions(model, pairs[:, 1])).mean(axis=0)


def _agreement(shares: np.ndarray, sides: np.ndarray) -> float:
    """How often the neighbours' majority is on the word's side; a tie counts half."""
    return float(np.where(shares == 0.5, 0.5, (shares > 0.5) == sides).mean())
