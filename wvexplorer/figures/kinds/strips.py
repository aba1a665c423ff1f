"""A strip for each document, with a stroke at each place where something occurs."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from wvexplorer.figures.axes import Axis, NameAxis
from wvexplorer.figures.drawing import Hit, RowDrawing
from wvexplorer.figures.ink import pen
from wvexplorer.figures.items import Curve, Medium, Range
from wvexplorer.figures.specs import Strips

_THICKNESS = 0.7  # of a row
_TALLEST = 820  # on paper, which leaves a page room for the text
_STEPS = 2000  # across; strokes that are closer are drawn as one


class StripsDrawing(RowDrawing[Strips]):
    def __init__(self, figure: Strips, medium: Medium) -> None:
        super().__init__(figure, medium, len(figure.labels))
        self.names = NameAxis(self.area, "left", figure.labels, 320)
        self.axes = [Axis(self.area, "bottom"), self.names]
        colour, middles = self.theme.category(0), np.arange(self.count) + 0.5
        ground = self.theme.pale(colour, 0.12)
        self.area.addItem(
            pg.BarGraphItem(x0=0, width=100, y=middles, height=_THICKNESS, brush=ground, pen=pg.mkPen(None))
        )
        rows, steps = np.divmod(np.unique(figure.rows * _STEPS + (figure.places * _STEPS).astype(int)), _STEPS)
        x, y = (steps + 0.5) * 100 / _STEPS, middles[rows]
        Curve(self.area, pen(colour, 1)).set_segments(np.c_[x, y - _THICKNESS / 2, x, y + _THICKNESS / 2])
        self._counts = np.bincount(figure.rows, minlength=self.count)

    def paper_height(self) -> float:
        """The pattern of many documents matters more than the name of each."""
        return min(_TALLEST, super().paper_height())

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        return (0, 100), self.all_rows(rect)

    def margins(self, body: QRectF) -> QMarginsF:
        self.names.text_room = min(self.names.widest, body.width() * 0.4)
        return QMarginsF(self.names.text_room + 10, 0, 14, 22 + self.spare(body.height() - 22))

    def hit(self, at: QPointF) -> Hit | None:
        if (row := self.row_at(at)) is None:
            return None
        return Hit(row, f"{self.figure.labels[row]}\n{self._counts[row]:,}", self.row_rect(row, 8, self.rect.right()))
