"""A tree of clusters with its root on the left, its labels on the right, and then the similarities."""

import math

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt

from wvexplorer.base.wording import counted
from wvexplorer.figures.colours import Scale
from wvexplorer.figures.drawing import PAD, Hit, RowDrawing
from wvexplorer.figures.frame import LOWEST_ROW, Frame, Span, View, row_labels, ticks, widest, x_axis
from wvexplorer.figures.heat_map import paint_cells
from wvexplorer.figures.ink import Ink, number, pen, width
from wvexplorer.figures.specs import Dendrogram

_GAP = 8


class DendrogramDrawing(RowDrawing[Dendrogram]):
    """Nodes are numbered as in SciPy: the items first, then the joins."""

    def __init__(self, figure: Dendrogram) -> None:
        super().__init__(figure)
        self.count = count = len(figure.labels)
        self.cut = figure.cut
        linkage = np.asarray(figure.linkage, float).reshape(-1, 4)
        self._children = linkage[:, :2].astype(int)
        self._heights = np.r_[np.zeros(count), linkage[:, 2]]
        self._top = float(self._heights.max(initial=0)) or 1.0
        sizes, self._first_row = np.r_[np.ones(count), linkage[:, 3]].astype(int), np.zeros(len(self._heights), int)
        for node, (upper, lower) in reversed(list(enumerate(self._children.tolist(), count))):
            self._first_row[upper], self._first_row[lower] = self._first_row[node], self._first_row[node] + sizes[upper]
        self._y = self._first_row + 0.5
        for node, (upper, lower) in enumerate(self._children.tolist(), count):
            self._y[node] = (self._y[upper] + self._y[lower]) / 2
        self.order = np.argsort(self._first_row[:count])  # the item in each row
        self._labels = [figure.labels[item] for item in self.order]
        self._label_room = self._room = widest(self._labels, 200)
        self._heat_width, self._similarities = 0.0, None
        if figure.similarities is not None and count:
            self._similarities = np.asarray(figure.similarities)[np.ix_(self.order, self.order)]
            pairs = self._similarities[~np.eye(count, dtype=bool)]  # the diagonal would use up most of the colours
            self.scale, self.scale_label = Scale.of(pairs, centre_zero=False), "Cosine"

    def clusters(self) -> np.ndarray:
        """Each node's cluster, numbered from the top row down; -1 for a join above the cut."""
        if self.cut is None:
            return np.zeros(len(self._heights), int)
        above = self._heights > self.cut
        begins = np.zeros(self.count, int)
        begins[self._first_row[self._children[above[self.count :], 1]]] = 1
        return np.where(above, -1, np.cumsum(begins)[self._first_row])

    def holds_cut(self, frame: Frame, at: QPointF) -> bool:
        """Whether the pointer is on the line or on its tag."""
        if self.cut is None:
            return False
        on_line = abs(at.x() - self.cut_x(frame)) <= 6 and frame.rect.top() - 4 <= at.y() <= frame.rect.bottom()
        return on_line or self._tag(frame)[0].contains(at)

    def cut_x(self, frame: Frame) -> float:
        return frame.x(min(self.cut or 0, self._top))

    def put_cut(self, frame: Frame, x: float) -> None:
        self.cut = float(np.clip(frame.data_x(x), 0, self._top))

    def step_cut(self, step: int) -> None:
        """Pass one height at which branches join: 1 towards the root, -1 towards the leaves."""
        levels = np.unique(self._heights)
        stops = np.r_[(levels[:-1] + levels[1:]) / 2, levels[-1]]
        now = np.searchsorted(levels, self.cut or 0, "right") - 1
        self.cut = float(stops[np.clip(now + step, 0, len(stops) - 1)])

    def _tag(self, frame: Frame) -> tuple[QRectF, str]:
        text = f"{counted(int(self.clusters().max(initial=-1)) + 1, 'cluster')} at {number(self.cut or 0)}"
        half = width(text, "small") / 2 + 8
        return QRectF(max(PAD, self.cut_x(frame) - half), frame.rect.top() - 21, 2 * half, 18), text

    def paper_size(self) -> QSizeF:
        size = super().paper_size()
        return size if self._similarities is None else QSizeF(max(760, min(1400, 420 + size.height())), size.height())

    def whole(self, rect: QRectF) -> View:
        return View(Span(self._top * 1.04, 0), self.all_rows(rect))

    def margins(self, body: QRectF) -> QMarginsF:
        top = 20 * (self.cut is not None)
        spare, self._room = self.spare(body.height() - top - 22), min(self._label_room, body.width() * 0.25)
        if self._similarities is not None:
            self._heat_width = max(1, min((body.width() - self._room) * 0.5, body.height() - top - 22 - spare))
        return QMarginsF(0, top, self._room + 2 * _GAP + self._heat_width, 22 + spare)

    def _heat_frame(self, frame: Frame) -> Frame:
        """It shows the same items across as down."""
        rect, rows = frame.rect, frame.view.y
        area = QRectF(rect.right() + self._room + 2 * _GAP, rect.top(), self._heat_width, rect.height())
        return Frame(area, View(Span(rows.end, rows.start), rows))

    def paint_data(self, ink: Ink, frame: Frame) -> None:
        theme, rect, clusters = ink.theme, frame.rect, self.clusters()
        x_axis(ink, frame, ticks(frame.view.x, rect.width() / 70), grid=False)
        x, y = frame.x(self._heights), frame.y(self._y)
        joins = np.repeat(np.arange(self.count, len(x)), 2)
        children = self._children.ravel()
        level = np.c_[x[joins], y[children], x[children], y[children]]
        upright = np.c_[x[joins], y[joins], x[joins], y[children]]
        ends, groups = np.r_[upright, level], np.r_[clusters[joins], clusters[children]]
        ends[:, 1::2] = ends[:, 1::2].clip(rect.top() - 4, rect.bottom() + 4)
        with ink.within(rect.adjusted(0, 0, 2, 0)):
            colours = np.array([theme.muted, *map(theme.category, range(clusters.max(initial=0) + 1))])[groups + 1]
            for colour in np.unique(colours).tolist():
                ink.segments(ends[colours == colour], pen(colour, 1.5 if frame.row_height > 5 else 1))
        row_labels(ink, frame, self._labels, rect.right() + _GAP, self._room, 0)
        if frame.row_height < LOWEST_ROW:
            advice = "Not every word is labelled" + ("" if ink.paper else ": zoom in")
            ink.text(advice, rect.right() + 3 * _GAP, rect.bottom() + 14, theme.muted, "small")
        if self._similarities is not None and self.scale:
            paint_cells(ink, self._heat_frame(frame), self._similarities, self.scale, self.shades(theme))
        if self.cut is not None:
            at, (tag, text) = self.cut_x(frame), self._tag(frame)
            ink.line(at, rect.top() - 4, at, rect.bottom(), pen(theme.text, 1.25, Qt.PenStyle.DashLine))
            ink.box(tag, theme.background, 9, pen(theme.muted))
            ink.text(text, tag.center().x(), tag.center().y(), theme.text, "small", 0.5)

    def hit(self, frame: Frame, at: QPointF) -> Hit | None:
        row, heat = self.row_at(frame, at), self._heat_frame(frame)
        if row is None or at.x() < frame.rect.right() - 24:
            return None
        item, column = int(self.order[row]), math.floor(heat.data_x(at.x())) if self._heat_width else -1
        if self._similarities is not None and heat.rect.contains(at) and 0 <= column < self.count:
            text = f"{self._labels[row]} · {self._labels[column]}\n{number(self._similarities[row, column])}"
            return Hit(item, text, self.row_rect(frame, row, heat.x(column), heat.x(column + 1)))
        return Hit(item, self._labels[row], self.row_rect(frame, row, frame.rect.right() + 3, heat.rect.left() - 3))

    def focus_on(self, frame: Frame, index: int) -> None:
        super().focus_on(frame, int(self._first_row[index]))
