"""A diagram of a one-hot input picking a word's vector, and of how a step changes that vector."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.learning.step import Step
from wvexplorer.figures.colours import Scale, Theme, readable_on
from wvexplorer.figures.guard import guarded
from wvexplorer.figures.ink import Ink, elide, number, pen

_CELL = 22


@guarded
class OneHot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._step: Step | None = None
        self.setFixedHeight(_CELL + 20)

    def show_step(self, step: Step) -> None:
        self._step = step
        self.setAccessibleName(f"One-hot input: 1 in place {step.row + 1:,} of {step.vocabulary:,}")
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        if (step := self._step) is None:
            return
        with QPainter(self) as painter:
            ink = Ink(painter, Theme.of(self.palette()))
            left = 11 * _CELL + 32
            room = (self.width() - left - 32) / 2
            self._paint_input(ink, step)
            for x, sign in ((left - 16, "→"), (left + room + 16, "+")):
                ink.text(sign, x, _CELL / 2, ink.theme.muted, "title", 0.5)
            before, after = step.target
            _paint_vector(ink, before, left, room, f"Its target vector t: {len(before)} numbers")
            change = f"What step 4 adds: up to ±{number(abs(after - before).max())} a number"
            _paint_vector(ink, after - before, left + room + 32, room, change)

    @staticmethod
    def _paint_input(ink: Ink, step: Step) -> None:
        def zeros(count: int) -> list[str]:
            return ["0"] * count if count <= 5 else ["0", "0", "…", "0", "0"]

        theme = ink.theme
        for place, text in enumerate([*zeros(step.row), "1", *zeros(step.vocabulary - step.row - 1)]):
            cell, colour = QRectF(place * _CELL + 0.5, 0.5, _CELL - 2, _CELL - 1), theme.background
            if text != "…":
                colour = theme.accent if text == "1" else colour
                ink.box(cell, colour, 3, pen(theme.rule))
            ink.text(text, cell.center().x(), _CELL / 2, readable_on(colour) if text == "1" else theme.muted, align=0.5)
        caption = f"One-hot: word {step.row + 1:,} of {step.vocabulary:,}"
        ink.text(caption, 0, _CELL + 11, theme.muted, "small")


def _paint_vector(ink: Ink, vector: np.ndarray, left: float, room: float, caption: str) -> None:
    reach, shades = float(abs(vector).max()) or 1.0, ink.theme.diverging(ink.theme.background)
    edges = np.rint(np.linspace(left, left + room, len(vector) + 1)).tolist()
    for start, end, shade in zip(edges, edges[1:], Scale(-reach, reach).steps(vector), strict=False):
        ink.painter.fillRect(QRectF(start, 0, end - start, _CELL), QColor(shades[shade]))
    ink.box(QRectF(edges[0] + 0.5, 0.5, edges[-1] - edges[0] - 1, _CELL - 1), None, 0, pen(ink.theme.rule))
    ink.text(elide(caption, room, "small"), left, _CELL + 11, ink.theme.muted, "small")
