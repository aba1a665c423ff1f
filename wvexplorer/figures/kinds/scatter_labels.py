"""Which points get a label, and where it goes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from wvexplorer.figures.ink import Style, elide, width
from wvexplorer.figures.labels import Occupancy

Edits = Mapping[str, str | QPointF]  # "pinned", "hidden", or the offset of the label's middle
HEIGHT = 13
_NEAR = 11  # a label further from its point than this has a leader line, on paper
_DIRECTIONS = [(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, 2 * math.pi, 16, endpoint=False)]


class Label(NamedTuple):
    text: str
    rect: QRectF
    style: Style
    item: int  # the point, or the group if the style is "group"
    word: str  # what an edit knows it by
    anchor: QPointF
    moved: bool = False

    def leader(self) -> QLineF | None:
        """From the point to the nearest place on the label, where it is not plain that they belong together."""
        line = QLineF(self.anchor, _nearest(self.rect.adjusted(-1.5, 0, 1.5, 0), self.anchor))
        return line if line.length() > (_NEAR - 4 if self.moved else _NEAR) else None


def _nearest(rect: QRectF, to: QPointF) -> QPointF:
    return QPointF(min(max(to.x(), rect.left()), rect.right()), min(max(to.y(), rect.top()), rect.bottom()))


def distinct(labels: Iterable[str]) -> list[str]:
    """A label that comes again is numbered, so that each can be edited."""
    seen: dict[str, int] = {}
    words = []
    for label in labels:
        seen[label] = count = seen.get(label, 0) + 1
        words.append(f"{label} ({count})" if count > 1 and label else str(label))
    return words


def group_word(name: str) -> str:
    return f"{name} (group)"


class Labeller:
    """Places labels one by one, each clear of all before it."""

    def __init__(
        self, rect: QRectF, x: np.ndarray, y: np.ndarray, texts: Sequence[str], words: Sequence[str], edits: Edits
    ) -> None:
        self.labels: list[Label] = []
        self._rect, self._x, self._y, self._texts, self._words, self._edits = rect, x, y, texts, words, edits
        self._grid, self._written = Occupancy(rect), Occupancy(rect)  # everything, and the labels alone
        self._done: set[int] = set()

    def keep_clear(self, x: np.ndarray, y: np.ndarray, radius: float) -> None:
        for across, down in zip(x.tolist(), y.tolist(), strict=True):
            self._grid.take(across - radius, down - radius, 2 * radius, 2 * radius)

    def keep_line_clear(self, line: QLineF) -> None:
        x, y = _along(line).T
        self.keep_clear(x, y, 0)

    def wanting(self, indices: Iterable[int]) -> list[int]:
        """Those that should have a label, and have none yet."""
        named = (each for each in indices if each not in self._done and self._texts[each])
        return [each for each in named if "hidden" not in map(self._edits.get, (self._words[each], self._texts[each]))]

    def beside(self, indices: Iterable[int], style: Style, gap: float, thorough: bool = True, air: float = 0) -> None:
        for index in self.wanting(indices):
            x, y = float(self._x[index]), float(self._y[index])
            if thorough or self._grid.is_free(x - 2, y - 2, 4, 4):
                label = self._label(index, style)
                if corner := self._grid.beside(x, y, label.rect.width(), HEIGHT, gap, thorough):
                    self._add(label, QPointF(*corner), air)

    def further_out(self, indices: Iterable[int], style: Style, reach: float) -> None:
        """At the end of a leader line that crosses no label."""
        for index in self.wanting(indices):
            label = self._label(index, style)
            (x, y), across = (label.anchor.x(), label.anchor.y()), label.rect.width()
            for distance, (cos, sin) in ((d, each) for d in range(_NEAR + 5, int(reach), 7) for each in _DIRECTIONS):
                end = QPointF(x + distance * cos, y + distance * sin)
                corner = end + QPointF(across * (np.sign(round(cos, 3)) - 1), HEIGHT * (np.sign(round(sin, 3)) - 1)) / 2
                if self._grid.is_free(corner.x(), corner.y(), across, HEIGHT) and all(
                    self._written.is_free(u, v, 0, 0) for u, v in _along(QLineF(label.anchor, end))[1:].tolist()
                ):
                    self._add(label, corner)
                    break

    def as_moved(self, indices: Iterable[int], style: Style) -> None:
        for index in self.wanting(indices):
            self._add_if_moved(self._label(index, style))

    def anyhow(self, indices: Iterable[int], style: Style, gap: float) -> None:
        """Even over something else."""
        for index in self.wanting(indices):
            label = self._label(index, style)
            self._add(label, label.anchor + QPointF(gap, -HEIGHT / 2))

    def groups(self, centres: Iterable[tuple[int, int, str, str | None]], padding: float) -> int:
        """Each group's name, or what stands for it, in a box over its middle point. Returns how many did not fit."""
        waiting, missing = [], 0
        for group, index, name, short in centres:
            text, anchor = (
                elide(short or name, min(240, self._rect.width() - padding - 2), "group"),
                self._anchor(index),
            )
            label = Label(
                text, QRectF(0, 0, width(text, "group") + padding, 19), "group", group, group_word(name), anchor
            )
            if text and self._edits.get(label.word) != "hidden" and not self._add_if_moved(label):
                waiting.append(label)
        for label in sorted(waiting, key=lambda each: each.word not in self._edits):
            size, (x, y) = (label.rect.width(), label.rect.height()), (label.anchor.x(), label.anchor.y())
            centred = self._inside(label.rect.translated(label.anchor - label.rect.center()))
            free = self._grid.is_free(centred.x(), centred.y(), *size)
            corner = (
                None if free else self._grid.beside(x, y, *size, 4, True) or self._grid.beside(x, y, *size, 22, True)
            )
            if corner or free or label.word in self._edits:
                self._add(label, QPointF(*corner) if corner else centred.topLeft())
            else:
                missing += 1
        return missing

    def _anchor(self, index: int) -> QPointF:
        return QPointF(self._x[index], self._y[index])

    def _label(self, index: int, style: Style) -> Label:
        text = elide(self._texts[index], 220, style)
        return Label(
            text, QRectF(0, 0, width(text, style), HEIGHT), style, index, self._words[index], self._anchor(index)
        )

    def _inside(self, box: QRectF) -> QRectF:
        corners = self._rect.adjusted(1, 1, -box.width() - 1, -box.height() - 1)
        return QRectF(_nearest(corners, box.topLeft()), box.size())

    def _add_if_moved(self, label: Label) -> bool:
        offset = self._edits.get(label.word)
        if isinstance(offset, QPointF):
            self._add(label._replace(moved=True), label.anchor + offset - label.rect.center())
        return isinstance(offset, QPointF)

    def _add(self, label: Label, corner: QPointF, air: float = 0) -> None:
        box = self._inside(label.rect.translated(corner))
        self.labels.append(label := label._replace(rect=box))
        self._grid.take(box.x() - air - 2, box.y() - air, box.width() + 2 * air + 4, box.height() + 2 * air)
        self._written.take(box.x(), box.y() + 2, box.width(), box.height() - 4)
        self._grid.take(label.anchor.x() - 1, label.anchor.y() - 1, 2, 2)
        if leader := label.leader():
            self.keep_line_clear(leader)
        if label.style != "group":
            self._done.add(label.item)


def _along(line: QLineF) -> np.ndarray:
    return np.linspace((line.x1(), line.y1()), (line.x2(), line.y2()), 2 + int(line.length() / 4))
