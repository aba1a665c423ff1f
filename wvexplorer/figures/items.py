"""pyqtgraph's view box and items, adapted to draw as well on paper as on the screen.

In files, pyqtgraph's curves would depend on strokes that do not scale, which many SVG readers ignore, and each of
its points would take a path and a transform. So on paper both are written in the coordinates of the page.
"""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QWidget

from wvexplorer.figures.colours import PRINT, Theme
from wvexplorer.figures.guard import guarded
from wvexplorer.figures.ink import SYMBOLS, Ink, Marker

Range = tuple[float, float]
_MOST_SPOTS = 2000  # `ScatterPlotItem` takes 2 µs to receive a point, so more than these are shown as one image
_LAYERS = 16


class Medium(NamedTuple):
    """What a figure is drawn on. On `paper` every mark is a vector."""

    theme: Theme = PRINT
    paper: bool = True
    ratio: float = 1  # device pixels to a pixel


def extent(values: np.ndarray, margin: float = 0.05) -> Range:
    """A range that holds the finite values, and is never empty."""
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    alike = high - low <= 1e-9 * abs(high)
    extra = (max(min(1, abs(high) / 2), abs(high) / 1000) or 1) if alike else (high - low) * margin
    return low - extra, high + extra


class PlotArea(pg.ViewBox):
    """A view box that also converts whole arrays to pixels."""

    def __init__(self, parent: QGraphicsItem, medium: Medium) -> None:
        super().__init__(parent, enableMenu=False, defaultPadding=0)
        self.medium = medium
        self.to_device = QTransform()  # from the page, while a file is written
        self.disableAutoRange()

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        matrix = self.childTransform()
        return x * matrix.m11() + (matrix.dx() + self.x()), y * matrix.m22() + (matrix.dy() + self.y())

    def holds(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Which of these pixels are in the area."""
        rect = self.geometry()
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())

    def pitch(self) -> tuple[float, float]:
        """Pixels to a unit of the data, across and down."""
        return self.width() / self.viewRect().width(), self.height() / self.viewRect().height()

    def in_view(self, axis: int, count: int) -> range:
        """Those of `count` columns (axis 0) or rows (1), each a unit wide, that are at least partly in view."""
        low, high = self.viewRange()[axis]
        return range(max(0, math.floor(low)), min(count, math.ceil(high)))


@guarded
class Curve(pg.PlotCurveItem):
    """NaN is a gap."""

    def __init__(self, area: PlotArea, stroke: QPen, antialias: bool = True) -> None:
        super().__init__(antialias=antialias, connect="finite")
        area.addItem(self)
        self.set_stroke(stroke)

    def set_stroke(self, stroke: QPen) -> None:
        self._stroke, cosmetic = stroke, QPen(stroke)
        cosmetic.setCosmetic(True)
        cosmetic.setWidthF(stroke.widthF() * self.getViewBox().medium.ratio)
        self.setPen(cosmetic)
        if stroke.style() == Qt.PenStyle.SolidLine:
            self.setSegmentedLineMode("on")  # Qt strokes a long, thick path very slowly

    def set_segments(self, ends: np.ndarray) -> None:
        """Separate lines, a row (x0, y0, x1, y1) each."""
        x, y = ends[np.isfinite(ends).all(axis=1)].reshape(-1, 2).T
        self.setData(x, y, connect="pairs")

    def paint(self, painter: QPainter, option: object, widget: QWidget | None = None) -> None:
        if widget:
            super().paint(painter, option, widget)
        else:
            painter.setTransform(self.getViewBox().to_device)
            painter.strokePath(self.mapToScene(self.getPath()), self._stroke)


@guarded
class Points(pg.ScatterPlotItem):
    def __init__(self, area: PlotArea) -> None:
        super().__init__(pen=None)
        self._image = pg.ImageItem(axisOrder="row-major")
        area.addItem(self)
        area.addItem(self._image)

    def set_points(self, places: np.ndarray, codes: np.ndarray, markers: tuple[Marker, ...]) -> None:
        """`places[:, i]`, which must be in view, is drawn as `markers[codes[i]]`. Later points lie on top."""
        area, (x, y) = self.getViewBox(), places
        self._points = area.pixels(x, y), codes, markers
        crowded = len(x) > _MOST_SPOTS and not area.medium.paper
        self.setVisible(len(x) > 0 and not crowded)
        self._image.setVisible(crowded)
        if area.medium.paper:
            self.setData(x[:1], y[:1])  # the scene paints no empty item
        elif crowded:
            pixels, corner = _rasterise(*self._points, area.geometry(), area.medium.ratio)
            self._image.setImage(pixels, autoLevels=False)
            to_scene = QTransform.fromTranslate(corner.x(), corner.y()).scale(*[1 / area.medium.ratio] * 2)
            self._image.setTransform(to_scene * area.innerSceneItem().sceneTransform().inverted()[0])
        elif len(x):
            brushes, symbols, sizes = _spot_styles(markers)[codes].T
            self.setData(x, y, brush=brushes, symbol=symbols, size=sizes)

    def paint(self, painter: QPainter, option: object, widget: QWidget | None = None) -> None:
        if widget:
            super().paint(painter, option, widget)
            return
        painter.setTransform(self.getViewBox().to_device)
        ink, ((x, y), codes, markers) = Ink(painter, PRINT), self._points
        # A change of colour costs more bytes than a point; thin layers keep any one colour from covering the rest.
        for layer in np.array_split(np.arange(len(x)), _LAYERS):
            for code in np.unique(codes[layer]):
                ink.fill_as(markers[code])
                for index in layer[codes[layer] == code].tolist():
                    ink.dot(x[index], y[index], markers[code].radius, markers[code].symbol)


@functools.lru_cache(16)
def _spot_styles(markers: tuple[Marker, ...]) -> np.ndarray:
    """pyqtgraph renders a symbol once for each brush object, so the brushes are shared."""
    return np.array(
        [(QBrush(QColor(colour)), SYMBOLS[symbol], 2 * radius) for colour, symbol, radius, _ in markers], object
    )


def _rasterise(
    places: tuple[np.ndarray, np.ndarray], codes: np.ndarray, markers: tuple[Marker, ...], rect: QRectF, ratio: float
) -> tuple[np.ndarray, QPointF]:
    """An RGBA image of the points in device pixels, and where its corner lies."""
    (x, y), (reach, passes) = places, _sprites(markers, ratio)
    left, top = (math.floor(edge * ratio) - reach for edge in (rect.left(), rect.top()))
    height, width = (math.ceil(side * ratio) + 2 * reach + 2 for side in (rect.height(), rect.width()))
    image = np.zeros(height * width, np.uint32)
    corners = ((y * ratio).astype(np.intp) - top - reach) * width + (x * ratio).astype(np.intp) - left - reach
    for rows, columns, colours in passes:
        offsets = rows * width + columns
        for start in range(0, len(x), 1000):  # so few that the indices stay in the processor's cache
            block = slice(start, start + 1000)
            indices = offsets.take(codes[block], 0) + corners[block, None]
            image[indices.ravel()] = colours.take(codes[block], 0).ravel()
    return image.view(np.uint8).reshape(height, width, 4), QPointF(left, top) / ratio


@functools.lru_cache(16)
def _sprites(markers: tuple[Marker, ...], ratio: float) -> tuple[int, list[tuple[np.ndarray, ...]]]:
    """How far markers reach from their middle; then the rows, columns and colours of their soft edges and insides."""
    reach = math.ceil(1.3 * ratio * max(marker.radius for marker in markers))
    side = 2 * reach + 1
    edges: list[np.ndarray] = []
    insides: list[np.ndarray] = []
    for colour, symbol, radius, _ in markers:
        image = QImage(side, side, QImage.Format.Format_RGBA8888)
        image.fill(0)
        with QPainter(image) as painter:
            ink = Ink(painter, PRINT)
            ink.fill(colour)
            ink.dot(side / 2, side / 2, radius * ratio, symbol)
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(side, side)
        alpha = pixels >> 24
        for found, where in ((edges, (alpha > 30) & (alpha < 200)), (insides, alpha >= 200)):
            where[reach, reach] |= not where.any()
            found.append(np.c_[np.argwhere(where), pixels[where] | np.uint32(0xFF000000 * (found is insides))])
    # Smaller markers repeat their pixels, so that all have as many.
    tables = [np.array([np.resize(each, (max(map(len, found)), 3)) for each in found]) for found in (edges, insides)]
    return reach, [(table[..., 0], table[..., 1], table[..., 2].astype(np.uint32)) for table in tables]
