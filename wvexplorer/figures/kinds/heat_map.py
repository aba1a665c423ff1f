"""A matrix as coloured cells."""

import itertools
import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor

from wvexplorer.figures.axes import TIGHT_LINE, NameAxis
from wvexplorer.figures.colours import Scale, readable_on
from wvexplorer.figures.drawing import Hit, RowDrawing
from wvexplorer.figures.ink import LINE, Ink, number, width
from wvexplorer.figures.items import Medium, PlotArea, Range
from wvexplorer.figures.legend import ColourBar
from wvexplorer.figures.marks import hatch
from wvexplorer.figures.specs import HeatMap

_WIDEST_CELL = 110
_SMALLEST_TILE = 12
_MOST_HATCHED = 80  # rows or columns


class Cells:
    """Cell (row, column) lies from x = column and y = row: a rectangle if it is large, and else part of an image."""

    def __init__(
        self, area: PlotArea, values: np.ndarray, scale: Scale, shades: list[str], hatched: bool = False
    ) -> None:
        """Cells below zero may be `hatched`."""
        self._area, self._values, self._scale, self._hatched = area, values, scale, hatched
        self._shades = [*shades, area.medium.theme.background]
        self._brushes = np.array([QBrush(QColor(shade)) for shade in self._shades], object)
        self._image = pg.ImageItem(axisOrder="row-major")
        self._image.setLookupTable(np.array([QColor(shade).getRgb() for shade in self._shades], np.uint8)[:, :3])
        self._tiles = pg.BarGraphItem(x0=[], width=1, y0=[], height=1, pen=pg.mkPen(None))
        area.addItem(self._image)
        self._tiles.setParentItem(area)  # in pixels

    def _in_view(self) -> tuple[range, range]:
        return self._area.in_view(1, self._values.shape[0]), self._area.in_view(0, self._values.shape[1])

    def update(self) -> None:
        area, (rows, columns), (across, down) = self._area, self._in_view(), self._area.pitch()
        tiled = min(across, down) >= _SMALLEST_TILE
        self._tiles.setVisible(bool(rows and columns and tiled and not area.medium.paper))
        self._image.setVisible(bool(rows and columns and not tiled))
        if self._tiles.isVisible():
            y, x = (each.ravel() for each in np.meshgrid(rows, columns, indexing="ij"))
            corners = np.round([area.pixels(x, y), area.pixels(x + 1, y + 1)]) - [[area.x()], [area.y()]]
            (left, top), (right, bottom) = corners
            brushes = self._brushes[self._scale.steps(self._values[y, x])]
            self._tiles.setOpts(x0=left, y0=top, width=right - left - 1, height=bottom - top - 1, brushes=brushes)
        elif self._image.isVisible():
            # On paper, one sample for each dot; a viewer would blur a picture of one dot a cell.
            picks = [
                cells.start + ((np.arange(dots) + 0.5) * len(cells) / dots).astype(int)
                for cells, pitch in ((rows, down), (columns, across))
                for density in [3 * pitch if area.medium.paper else min(1, area.medium.ratio * pitch)]
                for dots in [min(3000, math.ceil(len(cells) * density))]
            ]
            steps = self._scale.steps(self._values[np.ix_(*picks)]).astype(np.uint8)
            place = QRectF(columns.start, rows.start, len(columns), len(rows))
            self._image.setImage(steps, levels=(0, len(self._shades)), rect=place)

    def annotate(self, ink: Ink) -> None:
        """Cells show their numbers where there is room. On paper, an empty one has a dash.

        On paper this paints the tiles: pyqtgraph would replay them from a QPicture, at the scale of the screen.
        """
        (across, down), scale = self._area.pitch(), self._scale
        numbered = down >= TIGHT_LINE + 2 and across >= 30
        tiled = self._area.medium.paper and min(across, down) >= _SMALLEST_TILE
        with ink.within(self._area.geometry()):
            for row, column in itertools.product(*self._in_view()) if numbered or tiled or self._hatched else ():
                value, (x, y) = self._values[row, column], self._area.pixels(column + 0.5, row + 0.5)
                shade, text = self._shades[scale.steps(value)], self._text(value) if numbered else ""
                if not text or width(text, "small") > across - 4:
                    text = "–" if tiled and not np.isfinite(value) else ""
                tile = QRectF(x - across / 2, y - down / 2, across - 1, down - 1)
                if tiled:
                    ink.box(tile, shade)
                if self._hatched and value < 0:
                    hatch(ink, tile, readable_on(shade))
                    if text:
                        ink.box(QRectF(x - width(text) / 2 - 1.5, y - 6, width(text) + 2, 11), shade)
                if text:
                    ink.text(text, x - 0.5, y - 0.5, readable_on(shade), "small", 0.5)

    def _text(self, value: float) -> str:
        fraction = 0.1 <= max(-self._scale.low, self._scale.high) <= 1.001 and np.isfinite(value)
        return f"{value:z.2f}".replace("-", "−") if fraction else number(value)


