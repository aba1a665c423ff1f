"""Renders a figure's scene as the bytes of a PNG, SVG or PDF file, in the colours for print."""

import math
import re

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from wvexplorer.figures.colours import PRINT
from wvexplorer.figures.drawing import Drawing, View
from wvexplorer.figures.ink import Ink, printable
from wvexplorer.figures.items import Medium
from wvexplorer.figures.kinds import drawing_of
from wvexplorer.figures.specs import Figure

_SCREEN_DPI, _PRINT_DPI = 96, 300
_MOST_DOTS = 60e6


def render(figure: Figure, suffix: str, size: tuple[float, float] | None, view: View | None) -> bytes:
    """`size` is in pixels of 1/96 inch. Only the main thread may make a scene."""
    drawing, widget = drawing_of(figure, Medium()), pg.GraphicsView()
    try:
        drawing.show(widget, QSizeF(*size) if size else drawing.paper_size(), view or View())
        drawing.update_items()
        return _encode(drawing, suffix)
    finally:
        drawing.close()
        shiboken6.delete(widget)


def _encode(drawing: Drawing, suffix: str) -> bytes:
    buffer, size, page = QBuffer(), drawing.page.size, QRectF(QPointF(), drawing.page.size)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)

    def paint(device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            ink = Ink(painter, PRINT)
            painter.fillRect(page, PRINT.background)
            drawing.root.scene().render(painter, page, page)
            drawing.paint_text(ink)

    if suffix == ".png":
        scale = min(_PRINT_DPI / _SCREEN_DPI, math.sqrt(_MOST_DOTS / size.width() / size.height()))
        image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(PRINT.background)
        image.setDevicePixelRatio(scale)
        paint(image)
        image.setDotsPerMeterX(round(scale * _SCREEN_DPI / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first version that clips
        svg.setOutputDevice(buffer)
        svg.setResolution(_SCREEN_DPI)
        svg.setSize(size.toSize())
        svg.setViewBox(page)
        svg.setTitle(printable(drawing.figure.title))
        svg.setDescription(printable(drawing.figure.caption))
        paint(svg)
        # Qt writes its own alias for the font, which no viewer knows.
        family = re.sub(r"[^\w -]", "", QFontInfo(QFont()).family())
        families = f"font-family=\"'{family}', Helvetica, Arial, sans-serif\" font-size".encode()
        return re.sub(rb'font-family="[^"<>]*" font-size', families, buffer.data().data())
    else:
        pdf = QPdfWriter(buffer)
        pdf.setResolution(_SCREEN_DPI)
        pdf.setPageSize(QPageSize(size / _SCREEN_DPI, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        pdf.setPageMargins(QMarginsF())
        pdf.setTitle(printable(drawing.figure.title))
        pdf.setCreator("wvexplorer")
        paint(pdf)
    return bytes(buffer.data().data())
