"""A tree of clusters with its root on the left, its labels on the right, and then the similarities."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt

from wvexplorer.base.wording import counted
from wvexplorer.figures.axes import LOWEST_ROW, Axis, NameAxis
from wvexplorer.figures.colours import CATEGORIES, Scale, translucent
from wvexplorer.figures.drawing import Gesture, Hit, RowDrawing
from wvexplorer.figures.ink import Ink, number, pen, width
from wvexplorer.figures.items import Curve, Medium, PlotArea, Range
from wvexplorer.figures.kinds.heat_map import Cells
from wvexplorer.figures.marks import line_pen
from wvexplorer.figures.specs import Dendrogram

_GAP = 8


class DendrogramDrawing(RowDrawing[Dendrogram]):
    """Nodes are numbered as in SciPy: the items first, then the joins."""

    def __init__(self, figure: Dendrogram, medium: Medium) -> None:
        super().__init__(figure, medium, count := len(figure.labels))
        self.cut, self._grip = figure.cut, 0.0  # how far to the right of the pointer the cut was taken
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
        self.names = NameAxis(self.area, "right", self._labels, 200)
        self.axes = [Axis(self.area, "bottom"), self.names]
        self.area.invertX()
        self._branches = [Curve(self.area, pen(self.theme.muted)) for _ in range(CATEGORIES + 1)]
        self._heat = PlotArea(self.root, medium)  # it shows the same items across as down
        self._heat.invertY()
        self._heat_width, self._cells = 0.0, None
        if figure.similarities is not None and count:
            self._similarities = np.asarray(figure.similarities)[np.ix_(self.order, self.order)]
            pairs = self._similarities[~np.eye(count, dtype=bool)]  # the diagonal would use up most of the colours
            self.scale, self.scale_label = Scale.of(pairs, centre_zero=False), "Cosine"
            self._cells = Cells(self._heat, self._similarities, self.scale, self.shades())

    def clusters(self) -> np.ndarray:
        """Each node's cluster, numbered from the top row down; -1 for a join above the cut."""
        if self.cut is None:
            return np.zeros(len(self._heights), int)
        above = self._heights > self.cut
        begins = np.zeros(self.count, int)
        begins[self._first_row[self._children[above[self.count :], 1]]] = 1
        return np.where(above, -1, np.cumsum(begins)[self._first_row])

    def gesture(self, at: QPointF) -> Gesture:
        """The cut is taken by its line or by its tag."""
        self._grip = self._cut_x() - at.x()
        on_line = abs(self._grip) <= 6 and self.rect.top() - 4 <= at.y() <= self.rect.bottom()
        return "cut" if self.cut is not None and (on_line or self._tag()[0].contains(at)) else "pan"

    def drag(self, gesture: Gesture, by: QPointF, to: QPointF) -> None:
        if gesture == "cut":
            self.cut = float(np.clip(self.area.mapSceneToView(to + QPointF(self._grip, 0)).x(), 0, self._top))
        else:
            super().drag(gesture, by, to)

    def _cut_x(self) -> float:
        return self.area.pixels(min(self.cut or 0, self._top), 0)[0]

    def step_cut(self, step: int) -> None:
        """Pass one height at which branches join: 1 towards the root, -1 towards the leaves."""
        levels = np.unique(self._heights)
        stops = np.r_[(levels[:-1] + levels[1:]) / 2, levels[-1]]
        now = np.searchsorted(levels, self.cut or 0, "right") - 1
        self.cut = float(stops[np.clip(now + step, 0, len(stops) - 1)])

    def _tag(self) -> tuple[QRectF, str]:
        text = f"{counted(int(self.clusters().max(initial=-1)) + 1, 'cluster')} at {number(self.cut or 0)}"
        half = width(text, "small") / 2 + 8
        left = max(self.pad, min(self._cut_x() - half, self.page.size.width() - self.pad - 2 * half))
        return QRectF(left, self.rect.top() - 21, 2 * half, 18), text

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        return (0, self._top * 1.04), self.all_rows(rect)

    def margins(self, body: QRectF) -> QMarginsF:
        top = 20 * (self.cut is not None)
        spare = self.spare(body.height() - top - 22)
        room = self.names.text_room = min(self.names.widest, body.width() * (0.35 if self.medium.paper else 0.25))
        if self._cells:
            self._heat_width = max(1, min((body.width() - room) * 0.5, body.height() - top - 22 - spare))
        return QMarginsF(0, top, room + 2 * _GAP + self._heat_width, 22 + spare)

    def lay_out(self, size: QSizeF) -> None:
        super().lay_out(size)
        rect, rows = self.rect, self.area.viewRange()[1]
        left = rect.right() + self.names.text_room + 2 * _GAP
        self._heat.setGeometry(left, rect.top(), self._heat_width, rect.height())
        self._heat.setRange(xRange=rows, yRange=rows)

    def update_items(self) -> None:
        x, y, clusters, children = self._heights, self._y, self.clusters(), self._children.ravel()
        joins = np.repeat(np.arange(self.count, len(x)), 2)
        level = np.c_[x[joins], y[children], x[children], y[children]]
        upright = np.c_[x[joins], y[joins], x[joins], y[children]]
        ends, groups = np.r_[upright, level], np.r_[clusters[joins], clusters[children]]
        theme = self.theme
        for group, curve in enumerate(self._branches, -1):
            colour = theme.muted if group < 0 else theme.category(group)
            stroke = pen(colour, 1.5 if self.area.pitch()[1] > 5 else 1)
            if theme.grey:  # clusters lie one under another, so two kinds of line are enough
                stroke = pen(theme.pale(theme.text, 0.5), 0.8) if group < 0 else line_pen(theme, 2 * group)
            curve.set_stroke(stroke)
            curve.set_segments(ends[np.where(groups < 0, -1, groups % (2 if theme.grey else CATEGORIES)) == group])
        if self._cells:
            self._cells.update()

    def annotate(self, ink: Ink) -> None:
        theme, rect = self.theme, self.rect
        if self.area.pitch()[1] < LOWEST_ROW and not self.medium.paper:
            ink.text(
                "Not every word is labelled: zoom in", rect.right() + 3 * _GAP, rect.bottom() + 14, theme.muted, "small"
            )
        if theme.grey and self.cut is not None:
            self._shade_clusters(ink)
        if self._cells:
            self._cells.annotate(ink)
        if self.cut is not None:
            at, (tag, text) = self._cut_x(), self._tag()
            ink.line(QLineF(at, rect.top() - 4, at, rect.bottom()), pen(theme.text, 1.25, Qt.PenStyle.DashLine))
            ink.box(tag, theme.background, 9, pen(theme.muted))
            ink.text(text, tag.center().x(), tag.center().y(), theme.text, "small", 0.5)

    def _shade_clusters(self, ink: Ink) -> None:
        """Every other one, since a cluster of close words has hardly any line to know it by."""
        edges = np.r_[0, np.cumsum(np.bincount(self.clusters()[: self.count]))]
        y, left = self.area.pixels(0, edges)[1].clip(self.rect.top(), self.rect.bottom()), self._cut_x()
        for top, bottom in zip(y[::2], y[1::2], strict=False):
            ink.box(QRectF(left, top, self._heat.x() - 3 - left, bottom - top), translucent(self.theme.text, 0.11))

    def hit(self, at: QPointF) -> Hit | None:
        row, heat = self.row_at(at), self._heat
        if row is None or at.x() < self.rect.right() - 24:
            return None
        item, column = int(self.order[row]), math.floor(heat.mapSceneToView(at).x()) if self._cells else -1
        if heat.geometry().contains(at) and 0 <= column < self.count:
            text = f"{self._labels[row]} · {self._labels[column]}\n{number(self._similarities[row, column])}"
            return Hit(item, text, self.row_rect(row, *heat.pixels(np.array([column, column + 1]), 0)[0]))
        return Hit(item, self._labels[row], self.row_rect(row, self.rect.right() + 3, heat.x() - 3))

    def focus_on(self, index: int) -> None:
        super().focus_on(int(self._first_row[index]))
