"""The widget that shows any figure, and lets it be zoomed, panned, rotated and picked from."""

from collections.abc import Callable
from html import escape

import pyqtgraph as pg
from PySide6 import QtGui
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtWidgets import QApplication, QLabel

from wvexplorer.figures.colours import Theme, translucent
from wvexplorer.figures.drawing import Drawing, Gesture, Hit
from wvexplorer.figures.guard import guarded
from wvexplorer.figures.ink import Ink, pen, wrap
from wvexplorer.figures.items import Medium
from wvexplorer.figures.kinds.choice import drawing_of
from wvexplorer.figures.kinds.dendrogram import DendrogramDrawing
from wvexplorer.figures.kinds.scatter import ScatterDrawing
from wvexplorer.figures.specs import Figure, Lines, Scatter, View

_Key, _Shape = Qt.Key, Qt.CursorShape
_ARROWS = {_Key.Key_Left: (1, 0), _Key.Key_Right: (-1, 0), _Key.Key_Up: (0, 1), _Key.Key_Down: (0, -1)}
_ZOOMS = {_Key.Key_Plus: 1.4, _Key.Key_Equal: 1.4, _Key.Key_Minus: 1 / 1.4}
_CURSORS = {"cut": _Shape.SplitHCursor, "lasso": _Shape.CrossCursor, "rotate": _Shape.OpenHandCursor}


