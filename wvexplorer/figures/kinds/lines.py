"""Lines over a shared axis, with bands of uncertainty."""

from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from wvexplorer.figures.axes import TIGHT_LINE, Axis, NameAxis
from wvexplorer.figures.colours import translucent
from wvexplorer.figures.drawing import Drawing, Hit
from wvexplorer.figures.ink import number, pen
from wvexplorer.figures.items import Curve, Medium, Points, Range, extent
from wvexplorer.figures.labels import first_in_each_cell
from wvexplorer.figures.legend import Entry
from wvexplorer.figures.marks import DASHES, line_pen, marker_of
from wvexplorer.figures.specs import Lines, Numbers


class _Line(NamedTuple):
    """A series in the units of the axes: powers of ten on a logarithmic one."""

    x: np.ndarray
    y: np.ndarray
    band: tuple[np.ndarray, ...]


def _on_axis(numbers: Numbers, log: bool) -> np.ndarray:
    values = np.asarray(numbers, float)
    values = np.where(np.isfinite(values), values, np.nan)
    return np.log10(np.where(values > 0, values, np.nan)) if log else values


def _isolated(known: np.ndarray) -> np.ndarray:
    return known & ~np.r_[False, known][:-1] & ~np.r_[known, False][1:]


def decimate(x: np.ndarray, y: np.ndarray, left: float, right: float) -> np.ndarray:
    """The indices of enough points to draw a line: the ends, extremes and gaps of each half pixel across."""
    if len(x) < 1000:
        return np.arange(len(x))
    columns, gaps = np.floor(2 * x.clip(left - 1, right + 1)), np.isnan(y)
    begins = np.r_[True, (columns[1:] != columns[:-1]) | (gaps[1:] != gaps[:-1])]
    starts, runs = np.flatnonzero(begins), np.cumsum(begins) - 1
    keep = begins | np.roll(begins, -1)
    for extreme in (np.minimum, np.maximum):
        reached = np.flatnonzero(y == extreme.reduceat(y, starts)[runs])
        keep[reached[np.diff(runs[reached], prepend=-1) > 0]] = True
    return np.flatnonzero(keep)


