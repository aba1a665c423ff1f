"""A `Table` as Qt sees it. Only the visible cells are ever read."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wvexplorer.base.table import Column, Table
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.theme import GAP
from wvexplorer.gui.widgets.basic import tooltip

Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ALIGNMENTS = {"left": _Align.AlignLeft, "centre": _Align.AlignHCenter, "right": _Align.AlignRight}
_TOP = QModelIndex()


@guarded
class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = Table()
        self.rows: np.ndarray | None = None  # where the view is sorted or filtered
        self._reaches: dict[int, tuple[float, float]] = {}

    def show(self, table: Table, rows: np.ndarray | None = None) -> None:
        self.beginResetModel()
        self.table, self.rows, self._reaches = table, rows, {}
        self.endResetModel()

    def source_row(self, row: int) -> int:
        return row if self.rows is None else int(self.rows[row])

    def cell(self, index: Index) -> tuple[Column, int]:
        return self.table.columns[index.column()], self.source_row(index.row())

    def reach(self, column: int) -> tuple[float, float]:
        """The span of a column's bars, which always includes zero."""
        if column not in self._reaches:
            values = np.asarray(self.table.columns[column].values, float)
            values = values[np.isfinite(values)]
            self._reaches[column] = values.min(initial=0), values.max(initial=0)
        return self._reaches[column]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.table if self.rows is None else self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        column, row = self.cell(index)
        text = column.text(row)
        return text if role != _Role.ToolTipRole else tooltip(text[:1000]) if len(text) > 16 else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        match role:
            case _Role.DisplayRole:
                return column.heading
            case _Role.ToolTipRole:
                return tooltip(column.help or column.heading)
            case _Role.TextAlignmentRole:
                return _ALIGNMENTS["left" if column.bar else column.alignment] | _Align.AlignVCenter
        return None


@guarded
class CellPainter(QStyledItemDelegate):
    """Plain text, words in the accent colour, and bars. Quicker than Qt's own, which asks for every role."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, row = self._model.cell(index)
        palette, area = option.palette, option.rect.adjusted(GAP, 0, -GAP, 0)
        painter.save()
        painter.setLayoutDirection(option.direction)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, palette.color(QPalette.ColorRole.Midlight))
        value, text = column.value(row), column.text(row).replace("\n", " ")
        if column.bar:
            area.setWidth(
                min(
                    area.width(),
                    option.fontMetrics.horizontalAdvance("-0,000,000" if column.kind == "count" else "-00.000"),
                )
            )
            if value is not None and np.isfinite(value):
                room = QRectF(option.rect.adjusted(area.width() + 2 * GAP, 0, -GAP, 0))
                self._bar(painter, room, value, self._model.reach(index.column()), palette)
        colour = QPalette.ColorRole.Link if column.kind == "word" else QPalette.ColorRole.Text
        painter.setPen(palette.color(QPalette.ColorRole.PlaceholderText if value is None else colour))
        keep_end = column.alignment == "right" and not column.numeric
        text = option.fontMetrics.elidedText(
            text, Qt.TextElideMode.ElideLeft if keep_end else Qt.TextElideMode.ElideRight, area.width()
        )
        painter.drawText(area, _ALIGNMENTS[column.alignment] | _Align.AlignVCenter, text)
        painter.restore()

    @staticmethod
    def _bar(painter: QPainter, room: QRectF, value: float, reach: tuple[float, float], palette: QPalette) -> None:
        low, high = reach
        if high > low and room.width() > 0:
            zero, end = (room.left() + room.width() * (each - low) / (high - low) for each in (0, value))
            colour = palette.color(QPalette.ColorRole.Link if value >= 0 else QPalette.ColorRole.PlaceholderText)
            colour.setAlpha(170)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(min(zero, end), room.center().y() - 4, abs(end - zero), 8), 2, 2)
