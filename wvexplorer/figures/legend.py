"""The key above a figure: named marks in flowing rows, or a colour bar."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor

from wvexplorer.figures import marks
from wvexplorer.figures.colours import Scale, readable_on
from wvexplorer.figures.ink import Ink, Marker, elide, in_step, number, pen, width, wrap

ROW = 18
_GAP, _BAR = 16, 128


class Entry(NamedTuple):
    name: str
    group: int | None = None  # None has no mark
    mark: Literal["point", "bar", "line", "line with points"] = "point"
    emphasis: bool = True

    @property
    def indent(self) -> int:
        return 20 if self.mark in ("point", "bar") else 36


Placed = list[tuple[float, int, Entry]]


def flow(entries: Sequence[Entry], room: float, most_rows: int, wraps: bool) -> Placed:
    """Each entry's offset and row. Where they do not all fit, the last says how many are left out."""
    placed: Placed = []
    x, row = 0.0, 0
    for done, entry in enumerate(entries):
        most = max(40, room - entry.indent)
        lines = (wrap(entry.name, most, 3) if wraps else []) or [elide(entry.name, min(340, most))]
        needed = most + entry.indent if lines[1:] else entry.indent + width(lines[0])
        if x and x + needed > room:
            if row + 1 >= most_rows:
                while placed and x and x + 110 > room:
                    x, _, dropped = placed.pop()
                    done -= dropped.group is not None
                return [*placed, (x, row, Entry(f"and {len(entries) - done:,} more", emphasis=False))]
            x, row = 0, row + 1
        placed.append((x, row, entry._replace(name=lines[0])))
        placed += [(x, row + i, entry._replace(name=line, group=None)) for i, line in enumerate(lines[1:], 1)]
        x, row = x + needed + _GAP, placed[-1][1]
    return placed


def draw_entries(ink: Ink, placed: Placed, left: float, top: float) -> None:
    theme = ink.theme
    for offset, row, entry in placed:
        x, y, group = left + offset, top + (row + 0.5) * ROW, entry.group
        ink.text(entry.name, x + entry.indent, y, theme.text if entry.emphasis else theme.muted)
        if group is None:
            continue
        if entry.mark == "bar":
            ink.box(swatch := QRectF(x + 1, y - 5.5, 14, 11), marks.bar_colour(theme, group))
            marks.finish_bar(ink, swatch, group)
        elif entry.mark == "point":
            ink.mark(marks.marker_of(theme, group, 4.5), x + 9, y)
        else:
            ink.line(QLineF(x + 1, y, x + 31, y), marks.line_pen(theme, group, entry.emphasis))
            if entry.mark == "line with points":
                ink.mark(marks.marker_of(theme, group, 3), x + 16, y)


class ColourBar(NamedTuple):
    label: str
    scale: Scale
    shades: Sequence[str]
    hatched: bool = False  # below zero
    ends: tuple[Marker, ...] = ()  # the points below and above zero, where their shapes differ

    def _numbers(self) -> tuple[str, str]:
        low, high = self.scale.low, self.scale.high
        return in_step(low, high) if abs(low) < high and low % 1 else number(low), number(high)

    def rows(self, room: float) -> int:
        """The label stands above the bar if there is no room before it."""
        needed = width(self.label) + sum(map(width, self._numbers())) + _BAR + 24 + 14 * len(self.ends)
        return 2 if self.label and needed > room else 1

    def draw(self, ink: Ink, x: float, top: float, room: float) -> None:
        theme, y, (low, high) = ink.theme, top + ROW / 2, self._numbers()
        if self.label:
            ink.text(elide(self.label, room), x, y, theme.text)
            x, y = (x, y + ROW) if self.rows(room) > 1 else (x + width(self.label) + 12, y)
        ink.text(low, x, y, theme.muted, "small")
        gap = 6 + 7 * len(self.ends)
        length = min(_BAR, room - width(low) - width(high) - 2 * gap)
        bar = QRectF(round(x + width(low, "small") + gap), y - 5, length, 10)
        for step, shade in enumerate(self.shades):  # each reaches the far end, which leaves no seams
            ink.painter.fillRect(bar.adjusted(length * step / len(self.shades), 0, 0, 0), QColor(shade))
        for step in range(8 * self.hatched):
            part = QRectF(bar.left() + length * step / 16, bar.top(), length / 16, bar.height())
            marks.hatch(ink, part, readable_on(self.shades[len(self.shades) * step // 16]))
        if theme.grey:
            ink.box(bar, None, stroke=pen(theme.text, 0.6))
        for marker, at in zip(self.ends, (bar.left() - 9, bar.right() + 9), strict=False):
            ink.mark(marker, at, y)
        ink.text(high, bar.right() + gap, y, theme.muted, "small")
