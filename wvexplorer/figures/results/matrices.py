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
    n = len(result.labels)
    vectors, labels, reach = n <= _ARROWS, result.labels, result.points.max(axis=0)
    if not result.grid.of_words:  # the labels of words must stay words, to be clicked
        labels = _with_hidden(labels, result.points)
    return Scatter(
        np.vstack([result.points, [0, 0]]) if vectors else result.points,
        [*labels, ""] if vectors else labels,
        arrows=[(n, i) for i in range(n) if result.points[i].any()] if vectors else (),
        highlighted=() if highlighted is None else (highlighted,),
        equal_aspect=vectors and bool(reach.max() <= _LOPSIDED * reach.min()),
        axes=True,
        title=result.title,
        x_label=result.axis_labels[0],
        y_label=result.axis_labels[1],
    )


def _with_hidden(labels: list[str], points: np.ndarray) -> list[str]:
    """Counts are whole numbers, so many documents share a point: its label says how many."""
    _, places, counts = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    others = (counts[places.ravel()] - 1).tolist()
    return [f"{label} and {n:,} more" if n else label for label, n in zip(labels, others, strict=True)]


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