class HeatMapDrawing(RowDrawing[HeatMap]):
    zooms_x = True
    tallest_row = 56.0

    def __init__(self, figure: HeatMap, medium: Medium) -> None:
        super().__init__(figure, medium, len(figure.row_labels))
        self._columns = len(figure.column_labels)
        self._values = np.asarray(figure.values, float).reshape(self.count, self._columns)
        self.scale, self.scale_label = Scale.of(self._values), figure.value_label
        self.names = NameAxis(self.area, "left", figure.row_labels, 240)
        self._top = NameAxis(self.area, "top", figure.column_labels, 160)
        self.axes = [self.names, self._top]
        self._hatched = self.theme.grey and self.scale.diverges and max(self._values.shape) <= _MOST_HATCHED
        self._cells = Cells(self.area, self._values, self.scale, self.shades(), self._hatched)

    def shades(self) -> list[str]:
        """Grey cells that are too small to hatch run from light to dark, whatever their sign."""
        return self.theme.heat() if self.theme.grey and not self._hatched else super().shades()

    def colour_bar(self) -> ColourBar | None:
        return (bar := super().colour_bar()) and bar._replace(hatched=self._hatched)

    def update_items(self) -> None:
        self._cells.update()

    def annotate(self, ink: Ink) -> None:
        self._cells.annotate(ink)

    def paper_width(self, usual: float) -> float:
        return max(usual, self.names.widest + 40 + (TIGHT_LINE + 1) * self._columns)

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        return (0, max(1, self._columns)), self.all_rows(rect)

    def deepest(self) -> float:
        return max(super().deepest(), self._columns / 5)

    def margins(self, body: QRectF) -> QMarginsF:
        self.names.text_room = min(self.names.widest, body.width() * (0.4 if self.medium.paper else 0.3))
        left, headings = self.names.text_room + 8, self._top
        across = min(body.width() - left, math.inf if self.medium.paper else max(1, self._columns) * _WIDEST_CELL)
        headings.upright = headings.widest + 6 > across / max(1, self._columns)
        most = body.height() * (0.7 if self.medium.paper else 0.3)
        headings.text_room = min(headings.widest, most) if headings.upright else headings.widest
        top = headings.text_room + 8 if headings.upright else LINE + 6
        return QMarginsF(left, top, body.width() - left - across, self.spare(body.height() - top))

    def hit(self, at: QPointF) -> Hit | None:
        row, column = self.row_at(at), math.floor(self.area.mapSceneToView(at).x())
        if row is None or at.x() >= self.rect.right():
            return None
        name = self.figure.row_labels[row]
        if at.x() < self.rect.left() or column >= self._columns:
            return Hit(row, name, self.row_rect(row, 8, self.rect.right()))
        text = f"{name} · {self.figure.column_labels[column]}\n{number(self._values[row, column])}"
        return Hit(row, text, self.row_rect(row, *self.area.pixels(np.array([column, column + 1]), 0)[0]))
