"""What to draw, as plain data. `canvas` shows these and `export` writes them to files; nothing here needs Qt."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

Numbers: TypeAlias = Sequence[float] | np.ndarray
Indices: TypeAlias = Sequence[int] | np.ndarray
Pairs: TypeAlias = Sequence[tuple[int, int]] | np.ndarray


def _check_lengths(count: int, **fields: Sized | None) -> None:
    """Fail where the figure is made, rather than later, while it is painted."""
    for name, values in fields.items():
        if values is not None and len(values) != count:
            raise ValueError(f"{name} has {len(values)} items, not {count}")


@dataclass(frozen=True, eq=False, kw_only=True)
class _Titled:
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    caption: str = ""


@dataclass(frozen=True, eq=False)
class Scatter(_Titled):
    """Labelled points. Where labels compete for room, highlighted points win, then marked, then earlier ones."""

    points: np.ndarray  # (n, 2), or (n, 3) to rotate by dragging; a row with a NaN is not drawn
    labels: Sequence[str] = ()  # one a point, or none
    groups: Indices | None = None  # one a point; a negative group is grey and not in the legend
    group_names: Sequence[str] = ()
    values: Numbers | None = None  # a continuous colour, instead of the groups'
    value_label: str = ""
    log_values: bool = False  # for counts: equal steps of colour are equal ratios
    highlighted: Indices = ()  # the words in question
    marked: Indices = ()  # ringed, such as their true neighbours
    arrows: Pairs = ()
    links: Pairs = ()
    equal_aspect: bool = True
    axes: bool = False
    hover: Sequence[str] = ()  # one a point; by default its label
    name_groups: bool = False  # write the groups' names on the map until it is zoomed in far enough for words

    def __post_init__(self) -> None:
        texts = {name: each for name, each in (("labels", self.labels), ("hover", self.hover)) if len(each)}
        _check_lengths(len(self.points), groups=self.groups, values=self.values, **texts)
        for indices in (self.highlighted, self.marked, self.arrows, self.links):
            if len(indices) and np.max(indices) >= len(self.points):
                raise ValueError(f"there is no point {np.max(indices)}")


@dataclass(frozen=True, eq=False)
class Series:
    """One line, with a band from `low` to `high`. NaN is a gap. A line without emphasis is thin and pale."""

    name: str
    x: Numbers
    y: Numbers
    low: Numbers | None = None
    high: Numbers | None = None
    emphasis: bool = True
    markers: bool = False

    def __post_init__(self) -> None:
        _check_lengths(len(self.x), y=self.y, low=self.low, high=self.high)


@dataclass(frozen=True, eq=False)
class Lines(_Titled):
    """A click gives the index of the nearest point within its series."""

    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False
    x_names: Sequence[str] | None = None  # names for x = 0, 1, 2 ...
    x_range: tuple[float, float] | None = None  # in view even where the lines do not reach
    from_zero: bool = False  # for amounts, whose differences a cut axis would exaggerate


@dataclass(frozen=True, eq=False)
class Bars(_Titled):
    """Horizontal bars, the first on top, with intervals from `low` to `high`. NaN reads "no data"."""

    labels: Sequence[str]
    values: Numbers
    low: Numbers | None = None
    high: Numbers | None = None
    groups: Indices | None = None
    group_names: Sequence[str] = ()

    def __post_init__(self) -> None:
        _check_lengths(len(self.labels), values=self.values, low=self.low, high=self.high, groups=self.groups)


@dataclass(frozen=True, eq=False)
class Strips(_Titled):
    """A strip for each label, the first on top, with strokes at `places` from 0 to under 1. A click gives the row."""

    labels: Sequence[str]
    rows: np.ndarray  # of each stroke
    places: np.ndarray

    def __post_init__(self) -> None:
        _check_lengths(len(self.rows), places=self.places)


@dataclass(frozen=True, eq=False)
class HeatMap(_Titled):
    """A click gives the row."""

    values: np.ndarray
    row_labels: Sequence[str]
    column_labels: Sequence[str]
    value_label: str = ""


@dataclass(frozen=True, eq=False)
class Dendrogram(_Titled):
    """`labels`, `similarities` and clicks are all in the order of the clustered items, not that of the leaves."""

    linkage: np.ndarray  # as SciPy makes it: (n - 1, 4)
    labels: Sequence[str]
    cut: float | None = None  # joins up to this height make a cluster
    similarities: np.ndarray | None = None  # (n, n)


Figure: TypeAlias = Scatter | Lines | Bars | Strips | HeatMap | Dendrogram


class View(NamedTuple):
    """How the user has moved a figure."""

    ranges: Sequence[tuple[float, float]] | None = None  # across and up; None shows everything
    angles: tuple[float, float] | None = None  # in three dimensions
