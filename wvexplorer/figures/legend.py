"""The key above a figure: named colours in flowing rows, or a colour bar."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from wvexplorer.figures.colours import Scale, Theme
from wvexplorer.figures.ink import Ink, elide, in_step, number, pen, symbol_of, width

ROW = 20
_SWATCH, _GAP, _BAR = 20, 16, 128
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


class Entry(NamedTuple):
    name: str
    group: int
    line: bool = False
    emphasis: bool = True


def line_pen(theme: Theme, group: int, emphasis: bool) -> QPen:
    colour = theme.category(group)
    return pen(colour if emphasis else theme.pale(colour, 0.5), 2 if emphasis else 1.25, _DASHES[symbol_of(group)])


def flow(entries: Sequence[Entry], room: float, most_rows: int) -> list[tuple[float, int, Entry | str]]:
    """Each entry's offset and row. Where they do not all fit, the last says how many are left out."""
    placed: list[tuple[float, int, Entry | str]] = []
    x, row = 0.0, 0
    for entry in entries:
        entry = entry._replace(name=elide(entry.name, max(40, min(340, room - _SWATCH))))
        needed = _SWATCH + width(entry.name)
        if x and x + needed > room:
            if row + 1 == most_rows:
                while placed and x and x + 90 > room:
                    x = placed.pop()[0]
                return [*placed, (x, row, f"and {len(entries) - len(placed):,} more")]
            x, row = 0, row + 1
        placed.append((x, row, entry))
        x += needed + _GAP
    return placed


def draw_entries(ink: Ink, placed: list[tuple[float, int, Entry | str]], left: float, top: float) -> None:
    for offset, row, entry in placed:
        x, y = left + offset, top + (row + 0.5) * ROW
        if isinstance(entry, str):
            ink.text(entry, x, y, ink.theme.muted)
            continue
        if entry.line:
            ink.line(QLineF(x + 1, y, x + 14, y), line_pen(ink.theme, entry.group, entry.emphasis))
        else:
            ink.fill(ink.theme.category(entry.group))
            ink.dot(x + 9, y, 4.5, symbol_of(entry.group))
        ink.text(entry.name, x + _SWATCH, y, ink.theme.text if entry.emphasis else ink.theme.muted)


def draw_colour_bar(ink: Ink, label: str, scale: Scale, shades: Sequence[str], x: float, top: float) -> None:
    y = top + ROW / 2
    if label:
        ink.text(label, x, y, ink.theme.text)
        x += width(label) + 12
    low = in_step(scale.low, scale.high) if abs(scale.low) < scale.high and scale.low % 1 else number(scale.low)
    ink.text(low, x, y, ink.theme.muted, "small")
    x = round(x + width(low, "small") + 6)
    for step, shade in enumerate(shades):  # each reaches the far end, which leaves no seams
        start = _BAR * step / len(shades)
        ink.painter.fillRect(QRectF(x + start, y - 4, _BAR - start, 8), QColor(shade))
    ink.text(number(scale.high), x + _BAR + 6, y, ink.theme.muted, "small")