class LinesDrawing(Drawing[Lines]):
    def __init__(self, figure: Lines, medium: Medium) -> None:
        super().__init__(figure, medium)
        self._lines, self._names = [], [] if figure.x_names is None else list(figure.x_names)
        for series in figure.series:
            edges = () if series.low is None or series.high is None else (series.low, series.high)
            band = tuple(_on_axis(edge, figure.log_y) for edge in edges)
            self._lines.append(_Line(_on_axis(series.x, figure.log_x), _on_axis(series.y, figure.log_y), band))
        ends = _on_axis(figure.x_range or (), figure.log_x)
        across = np.concatenate([np.arange(len(self._names)), ends, *(line.x for line in self._lines)])
        zero = _on_axis([0] * figure.from_zero, figure.log_y)
        up = np.concatenate([zero, *(each for line in self._lines for each in (line.y, *line.band))])
        self._whole = extent(across, 0.04 if self._names else 0.02), extent(up, 0.06)
        self.axes = [
            Axis(self.area, "left", grid=True, log=figure.log_y),
            NameAxis(self.area, "bottom", self._names, 140, 0)
            if self._names
            else Axis(self.area, "bottom", log=figure.log_x, whole=not figure.log_x and not np.any(across % 1 > 0)),
        ]
        self._need_markers = self.theme.grey and len(figure.series) > len(DASHES)
        self.entries = [
            Entry(each.name, place, "line with points" if each.markers or self._need_markers else "line", each.emphasis)
            for place, each in enumerate(figure.series)
            if each.name
        ]
        for place, line in enumerate(self._lines):
            if line.band:
                self._add_band(line, place)
        self._items = {}
        for place, series in sorted(enumerate(figure.series), key=lambda each: each[1].emphasis):
            stroke = line_pen(self.theme, place, series.emphasis)
            marker = marker_of(self.theme, place, (3 if medium.paper else 3.5) if series.emphasis else 2.5)
            marker = marker if self.theme.grey else marker._replace(colour=stroke.color().name())
            self._items[place] = Curve(self.area, stroke), Points(self.area), marker

    def _add_band(self, line: _Line, place: int) -> None:
        """Grey bands that overlap are told apart by the dashes of their edges."""
        (low, high), known = line.band, np.isfinite(line.x + sum(line.band))
        alone, colour = _isolated(known), self.theme.category(0 if self.theme.grey else place)
        several = self.theme.grey and sum(bool(each.band) for each in self._lines) > 1
        bounds = [np.where(known & ~alone, y, np.nan) for y in line.band]
        edges = [pg.PlotCurveItem(line.x, y, connect="finite") for y in bounds]
        self.area.addItem(pg.FillBetweenItem(*edges, brush=translucent(colour, 0.08 if several else 0.17)))
        Curve(self.area, pen(translucent(colour, 0.3), 4)).set_segments(np.c_[line.x, low, line.x, high][alone])
        for y in bounds if several else ():
            stroke = line_pen(self.theme, place, emphasis=False)
            stroke.setWidthF(0.6)
            Curve(self.area, stroke).setData(line.x, y, connect="finite")

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        return self._whole

    def margins(self, body: QRectF) -> QMarginsF:
        left, right, below = self.axes[0].room(max(10, body.height() - 26)), 12.0 * self.medium.paper, self.axes[1]
        if self.medium.paper and isinstance(below, NameAxis):
            below.break_spans((body.width() - left) / len(self._names))
            right, self.foot = max(0, below.widest / 2 - 8), 22 + TIGHT_LINE * below.broken
        return QMarginsF(left, 4, right, self.foot)

    def update_items(self) -> None:
        for place, (curve, points, marker) in self._items.items():
            line = self._lines[place]
            x, y = self.area.pixels(line.x, line.y)
            kept = decimate(x, y, self.rect.left(), self.rect.right())
            curve.setData(line.x[kept], line.y[kept], connect="finite")
            marked = self.figure.series[place].markers | _isolated(np.isfinite(x + y))
            if self._need_markers:
                marked[:: 1 + len(x) // 12] = True
            dots = np.flatnonzero(self.area.holds(x, y) & marked)
            dots = dots[first_in_each_cell(x[dots], y[dots], 2, 2)]
            points.set_points(np.array([line.x[dots], line.y[dots]]), np.zeros(len(dots), int), (marker,))

    def hit(self, at: QPointF) -> Hit | None:
        """The point nearest to the pointer, mostly by x, with a read-out of every series that has that x."""
        nearest = []
        for place, line in enumerate(self._lines if self.rect.contains(at) else ()):
            x, y = self.area.pixels(line.x, line.y)
            away = np.where(self.area.holds(x, y), abs(x - at.x()), np.inf)
            if away.min(initial=np.inf) < np.inf:
                index = int(away.argmin())
                nearest.append((away[index] + abs(y[index] - at.y()) / 4, place, index, x[index], y[index]))
        if not nearest:
            return None
        _, place, index, across, up = min(nearest)
        value, names = float(self.figure.series[place].x[index]), self._names
        heading = f"{value:.0f}" if value.is_integer() and value < 3000 else number(value)
        heading = f"{self.figure.x_label} {heading}".strip()
        rows = [self._read_out(*each[1:3]) for each in sorted(nearest) if abs(each[3] - across) < 1]
        heading = names[int(value)] if value.is_integer() and 0 <= value < len(names) else heading
        return Hit.point(index, "\n".join([heading, *rows]), across, up)

    def _read_out(self, place: int, index: int) -> str:
        series = self.figure.series[place]
        value = float(series.y[index])
        text = (
            f"{series.name or self.figure.y_label or 'Value'}: {f'{value:.4g}' if 0 < value < 100 else number(value)}"
        )
        if series.low is not None and series.high is not None and np.isfinite(series.low[index]):
            text += f" ({number(series.low[index])} to {number(series.high[index])})"
        return text
