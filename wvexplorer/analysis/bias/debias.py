"""Hard debiasing: take one direction out of all words but those that it defines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.bias.association import FLAT
from wvexplorer.analysis.bias.lists import (
    TooFewWords,
    as_words,
    directions,
    listed,
    parse_pairs,
    row_with_data,
    written,
)
from wvexplorer.analysis.bias.published import Pairs, Words, gender_lists
from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import row_lengths
from wvexplorer.vectors.embedding import Embedding

PairsGiven = str | Sequence[Sequence[str]] | None  # a pair is two words, or text such as “she/he”
HARD, SWAPPED = "hard debiasing", "swapped retraining"  # the steps' names in a model's provenance
_PIECE = 400_000  # numbers


@dataclass(frozen=True)
class Recipe:
    """The lists that say what to remove and what to spare."""

    pairs: Pairs
    equalise: Pairs
    keep: Words

    @classmethod
    def of(cls, pairs: PairsGiven = None, equalise: PairsGiven = None, keep: Sequence[str] | None = None) -> "Recipe":
        """Without `pairs`, whatever is not given is Bolukbasi's list for gender in English."""
        if pairs is None:
            gender = gender_lists()
            pairs, equalise = gender.pairs, gender.equalise if equalise is None else equalise
            keep = gender.keep if keep is None else keep
        recipe = cls(_as_pairs(pairs), _as_pairs(equalise or ()), as_words(keep or ()))
        if not recipe.pairs:
            raise UserError("There are no pairs to define the bias; give some, such as “she/he, woman/man”.")
        return recipe

    def step(self, kind: str, source: Embedding | None) -> dict[str, Any]:
        pairs, equalise = ([list(pair) for pair in each] for each in (self.pairs, self.equalise))
        lists = {"pairs": pairs, "equalise": equalise, "keep": list(self.keep)}
        return {"step": kind, "source": source and source.name, **lists}

    def defining_rows(self, model: Embedding) -> np.ndarray:
        rows = pair_rows(model, self.pairs)
        if not len(rows):
            pairs = listed(written(self.pairs))
            raise TooFewWords(f"The model has both words of none of the pairs ({pairs}); give pairs that it has.")
        return rows

    def paired_rows(self, model: Embedding) -> np.ndarray:
        """The defining pairs and then the others, also in the other letter cases that the model has."""
        pairs = [*self.pairs, *self.equalise]
        cased = [(case(one), case(other)) for one, other in pairs for case in (str.lower, str.title, str.upper)]
        return pair_rows(model, [*pairs, *(pair for pair in cased if all(word in model.index for word in pair))])

    def spared(self, model: Embedding) -> np.ndarray:
        """For each word of the model, whether it keeps its place on the direction."""
        words = [*self.keep, *(word for pair in (*self.pairs, *self.equalise) for word in pair)]
        spared = np.zeros(len(model), bool)
        spared[[row for word in words if (row := model.find(word)) is not None]] = True
        spared[self.paired_rows(model)] = True
        return spared

    def notes(self, model: Embedding) -> tuple[str, ...]:
        used = {frozenset(pair) for pair in pair_rows(model, self.pairs).tolist()}
        unused = written(pair for pair in self.pairs if frozenset(map(model.find, pair)) not in used)
        why = "Pairs left out, as the model lacks a word or an earlier pair has it"
        return (f"{why}: {listed(unused)}.",) if unused else ()


def debias(
    model: Embedding,
    pairs: PairsGiven = None,
    equalise: PairsGiven = None,
    keep: Sequence[str] | None = None,
    *,
    progress: Progress | None = None,
) -> Embedding:
    """A copy at length 1 without the direction in which `pairs` differ; by default, gender in English.

    The words of `keep` stay as they are. Those of `pairs` and `equalise` come to differ in that direction alone.
    """
    recipe, progress = Recipe.of(pairs, equalise, keep), progress or Progress()
    direction, spared = bias_direction(model, recipe), recipe.spared(model)
    vectors, step = np.empty(model.vectors.shape, np.float32), max(1, _PIECE // model.dim)

    def neutralise(start: int) -> None:
        rows = slice(start, start + step)
        neutralised(model.vectors[rows], direction, spared[rows], vectors[rows])

    starts = range(0, len(model), step)
    progress.stage("Removing the direction", len(starts))
    for _ in in_parallel(neutralise, starts):
        progress.advance()
    first, second = recipe.paired_rows(model).T
    vectors[first], vectors[second] = _equalised(directions(model, first), directions(model, second), direction)
    for note in recipe.notes(model):
        progress.notice(note)
    return model.derive(f"{model.name}, debiased", vectors, recipe.step(HARD, model))


def debiasing_step(model: Embedding) -> dict[str, Any] | None:
    """The record of how the model was debiased, if that was the last thing done to it."""
    last = (model.provenance.get("derived") or [{}])[-1]
    return last if last.get("step") in (HARD, SWAPPED) else None


def bias_direction(model: Embedding, recipe: Recipe) -> np.ndarray:
    """The first principal component of the pairs, each centred on its own middle."""
    first, second = recipe.defining_rows(model).T
    with single_threaded_blas():
        _, sizes, axes = np.linalg.svd(directions(model, first) - directions(model, second), full_matrices=False)
    if sizes[0] < FLAT:
        raise UserError("The words of each pair have the same vector, so they define no direction; give other pairs.")
    return axes[0].astype(np.float32)


def neutralised(
    vectors: np.ndarray, direction: np.ndarray, spared: np.ndarray | bool = False, out: np.ndarray | None = None
) -> np.ndarray:
    """At length 1 and, unless spared, square to `direction`. A word that was nothing else is left without data."""
    along = np.where(spared, 0, np.einsum("ij,j->i", vectors, direction))
    out = np.multiply(along[:, None], direction, out=out)
    lengths = row_lengths(np.subtract(vectors, out, out=out))
    out /= np.where(lengths > FLAT * np.abs(along), lengths, np.inf)[:, None]
    return out


def pair_rows(model: Embedding, pairs: Iterable[Sequence[str]]) -> np.ndarray:
    """The pairs that the model has whole. A word can have only one partner: its first."""
    taken: set[int | None] = {None}
    rows = []
    for pair in pairs:
        first, second = (row_with_data(model, word) for word in pair)
        if first != second and taken.isdisjoint((first, second)):
            taken.update((first, second))
            rows.append((first, second))
    return np.array(rows, np.int64).reshape(-1, 2)


def _equalised(first: np.ndarray, second: np.ndarray, direction: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    shared = (first + second) / 2
    shared -= np.outer((shared * direction).sum(axis=1), direction)
    side = np.where(((first - second) * direction).sum(axis=1) < 0, -1, 1)
    apart = np.outer(side * np.sqrt(np.maximum(0, 1 - row_lengths(shared) ** 2)), direction)
    return shared + apart, shared - apart


def _as_pairs(pairs: str | Sequence[Sequence[str]]) -> Pairs:
    if isinstance(pairs, str):
        return parse_pairs(pairs)
    if any(not isinstance(pair, str) and len(pair) != 2 for pair in pairs):
        raise UserError("A pair does not have two words; give pairs such as (“she”, “he”).")
    return tuple(each for p in pairs for each in (parse_pairs(p) if isinstance(p, str) else [(p[0], p[1])]))
