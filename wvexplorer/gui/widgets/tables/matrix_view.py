"""A heat-mapped table whose cost depends on the size of the window, and not on that of the matrix."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from wvexplorer.analysis.matrices.grid import Grid
from wvexplorer.figures.colours import SHADES, Theme, readable_on
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.jobs import Jobs
from wvexplorer.gui.theme import GAP, TIGHT
from wvexplorer.gui.widgets.basic import tooltip
from wvexplorer.gui.widgets.tables.matrix_tiles import Tiles

HEADER = -1  # the row of the columns' names, and the column of the words
_Key, _Align, _Role = Qt.Key, Qt.AlignmentFlag, QPalette.ColorRole
_LEFT, _RIGHT = (side | _Align.AlignVCenter for side in (_Align.AlignLeft, _Align.AlignRight))
_MEASURED = 60  # names, from all over the matrix, that decide the width of the columns


@guarded
class MatrixView(QAbstractScrollArea):
    """Signals give a row and a column; either may be `HEADER`."""

    chosen = Signal(object, object)  # a cell, by a click or by the keys
    opened = Signal(object, object)  # a cell, by a double click or Enter
    header_clicked = Signal(object, object)
    menu_requested = Signal(object, object, object)  # and the place on the screen

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.grid: Grid | None = None
        self.current = 0, 0
        self.sorted_by = HEADER, HEADER  # the row that orders the columns, and the column that orders the rows
        self.tiles = Tiles(jobs, self)
        self.tiles.arrived.connect(self.viewport().update)
        self._peak, self._width, self._margin = 1.0, 70, 130
        self._top = self._height = self.fontMetrics().height() + GAP - 1
        self._theme: Theme | None = None
        self._shades: list[tuple[QColor, QColor]] = []
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCornerWidget(QWidget())
        self.setAccessibleName("Matrix")
        self.setMinimumHeight(4 * self._height)

    def show_grid(self, grid: Grid, peak: float) -> None:
        """`peak` gets the strongest colour."""
        self.grid, self._peak, self.current = grid, peak or 1, (0, 0)
        self.tiles.use(grid)
        width = self.fontMetrics().horizontalAdvance
        names = sorted(width(grid.heading(i)) for i in range(0, len(grid.columns), 1 + len(grid.columns) // _MEASURED))
        typical = names[len(names) * 9 // 10] + width("↓")
        wrapped = typical > width("n" * 12) and not grid.of_words
        typical = min(typical * 3 // 4 if wrapped else typical, width("n" * 18))
        self._top = self._height + wrapped * self.fontMetrics().lineSpacing()
        self._width = max(typical, width(self._text(self._peak)), width("n" * 6)) + GAP + TIGHT
        self._margin = width("n" * 15) + 2 * GAP
        self._fit()
        self.verticalScrollBar().setValue(0)
        self.horizontalScrollBar().setValue(0)
        self.viewport().update()

    def visible(self) -> tuple[range, range]:
        """The rows and columns that show, even in part."""
        height, width = self.grid.shape if self.grid else (0, 0)
        top, left = self.verticalScrollBar(), self.horizontalScrollBar()
        return (
            range(top.value(), min(height, top.value() + top.pageStep() + 1)),
            range(left.value(), min(width, left.value() + left.pageStep() + 1)),
        )

    def place(self, row: int, column: int) -> QRect:
        x = self._margin + (column - self.horizontalScrollBar().value()) * self._width
        y = self._top + (row - self.verticalScrollBar().value()) * self._height
        x, width = (0, self._margin) if column == HEADER else (x, self._width)
        return QRect(x, 0, width, self._top) if row == HEADER else QRect(x, y, width, self._height)

    def choose(self, row: int, column: int) -> None:
        """Make a cell current, and bring it into view: to the middle, if it is far away."""
        if self.grid is None:
            return
        row, column = (max(0, min(each, size - 1)) for each, size in zip((row, column), self.grid.shape, strict=True))
        self.current = row, column
        for bar, index in ((self.verticalScrollBar(), row), (self.horizontalScrollBar(), column)):
            nearest = min(index, max(bar.value(), index - bar.pageStep() + 1))
            bar.setValue(nearest if abs(nearest - bar.value()) <= bar.pageStep() else index - bar.pageStep() // 2)
        self.viewport().update()
        self.chosen.emit(row, column)

    def _at(self, point: QPoint) -> tuple[int, int] | None:
        row = max(HEADER, (point.y() - self._top) // self._height)
        column = max(HEADER, (point.x() - self._margin) // self._width)
        row += self.verticalScrollBar().value() * (row != HEADER)
        column += self.horizontalScrollBar().value() * (column != HEADER)
        inside = self.grid is not None and HEADER <= row < len(self.grid.rows) and column < len(self.grid.columns)
        return (row, column) if inside and (row, column) != (HEADER, HEADER) else None

    def _fit(self) -> None:
        room = self.viewport().size()
        steps = (room.height() - self._top) // self._height, (room.width() - self._margin) // self._width
        bars = self.verticalScrollBar(), self.horizontalScrollBar()
        for bar, step, size in zip(bars, steps, self.grid.shape if self.grid else (0, 0), strict=True):
            bar.setPageStep(max(1, step))
            bar.setRange(0, max(0, size - bar.pageStep()))

    def _text(self, value: float) -> str:
        return f"{value:,.0f}" if value >= 1000 or (self.grid and self.grid.is_raw) else f"{value:.{2 + (value < 10)}f}"

    def _steps(self, values: np.ndarray) -> np.ndarray:
        """Counts span orders of magnitude, so their colours follow the logarithm; other weights already do."""
        assert self.grid is not None
        linear = self.grid.options.weighting in ("TF-IDF", "PPMI")
        share = values / self._peak if linear else np.log1p(values) / np.log1p(self._peak)
        return (np.nan_to_num(share).clip(0, 1) * (SHADES - 1)).astype(int)

    # Qt's events

    def paintEvent(self, _: QPaintEvent) -> None:
        colour, area = self.palette().color, self.viewport().rect()
        if (theme := Theme.of(self.palette())) != self._theme:
            self._theme, self._shades = theme, [(QColor(each), QColor(readable_on(each))) for each in theme.heat()]
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, colour(_Role.Base))
            if self.grid is None:
                return
            rows, columns = self.visible()
            self._paint_cells(painter, rows, columns, QColor(theme.pale(theme.muted, 0.6)))
            for row in rows:
                self._paint_name(painter, row, HEADER, self.grid.word(row), _Role.Link)
            for column in columns:
                self._paint_name(painter, HEADER, column, self.grid.heading(column), _Role.Text)
            painter.setPen(colour(_Role.Mid))
            painter.drawLine(0, self._top - 1, area.right(), self._top - 1)
            painter.drawLine(self._margin - 1, 0, self._margin - 1, area.bottom())
            if self.current[0] in rows and self.current[1] in columns:
                painter.setPen(QPen(colour(_Role.Highlight if self.hasFocus() else _Role.Text), 2))
                painter.drawRect(self.place(*self.current).adjusted(0, 0, -1, -1))

    def _paint_cells(self, painter: QPainter, rows: range, columns: range, faint: QColor) -> None:
        values, width, height = self.tiles.values(rows, columns), self._width, self._height
        for i, (line, steps) in enumerate(zip(values.tolist(), self._steps(values).tolist(), strict=True)):
            for j, (value, step) in enumerate(zip(line, steps, strict=True)):
                x, y, (ground, ink) = self._margin + j * width, self._top + i * height, self._shades[step]
                if value > 0:
                    painter.fillRect(x, y, width - 1, height - 1, ground)
                painter.setPen(ink if value > 0 else faint)
                text = self._text(value) if value > 0 else "0" if value == 0 else "…"
                painter.drawText(x, y, width - GAP, height - 1, _RIGHT, text)

    def _paint_name(self, painter: QPainter, row: int, column: int, name: str, role: QPalette.ColorRole) -> None:
        area, axis = self.place(row, column), int(row == HEADER)
        if (row, column)[axis] == self.current[axis]:
            painter.fillRect(area, self.palette().color(_Role.Midlight))
        mark = ("→ ", "↓")[axis] * ((row, column)[axis] == self.sorted_by[axis])
        area.adjust(TIGHT if axis else GAP, 0, -GAP, 0)
        painter.setPen(self.palette().color(role))
        lines = self._wrap(mark + name, area.width()) if area.height() > self._height else [mark + name]
        elided = (self.fontMetrics().elidedText(each, Qt.TextElideMode.ElideMiddle, area.width()) for each in lines)
        painter.drawText(area, _RIGHT if axis else _LEFT, "\n".join(elided))

    def _wrap(self, name: str, room: int) -> list[str]:
        """In two lines if need be, parted at the last space or mark that fits in the first."""
        breaks = [found.end() for found in re.finditer(r"[-–_/\s](?=.)", name)]
        width = self.fontMetrics().horizontalAdvance
        if not breaks or width(name) <= room:
            return [name]
        at = max((each for each in breaks[:20] if width(name[:each].rstrip()) <= room), default=breaks[0])
        return [name[:at].rstrip(), name[at:]]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.grid is not None:
            row, column = self._at(event.pos()) or (HEADER, HEADER)
            names = [name(i) for name, i in ((self.grid.word, row), (self.grid.heading, column)) if i != HEADER]
            names += ["Click to sort the rows by this column."] * (row == HEADER != column)
            QToolTip.showText(event.globalPos(), tooltip("\n".join(names)), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (found := self._at(event.position().toPoint())) and HEADER not in found:
            self.choose(*found)
        elif found and event.button() == Qt.MouseButton.LeftButton:
            self.header_clicked.emit(*found)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (found := self._at(event.position().toPoint())) and HEADER not in found:
            self.opened.emit(*self.current)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if self.grid is not None and (found := self.current if by_key else self._at(event.pos())):
            self.menu_requested.emit(*found, self.viewport().mapToGlobal(self.place(*found).center()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, far = self.verticalScrollBar().pageStep(), 2**31
        corner = far * bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        moves: dict[int, tuple[int, int]] = {
            _Key.Key_Up: (-1, 0),
            _Key.Key_Down: (1, 0),
            _Key.Key_Left: (0, -1),
            _Key.Key_Right: (0, 1),
            _Key.Key_PageUp: (-page, 0),
            _Key.Key_PageDown: (page, 0),
            _Key.Key_Home: (-corner, -far),
            _Key.Key_End: (corner, far),
        }
        if move := moves.get(event.key()):
            self.choose(self.current[0] + move[0], self.current[1] + move[1])
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter) and self.grid is not None:
            self.opened.emit(*self.current)
        else:
            super().keyPressEvent(event)
