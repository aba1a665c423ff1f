"""The marks that all figures are made of, on the screen or in a file. Text is always plain text."""

import functools
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np
import pyqtgraph as pg
import PySide6  # noqa: F401  (first, so that pyqtgraph picks this binding)
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF

from wvexplorer.figures.colours import CATEGORIES, Theme

Style = Literal["tiny", "small", "plain", "bold", "group", "title"]
LINE = 16  # the height of a line of plain text
_SIZES = {"tiny": 9, "small": 11, "plain": 12, "bold": 12, "group": 12, "title": 15}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_NEEDS_SHAPING = re.compile("[\u0590-\u1dff\u2e80-\U0010ffff]")
_OUTLINES = (  # the shapes of points after the circle, for when the colours run out
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.25), (1.2, 0.9), (-1.2, 0.9)),
    ((0, -1.3), (1.2, 0), (0, 1.3), (-1.2, 0)),
)


@functools.lru_cache(64)
def _font_on(thread: int, style: Style) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setPixelSize(_SIZES[style])
    font.setWeight(QFont.Weight.Normal if style in ("tiny", "small", "plain") else QFont.Weight.DemiBold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths at every resolution
    return font, QFontMetricsF(font)


def _font(style: Style) -> tuple[QFont, QFontMetricsF]:
    return _font_on(threading.get_ident(), style)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", str(text))


@functools.lru_cache(20_000)
def width(text: str, style: Style = "plain") -> float:
    return _font(style)[1].horizontalAdvance(printable(text))


def elide(text: str, room: float, style: Style = "plain") -> str:
    text = text[:400]
    if width(text, style) <= room:
        return text
    return _font(style)[1].elidedText(printable(text), Qt.TextElideMode.ElideRight, room)


def wrap(text: str, room: float, most: int, style: Style = "plain") -> list[str]:
    """At most `most` lines, broken at spaces, and within a run of letters that is wider than a line."""
    lines: list[str] = []
    for paragraph in text[:4000].splitlines():
        lines.append("")
        for word in paragraph.split():
            fits = width(word, style) <= room
            for piece in [f" {word}"] if fits else [f" {word[0]}", *word[1:]]:
                if lines[-1] and width(lines[-1] + piece, style) > room:
                    lines.append("")
                lines[-1] = (lines[-1] + piece).lstrip()
    return lines if len(lines) <= most else [*lines[: most - 1], elide(lines[most - 1] + " …", room, style)]


def number(value: float) -> str:
    """About three significant digits, and all of the whole ones."""
    if not np.isfinite(value):
        return "no data"
    return (f"{value:,.0f}" if 100 <= abs(value) < 1e15 else f"{value:z.3g}").replace("-", "−")


def in_step(value: float, largest: float) -> str:
    """With the decimals that give `largest` three significant digits, so that a set of numbers reads alike."""
    if not (np.isfinite(value) and 1e-4 <= abs(largest) < 100):
        return number(value)
    return f"{value:z.{2 - math.floor(math.log10(abs(largest)))}f}".replace("-", "−")


def shape_of(group: int) -> int:
    return max(0, group) // CATEGORIES % (len(_OUTLINES) + 1)


def pen(colour: str | QColor, thickness: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), thickness, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


class Ink:
    """A painter and its theme. On `paper` every mark is a vector; the screen may take short cuts."""

    def __init__(self, painter: QPainter, theme: Theme, paper: bool = False) -> None:
        self.painter, self.theme, self.paper = painter, theme, paper
        self.ratio = painter.device().devicePixelRatioF()
        self._svg = painter.paintEngine().type() == QPaintEngine.Type.SVG
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    @contextmanager
    def within(self, rect: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(rect)
        try:
            yield
        finally:
            self.painter.restore()

    def text(
        self, text: str, x: float, y: float, colour: str, style: Style = "plain", align: float = 0, turn: float = 0
    ) -> None:
        """One line, centred on `y`. `align` is the share of it that lies before `x`; `turn` is in degrees."""
        painter, font, shown = self.painter, _font(style)[0], printable(text)
        if turn:
            painter.save()
            painter.translate(x, y)
            painter.rotate(turn)
            self.text(text, 0, 0, colour, style, align)
            painter.restore()
            return
        start = QPointF(x - align * width(text, style), y + 0.35 * _SIZES[style])
        painter.setFont(font)
        painter.setPen(QColor(colour))
        if self._svg and _NEEDS_SHAPING.search(shown):
            # An SVG viewer may lack the font, or the shaping. Draw outlines, under unseen text that can be searched.
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            path.addText(start, font, shown)
            painter.fillPath(path, QColor(colour))
            painter.setPen(QColor(0, 0, 0, 0))
        painter.drawText(start, shown)

    def line(self, x0: float, y0: float, x1: float, y1: float, stroke: QPen) -> None:
        self.painter.setPen(stroke)
        self.painter.drawLine(QLineF(x0, y0, x1, y1))

    def rule(self, x0: float, y0: float, x1: float, y1: float, colour: str) -> None:
        """A level or upright hairline, on whole pixels."""
        x, y = round(min(x0, x1) - 0.5), round(min(y0, y1) - 0.5)
        self.painter.fillRect(QRectF(x, y, max(1, round(abs(x1 - x0))), max(1, round(abs(y1 - y0)))), QColor(colour))

    def segments(self, ends: np.ndarray, stroke: QPen) -> None:
        """Separate lines, a row (x0, y0, x1, y1) each."""
        ends = ends[np.isfinite(ends).all(axis=1)]
        if len(ends):
            lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)
            lines.resize(len(ends))
            lines.ndarray()[:] = ends
            self.painter.setPen(stroke)
            self.painter.drawLines(*lines.drawargs())

    def curve(self, x: np.ndarray, y: np.ndarray, stroke: QPen) -> None:
        """NaN is a gap."""
        if self.paper or stroke.style() != Qt.PenStyle.SolidLine:
            self.painter.strokePath(pg.arrayToQPath(x, y, connect="finite"), stroke)
        else:  # Qt strokes a long, thick path very slowly
            self.segments(np.column_stack([x[:-1], y[:-1], x[1:], y[1:]]), stroke)

    def fill(self, colour: str | QColor | None, stroke: QPen | None = None) -> None:
        """Choose the look of the shapes that follow."""
        self.painter.setPen(stroke or Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour) if colour else Qt.BrushStyle.NoBrush)

    def box(self, rect: QRectF, colour: str | QColor | None, radius: float = 0, stroke: QPen | None = None) -> None:
        self.fill(colour, stroke)
        self.painter.drawRoundedRect(rect, radius, radius)

    def polygon(self, corners: np.ndarray) -> None:
        self.painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))

    def dot(self, x: float, y: float, radius: float, shape: int = 0) -> None:
        if shape:
            self.polygon(np.array(_OUTLINES[shape - 1]) * radius + (x, y))
        else:
            self.painter.drawEllipse(QPointF(x, y), radius, radius)
