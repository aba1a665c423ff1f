"""A figure as it will be printed, on which labels are chosen and dragged."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from wvexplorer.figures.colours import PRINT, translucent
from wvexplorer.figures.guard import guarded
from wvexplorer.figures.ink import pen
from wvexplorer.figures.style import Proof

_Key = Qt.Key
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_STEP = 3  # points that an arrow key moves a label
_REACH = 10  # how near, in pixels, a click must come to a point
_SMALLEST, _SCROLLING, _LARGEST = 0.95, 1.4, 2.6  # pixels to a point: a figure too tall to be read whole scrolls


@guarded
class Sheet(QWidget):
    """Places are in points, as the proof has them."""

    chosen = Signal(object)  # a word, or ""
    moved = Signal(object, object)  # a word, and its label's offset from its point
    hidden = Signal(object)
    menu_requested = Signal(object)  # the place on the screen

    def __init__(self) -> None:
        super().__init__()
        self.proof: Proof | None = None
        self.word = ""
        self.boxes: dict[str, QRectF] = {}
        self._image, self._scaled = QImage(), QImage()
        self._pressed: QPointF | None = None
        self._shift: QPointF | None = None  # of the label that is being dragged
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Preview")

    @property
    def scale(self) -> float:
        return self.width() / self.proof.size[0] if self.proof else 1

    def show_proof(self, proof: Proof, image: QImage) -> None:
        self.proof, self._image, self._scaled = proof, image, QImage()
        self.boxes = {word: QRectF(*box) for word, box in proof.labels.items()}
        self.update()

    def choose(self, word: str) -> None:
        self.word = word
        self.update()
        self.chosen.emit(word)

    def anchor(self, word: str) -> QPointF | None:
        """Where its point lies."""
        if self.proof is None or word not in self.proof.words:
            return None
        return QPointF(*self.proof.places[self.proof.words.index(word)])

    def _label_at(self, at: QPointF) -> str:
        place = at / self.scale
        return next((word for word, box in self.boxes.items() if box.adjusted(-1, -1, 1, 1).contains(place)), "")

    def _word_at(self, at: QPointF) -> str:
        if (word := self._label_at(at)) or not (self.proof and self.proof.words):
            return word
        distances = np.hypot(*(self.proof.places * self.scale - (at.x(), at.y())).T)
        return self.proof.words[distances.argmin()] if distances.min() < _REACH else ""

    def _move(self, by: QPointF) -> None:
        if (box := self.boxes.get(self.word)) is not None and (anchor := self.anchor(self.word)) is not None:
            box.translate(by)
            offset = box.center() - anchor
            self.moved.emit(self.word, [round(offset.x(), 1), round(offset.y(), 1)])
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        if self.proof is None:
            return
        if self._scaled.size() != (dots := self.size() * self.devicePixelRatioF()):
            self._scaled = self._image.scaled(dots, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._scaled)
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(self.scale, self.scale)
            painter.setPen(pen(PRINT.accent, 1.5 / self.scale))
            if (anchor := self.anchor(self.word)) is None:
                return
            painter.drawEllipse(anchor, 4, 4)
            if (box := self.boxes.get(self.word)) is not None:
                if self._shift is not None:
                    ratio = self._image.width() / self.proof.size[0]
                    source, box = QRectF(box.topLeft() * ratio, box.size() * ratio), box.translated(self._shift)
                    painter.drawLine(QLineF(anchor, box.center()))
                    painter.drawImage(box, self._image, source)
                painter.setBrush(translucent(PRINT.accent, 0.1))
                painter.drawRoundedRect(box.adjusted(-1.5, -1, 1.5, 1), 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.choose(self._word_at(event.position()))
            self._pressed = event.position() if self.word in self.boxes else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            self.setCursor(
                Qt.CursorShape.OpenHandCursor if self._label_at(event.position()) else Qt.CursorShape.ArrowCursor
            )
        elif (
            self._shift is not None
            or (event.position() - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2
        ):
            self._shift = (event.position() - self._pressed) / self.scale
            self.update()

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        shift, self._shift, self._pressed = self._shift, None, None
        if shift is not None:
            self._move(shift)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.choose(self._word_at(QPointF(event.pos())))
        if self.word:
            self.menu_requested.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == _Key.Key_Escape and self._shift is not None:
            self._shift = self._pressed = None
            self.update()
        elif key in _ARROWS and self.word in self.boxes:
            self._move(QPointF(*_ARROWS[key]) * _STEP)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.word:
            self.hidden.emit(self.word)
        else:
            event.ignore()


@guarded
class Preview(QScrollArea):
    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.sheet = Sheet()
        self.setWidget(self.sheet)
        self.setFocusProxy(self.sheet)
        self.setMinimumSize(320, 240)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.viewport().setObjectName("desk")
        self.viewport().setStyleSheet("#desk { background: palette(mid) }")  # on which white paper shows its edges

    def show_proof(self, proof: Proof, image: QImage) -> None:
        self.sheet.show_proof(proof, image)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if self.sheet.proof:
            (width, height), room = self.sheet.proof.size, self.size() - QSize(32, 24)
            whole = room.height() / height
            scale = min(room.width() / width, whole if whole >= _SMALLEST else _SCROLLING, _LARGEST)
            self.sheet.resize(round(width * scale), round(height * scale))