@guarded
class Canvas(pg.GraphicsView):
    """Drag or the arrow keys pan; the wheel, a pinch, + and - zoom; 0 or a double click shows everything.

    In three dimensions dragging and the arrows rotate, and pan with Ctrl. In a dendrogram the left and right arrows
    make one cluster fewer or more. Shift-drag draws a lasso. Enter clicks the item in the middle of the view.
    """

    clicked = Signal(object)  # the index of a point, bar, row or leaf
    context_requested = Signal(object)  # the same, or None where there is none
    lassoed = Signal(object)  # an array of indices, never empty
    cut_moved = Signal(object)  # the height, once the cut is let go

    drawing: Drawing | None = None
    bare = False  # leave title and caption to exported files, where the page around it has them already
    hovered: Hit | None = None
    _gesture: Gesture | None = None
    _lasso = _focus_by_key = _stale = False  # stale items have yet to follow the view

    def __init__(self) -> None:
        super().__init__()
        self._trail: list[QPointF] = []
        self._note = QLabel(self, textFormat=Qt.TextFormat.RichText)
        self._note.hide()
        self._note.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAntialiasing(True)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setMinimumSize(160, 100)

    def sizeHint(self) -> QSize:
        return QSize(480, 320)

    @property
    def figure(self) -> Figure | None:
        return self.drawing.figure if self.drawing else None

    def show_figure(self, figure: Figure | None, keep_view: bool = False) -> None:
        """`keep_view` keeps the user's zoom and rotation; a view that was never moved still shows everything."""
        before, self.drawing = self.drawing, None if figure is None else drawing_of(figure, self._medium())
        keep_view = keep_view and type(before) is type(self.drawing)
        if self.drawing:
            self.drawing.show(self, QSizeF(self.size()), before.view if before and keep_view else View(), self.bare)
        if before:
            before.close()
        self._gesture = self._gesture if keep_view else None
        self.setAccessibleName((figure.title if figure else "") or "Figure")
        self.setAccessibleDescription(figure.caption if figure else "")
        self._change()

    def focus_on(self, index: int) -> None:
        self._change(lambda drawing: drawing.focus_on(index))

    def reset_view(self) -> None:
        self._change(lambda drawing: drawing.set_view(View()))

    def set_lasso(self, on: bool) -> None:
        self._lasso = on

    def close(self) -> None:
        self.show_figure(None)  # pyqtgraph is about to delete its items
        super().close()

    def _medium(self) -> Medium:
        return Medium(Theme.of(self.palette()), False, self.devicePixelRatioF())

    def _change(self, change: Callable[[Drawing], None] = lambda _: None) -> None:
        if self.drawing:
            change(self.drawing)
            self.drawing.lay_out(QSizeF(self.size()))
            self._stale = True
        self._hover(None)
        self.viewport().update()

    def resizeEvent(self, event: QtGui.QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.drawing:
            self._change()

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        if self.drawing and self.drawing.medium != self._medium():
            self.show_figure(self.figure, keep_view=True)
        if self.drawing and self._stale:
            self.drawing.update_items()
        self._stale = False
        super().paintEvent(event)

    def drawBackground(self, painter: QtGui.QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, self._medium().theme.background)

    def drawForeground(self, painter: QtGui.QPainter, rect: QRectF) -> None:
        if not self.drawing:
            return
        ink, accent = Ink(painter, self.drawing.theme), self.drawing.theme.accent
        self.drawing.paint_text(ink)
        if self._gesture == "lasso":
            ink.fill(translucent(accent, 0.14), pen(accent, 1.5))
            painter.drawPolygon(QtGui.QPolygonF(self._trail))
        elif hit := self.hovered:
            ink.box(hit.shape, translucent(accent, 0.1), 7 if hit.ringed else 2, pen(accent, 2 if hit.ringed else 1))
        if self._focus_by_key:
            ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), None, 4, pen(accent, 2))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QtGui.QFocusEvent):
            by_key = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
            self._focus_by_key = event.gotFocus() and by_key
            self.viewport().update()
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QtGui.QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._change(lambda drawing: drawing.zoom(max(0.1, 1 + event.value()), event.position()))
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def _item_at(self, at: QPointF) -> int | None:
        return hit.item if self.drawing and (hit := self.drawing.hit(at)) else None

    def _hover(self, at: QPointF | None) -> None:
        """Mark the item there, and say what it is in a note whose first line is bold."""
        before, note = self.hovered, self._note
        self.hovered = self.drawing.hit(at) if self.drawing and at is not None else None
        note.setVisible(bool(self.hovered and self.hovered.text))
        if self.drawing and self.hovered and at is not None:
            theme, (heading, _, rest) = self.drawing.theme, self.hovered.text.partition("\n")
            room = min(360, self.width() - 24)
            lines = [f"<b>{escape(line)}</b>" if rest else escape(line) for line in wrap(heading, room, 6, "bold")]
            lines += map(escape, wrap(rest, room, 10))
            ground, edge = theme.pale(theme.text, 0.08 * theme.dark), f"1px solid {theme.rule}; border-radius: 6px"
            note.setStyleSheet(f"background: {ground}; color: {theme.text}; border: {edge}; padding: 4px; font: 12px")
            note.setText("".join(f"<div dir=ltr>{line}</div>" for line in lines))  # keeps numbers in order
            note.adjustSize()
            x = at.x() + 14 if at.x() + 18 + note.width() < self.width() else at.x() - 14 - note.width()
            note.move(int(max(2, x)), int(max(2, min(at.y() + 14, self.height() - note.height() - 3))))
        for hit in filter(None, (before, self.hovered)):
            self.viewport().update(hit.shape.toRect().adjusted(-3, -3, 3, 3))

    def _gesture_of(self, drawing: Drawing, event: QtGui.QMouseEvent) -> Gesture:
        lasso = self._lasso or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if lasso and isinstance(drawing.figure, Scatter):
            return "lasso"
        return "pan" if event.modifiers() & Qt.KeyboardModifier.ControlModifier else drawing.gesture(event.position())

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        event.setAccepted(event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton))
        if self.drawing and event.isAccepted():
            left = event.button() == Qt.MouseButton.LeftButton
            self._trail, self._gesture = [event.position()], self._gesture_of(self.drawing, event) if left else "pan"

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        at, trail, gesture = event.position(), self._trail, self._gesture
        if not gesture and self.drawing:
            self._hover(at)
            gesture = self._gesture_of(self.drawing, event)
            pointing = self.hovered and gesture in ("pan", "rotate") and not isinstance(self.figure, Lines)
            self.setCursor(_Shape.PointingHandCursor if pointing else _CURSORS.get(gesture, _Shape.ArrowCursor))
        elif gesture and (trail[1:2] or (at - trail[0]).manhattanLength() >= QApplication.startDragDistance() / 2):
            trail.append(at)
            if gesture == "lasso":
                self._hover(None)
                self.viewport().update()
            else:
                self._change(lambda drawing: drawing.drag(gesture, at - trail[-2], at))

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        self.viewport().update()
        if gesture and len(self._trail) == 1:
            if event.button() == Qt.MouseButton.LeftButton and (item := self._item_at(event.position())) is not None:
                self.clicked.emit(item)
        elif gesture == "lasso" and isinstance(self.drawing, ScatterDrawing):
            if len(caught := self.drawing.within(self._trail)):
                self.lassoed.emit(caught)
        elif gesture == "cut" and isinstance(self.drawing, DendrogramDrawing):
            self.cut_moved.emit(self.drawing.cut)

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        if not isinstance(self.figure, Scatter) or self._item_at(event.position()) is None:
            self.reset_view()

    def wheelEvent(self, event: QtGui.QWheelEvent) -> None:
        factor = 1.25 ** (max(-600, min(600, event.angleDelta().y())) / 120)
        self._change(lambda drawing: drawing.zoom(factor, event.position()))

    def contextMenuEvent(self, event: QtGui.QContextMenuEvent) -> None:
        event.setAccepted(bool(self.drawing))
        if self.drawing:
            by_key = event.reason() == QtGui.QContextMenuEvent.Reason.Keyboard
            self.context_requested.emit(self.drawing.central() if by_key else self._item_at(QPointF(event.pos())))

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        key, drawing = Qt.Key(event.key()), self.drawing
        if not drawing or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()
        elif key in _ZOOMS:
            self._change(lambda drawing: drawing.zoom(_ZOOMS[key], drawing.rect.center()))
        elif key in (_Key.Key_0, _Key.Key_Home):
            self.reset_view()
        elif key in _ARROWS and _ARROWS[key][0] and isinstance(drawing, DendrogramDrawing) and drawing.cut is not None:
            self._change(lambda _: drawing.step_cut(_ARROWS[key][0]))
            self.cut_moved.emit(drawing.cut)
        elif key in _ARROWS:
            rotates = drawing.angles and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            step = QPointF(*_ARROWS[key]) * 40
            self._change(lambda drawing: drawing.drag("rotate" if rotates else "pan", step, drawing.rect.center()))
        elif key in (_Key.Key_Return, _Key.Key_Enter) and (item := drawing.central()) is not None:
            self.clicked.emit(item)
        elif key == _Key.Key_Escape and self._gesture == "lasso":
            self._gesture = None
            self.viewport().update()
        else:
            event.ignore()
