"""Which part of the data is in view, where that lies on the page, and its axes."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from wvexplorer.figures.ink import LINE, Ink, Style, elide, width

Ticks = list[tuple[float, str]]
LOWEST_ROW = 9  # pixels; in lower rows than this, only some have labels


class Span(NamedTuple):
    """The data at the left and right, or at the bottom and top. It may run backwards."""

    start: float
    end: float

    @classmethod
    def around(cls, values: np.ndarray, margin: float = 0.05) -> "Span":
        finite = values[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        extra = (
            (high - low) * margin
            if high - low > 1e-9 * abs(high)
            else max(min(1, abs(high) / 2), abs(high) / 1000) or 1
        )
        return cls(low - extra, high + extra)

    @property
    def size(self) -> float:
        return self.end - self.start

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def scaled(self, factor: float, about: float | None = None) -> "Span":
        about = self.middle if about is None else about
        return Span(about + (self.start - about) * factor, about + (self.end - about) * factor)

    def moved(self, by: float) -> "Span":
        return Span(self.start + by, self.end + by)

    def inside(self, whole: "Span") -> "Span":
        if abs(self.size) >= abs(whole.size):
            return whole
        return self.moved(max(0, min(whole) - min(self)) + min(0, max(whole) - max(self)))

    def rows(self, count: int) -> range:
        """Those of `count` rows, each one unit wide, that are at least partly in this span."""
        return range(max(0, math.floor(min(self))), min(count, math.ceil(max(self))))


class View(NamedTuple):
    x: Span
    y: Span


@dataclass(frozen=True)
class Frame:
    """Converts between data and pixels, for numbers or arrays."""

    rect: QRectF
    view: View

    def x(self, value: Any) -> Any:
        return self.rect.left() + (value - self.view.x.start) * (self.rect.width() / self.view.x.size)

    def y(self, value: Any) -> Any:
        return self.rect.bottom() - (value - self.view.y.start) * (self.rect.height() / self.view.y.size)

    def data_x(self, pixel: float) -> float:
        return self.view.x.start + (pixel - self.rect.left()) * self.view.x.size / self.rect.width()

    def data_y(self, pixel: float) -> float:
        return self.view.y.start + (self.rect.bottom() - pixel) * self.view.y.size / self.rect.height()

    def holds(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Which of these pixels are in the frame."""
        rect = self.rect
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())

    @property
    def row_height(self) -> float:
        return self.rect.height() / abs(self.view.y.size)

    @property
    def column_width(self) -> float:
        return self.rect.width() / abs(self.view.x.size)


def ticks(span: Span, most: float, log: bool = False, whole: bool = False) -> Ticks:
    """Round numbers in the span, which is in powers of ten if `log`. Whole ones that may be years get no comma."""
    low, high, most = float(min(span)), float(max(span)), max(2, most)
    if log:
        low, high = (min(300, max(-300, each)) for each in (low, high))
        if high - low < 0.7:
            return [(math.log10(at), text) for at, text in ticks(Span(10**low, 10**high), most) if at > 0]
        stride = math.ceil((high - low) / most)
        powers = range(math.floor(low / stride) * stride, math.ceil(high) + 1, stride)
        values = [lead * 10.0**power for power in powers for lead in ((1, 2, 5) if high - low < most / 3 else (1,))]
        texts = [f"{value:,.0f}" if 1 <= value < 1e9 else f"{value:g}" for value in values]
        return [(at, text) for at, text in zip(map(math.log10, values), texts, strict=True) if low <= at <= high]
    if not high > low:
        return []
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = max(whole, next(power * lead for lead in (1, 2, 5, 10, 20) if power * lead * most >= high - low))
    digits = max(0, -math.floor(math.log10(step) + 1e-9))
    style = "z.4g" if digits > 8 or step > 1e11 else f"z{',' * (max(-low, high) > 3000)}.{digits}f"
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [(each * step, format(each * step, style).replace("-", "−")) for each in steps]


def spaced(rows: range, pitch: float, needed: float) -> range:
    """Every so many of the rows, so that things of size `needed` fit at `pitch` pixels a row."""
    stride = max(1, math.ceil(needed / pitch))
    return range(-(-rows.start // stride) * stride, rows.stop, stride)


def widest(labels: Sequence[str], most: float) -> float:
    """The room that the labels need, judged by the longest ones."""
    longest = sorted(itertools.islice(labels, 20_000), key=len)[-100:]
    return min(most, max((width(label[:400]) + 1 for label in longest), default=0))


def x_axis(ink: Ink, frame: Frame, marks: Ticks, grid: bool = True) -> None:
    rect, taken = frame.rect, -math.inf
    ink.rule(rect.left(), rect.bottom(), rect.right(), rect.bottom(), ink.theme.rule)
    for x, text in sorted((frame.x(at), text) for at, text in marks):
        if grid:
            ink.rule(x, rect.top(), x, rect.bottom(), ink.theme.grid)
        ink.rule(x, rect.bottom(), x, rect.bottom() + 4, ink.theme.rule)
        half = width(text, "small") / 2
        x = min(x, rect.right() + 14 - half)
        if x - half > taken + 6:
            ink.text(text, x, rect.bottom() + 14, ink.theme.muted, "small", 0.5)
            taken = x + half


def y_axis(ink: Ink, frame: Frame, marks: Ticks) -> None:
    for at, text in marks:
        ink.rule(frame.rect.left(), frame.y(at), frame.rect.right(), frame.y(at), ink.theme.grid)
        ink.text(text, frame.rect.left() - 8, frame.y(at), ink.theme.muted, "small", 1)


def y_axis_room(marks: Ticks) -> float:
    """In steps, so that the frame holds still while the numbers change."""
    return 12 * math.ceil(max([24, *(width(text, "small") for _, text in marks)]) / 12) + 8


def row_labels(ink: Ink, frame: Frame, labels: Sequence[str], x: float, room: float, align: float) -> None:
    pitch = frame.row_height
    squeezed = LOWEST_ROW <= pitch < LINE - 3
    style: Style = "plain" if not squeezed else "small" if pitch >= 11 else "tiny"
    for row in spaced(frame.view.y.rows(len(labels)), pitch, LOWEST_ROW if squeezed else LINE - 3):
        y = frame.y(row + 0.5)
        if frame.rect.top() <= y <= frame.rect.bottom():
            ink.text(elide(labels[row], room, style), x, y, ink.theme.text, style, align)
