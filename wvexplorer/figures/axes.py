"""pyqtgraph's axes, in our theme and with our numbers and text."""

import itertools
import math
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from wvexplorer.figures.guard import guarded
from wvexplorer.figures.ink import LINE, Ink, Style, elide, font, pen, printable, width, wrap
from wvexplorer.figures.items import PlotArea

Ticks = list[tuple[float | None, list[float]]]  # pyqtgraph's levels, each a spacing and its values
LOWEST_ROW = 9  # pixels; in lower rows than this, only some have labels
TIGHT_LINE = LINE - 3
_GAPS = {"left": 8, "right": 8, "top": 6, "bottom": 8}


def widest(labels: Sequence[str], most: float) -> float:
    """The room that the labels need, judged by the longest ones."""
    longest = sorted(itertools.islice(labels, 20_000), key=len)[-100:]
    return min(most, max((width(label[:400]) + 1 for label in longest), default=0))


@guarded
class Axis(pg.AxisItem):
    """Round numbers; only `whole` ones if asked. Those that may be years get no comma."""

    text_style: Style = "small"
    upright = False  # whether the text reads upwards
    overhang = 14.0  # how far text may reach beyond the right end

    def __init__(self, area: PlotArea, side: str, grid: bool = False, log: bool = False, whole: bool = False) -> None:
        self.theme, self._paper, self._whole = area.medium.theme, area.medium.paper, whole
        line = pen(self.theme.rule, style=Qt.PenStyle.SolidLine if side == "bottom" else Qt.PenStyle.NoPen)
        super().__init__(side, line, self.theme.muted, pen(self.theme.grid) if grid else line, parent=area.parentItem())
        ticks = 4 if side == "bottom" and not grid else 0
        self.setStyle(maxTickLevel=0, tickAlpha=255, tickLength=ticks, tickTextOffset=_GAPS[side] - ticks)
        self.enableAutoSIPrefix(False)
        self.setTickDensity(1.45)
        self.setGrid(grid and 255)
        self.setLogMode(log)
        self.setZValue(area.zValue() - 1)
        self.linkToView(area)

    def attach(self) -> None:
        """Lie along the area's edge."""
        rect = self.linkedView().geometry()
        if self.orientation in ("left", "right"):
            self.setWidth(0)
            self.setGeometry(getattr(rect, self.orientation)(), rect.top(), 0, rect.height())
        else:
            self.setHeight(0)
            self.setGeometry(rect.left(), getattr(rect, self.orientation)(), rect.width(), 0)
        self.linkedViewChanged(self.linkedView())

    def room(self, height: float) -> float:
        """The width of the numbers up the side; in steps, so that the area holds still while they change."""
        ((spacing, values),) = self.tickValues(*self.range, height)
        widths = [width(text, "small") for text in self.tickStrings(values, 1, spacing)]
        return 12 * math.ceil(max([24, *widths]) / 12) + 8

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        return [(max(step, self._whole), 0) for step, _ in super().tickSpacing(low, high, size)]

    def logTickValues(self, low: float, high: float, size: float, linear: Ticks) -> Ticks:
        """Powers of ten; nearer, also 2 and 5 times them; nearer still, even steps."""
        most = size / (70 if self.orientation == "bottom" else 34)
        if high - low > max(2, most / 3):
            step = math.ceil((high - low) / most)
            return [(None, list(range(math.ceil(low / step) * step, math.floor(high) + 1, step)))]
        if high - low > 0.7:
            powers = range(math.floor(low), math.ceil(high))
            return [(None, [power + math.log10(lead) for power in powers for lead in (1, 2, 5)])]
        ((gap, _),) = self.tickSpacing(10**low, 10**high, size)
        return [(gap, [math.log10(at * gap) for at in range(math.ceil(10**low / gap), int(10**high / gap) + 1)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float | None) -> list[str]:
        values = [10.0 ** min(300, value) for value in values] if self.logMode else values
        if spacing is None:
            return [f"{value:,.0f}" if 1 <= value < 1e9 else f"{value:g}" for value in values]
        digits, large = max(0, -math.floor(math.log10(spacing) + 1e-9)), max(map(abs, values), default=0) >= 3000
        style = "z.4g" if digits > 8 or spacing > 1e11 else f"z{',' if large else ''}.{digits}f"
        return [format(value, style).replace("-", "−") for value in values]

    def boundingRect(self) -> QRectF:
        """pyqtgraph leaves out text that reaches beyond this."""
        return super().boundingRect().adjusted(-400, -400, 400, 400)

    def paint(self, painter: QPainter, *_: object) -> None:
        """pyqtgraph places the lines and the text. `Ink` writes the text, which keeps it shaped in every format."""
        painter.setFont(font(self.text_style))
        if not (specs := self.generateDrawSpecs(painter)):
            return
        ink, colour, taken = Ink(painter, self.theme), self.textPen().color().name(), -math.inf
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._paper)  # on the screen, crisp lines matter more
        for stroke, start, end in (specs[0], *specs[1]):
            ink.line(QLineF(start, end), stroke)
        texts = sorted(specs[2], key=lambda spec: spec[0].center().x())
        if self.orientation == "bottom" and texts[1:] and not self.logMode:  # those that are left stay evenly spaced
            needed = max(rect.width() for rect, _flags, _text in texts) + 5
            texts = texts[:: math.ceil(needed / max(1, texts[1][0].center().x() - texts[0][0].center().x()))]
        for rect, _flags, text in texts:
            x, y, lines = rect.center().x(), rect.center().y(), text.split("\n")
            half = max(width(line, self.text_style) for line in lines) / 2
            shifted = [(line, TIGHT_LINE * (i - (len(lines) - 1) / 2)) for i, line in enumerate(lines)]
            if self.upright:
                for line, shift in shifted:
                    ink.text(line, x + shift, rect.bottom(), colour, self.text_style, turn=-90)
            elif self.orientation in ("left", "right"):
                edge, align = (rect.right(), 1) if self.orientation == "left" else (rect.left(), 0)
                for line, shift in shifted:
                    ink.text(line, edge, y + shift, colour, self.text_style, align)
            elif (x := min(x, self.width() + self.overhang - half)) - half > taken + 5:
                for line, shift in shifted:
                    ink.text(line, x, y + shift, colour, self.text_style, 0.5)
                taken = x + half


@guarded
class NameAxis(Axis):
    """Name `i` stands at `i + offset`. Where they would collide, every so many is shown. On paper, long ones wrap."""

    thinned = shortened = False  # what became of the names when they were last painted
    broken = False  # whether spans such as 1790–1851 take two lines

    def __init__(self, area: PlotArea, side: str, names: Sequence[str], most: float, offset: float = 0.5) -> None:
        super().__init__(area, side)
        self.names, self._offset = names, offset
        self.widest = self.text_room = widest(names, most)
        if side != "bottom":
            self.text_style = "plain"
            self.setTextPen(self.theme.text)

    def attach(self) -> None:
        super().attach()
        if self.orientation in ("left", "right") and not self._paper:
            pitch = self.linkedView().pitch()[1]
            self.text_style = "plain" if not LOWEST_ROW <= pitch < TIGHT_LINE else "small" if pitch >= 11 else "tiny"

    def break_spans(self, pitch: float) -> None:
        """If that lets more of them be named."""
        self.broken = self.text_room + 8 > pitch and all(name.count("–") == 1 for name in self.names)
        halves = [half for name in self.names for half in name.replace("–", "–\n").split("\n")]
        self.widest = widest(halves, self.text_room) if self.broken else self.text_room

    def lines_needed(self) -> int:
        return max((len(wrap(printable(name), self.text_room, 3)) for name in self.names[:2000]), default=1) or 1

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        low, high = sorted((low - self._offset, high - self._offset))
        needed = self.widest + 8 if self.orientation == "bottom" else TIGHT_LINE if self.text_style == "plain" else 0
        step = max(1, math.ceil(needed * (high - low) / size - 1e-6))
        self.thinned = step > 1 and self.orientation != "bottom"  # there they are in order, and the rest can be told
        places = range(max(0, math.ceil(low / step) * step), min(len(self.names), math.floor(high) + 1), step)
        return [(step, [place + self._offset for place in places])]

    def tickStrings(self, values: list[float], scale: float, spacing: float | None) -> list[str]:
        names = [printable(self.names[int(value)]) for value in values]
        stacked = self._paper and (self.upright or self.orientation in ("left", "right"))
        most = int(self.linkedView().pitch()[not self.upright] / TIGHT_LINE) if stacked else 1
        room, style = self.text_room, self.text_style
        texts = ["\n".join(wrap(name, room, most)) if most > 1 else elide(name, room, style) for name in names]
        self.shortened = any("…" in text and "…" not in name for text, name in zip(texts, names, strict=True))
        return [text.replace("–", "–\n") for text in texts] if self.broken else texts
