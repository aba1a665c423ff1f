"""Lines over a shared axis, with bands of uncertainty."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from wvexplorer.figures.colours import translucent
from wvexplorer.figures.dots import draw_dots
from wvexplorer.figures.drawing import Drawing, Hit
from wvexplorer.figures.frame import Frame, Span, Ticks, View, spaced, ticks, widest, x_axis, y_axis, y_axis_room
from wvexplorer.figures.ink import Ink, elide, number, pen, shape_of
from wvexplorer.figures.labels import first_in_each_cell
from wvexplorer.figures.legend import Entry, line_pen
from wvexplorer.figures.specs import Lines, Numbers

_TICK_ROOM = 34  # pixels between the numbers up the side


class _Line(NamedTuple):
    """A series in the units of the axes: powers of ten on a logarithmic one."""

    x: np.ndarray
    y: np.ndarray
    band: tuple[np.ndarray, ...]


def _on_axis(numbers: Numbers, log: bool) -> np.ndarray:
    values = np.asarray(numbers, float)
    values = np.where(np.isfinite(values), values, np.nan)
    return np.log10(np.where(values > 0, values, np.nan)) if log else values


def outline(x: np.ndarray, y: np.ndarray, left: float, right: float) -> np.ndarray:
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
    def __init__(self, figure: Lines) -> None:
        super().__init__(figure)
        self._lines, self._names = [], [] if figure.x_names is None else list(figure.x_names)
        for series in figure.series:
            edges = () if series.low is None or series.high is None else (series.low, series.high)
            band = tuple(_on_axis(edge, figure.log_y) for edge in edges)
            self._lines.append(_Line(_on_axis(series.x, figure.log_x), _on_axis(series.y, figure.log_y), band))
        ends = _on_axis(figure.x_range or (), figure.log_x)
        across = np.concatenate([np.arange(len(self._names)), ends, *(line.x for line in self._lines)])
        zero = _on_axis([0] * figure.from_zero, figure.log_y)
        up = np.concatenate([zero, *(each for line in self._lines for each in (line.y, *line.band))])
        self._whole = View(Span.around(across, 0.04 if self._names else 0.02), Span.around(up, 0.06))
        self._whole_numbers = not figure.log_x and not np.any(across % 1 > 0)

    def entries(self) -> list[Entry]:
        named = [(place, series) for place, series in enumerate(self.figure.series) if series.name]
        return [Entry(series.name, place, True, series.emphasis) for place, series in named]

    def whole(self, rect: QRectF) -> View:
        return self._whole

    def margins(self, body: QRectF) -> QMarginsF:
        marks = ticks((self.view or self._whole).y, body.height() / _TICK_ROOM, self.figure.log_y)
        return QMarginsF(y_axis_room(marks), 4, 0, 22)

    def _x_ticks(self, frame: Frame) -> Ticks:
        span, names = frame.view.x, self._names
        if not names:
            return ticks(span, frame.rect.width() / 80, self.figure.log_x, self._whole_numbers)
        places = spaced(span.moved(0.5).rows(len(names)), frame.column_width, widest(names, 140) + 8)
        return [(place, elide(names[place], 140, "small")) for place in places if span.start <= place <= span.end]

    def paint_data(self, ink: Ink, frame: Frame) -> None:
        y_axis(ink, frame, ticks(frame.view.y, frame.rect.height() / _TICK_ROOM, self.figure.log_y))
        x_axis(ink, frame, self._x_ticks(frame), grid=False)
        with ink.within(frame.rect):
            for place, line in enumerate(self._lines):
                if line.band:
                    self._paint_band(ink, frame, line, ink.theme.category(place))
            for place in sorted(range(len(self._lines)), key=lambda place: self.figure.series[place].emphasis):
                series, line = self.figure.series[place], self._lines[place]
                x, y, stroke = frame.x(line.x), frame.y(line.y), line_pen(ink, place, series.emphasis)
                if len(x) > 1:
                    kept = outline(x, y, frame.rect.left(), frame.rect.right())
                    ink.curve(x[kept], y[kept], stroke)
                known = np.r_[False, np.isfinite(x + y), False]
                dots = np.flatnonzero(frame.holds(x, y) & (series.markers | ~(known[:-2] | known[2:])))
                dots = dots[first_in_each_cell(x[dots], y[dots], 2, 2)]
                look = stroke.color().name(), shape_of(place)
                draw_dots(ink, x[dots], y[dots], np.zeros(len(dots), int), [look], 3.5 if series.emphasis else 2.5)

    @staticmethod
    def _paint_band(ink: Ink, frame: Frame, line: _Line, colour: str) -> None:
        x, low, high = frame.x(line.x), frame.y(line.band[0]), frame.y(line.band[1])
        known = np.flatnonzero(np.isfinite(x + low + high))
        for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
            if len(run) == 1:
                ink.segments(np.c_[x[run], low[run], x[run], high[run]], pen(translucent(colour, 0.3), 4))
            elif len(run):
                ink.fill(translucent(colour, 0.17))
                ink.polygon(np.r_[np.c_[x[run], low[run]], np.c_[x[run], high[run]][::-1]])

    def hit(self, frame: Frame, at: QPointF) -> Hit | None:
        """The point nearest to the pointer, mostly by x, with a read-out of every series that has that x."""
        nearest = []
        for place, line in enumerate(self._lines if frame.rect.contains(at) else ()):
            x, y = frame.x(line.x), frame.y(line.y)
            away = np.where(frame.holds(x, y), abs(x - at.x()), np.inf)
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
        return Hit(index, "\n".join([heading, *rows]), QPointF(across, up))

    def _read_out(self, place: int, index: int) -> str:
        series = self.figure.series[place]
        value = float(series.y[index])
        text = (
            f"{series.name or self.figure.y_label or 'Value'}: {f'{value:.4g}' if 0 < value < 100 else number(value)}"
        )
        if series.low is not None and series.high is not None and np.isfinite(series.low[index]):
            text += f" ({number(series.low[index])} to {number(series.high[index])})"
        return text
