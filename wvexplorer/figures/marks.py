"""What tells groups apart: colour or, in greyscale, markers, dashes and hatching."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPen

from wvexplorer.figures.colours import CATEGORIES, Theme
from wvexplorer.figures.ink import SYMBOLS, Ink, Marker, pen

LOOKS = 4 * CATEGORIES  # after so many groups, their markers repeat
_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
DASHES = ((), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (9, 3), (4, 1.5, 1, 1.5, 1, 1.5))  # in widths of the line
_HATCHES = ("", "/", "", "/\\", "|", "\\", "-", "|-")
_BAR_GREYS = ("#c4c4c4", "#ffffff", "#7c7c7c", "#ffffff", "#e6e6e6")  # light enough for black whiskers
_PITCH = 6  # between lines of hatching


def marker_of(theme: Theme, group: int, radius: float) -> Marker:
    if theme.grey and group >= 0:
        return Marker(theme.category(group), group % len(SYMBOLS), radius, theme.text)
    return Marker(theme.category(group), max(0, group) % LOOKS // CATEGORIES, radius)


def line_pen(theme: Theme, group: int, emphasis: bool = True) -> QPen:
    if not theme.grey:
        colour, style = theme.category(group), _STYLES[group % LOOKS // CATEGORIES]
        return pen(colour if emphasis else theme.pale(colour, 0.5), 2 if emphasis else 1.25, style)
    stroke = pen(theme.text if emphasis else theme.pale(theme.text, 0.5), 1.4 if emphasis else 1.1)
    if dashes := DASHES[group % len(DASHES)]:
        stroke.setDashPattern(dashes)
        stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
    return stroke


def bar_colour(theme: Theme, group: int) -> str:
    if theme.grey:
        return theme.background if group < 0 else _BAR_GREYS[group % len(_BAR_GREYS)]
    return theme.pale(theme.category(group), 0.85)


def finish_bar(ink: Ink, rect: QRectF, group: int) -> None:
    """Outline and hatch it, in greyscale or where the colours have run out."""
    if ink.theme.grey or group >= CATEGORIES:
        pattern = _HATCHES[(group if ink.theme.grey else group // CATEGORIES) % len(_HATCHES)]
        hatch(ink, rect, ink.theme.text, pattern if group >= 0 else "")
        ink.box(rect, None, stroke=pen(ink.theme.text, 0.6))


def hatch(ink: Ink, rect: QRectF, colour: str, pattern: str = "/") -> None:
    """With lines that run on from one rectangle into the next. Qt's own patterns would be bitmaps in a file."""
    (left, top), (right, bottom) = (rect.left(), rect.top()), (rect.right(), rect.bottom())

    def steps(low: float, high: float, pitch: float = _PITCH) -> list[float]:
        return [pitch * step for step in range(math.ceil(low / pitch), math.ceil(high / pitch))]

    lines = [QLineF(x, top, x, bottom) for x in steps(left, right, 4)] if "|" in pattern else []
    lines += [QLineF(left, y, right, y) for y in steps(top, bottom, 4)] if "-" in pattern else []
    for slope in (slope for sign, slope in (("/", -1), ("\\", 1)) if sign in pattern):
        near, far = sorted((slope * top, slope * bottom))
        for offset in steps(left - far, right - near):  # x = offset + slope * y
            ends = max(left, offset + near), min(right, offset + far)
            lines.append(QLineF(ends[0], slope * (ends[0] - offset), ends[1], slope * (ends[1] - offset)))
    if lines:
        ink.painter.setPen(QPen(pen(colour).brush(), 0.55, c=Qt.PenCapStyle.FlatCap))
        ink.painter.drawLines(lines)
