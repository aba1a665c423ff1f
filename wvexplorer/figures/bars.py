"""Horizontal bars with intervals."""

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from wvexplorer.figures.drawing import Hit, RowDrawing
from wvexplorer.figures.frame import Frame, Span, View, row_labels, spaced, ticks, widest, x_axis
from wvexplorer.figures.ink import LINE, Ink, in_step, number, pen, width
from wvexplorer.figures.legend import Entry
from wvexplorer.figures.specs import Bars


class BarsDrawing(RowDrawing[Bars]):
    def __init__(self, figure: Bars) -> None:
        super().__init__(figure)
        self.count = len(figure.labels)
        columns = [np.full(self.count, np.nan) if c is None else c for c in (figure.values, figure.low, figure.high)]
        self._numbers = np.array(columns, float)  # rows: value, low, high
        self._numbers[~np.isfinite(self._numbers)] = np.nan
        self._largest = float(np.nanmax(abs(self._numbers[0]), initial=0))
        self._counts = not np.any(self._numbers[0] % 1 > 0)
        self._groups = np.zeros(self.count, int) if figure.groups is None else np.asarray(figure.groups, int)
        self._label_room = widest(figure.labels, 320)
        used = [group for group in np.unique(self._groups).tolist() if 0 <= group < len(figure.group_names)]
        self._entries = [Entry(figure.group_names[group], group) for group in used]

    def entries(self) -> list[Entry]:
        return self._entries

    def _text(self, value: float) -> str:
        return number(value) if self._counts else in_step(value, self._largest)

    def whole(self, rect: QRectF) -> View:
        low, high = float(np.nanmin(self._numbers, initial=0)), float(np.nanmax(self._numbers, initial=0))
        high = high if high > low else 1
        text = max(width(self._text(low), "small"), width(self._text(high), "small"), 40) + 10  # beyond a bar
        extra = (high - low) * text / max(40, rect.width() - 2 * text)
        return View(Span(low - extra * (low < 0), high + extra), self.all_rows(rect))

    def margins(self, body: QRectF) -> QMarginsF:
        spare = self.spare(body.height() - 22)
        return QMarginsF(min(self._label_room, body.width() * 0.4) + 10, 0, 0, 22 + spare)

    def paint_data(self, ink: Ink, frame: Frame) -> None:
        theme, rect, zero = ink.theme, frame.rect, frame.x(0)
        x_axis(ink, frame, ticks(frame.view.x, rect.width() / 60))
        row_labels(ink, frame, self.figure.labels, rect.left() - 10, min(self._label_room, rect.width() / 1.5 + 8), 1)
        thickness, roomy = max(1, frame.row_height * 0.64), frame.row_height >= LINE - 3
        with ink.within(rect):
            for row in spaced(frame.view.y.rows(self.count), frame.row_height, 0.5):
                (end, low, high), y = frame.x(self._numbers[:, row]), frame.y(row + 0.5)
                value = self._numbers[0, row]
                if np.isfinite(end):
                    bar = QRectF(min(zero, end), y - thickness / 2, abs(end - zero), thickness)
                    ink.box(bar, theme.pale(theme.category(self._groups[row]), 0.85), 2 * roomy)
                cap = min(4, thickness / 3)
                whisker = [(low, y, high, y), *((x, y - cap, x, y + cap) for x in (low, high))]
                ink.segments(np.array(whisker), pen(theme.text, 1.25 if roomy else 0.5))
                if roomy and value < 0:
                    ink.text(self._text(value), np.nanmin([end, low]) - 6, y, theme.muted, "small", 1)
                elif roomy:
                    ink.text(self._text(value), np.nanmax([zero, end, high]) + 6, y, theme.muted, "small")
        ink.rule(zero, rect.top(), zero, rect.bottom(), theme.muted)

    def hit(self, frame: Frame, at: QPointF) -> Hit | None:
        row = self.row_at(frame, at)
        if row is None:
            return None
        value, low, high = self._numbers[:, row]
        interval = f" ({number(low)} to {number(high)})" if np.isfinite(low + high) else ""
        text = f"{self.figure.labels[row]}\n{number(value)}{interval}"
        return Hit(row, text, self.row_rect(frame, row, 8, frame.rect.right()))
