"""Two rows or two columns of a matrix as the axes of a plot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.matrices.choosing import choose_words, one_word
from wvexplorer.analysis.matrices.grid import CellOptions, Grid, whole_grid
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus

_CANDIDATES, _SHOWN = 5000, 150  # frequent words, and how many of them are plotted where none are given


@dataclass(frozen=True, eq=False, kw_only=True)
class TwoAxes(Result):
    grid: Grid  # words by two contexts, or two words by documents
    labels: list[str]
    points: np.ndarray
    axis_labels: tuple[str, str]
    plotted: np.ndarray  # the points that are drawn: every word, but only the first of the documents that share a place
    places: np.ndarray  # for each point, the one of those that stands for it

    def cell(self, point: int, axis: int) -> tuple[int, int]:
        return (point, axis) if self.grid.of_words else (axis, point)


def two_axes(
    corpus: Corpus,
    x: str,
    y: str,
    words: Sequence[str] | None = None,
    options: CellOptions | None = None,
    *,
    progress: Progress | None = None,
) -> TwoAxes:
    """Documents by their use of the words `x` and `y` or, in a word × word matrix, `words` by those two contexts."""
    options, progress = options or CellOptions(), progress or Progress()
    axes = np.array([one_word(corpus, x), one_word(corpus, y)])
    grid, (x, y) = whole_grid(corpus, options, progress), (corpus.words[i] for i in axes)
    notes = list(grid.notes)
    if grid.of_words:
        grid = replace(grid, columns=axes)
        grid = replace(grid, rows=choose_words(corpus, words, notes) if words else _telling(grid, progress))
        labels, points = list(map(grid.word, range(len(grid.rows)))), grid.values(progress)
        shown = f"{len(labels):,} of {len(corpus.words):,} words" + ", those most drawn to either context" * (not words)
    else:
        grid = replace(grid, rows=axes)
        labels, points = grid.cells.names, grid.values(progress).T
        shown = counted(len(labels), grid.cells.unit)
    unit = "word" if grid.of_words else grid.cells.unit
    names = distinct_names([unit, x, y])[1:]
    table = Table(
        Column(unit, labels, "word" if grid.of_words else "text"),
        *(Column(name, points[:, i], "count" if grid.is_raw else "number", name) for i, name in enumerate(names)),
    )
    link = "with" if grid.of_words else "of"
    plotted, places = (np.arange(len(points)),) * 2 if grid.of_words else _distinct(points)
    return TwoAxes(
        title=f"{unit.capitalize()}s by “{x}” and “{y}”",
        table=table,
        summary=f"{shown}. Points in the same direction from the origin mix the two in the same proportion.",
        notes=tuple(notes),
        grid=grid,
        labels=labels,
        points=points,
        axis_labels=(f"{options.weighting} {link} “{x}”", f"{options.weighting} {link} “{y}”"),
        plotted=plotted,
        places=places,
    )


def _distinct(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first point in each place, in their order, and each point's place."""
    _, firsts, places = np.unique(points[:, 0] + 1j * points[:, 1], return_index=True, return_inverse=True)
    return np.sort(firsts), np.argsort(np.argsort(firsts))[places]


def _telling(grid: Grid, progress: Progress) -> np.ndarray:
    """The words whose counts with either context most exceed chance, in standard deviations."""
    frequent = grid.part(slice(_CANDIDATES), slice(None))
    across, down = grid.cells.margins(progress)
    expected = np.outer(across[frequent.rows], down[grid.columns]) / max(across.sum(), 1)
    surprise = ((frequent.counts(progress) - expected) / np.sqrt(expected + 1)).max(axis=1)
    return np.argsort(-surprise, kind="stable")[:_SHOWN]
