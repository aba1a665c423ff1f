"""Renders a figure's scene as a PNG, SVG or PDF file of a true size, in the colours for print.

A unit of the scene is a twelfth of the size of the text, on the screen a pixel.
"""

import dataclasses
import difflib
import math
import re
from collections.abc import Mapping

import numpy as np
import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontDatabase, QFontInfo, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from wvexplorer.base.errors import UserError
from wvexplorer.figures.colours import GREY, PRINT
from wvexplorer.figures.drawing import Drawing
from wvexplorer.figures.ink import TEXT_SIZE, Ink, font, printable, set_in
from wvexplorer.figures.items import Medium
from wvexplorer.figures.kinds.choice import drawing_of
from wvexplorer.figures.kinds.scatter_paper import PaperScatter
from wvexplorer.figures.specs import Figure, View
from wvexplorer.figures.style import FULL_WIDTH, TEXTS, FigureStyle, LabelEdit, Proof

_MM = 72 / 25.4  # points
_PAGE_HEIGHT, _LONGEST = 240, 2000  # mm
_MOST_DOTS, _PREVIEW_DOTS = 120e6, 6e6
_SMALLEST_PLOT = 24


def render(
    figure: Figure, suffix: str, style: FigureStyle, view: View, labels: Mapping[str, LabelEdit], preview: bool
) -> Proof:
    """A `preview` has fewer dots if it is large. Only the main thread may make a scene."""
    texts = {name: text for name in TEXTS if (text := getattr(style, name)) is not None}
    unit = style.font_size / TEXT_SIZE  # in points
    with set_in(_installed(style.typeface)):
        drawing = drawing_of(dataclasses.replace(figure, **texts), Medium(GREY if style.greyscale else PRINT))
        if isinstance(drawing, PaperScatter):
            edits = {**dict.fromkeys(style.pin, "pinned"), **dict.fromkeys(style.hide, "hidden"), **labels}
            drawing.edits = {word: e if isinstance(e, str) else QPointF(*e) / unit for word, e in edits.items()}
        widget = pg.GraphicsView()
        try:
            _lay_out(drawing, widget, style, view, _MM / unit)
            size = drawing.page.size * unit
            dpi = min(style.dpi, 72 * math.sqrt(_PREVIEW_DOTS / size.width() / size.height())) if preview else style.dpi
            if suffix == ".png":
                content = _png(drawing, size, dpi)
            else:
                content = (
                    _svg(drawing, size, drawing.figure.title or figure.title)
                    if suffix == ".svg"
                    else _pdf(drawing, size)
                )
            return _proof(drawing, content, style, unit)
        finally:
            drawing.close()
            shiboken6.delete(widget)


def _installed(typeface: str) -> str:
    """Qt would take another without a word."""
    known = {family.casefold(): family for family in QFontDatabase.families()} if typeface else {"": ""}
    if typeface.casefold() not in known:
        near = ", ".join(known[each] for each in difflib.get_close_matches(typeface.casefold(), known, 3, 0))
        raise UserError(f"The typeface “{typeface}” is not installed; choose another, such as {near}.")
    return known[typeface.casefold()]


def _lay_out(drawing: Drawing, widget: pg.GraphicsView, style: FigureStyle, view: View, mm: float) -> None:
    """`mm` is in the scene's units."""
    width = (style.width_mm or min(_LONGEST, round(drawing.paper_width(FULL_WIDTH * mm) / mm))) * mm
    drawing.show(widget, QSizeF(width, (style.height_mm or _LONGEST) * mm), view)

    def grow(by: float) -> None:
        drawing.lay_out(QSizeF(width, min(_LONGEST, math.ceil((drawing.page.size.height() + by) / mm - 0.01)) * mm))

    for _ in range(0 if style.height_mm else 3):  # the margins depend on the height, and the height on them
        grow(drawing.paper_height() - drawing.rect.height())
    if drawing.rect.width() < _SMALLEST_PLOT or drawing.rect.height() < _SMALLEST_PLOT:
        raise UserError("The text leaves no room for the figure; give it more millimetres, or less or smaller text.")
    drawing.update_items()


