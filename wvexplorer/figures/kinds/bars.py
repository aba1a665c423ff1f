"""Horizontal bars with intervals."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from wvexplorer.figures.axes import Axis, NameAxis
from wvexplorer.figures.drawing import Hit, RowDrawing
from wvexplorer.figures.ink import LINE, Ink, in_step, number, pen, width
from wvexplorer.figures.items import Curve, Medium, Range
from wvexplorer.figures.legend import Entry
from wvexplorer.figures.marks import bar_colour, finish_bar
from wvexplorer.figures.specs import Bars

_THICKNESS = 0.64  # of a row


class BarsDrawing(RowDrawing[Bars]):
    def __init__(self, figure: Bars, medium: Medium) -> None:
        super().__init__(figure, medium, len(figure.labels))
        columns = [np.full(self.count, np.nan) if c is None else c for c in (figure.values, figure.low, figure.high)]
        self._numbers = np.array(columns, float)  # rows: value, low, high
        self._numbers[~np.isfinite(self._numbers)] = np.nan
        self._largest = float(np.nanmax(abs(self._numbers[0]), initial=0))
        self._counts = not np.any(self._numbers[0] % 1 > 0)
        self._groups = np.zeros(self.count, int) if figure.groups is None else np.asarray(figure.groups, int)
        used, theme = np.unique(self._groups).tolist(), self.theme
        self.entries = [
            Entry(figure.group_names[each], each, "bar") for each in used if 0 <= each < len(figure.group_names)
        ]
        self.names = NameAxis(self.area, "left", figure.labels, 320)
        self.axes = [Axis(self.area, "bottom", grid=True), self.names]
        self._bars = {}
        for group in used:
            colour = bar_colour(theme, group)
            self._bars[group] = pg.BarGraphItem(x0=0, width=[], y=[], height=1, brush=colour, pen=pg.mkPen(None))
            self.area.addItem(self._bars[group])
        self._whiskers = Curve(self.area, pen(theme.text))

    def _text(self, value: float) -> str:
        return number(value) if self._counts else in_step(value, self._largest)

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        low, high = float(np.nanmin(self._numbers, initial=0)), float(np.nanmax(self._numbers, initial=0))
        high = high if high > low else 1
        values = self._numbers[0]
        ends = [np.nanmin(values, initial=0), np.nanmax(values, initial=0), *values[np.isnan(values)][:1]]
        text = max(width(self._text(each), "small") for each in ends) + 10  # beyond a bar
        before, after = text if ends[0] < 0 else 4 * (low < 0), 4 if np.all(values < 0) else text
        unit = (high - low) / max(40, rect.width() - before - after)
        return (low - before * unit, high + after * unit), self.all_rows(rect)

    def margins(self, body: QRectF) -> QMarginsF:
        self.names.text_room = min(self.names.widest, body.width() * 0.4)
        return QMarginsF(self.names.text_room + 10, 0, 10 * self.medium.paper, 22 + self.spare(body.height() - 22))

    def update_items(self) -> None:
        pitch = self.area.pitch()[1]
        rows = np.array(self.area.in_view(1, self.count)[:: math.ceil(0.5 / pitch)], int)
        (values, low, high), y, thickness = self._numbers[:, rows], rows + 0.5, max(1 / pitch, _THICKNESS)
        for group, bars in self._bars.items():
            chosen = np.isfinite(values) & (self._groups[rows] == group)
            bars.setOpts(width=values[chosen], y=y[chosen], height=thickness)
        cap = min(4 / pitch, thickness / 3)
        ends = np.r_[np.c_[low, y, high, y], *(np.c_[x, y - cap, x, y + cap] for x in (low, high))]
        self._whiskers.set_stroke(pen(self.theme.text, 1.25 if pitch >= LINE - 3 else 0.5))
        self._whiskers.set_segments(ends)

    def annotate(self, ink: Ink) -> None:
        zero, rect, muted = self.area.pixels(0, 0)[0], self.rect, self.theme.muted
        pitch = self.area.pitch()[1]
        with ink.within(rect):
            for row in self.area.in_view(1, self.count) if pitch > 3 else ():
                end, top = self.area.pixels(self._numbers[0, row], row + 0.5 - _THICKNESS / 2)
                if np.isfinite(end):
                    finish_bar(ink, QRectF(min(zero, end), top, abs(end - zero), pitch * _THICKNESS), self._groups[row])
            for row in self.area.in_view(1, self.count) if pitch >= LINE - 3 else ():
                ((end, low, high), y), value = self.area.pixels(self._numbers[:, row], row + 0.5), self._numbers[0, row]
                x = np.nanmin([end, low]) - 6 if value < 0 else np.nanmax([zero, end, high]) + 6
                across = width(text := self._text(value), "small")
                ink.box(
                    QRectF(x - across * (value < 0) - 1, y - 6, across + 2, 12), self.theme.background
                )  # over the grid
                ink.text(text, x, y, muted, "small", int(value < 0))
        ink.box(QRectF(zero - 0.5 if self.medium.paper else round(zero - 0.5), rect.top(), 1, rect.height()), muted)

    def hit(self, at: QPointF) -> Hit | None:
        row = self.row_at(at)
        if row is None:
            return None
        value, low, high = self._numbers[:, row]
        interval = f" ({number(low)} to {number(high)})" if np.isfinite(low + high) else ""
        text = f"{self.figure.labels[row]}\n{number(value)}{interval}"
        return Hit(row, text, self.row_rect(row, 8, self.rect.right()))
