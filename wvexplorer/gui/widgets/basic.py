"""Labels, buttons and layouts in the house style. All text that passes through here stays plain text."""

import html
import unicodedata
from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from wvexplorer.figures.guard import guarded
from wvexplorer.gui.theme import GAP, WIDE

STRETCH = None  # among a row's or column's parts: empty space that grows
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # with a number: its share of the spare room
_WIDTHS_KEPT = 8


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so give it HTML that shows the text as it is."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def menu_text(text: str) -> str:
    """For menus, buttons and tabs, where & marks a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def left_to_right(sentence: str) -> str:
    """Qt takes a text's direction from its first letter, which may be that of a quoted Arabic or Hebrew word."""
    kinds = (kind for kind in map(unicodedata.bidirectional, sentence) if kind in ("L", "R", "AL"))
    return sentence if next(kinds, "L") == "L" else "\N{LEFT-TO-RIGHT MARK}" + sentence


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: display, title, heading, section, muted, caution."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


@guarded
class ElidedLabel(QLabel):
    """One line that ends in … rather than widen the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, _: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(left_to_right(self.text()), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft, text)


@guarded
class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, in the window as in a dialog."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, action: Callable[[], object] | None = None, role: str = "", help: str = "") -> QPushButton:
    """Roles: primary, link, segment, drop."""
    widget = _Button(menu_text(text), autoDefault=False)
    widget.setProperty("role", role)
    widget.setToolTip(tooltip(help))
    if action is not None:
        widget.clicked.connect(lambda *_: action())
    return widget


def empty_menu(menu: QMenu) -> None:
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    menu.clear()


def menu_button(text: str, fill: Callable[[QMenu], object], help: str = "") -> QPushButton:
    """Its menu is filled each time that it opens."""
    made = button(text, role="menu", help=help)
    made.setMenu(menu := QMenu(made))

    def refill() -> None:
        empty_menu(menu)
        fill(menu)

    menu.aboutToShow.connect(refill)
    return made


def timer(parent: QObject, action: Callable[[], object], interval: int, *, once: bool = False) -> QTimer:
    """A timer that is not yet started; `interval` is in ms."""
    made = QTimer(parent, singleShot=once, interval=interval)
    made.timeout.connect(action)
    return made


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margin: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addWidget(item, share)
    return layout


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def framed(layout: QLayout, role: str = "") -> QFrame:
    """A layout as a widget. Roles: card, bar, side."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def card(widget: QWidget) -> QFrame:
    return framed(column(widget, margin=3), "card")


def split(*parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Widgets side by side, each with its share of the room, with handles between."""
    splitter = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    splitter.setHandleWidth(WIDE)
    splitter.setChildrenCollapsible(False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([1000 * share for _, share in parts])
    return splitter


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


@guarded
class Flow(QLayout):
    """Widgets in lines, wrapping like words."""

    def __init__(self, gap: int = WIDE, line_gap: int = GAP) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._placed: dict[int, tuple[list[tuple[QLayoutItem, QRect]], int]] = {}  # places and height, by width
        self.setContentsMargins(0, 0, 0, 0)
        self._gap, self._line_gap = gap, line_gap

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._placed = {}

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._placed = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._places(width)[1]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(120, max((item.sizeHint().height() for item in self._items if not item.isEmpty()), default=0))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width())[0]:
            item.setGeometry(place.translated(area.topLeft()))

    def invalidate(self) -> None:
        self._placed = {}
        super().invalidate()

    def _places(self, width: int) -> tuple[list[tuple[QLayoutItem, QRect]], int]:
        if width not in self._placed:
            self._placed = dict([*self._placed.items()][-_WIDTHS_KEPT:]) | {width: self._place(width)}
        return self._placed[width]

    def _place(self, width: int) -> tuple[list[tuple[QLayoutItem, QRect]], int]:
        lines: list[list[tuple[QLayoutItem, int, QSize]]] = []
        x = width
        for item in self._items:
            if not item.isEmpty():
                size = item.sizeHint().boundedTo(QSize(width, 10_000))
                if not lines or x + size.width() > width:
                    lines.append([])
                    x = 0
                lines[-1].append((item, x, size))
                x += size.width() + self._gap
        places, top = [], 0
        for line in lines:
            height = max(size.height() for _, _, size in line)
            places += [(item, QRect(QPoint(x, top + (height - size.height()) // 2), size)) for item, x, size in line]
            top += height + self._line_gap
        return places, max(0, top - self._line_gap)
