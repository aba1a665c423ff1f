"""Paints many points: as vectors on paper, and stamped from one small picture on the screen."""

import functools
import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from wvexplorer.figures.colours import PRINT
from wvexplorer.figures.ink import Ink

Look = tuple[str, int]  # colour and shape
_LAYERS = 16


def draw_dots(ink: Ink, x: np.ndarray, y: np.ndarray, kinds: np.ndarray, looks: list[Look], radius: float) -> None:
    """Point `i` looks like `looks[kinds[i]]`. Later points lie on top."""
    if not len(x):
        return
    if ink.paper:
        # A change of colour costs more bytes than a point; thin layers keep any one colour from covering the rest.
        for layer in np.array_split(np.arange(len(x)), _LAYERS):
            for kind in np.unique(kinds[layer]):
                ink.fill(looks[kind][0])
                for index in layer[kinds[layer] == kind].tolist():
                    ink.dot(x[index], y[index], radius, looks[kind][1])
        return
    stamps, ratio = QPixmap.fromImage(_stamps(tuple(looks), radius * ink.ratio)), ink.ratio
    side = stamps.height()
    fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(x))
    table = fragments.ndarray()  # centre, source rectangle, scales, rotation, opacity
    table[:] = 0, 0, 0, 0, side, side, 1, 1, 0, 1
    table[:, 0], table[:, 1], table[:, 2] = np.rint(x * ratio), np.rint(y * ratio), kinds * side
    ink.painter.save()
    ink.painter.scale(1 / ratio, 1 / ratio)  # whole device pixels: the fast way, and the sharp one
    ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    ink.painter.drawPixmapFragments(*fragments.drawargs(), stamps)  # type: ignore[call-arg]
    ink.painter.restore()


@functools.lru_cache(16)
def _stamps(looks: tuple[Look, ...], radius: float) -> QImage:
    side = 2 * math.ceil(radius * (1.3 if any(shape for _, shape in looks) else 1))
    image = QImage(side * len(looks), side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        ink = Ink(painter, PRINT)
        for place, (colour, shape) in enumerate(looks):
            ink.fill(colour)
            ink.dot((place + 0.5) * side, side / 2, radius, shape)
    return image
