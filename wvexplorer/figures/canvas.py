"""The widget that shows any figure, and lets it be zoomed, panned, turned and picked from."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from wvexplorer.base.errors import UserError
from wvexplorer.figures.colours import Theme, translucent
from wvexplorer.figures.dendrogram import DendrogramDrawing
from wvexplorer.figures.drawing import Drawing, Hit, RowDrawing
from wvexplorer.figures.frame import Frame
from wvexplorer.figures.guard import guarded
from wvexplorer.figures.ink import LINE, Ink, Style, pen, width, wrap
from wvexplorer.figures.kinds import drawing_of
from wvexplorer.figures.paper import render
from wvexplorer.figures.scatter import ScatterDrawing
from wvexplorer.figures.specs import Figure, Lines

Gesture = Literal["pan", "turn", "lasso", "cut"]
_ARROWS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_ZOOMS = {Qt.Key.Key_Plus: 1.4, Qt.Key.Key_Equal: 1.4, Qt.Key.Key_Minus: 1 / 1.4}


@guarded
class Canvas(QWidget):
    """Drag or the arrow keys pan; the wheel, a pinch, + and - zoom; 0 or a double click shows everything.

    In three dimensions dragging and the arrows turn the figure, and pan with Ctrl. In a dendrogram the left and right
    arrows make one cluster fewer or more. Shift-drag draws a lasso. Enter clicks the item in the middle of the view.
    """

    clicked = Signal(object)  # the index of a point, bar, row or leaf
    context_requested = Signal(object)  # the same, or None where there is none
    lassoed = Signal(object)  # an array of indices, never empty
    cut_moved = Signal(object)  # the height, once the cut is let go

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.drawing: Drawing | None = None
        self.bare = False  # leave title and caption to exported files, where the page around it has them already
        self.hovered: Hit | None = None
        self._picture: tuple[object, QPixmap] | None = None  # the figure, kept while only the pointer moves
        self._lasso = self._dragged = self._focus_by_key = False
        self._gesture: Gesture | None = None
        self._trail: list[QPointF] = []
        self._pointer: QPointF | None = None
        self._grip = 0.0  # how far to the right of the pointer the cut was, when it was taken
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(480, 320)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 100)

    @property
    def figure(self) -> Figure | None:
        return self.drawing.figure if self.drawing else None

    @property
    def frame(self) -> Frame:
        """Where the data lie on the widget."""
        assert self.drawing
        return self.drawing.frame(QSizeF(self.size()))

    def show_figure(self, figure: Figure | None, keep_view: bool = False) -> None:
        """`keep_view` keeps the user's zoom and rotation; a view that was never moved still shows everything."""
        before, self.drawing = self.drawing, None if figure is None else drawing_of(figure)
        if self.drawing:
            self.drawing.bare = self.bare
        if keep_view and before and self.drawing and type(before) is type(self.drawing):
            self.drawing.take_view(before)
        else:
            self._gesture = None
        self.setAccessibleName((figure.title if figure else "") or "Figure")
        self.setAccessibleDescription(figure.caption if figure else "")
        self._redraw()

    def focus_on(self, index: int) -> None:
        if self.drawing:
            self.drawing.focus_on(self.frame, index)
            self._redraw()

    def reset_view(self) -> None:
        if self.drawing:
            self.drawing.reset_view()
            self._redraw()

    def set_lasso(self, on: bool) -> None:
        self._lasso = on
        self._hover()

    def renderer(self, suffix: str) -> Callable[[], bytes]:
        """A function for another thread, which draws the figure as it is viewed now, in the colours for print."""
        return partial(render, *self._for_paper(), suffix)

    def _for_paper(self) -> tuple[Drawing, QSizeF]:
        if not self.drawing:
            raise UserError("There is no figure to export yet; wait for the result, or ask for one first.")
        size = QSizeF(self.size().expandedTo(QSize(480, 320)))
        drawing = copy.copy(self.drawing)
        drawing.bare = False
        if drawing.view is None and (self.bare or isinstance(drawing, RowDrawing)):
            size = drawing.paper_size()  # everything, with more room for labels
        elif self.bare:
            size += QSizeF(0, self.frame.rect.height() - drawing.frame(size).rect.height())
        return drawing, size

    def _redraw(self) -> None:
        self._picture = self.hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, ratio = Theme.of(self.palette()), self.devicePixelRatioF()
        key = theme, ratio, self.size()
        if not self._picture or self._picture[0] != key:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(theme.background))
            if self.drawing:
                with QPainter(picture) as painter:
                    self.drawing.paint(Ink(painter, theme), QSizeF(self.size()))
            self._picture, self.hovered = (key, picture), self._hit(None if self._gesture else self._pointer)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture[1])
            ink = Ink(painter, theme)
            if self._gesture == "lasso":
                ink.fill(translucent(theme.accent, 0.14), pen(theme.accent, 1.5))
                painter.drawPolygon(QPolygonF(self._trail))
            elif self.hovered and self._pointer is not None:
                _paint_hit(ink, self.hovered, self._pointer, QRectF(self.rect()))
            if self._focus_by_key:
                ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), None, 4, pen(theme.accent, 2))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(max(0.1, 1 + event.value()), event.position())
            return True
        if isinstance(event, QFocusEvent):
            by_key = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
            self._focus_by_key = event.gotFocus() and by_key
        return super().event(event)

    def _hit(self, at: QPointF | None) -> Hit | None:
        return self.drawing.hit(self.frame, at) if self.drawing and at is not None else None

    def _on_cut(self, at: QPointF | None) -> bool:
        return at is not None and isinstance(self.drawing, DendrogramDrawing) and self.drawing.holds_cut(self.frame, at)

    def _hover(self) -> None:
        before, self.hovered = self.hovered, self._hit(self._pointer)
        if self._on_cut(self._pointer):
            self.setCursor(Qt.CursorShape.SplitHCursor)
        elif self._lasso:
            self.setCursor(Qt.CursorShape.CrossCursor)
        elif self.hovered and not isinstance(self.figure, Lines):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif self._gesture_for(Qt.KeyboardModifier.NoModifier) == "turn":
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.unsetCursor()
        if before or self.hovered:
            self.update()

    def _gesture_for(self, modifiers: Qt.KeyboardModifier) -> Gesture:
        solid = isinstance(self.drawing, ScatterDrawing) and self.drawing.solid
        return "turn" if solid and not modifiers & Qt.KeyboardModifier.ControlModifier else "pan"

    def _move(self, gesture: Gesture, by: QPointF) -> None:
        if gesture == "turn" and isinstance(self.drawing, ScatterDrawing):
            self.drawing.turn(self.frame, by)
        elif gesture == "cut" and isinstance(self.drawing, DendrogramDrawing):
            self.drawing.put_cut(self.frame, self._trail[-1].x() + self._grip)
        elif self.drawing:
            self.drawing.pan(self.frame, by)
        self._redraw()

    def _zoom(self, factor: float, about: QPointF) -> None:
        if self.drawing:
            self.drawing.zoom(self.frame, factor, about)
            self._redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.drawing or event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            event.ignore()
            return
        self._trail, self._dragged = [event.position()], False
        lasso = self._lasso or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.button() == Qt.MouseButton.MiddleButton:
            self._gesture = "pan"
        elif lasso and isinstance(self.drawing, ScatterDrawing):
            self._gesture = "lasso"
        elif isinstance(self.drawing, DendrogramDrawing) and self._on_cut(event.position()):
            self._gesture, self._grip = "cut", self.drawing.cut_x(self.frame) - event.position().x()
        else:
            self._gesture = self._gesture_for(event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = at = event.position()
        if not self._gesture:
            self._hover()
        elif self._dragged or (at - self._trail[0]).manhattanLength() >= QApplication.startDragDistance() / 2:
            self._dragged = True
            self._trail.append(at)
            if self._gesture == "lasso":
                self.update()
            else:
                self._move(self._gesture, at - self._trail[-2])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        self.update()
        if gesture and not self._dragged:
            if event.button() == Qt.MouseButton.LeftButton and (hit := self._hit(event.position())):
                self.clicked.emit(hit.item)
        elif gesture == "lasso" and isinstance(self.drawing, ScatterDrawing):
            if len(caught := self.drawing.within(self.frame, self._trail)):
                self.lassoed.emit(caught)
        elif gesture == "cut" and isinstance(self.drawing, DendrogramDrawing):
            self.cut_moved.emit(self.drawing.cut)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not (isinstance(self.drawing, ScatterDrawing) and self._hit(event.position())):
            self.reset_view()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._hover()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(1.25 ** (max(-600, min(600, event.angleDelta().y())) / 120), event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.drawing:
            event.ignore()
        elif event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.context_requested.emit(self.drawing.central(self.frame))
        else:
            hit = self._hit(QPointF(event.pos()))
            self.context_requested.emit(hit.item if hit else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, drawing = Qt.Key(event.key()), self.drawing
        if not drawing or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()
        elif key in _ZOOMS:
            self._zoom(_ZOOMS[key], self.frame.rect.center())
        elif key in (Qt.Key.Key_0, Qt.Key.Key_Home):
            self.reset_view()
        elif key in _ARROWS:
            step = QPointF(*_ARROWS[key])
            if step.x() and isinstance(drawing, DendrogramDrawing) and drawing.cut is not None:
                drawing.step_cut(int(step.x()))
                self._redraw()
                self.cut_moved.emit(drawing.cut)
            else:
                self._move(self._gesture_for(event.modifiers()), step * 40)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (item := drawing.central(self.frame)) is not None:
            self.clicked.emit(item)
        elif key == Qt.Key.Key_Escape and self._gesture == "lasso":
            self._gesture = None
            self.update()
        else:
            event.ignore()


def _paint_hit(ink: Ink, hit: Hit, pointer: QPointF, bounds: QRectF) -> None:
    """Mark the item, and say what it is in a note whose first line is bold."""
    theme = ink.theme
    if isinstance(hit.shape, QRectF):
        ink.box(hit.shape, translucent(theme.accent, 0.1), 2, pen(theme.accent))
    else:
        ink.fill(None, pen(theme.accent, 2))
        ink.dot(hit.shape.x(), hit.shape.y(), 7)
    heading, _, rest = hit.text.partition("\n")
    room = min(360, bounds.width() - 24)
    first: Style = "bold" if rest else "plain"
    lines: list[tuple[str, Style]] = [(line, first) for line in wrap(heading, room, 6, first)]
    lines += [(line, "plain") for line in wrap(rest, room, 10)]
    if not lines:
        return
    note = QRectF(0, 0, max(width(*line) for line in lines) + 16, len(lines) * (LINE + 1) + 10)
    x = pointer.x() + 14 if pointer.x() + 18 + note.width() < bounds.width() else pointer.x() - 14 - note.width()
    note.moveTo(round(max(2, x)) + 0.5, round(max(2, min(pointer.y() + 14, bounds.height() - note.height() - 3))) + 0.5)
    ink.box(note, theme.pale(theme.text, 0.08 if theme.dark else 0), 6, pen(theme.rule))
    for place, (text, style) in enumerate(lines):
        ink.text(text, note.left() + 8, note.top() + 5 + (place + 0.5) * (LINE + 1), theme.text, style)
