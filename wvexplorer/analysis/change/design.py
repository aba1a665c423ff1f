"""Which uses are compared with which, and which belong together: from a comparison to blocks of uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.change.contexts import OWN_MODEL, REACH, Placer, WordUses
from wvexplorer.analysis.change.distance import Blocks
from wvexplorer.analysis.compare.sides import Side
from wvexplorer.analysis.procedure import Given
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import WINDOW, Options, option
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import as_numbers
from wvexplorer.corpus.groups import GroupOptions, assign_groups, group_column

PASSAGE = 1000  # tokens
_ALIKE = 0.1  # the correlation between a document's uses of a word: n of them count as n / (1 + (n - 1) × this)
_MOST_STRATA = 60


@dataclass(frozen=True, kw_only=True)
class DesignOptions(Options):
    hold: str = option(
        "",
        "Allowing for",
        "A column to hold constant: only texts that agree in it are compared. Years count by the decade.",
        phrase="{} held constant",
    )


def window_option(default: int | None = REACH) -> Any:
    help = "How many words on each side count as context."
    return option(default, "Window", help, phrase=WINDOW, low=1, high=100, advanced=True)


@dataclass(frozen=True, eq=False)
class Layout:
    """For each document of a corpus, its cell, or -1 if it is left out, and the unit that it belongs to."""

    corpus: Corpus
    cells: np.ndarray
    units: np.ndarray


@dataclass(frozen=True, eq=False)
class Design:
    """A *cell* is a side within a stratum, or a span of time. Each deals its units in turn into `depth` blocks."""

    layouts: tuple[Layout, ...]
    strata: np.ndarray  # of each cell
    depth: int
    passages: bool = False  # whether passages are the units, for want of documents
    notes: tuple[str, ...] = ()

    @property
    def cells(self) -> np.ndarray:
        """Of each block."""
        return np.repeat(np.arange(len(self.strata)), self.depth)

    @property
    def second(self) -> np.ndarray:
        """Where there are two sides, whether each block is of the second."""
        return self.cells % 2 == 1

    def fewest_units(self) -> int:
        return min(len(unique(each.units[each.cells >= 0])) for each in self.layouts)

    def blocks(self, placer: Placer, uses: Sequence[WordUses]) -> Blocks:
        """`uses` has the same words for each layout."""
        n, size, sums, weights = len(uses[0].counts), len(self.strata) * self.depth, [], []
        for layout, found in zip(self.layouts, uses, strict=True):
            kept = np.flatnonzero(layout.cells[found.hits.documents] >= 0)
            hits = found.hits.take(kept)
            cells = found.words[kept] * len(self.strata) + layout.cells[hits.documents]
            units = hits.firsts // PASSAGE if self.passages else layout.units[hits.documents]
            many = units.max(initial=0) + 1
            keys, which, counts = np.unique(cells * many + units, return_inverse=True, return_counts=True)
            turns = np.arange(len(keys)) - np.searchsorted(keys, keys // many * many)
            rows, shares = cells * self.depth + turns[which] % self.depth, 1 / (1 + (counts[which] - 1) * _ALIKE)
            sums.append(placer.space(layout.corpus).sums(layout.corpus, hits, rows, shares, n * size))
            weights.append(np.bincount(rows, shares, n * size))
        weight = np.sum(weights, axis=0, dtype=float).reshape(n, size)
        means = sum(sums[1:], sums[0]).reshape(n, size, -1)
        means /= np.maximum(weight, 1e-9, dtype=np.float32)[..., None]
        return Blocks(means, weight, self.strata[self.cells])


def two_sides(sides: Sequence[Side], options: DesignOptions, blocks: int) -> Design:
    """With about so many blocks a side. A unit that spans strata counts in the one that has most of its text."""
    strata, layouts, lost = _strata(sides, options.hold), [], 0
    shared = np.setdiff1d(np.intersect1d(unique(strata[0]), unique(strata[1])), [-1])
    if not len(shared):
        raise UserError(
            f"“{sides[0].label}” and “{sides[1].label}” share no value of “{options.hold}”; allow for another column."
        )
    if len(shared) > _MOST_STRATA:
        raise UserError(f"“{options.hold}” has over {_MOST_STRATA} values; allow for a column that has fewer.")
    for number, (side, stratum) in enumerate(zip(sides, strata, strict=True)):
        units, cells = side.units, np.full(side.corpus.n_documents, -1)
        kept = np.isin(stratum, shared)
        documents, places = side.documents[kept], np.searchsorted(shared, stratum[kept])
        sizes = np.zeros((units.max() + 1, len(shared)), np.float32)
        np.add.at(sizes, (units[documents], places), side.lengths[kept] + 1)
        kept = sizes.argmax(axis=1)[units[documents]] == places
        cells[documents[kept]] = 2 * places[kept] + number
        layouts.append(Layout(side.corpus, cells, units))
        lost += len(side.documents) - int(kept.sum())
    note = f"To hold {options.hold} constant, {counted(lost, 'document')} had to be left out."
    depth = max(2, blocks // len(shared))
    return Design(tuple(layouts), np.repeat(np.arange(len(shared)), 2), depth, notes=(note,) if lost else ())


def _strata(sides: Sequence[Side], hold: str) -> list[np.ndarray]:
    """For each side's documents. Years are cut into decades, and other numbers into ten ranges."""
    if not hold:
        return [np.zeros(len(side.documents), int) for side in sides]
    values, names = [], []
    for side in sides:
        decades = hold.casefold() == "decade" and "decade" not in map(str.casefold, side.corpus.metadata)
        names.append(group_column(side.corpus, GroupOptions("year" if decades else hold)))
        column = side.corpus.metadata[names[-1]]
        values += [column[document] for document in side.documents]
    cut = GroupOptions(period_length=10) if names[0] == "year" else GroupOptions(periods=10)
    few = names[0] != "year" and (as_numbers(values) is None or len(set(values)) <= _MOST_STRATA)
    codes, _ = assign_groups(values, np.concatenate([side.lengths for side in sides]), None if few else cut)
    return np.split(codes, [len(sides[0].documents)])


def context_method(given: Given) -> str:
    model = "the chosen model" if given.get("model") is not None else f"one model of all the texts ({OWN_MODEL})"
    return (
        f"Each use was represented by the weighted mean vector, in {model}, of the words up to "
        f"{given.get('window') or REACH} places away in its sentence. Neighbours were "
        "found by a linear map of these means (Khodak et al. 2018)."
    )


def placing_method(given: Given) -> str:
    return (
        f"{context_method(given)} Squared distances between mean vectors were "
        "corrected for sample size (Green et al. 2025) and tested by sign flips of blocks of documents, approximated "
        "from three moments; p-values were corrected for the false discovery rate (Benjamini and Hochberg 1995)."
    )
