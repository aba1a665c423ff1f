"""Text and small marks, on the screen or in a file. Unlike pyqtgraph's, this text is never read as HTML."""

import functools
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)

from wvexplorer.figures.colours import Theme

Style = Literal["tiny", "small", "plain", "bold", "group", "title"]
LINE = 16  # the height of a line of plain text
TEXT_SIZE = 12
_SANS = ["Arial", "Helvetica", "Liberation Sans", "Nimbus Sans", "DejaVu Sans"]
_typeface: ContextVar[str | None] = ContextVar("typeface", default=None)  # None on the screen
_SIZES = {"tiny": 9, "small": 11, "plain": 12, "bold": 12, "group": 12, "title": 15}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_NEEDS_SHAPING = re.compile("[\u0590-\u1dff\u2e80-\U0010ffff]")


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    path.closeSubpath()
    return path


def _star(points: int, outer: float, inner: float, turned: float = 0) -> QPainterPath:
    turns = [(inner if i % 2 else outer, math.pi * (i / points + turned)) for i in range(2 * points)]
    return _polygon(*((reach * math.sin(turn), -reach * math.cos(turn)) for reach, turn in turns))


SYMBOLS: tuple[str | QPainterPath, ...] = (  # as pyqtgraph takes them; after the circle, for when the colours run out
    "o",
    _polygon((-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)),
    _polygon((0, -0.62), (0.6, 0.45), (-0.6, 0.45)),
    _polygon((0, -0.62), (0.6, 0), (0, 0.62), (-0.6, 0)),
    _polygon((0, 0.62), (0.6, -0.45), (-0.6, -0.45)),
    _star(5, 0.75, 0.34),
    _star(4, 0.75, 0.26, 0.25),
    _polygon((0.62, 0), (-0.45, 0.6), (-0.45, -0.6)),
    _star(4, 0.75, 0.26),
)
DOWNWARD, CROSS = 4, 6  # among the symbols


class Marker(NamedTuple):
    colour: str
    symbol: int
    radius: float
    edge: str = ""  # the colour of an outline, on paper


@contextmanager
def set_in(typeface: str) -> Iterator[None]:
    """Measure and write text for paper: all of one size, and in this typeface or else a plain one."""
    token = _typeface.set(typeface)
    try:
        yield
    finally:
        _typeface.reset(token)


def font(style: Style) -> QFont:
    return _font(style, _typeface.get())


@functools.cache
def _font(style: Style, typeface: str | None) -> QFont:
    chosen = QFont()
    if typeface is not None:
        chosen.setFamilies([typeface] if typeface else _SANS)
    chosen.setPixelSize(_SIZES[style] if typeface is None else TEXT_SIZE)
    chosen.setWeight(QFont.Weight.Normal if style in ("tiny", "small", "plain") else QFont.Weight.DemiBold)
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths at every resolution
    return chosen


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", str(text))


def width(text: str, style: Style = "plain") -> float:
    return _width(text, style, _typeface.get())


@functools.lru_cache(20_000)
def _width(text: str, style: Style, typeface: str | None) -> float:
    return QFontMetricsF(_font(style, typeface)).horizontalAdvance(printable(text))


def elide(text: str, room: float, style: Style = "plain") -> str:
    text = text[:400]
    if width(text, style) <= room:
        return text
    return QFontMetricsF(font(style)).elidedText(printable(text), Qt.TextElideMode.ElideRight, room)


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


def pen(colour: str | QColor, thickness: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), thickness, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


class Ink:
    """A painter and its theme."""

    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme = painter, theme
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
        painter, shown = self.painter, printable(text)
        if turn:
            painter.save()
            painter.translate(x, y)
            painter.rotate(turn)
            self.text(text, 0, 0, colour, style, align)
            painter.restore()
            return
        start = QPointF(x - align * width(text, style), y + 0.35 * font(style).pixelSize())
        painter.setFont(font(style))
        painter.setPen(QColor(colour))
        if self._svg and _NEEDS_SHAPING.search(shown):
            # An SVG viewer may lack the font, or the shaping. Draw outlines, under unseen text that can be searched.
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            path.addText(start, font(style), shown)
            painter.fillPath(path, QColor(colour))
            painter.setPen(QColor(0, 0, 0, 0))
        painter.drawText(start, shown)

    def line(self, line: QLineF, stroke: QPen) -> None:
        self.painter.setPen(stroke)
        self.painter.drawLine(line)

    def fill(self, colour: str | QColor | None, stroke: QPen | None = None) -> None:
        """Choose the look of the shapes that follow."""
        self.painter.setPen(stroke or Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour) if colour else Qt.BrushStyle.NoBrush)

    def box(self, rect: QRectF, colour: str | QColor | None, radius: float = 0, stroke: QPen | None = None) -> None:
        self.fill(colour, stroke)
        self.painter.drawRoundedRect(rect, radius, radius)

    def fill_as(self, marker: Marker) -> None:
        self.fill(marker.colour, pen(marker.edge, min(0.7, max(0.4, marker.radius / 5))) if marker.edge else None)

    def mark(self, marker: Marker, x: float, y: float) -> None:
        self.fill_as(marker)
        self.dot(x, y, marker.radius, marker.symbol)

    def dot(self, x: float, y: float, radius: float, symbol: int = 0) -> None:
        if isinstance(path := SYMBOLS[symbol], QPainterPath):
            self.painter.drawPath(QTransform(2 * radius, 0, 0, 2 * radius, x, y).map(path))
        else:
            self.painter.drawEllipse(QPointF(x, y), radius, radius)