def _proof(drawing: Drawing, content: bytes, style: FigureStyle, unit: float) -> Proof:
    size, notes = drawing.page.size * unit, drawing.shortcomings()
    if not style.height_mm and size.height() > _PAGE_HEIGHT * _MM:
        notes.append(f"At {size.height() / _MM:,.0f} mm, the figure is taller than most pages.")
    boxes, words, places = {}, list[str](), np.empty((0, 2))
    if isinstance(drawing, PaperScatter):
        words, places = drawing.named_points()
        boxes = {each.word: QRectF(each.rect.topLeft() * unit, each.rect.size() * unit) for each in drawing.labels}
    if missing := sorted({*style.pin, *style.hide}.difference(words)):
        notes.append(f"The figure has no point for {', '.join(missing)}.")
    labels = {word: (box.x(), box.y(), box.width(), box.height()) for word, box in boxes.items()}
    return Proof(content, (size.width(), size.height()), notes, labels, words, places * unit)


def _paint(drawing: Drawing, device: QPaintDevice, width: float, top: float = 0) -> None:
    """`width` and `top` are in the device's units."""
    page = QRectF(QPointF(), drawing.page.size)
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.translate(0, top)
        painter.scale(width / page.width(), width / page.width())
        drawing.area.to_device = painter.transform()
        ink = Ink(painter, drawing.theme)
        painter.fillRect(page, drawing.theme.background)
        drawing.root.scene().render(painter, page, page)
        drawing.paint_text(ink)


def _png(drawing: Drawing, size: QSizeF, dpi: float) -> bytes:
    dots = (size * (dpi / 72)).toSize()
    if dots.width() * dots.height() > _MOST_DOTS:
        raise UserError(
            f"At {dpi} dpi this picture would be too large; lower the resolution, or save it as PDF or SVG."
        )
    image, buffer = QImage(dots, QImage.Format.Format_RGB32), QBuffer()
    image.fill(drawing.theme.background)
    _paint(drawing, image, dots.width())
    if drawing.theme.grey:
        image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(drawing: Drawing, size: QSizeF, title: str) -> bytes:
    svg, buffer, page = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11), QBuffer(), drawing.page.size  # 1.1 can clip
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(page.toSize())
    svg.setViewBox(QRectF(QPointF(), page))
    svg.setTitle(printable(title))
    svg.setDescription(printable(drawing.figure.caption))
    _paint(drawing, svg, page.width())
    # Qt rounds the size to whole units, and writes its own alias for the font, which no viewer knows.
    exact = f'<svg width="{size.width() / _MM:.6g}mm" height="{size.height() / _MM:.6g}mm"'.encode()
    content = re.sub(rb'<svg width="[^"]*" height="[^"]*"', exact, buffer.data().data(), count=1)
    family = re.sub(r"[^\w -]", "", QFontInfo(font("plain")).family())
    families = f"font-family=\"'{family}', Helvetica, Arial, sans-serif\" font-size".encode()
    return re.sub(rb'font-family="[^"<>]*" font-size', families, content)


def _pdf(drawing: Drawing, size: QSizeF) -> bytes:
    """Qt's pages have whole points. So this draws at the foot of a larger one, and then corrects the page's boxes."""
    buffer, whole = QBuffer(), QSizeF(math.ceil(size.width()), math.ceil(size.height()))
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(72)
    pdf.setPageSize(QPageSize(whole, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    pdf.setColorModel(QPdfWriter.ColorModel.Grayscale if drawing.theme.grey else QPdfWriter.ColorModel.RGB)
    pdf.setTitle(printable(drawing.figure.title))
    pdf.setCreator("wvexplorer")
    _paint(drawing, pdf, size.width(), whole.height() - size.height())
    exact = f"{size.width():.3f} {size.height():.3f}".encode()
    boxes = rb"(?m)^(/\w+Box \[0 0 )(\d+\.\d{6} \d+\.\d{6})"  # padded, since the file lists where its parts begin
    return re.sub(boxes, lambda found: found[1] + exact.ljust(len(found[2])), buffer.data().data())
