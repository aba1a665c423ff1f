"""A matrix as coloured cells."""

import math

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from wvexplorer.figures.colours import Scale, readable_on
from wvexplorer.figures.drawing import Hit, RowDrawing
from wvexplorer.figures.frame import Frame, Span, View, row_labels, spaced, widest
from wvexplorer.figures.ink import LINE, Ink, elide, number, width
from wvexplorer.figures.specs import HeatMap

_WIDEST_CELL = 110


def paint_cells(ink: Ink, frame: Frame, values: np.ndarray, scale: Scale, shades: list[str]) -> None:
    """Cell (row, column) lies from x = column and y = row. Cells show their numbers where there is room."""
    rows, columns = frame.view.y.rows(values.shape[0]), frame.view.x.rows(values.shape[1])
    if not rows or not columns:
        return
    shades, across, down = [*shades, ink.theme.background], frame.column_width, frame.row_height
    block = values[rows.start : rows.stop, columns.start : columns.stop]
    area = QRectF(frame.x(columns.start), frame.y(rows.start), len(columns) * across, len(rows) * down)
    with ink.within(frame.rect):
        if min(across, down) < 12:
            # One sample for each dot of the device; a viewer would blur a picture of one dot a cell.
            density = 3 if ink.paper else ink.ratio
            picks = [
                ((np.arange(dots) + 0.5) * cells / dots).astype(int)
                for cells, length in zip(block.shape, (area.height(), area.width()), strict=True)
                for dots in [max(1, min(3000, math.ceil(length * density), 3000 if ink.paper else cells))]
            ]
            colours = np.array([QColor(shade).rgb() for shade in shades], np.uint32)
            pixels = np.ascontiguousarray(colours[scale.steps(block[np.ix_(*picks)])])
            image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)
            ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            ink.painter.drawImage(area, image.copy())
            return
        paints = [QColor(shade) for shade in shades]
        for (row, column), step in np.ndenumerate(scale.steps(block)):
            x, y = area.left() + column * across, area.top() + row * down
            left, top = round(x), round(y)
            cell = QRectF(left, top, round(x + across) - left - 1, round(y + down) - top - 1)
            ink.painter.fillRect(cell, paints[step])
            if down >= LINE and across >= 36:
                value = float(block[row, column])
                text = f"{value:z.2f}".replace("-", "−") if 0.1 <= max(-scale.low, scale.high) <= 1.001 else ""
                text = text if text and np.isfinite(value) else number(value)
                if width(text, "small") <= across - 4:
                    ink.text(text, cell.center().x(), cell.center().y(), readable_on(shades[step]), "small", 0.5)


class HeatMapDrawing(RowDrawing[HeatMap]):
    zooms_x = True
    tallest_row = 56.0
    scale: Scale

    def __init__(self, figure: HeatMap) -> None:
        super().__init__(figure)
        self.count, self._columns = len(figure.row_labels), len(figure.column_labels)
        self._values = np.asarray(figure.values, float).reshape(self.count, self._columns)
        self.scale, self.scale_label = Scale.of(self._values), figure.value_label
        self._row_room, self._column_room = widest(figure.row_labels, 240), widest(figure.column_labels, 160)

    def paper_size(self) -> QSizeF:
        size = super().paper_size()
        return QSizeF(min(8000, max(760, 280 + LINE * self._columns)), size.height() + self._column_room)

    def whole(self, rect: QRectF) -> View:
        return View(Span(0, max(1, self._columns)), self.all_rows(rect))

    def deepest(self, whole: View) -> float:
        return min(1, 5 / max(whole.x.size, -whole.y.size))

    def fitted(self, view: View, rect: QRectF) -> View:
        """Neither direction zooms in beyond a few cells."""
        x, y = (span.scaled(max(1, 5 / abs(span.size))) for span in view)
        return super().fitted(View(x, y), rect)

    def _level_headings(self, across: float) -> bool:
        return self._column_room + 6 <= across / max(1, self._columns)

    def margins(self, body: QRectF) -> QMarginsF:
        left = min(self._row_room, body.width() * 0.3) + 8
        across = min(body.width() - left, max(1, self._columns) * _WIDEST_CELL)
        top = LINE + 6 if self._level_headings(across) else min(self._column_room, body.height() * 0.3) + 8
        self._rooms = left - 8, top - 8
        return QMarginsF(left, top, body.width() - left - across, self.spare(body.height() - top))

    def paint_data(self, ink: Ink, frame: Frame) -> None:
        rect, labels = frame.rect, self.figure.column_labels
        paint_cells(ink, frame, self._values, self.scale, self.shades(ink.theme))
        row_labels(ink, frame, self.figure.row_labels, rect.left() - 8, self._rooms[0], 1)
        for column in spaced(frame.view.x.rows(self._columns), frame.column_width, LINE - 3):
            x = frame.x(column + 0.5)
            if not rect.left() <= x <= rect.right():
                continue
            if self._level_headings(rect.width()):
                ink.text(labels[column], x, rect.top() - 12, ink.theme.text, align=0.5)
            else:
                ink.text(elide(labels[column], self._rooms[1]), x, rect.top() - 6, ink.theme.text, turn=-90)

    def hit(self, frame: Frame, at: QPointF) -> Hit | None:
        row, column = self.row_at(frame, at), math.floor(frame.data_x(at.x()))
        if row is None or at.x() >= frame.rect.right():
            return None
        name = self.figure.row_labels[row]
        if at.x() < frame.rect.left() or column >= self._columns:
            return Hit(row, name, self.row_rect(frame, row, 8, frame.rect.right()))
        text = f"{name} · {self.figure.column_labels[column]}\n{number(self._values[row, column])}"
        return Hit(row, text, self.row_rect(frame, row, frame.x(column), frame.x(column + 1)))
