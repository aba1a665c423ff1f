"""The pictures of the Matrices page."""

import numpy as np

from wvexplorer.analysis.matrices.axes import TwoAxes
from wvexplorer.analysis.matrices.grid import Grid
from wvexplorer.analysis.matrices.ratios import Ratios
from wvexplorer.analysis.matrices.tables import CORNER, Matrix
from wvexplorer.analysis.matrices.topics import Topics
from wvexplorer.base.progress import Progress
from wvexplorer.figures.specs import Bars, HeatMap, Scatter

_ARROWS = 8  # up to this many points are drawn as vectors
_LOPSIDED = 3  # their angles are true, unless one axis reaches this many times as far as the other


def draw_matrix(result: Matrix, part: Grid | None = None) -> HeatMap:
    """A part of the matrix: by default its top left corner."""
    part = part or result.grid.part(*CORNER)
    (height, width), (rows, columns) = part.shape, result.grid.shape
    cut = f"Showing {height:,} of {rows:,} rows and {width:,} of {columns:,} columns."
    return HeatMap(
        part.values(Progress()),
        list(map(part.word, range(height))),
        list(map(part.heading, range(width))),
        value_label=part.options.weighting,
        title=result.title,
        caption=cut if part.shape != result.grid.shape else "",
    )


def draw_axes(result: TwoAxes, highlighted: int | None = None) -> Scatter:
    points, n, vectors = result.points[result.plotted], len(result.plotted), len(result.labels) <= _ARROWS
    named, reach = result.plotted.tolist(), points.max(axis=0)
    if highlighted is not None:
        named[result.places[highlighted]] = highlighted
    others = (np.bincount(result.places) - 1).tolist()  # counts are whole numbers, so many documents share a place
    labels = [result.labels[i] + (f" and {more:,} more" if more else "") for i, more in zip(named, others, strict=True)]
    return Scatter(
        np.vstack([points, [0, 0]]) if vectors else points,
        [*labels, ""] if vectors else labels,
        arrows=[(n, i) for i in range(n) if points[i].any()] if vectors else (),
        highlighted=() if highlighted is None else (int(result.places[highlighted]),),
        equal_aspect=vectors and bool(reach.max() <= _LOPSIDED * reach.min()),
        axes=True,
        title=result.title,
        x_label=result.axis_labels[0],
        y_label=result.axis_labels[1],
    )


def draw_ratios(result: Ratios) -> Bars:
    first, second = map(result.grid.word, (0, 1))
    return Bars(
        result.table["context"],
        np.log2(result.ratios),
        groups=result.sides,
        group_names=(first, second, "both"),
        title=result.title,
        x_label="log₂ of the ratio",
    )


def draw_topic(result: Topics, topic: int | None = None, words: int = 10) -> Bars:
    """By default the second topic, which is the first to contrast anything."""
    topic = min(1, len(result.table) - 1) if topic is None else topic
    ends = result.ends(topic, words)
    loadings = result.loadings[ends, topic]
    return Bars(
        [result.words[i] for i in ends],
        loadings,
        groups=(loadings < 0).astype(int),
        title=f"Topic {topic + 1}",
        x_label="Loading",
    )
