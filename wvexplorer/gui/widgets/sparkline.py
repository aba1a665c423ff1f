"""Small clickable pictures for the side panel: a trend, and a line of text."""

import re

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QPushButton

from wvexplorer.figures.guard import guarded
from wvexplorer.gui.theme import GAP, TIGHT
from wvexplorer.gui.widgets.basic import tooltip

_Align = Qt.AlignmentFlag


@guarded
class TrendButton(QPushButton):
    def __init__(self) -> None:
        super().__init__(autoDefault=False)
        self._points, self._ends = np.empty((0, 2)), ("", "")
        self.setStyleSheet(f"QPushButton {{ min-height: {self.fontMetrics().height() + 40}px; }}")
        self.setAccessibleName("Use over time")

    def show_trend(self, x: np.ndarray, rates: np.ndarray, first: str, last: str) -> None:
        x, rates = x[np.isfinite(rates)], rates[np.isfinite(rates)]
        highest = rates.max(initial=0)
        self._points = np.column_stack([(x - x[:1]) / (np.ptp(x) or 1), rates / (highest or 1)])
        self._ends = first, last
        self.setToolTip(tooltip(f"From 0 to {highest:,.1f} uses per million words. Click for the full chart."))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        inner = QRectF(self.rect()).adjusted(GAP, GAP, -GAP, -TIGHT)
        plot = inner.adjusted(0, 0, 0, -self.fontMetrics().height())
        points = [QPointF(plot.left() + x * plot.width(), plot.bottom() - y * plot.height()) for x, y in self._points]
        with QPainter(self) as painter:
            painter.setPen(self.palette().mid().color())
            painter.drawLine(plot.bottomLeft(), plot.bottomRight())
            painter.setPen(self.palette().placeholderText().color())
            for text, side in zip(self._ends, (_Align.AlignLeft, _Align.AlignRight), strict=True):
                painter.drawText(inner, side | _Align.AlignBottom, text)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().link(), 1.6))
            painter.drawPolyline(points)


@guarded
class LineButton(QPushButton):
    """Two rows of text with the word picked out."""

    def __init__(self, left: str, word: str, right: str, document: str) -> None:
        super().__init__(autoDefault=False)
        self._parts = left, word, right
        self.setStyleSheet(f"QPushButton {{ min-height: {2 * self.fontMetrics().lineSpacing()}px; }}")
        self.setAccessibleName("".join(self._parts))
        self.setToolTip(tooltip(f"{document}\n… {left}{word}{right} …"))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        (left, word, right), metrics, width = self._parts, self.fontMetrics(), self.width() - 2 * GAP
        room = int(1.65 * width) - metrics.horizontalAdvance(word)
        left = metrics.elidedText(left, Qt.TextElideMode.ElideLeft, room // 2)
        right = metrics.elidedText(right, Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(left))
        # Whole words only, in scripts that have spaces.
        left, right = re.sub(r"^…\S* ", "… ", left), re.sub(r" \S*…$", " …", right)
        text = left + word + right
        picked = QTextLayout.FormatRange()
        picked.start, picked.length = (len(each.encode("utf-16-le")) // 2 for each in (left, word))
        picked.format = QTextCharFormat()
        picked.format.setForeground(self.palette().link())
        layout, wrapping = QTextLayout(text, self.font()), QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        layout.setFormats([picked])
        layout.beginLayout()
        for number in range(2):
            if (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(QPointF(0, number * metrics.lineSpacing()))
        layout.endLayout()
        with QPainter(self) as painter:
            painter.setPen(self.palette().text().color())
            layout.draw(painter, QPointF(GAP, TIGHT + 1))
