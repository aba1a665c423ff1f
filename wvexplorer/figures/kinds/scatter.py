"""Labelled points, in two or three dimensions."""

import dataclasses
import math

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from wvexplorer.figures.axes import Axis
from wvexplorer.figures.colours import CATEGORIES, SHADES, Scale, mix, translucent
from wvexplorer.figures.drawing import Drawing, Gesture, Hit
from wvexplorer.figures.ink import CROSS, DOWNWARD, Ink, Marker, number, pen
from wvexplorer.figures.items import Curve, Medium, Points, Range, extent
from wvexplorer.figures.kinds.scatter_labels import Edits, Label, Labeller
from wvexplorer.figures.labels import first_in_each_cell
from wvexplorer.figures.legend import ColourBar, Entry
from wvexplorer.figures.marks import LOOKS, marker_of
from wvexplorer.figures.specs import Pairs, Scatter, View

FEW = 300  # up to this many points in view, labels keep clear of all of them and try every side
_SPARSE = 2000  # up to this many, there are gaps between the points
_WORDS_FROM = 1.9  # the magnification at which the names of groups give way to words
_REACH = 12  # how near, in pixels, the pointer must come to a point
_FIRST_ANGLES = (-0.5, 0.35)
_RINGS = (5, 1.25), (6.5, 2.25)  # the radius and thickness, for marked and for highlighted points
_DEPTHS = [0.65, 0.8, 1, 1.2]  # the sizes of the points in three dimensions, from far to near


class ScatterDrawing(Drawing[Scatter]):
    def __init__(self, figure: Scatter, medium: Medium) -> None:
        super().__init__(figure, medium)
        points = np.asarray(figure.points, float)
        points = points if points.size else np.empty((0, 2))
        self.points = np.where(np.isfinite(points).all(axis=1, keepdims=True), points, np.nan)
        self.is_3d = points.shape[1] == 3
        self.highlighted, self.marked = np.asarray(figure.highlighted, np.intp), np.asarray(figure.marked, np.intp)
        self.groups = np.zeros(len(points), np.intp) if figure.groups is None else np.asarray(figure.groups, np.intp)
        self._codes = np.where(self.groups < 0, LOOKS, self.groups % LOOKS)
        self.labels: list[Label] = []
        self.edits: Edits = {}
        self._unlabelled = 0
        if figure.values is not None:
            values = np.asarray(figure.values, float)
            self.scale = dataclasses.replace(Scale.of(values), log=figure.log_values)
            self.scale_label = figure.value_label
            self._codes = self.scale.steps(values)
        elif figure.groups is not None:
            used = np.flatnonzero(np.bincount(self.groups[self.groups >= 0])[: len(figure.group_names)]).tolist()
            if not figure.name_groups or len(used) <= CATEGORIES:
                self.entries = [Entry(figure.group_names[group], group) for group in used]
        if self.is_3d:
            self.points -= [sum(extent(column)) / 2 for column in self.points.T]
            self._radius = float(np.nanmax(np.linalg.norm(self.points, axis=1), initial=0)) or 1.0
        self._extents = [(-self._radius, self._radius)] * 2 if self.is_3d else [extent(c, 0.02) for c in self.points.T]
        self._words = figure.labels  # what edits know them by
        self._numbers: dict[int, str] = {}  # which stand for the names of groups
        self._centres = self._group_centres() if figure.name_groups else []
        self._face(_FIRST_ANGLES)
        self.area.setAspectLocked(figure.equal_aspect or self.is_3d)
        if figure.axes and not self.is_3d:
            self.axes = [Axis(self.area, side, grid=True) for side in ("left", "bottom")]
        self._guides = Curve(self.area, pen(self.theme.rule), antialias=self.is_3d)  # through the origin
        self._links = Curve(self.area, pen(translucent(self.theme.muted, 0.4)))
        self._dots, self._looks = Points(self.area), self._markers()
        self._rings = Points(self.area), Points(self.area)

    def _group_centres(self) -> list[tuple[int, int]]:
        """Each named group, largest first, with the member nearest to its middle."""
        groups = np.where(np.isnan(self.points[:, 0]), -1, self.groups)
        sizes = np.bincount(groups[groups >= 0])[: len(self.figure.group_names)]
        centres = []
        for group in np.argsort(-sizes, kind="stable")[: min(200, np.count_nonzero(sizes))].tolist():
            members = np.flatnonzero(groups == group)[:: 1 + sizes[group] // 500]
            offsets = self.points[members] - np.median(self.points[members], axis=0)
            centres.append((group, int(members[np.square(offsets).sum(axis=1).argmin()])))
        return centres

    def _face(self, angles: tuple[float, float]) -> None:
        yaw, pitch = angles
        self.angles = angles if self.is_3d else None
        across = (math.cos(yaw), 0, math.sin(yaw))
        up = (math.sin(yaw) * math.sin(pitch), math.cos(pitch), -math.cos(yaw) * math.sin(pitch))
        self._basis = np.array([across, up])
        self.flat = self._basis @ self.points.T if self.is_3d else np.ascontiguousarray(self.points.T)

    def drag(self, gesture: Gesture, by: QPointF, to: QPointF) -> None:
        """Rotate about the centre or, once the view has moved, about the point in its middle, so it stays in sight."""
        if gesture == "pan" or not self.angles:
            super().drag(gesture, by, to)
            return
        (yaw, pitch), before = self.angles, self.flat
        pivot = self.central() if self.moved else None
        self._face((yaw + by.x() / 150, min(math.pi / 2, max(-math.pi / 2, pitch + by.y() / 150))))
        if pivot is not None:
            self.area.translateBy((self.flat[:, pivot] - before[:, pivot]).tolist())

    def set_view(self, view: View) -> None:
        super().set_view(view if self.is_3d == bool(view.angles) else View())
        self._face(view.angles or _FIRST_ANGLES)

    def _nearness(self) -> tuple[int, float]:
        """How many points the user has in view, and at what magnification."""
        return len(self._shown), max(self.magnification())

    def _names_groups(self) -> bool:
        """Rather than words."""
        count, magnification = self._nearness()
        return bool(self._centres) and not (len(self.figure.labels) and (count <= FEW or magnification >= _WORDS_FROM))

    def shades(self) -> list[str]:
        theme, diverges = self.theme, self.scale and self.scale.diverges
        return theme.diverging(theme.pale(theme.muted, 0 if theme.grey else 0.4)) if diverges else theme.sequential()

    def colour_bar(self) -> ColourBar | None:
        bar = super().colour_bar()
        if bar and self.theme.grey and bar.scale.diverges:
            return bar._replace(ends=tuple(self._looks[end]._replace(radius=4) for end in (0, SHADES - 1)))
        return bar

    def _spare(self) -> tuple[float, float]:
        """The room for labels around the points."""
        return (0, 0) if self.is_3d else (40, 18)

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        sides = zip(self._extents, self._spare(), (rect.width(), rect.height()), strict=True)
        x, y = (extent(np.array(ends), spare / max(80, side - 2 * spare)) for ends, spare, side in sides)
        return x, y

    def margins(self, body: QRectF) -> QMarginsF:
        if not self.axes:
            return QMarginsF()
        return QMarginsF(self.axes[0].room(max(10, body.height() - 22)), 4, 10 * self.medium.paper, 22)

    def pixels(self) -> tuple[np.ndarray, np.ndarray]:
        return self.area.pixels(*self.flat)

    def update_items(self) -> None:
        theme, (x, y), (across, up) = self.theme, self.pixels(), self.area.viewRange()
        inside = self.area.holds(x, y)
        self._shown = shown = np.flatnonzero(inside)
        if self.is_3d:
            self._guides.set_segments(np.c_[-self._basis.T, self._basis.T] * self._radius)
        elif self.axes:
            self._guides.set_segments(np.array([[across[0], 0, across[1], 0], [0, up[0], 0, up[1]]]))
        self._links.set_segments(self._ends(self.figure.links))
        if len(shown) > 5000 and not self.medium.paper:  # leave out points that others all but hide
            shown = self._spread(shown, x, y, 2.5, 2.5)
        drawn, codes, sizes = shown[::-1], self._codes[shown[::-1]], [1.0]  # earlier points lie on top
        if self.is_3d and len(shown) >= len(_DEPTHS):  # or nearer ones, which are larger
            drawn, sizes = shown[np.argsort(self.points[shown] @ np.cross(*self._basis))], _DEPTHS
            codes = self._codes[drawn] + len(self._looks) * (np.arange(len(drawn)) * len(sizes) // len(drawn))
        radius = self._dot_radius()
        markers = tuple(look._replace(radius=size * radius) for size in sizes for look in self._looks)
        self._dots.set_points(self.flat.take(drawn, 1), codes, markers)
        for rings, chosen, (size, thickness) in zip(self._rings, (self.marked, self.highlighted), _RINGS, strict=True):
            cell = 1 if len(chosen) < _SPARSE else 5
            ringed = self._spread(chosen[inside[chosen]], x, y, cell, cell)
            discs = Marker(theme.text, 0, size + thickness / 2), Marker(theme.background, 0, size - thickness / 2)
            markers = (*discs, *(look._replace(radius=size - 2) for look in self._looks))
            codes = np.r_[np.repeat([0, 1], len(ringed)), self._codes[ringed] + 2]
            rings.set_points(np.tile(self.flat[:, ringed], 3), codes, markers)
        self.labels = self._place(x, y, inside)

    def _crowd(self) -> float:
        return len(self._shown)

    def _dot_radius(self) -> float:
        count = self._crowd()
        return next((radius for most, radius in ((60, 4), (FEW, 3.5), (2000, 3), (10_000, 2)) if count <= most), 1.5)

    def annotate(self, ink: Ink) -> None:
        theme, figure, radius = self.theme, self.figure, self._dot_radius()
        crossed = len(self._shown) > FEW or len(figure.links) or len(figure.arrows) or (self.medium.paper and self.axes)
        backing = translucent(theme.background, 0.88 if self.medium.paper else 0.78)
        with ink.within(self.rect):
            self._paint_arrows(ink, radius + 3)
            for label in self.labels if self.medium.paper else ():
                if leader := label.leader():
                    start = leader.pointAt(min(0.5, radius / leader.length()))
                    ink.line(QLineF(start, leader.p2()), pen(theme.text, 0.55))
            for label in self.labels:
                rect, colour = label.rect, theme.muted if label.style == "small" else theme.text
                if label.style == "group":
                    edge = theme.muted if self.scale or theme.grey else theme.category(label.item)
                    ink.box(rect, translucent(theme.background, 0.9), 5, pen(edge))
                    colour = mix(edge, theme.text, 0.6)
                    if self._marks_names():
                        ink.mark(marker_of(theme, label.item, 3.5), rect.left() + 9, rect.center().y())
                        rect = rect.adjusted(12, 0, 0, 0)
                elif crossed or label.word in self.edits:
                    ink.painter.fillRect(rect.adjusted(-1, 0, 1, 0).toRect(), backing)
                if label.word in self.edits and label.style == "plain" and len(self._shown) > FEW:  # out of the crowd
                    look = self._looks[self._codes[label.item]]
                    ink.mark(look._replace(radius=3, edge=theme.text), label.anchor.x(), label.anchor.y())
                ink.text(label.text, rect.center().x(), rect.center().y(), colour, label.style, 0.5)

    def _marks_names(self) -> bool:
        """Without colour, a group's name on the map shows its marker."""
        return self.theme.grey and not self.scale and not self._numbers

    def _markers(self) -> list[Marker]:
        """For each code, without a size."""
        theme = self.theme
        if self.scale and theme.grey:
            below, edge = (SHADES // 2, theme.text) if self.scale.diverges else (0, "")
            shades = [Marker(shade, DOWNWARD if i < below else 0, 0, edge) for i, shade in enumerate(self.shades())]
            return [*shades, Marker(theme.category(-1), CROSS, 0)]
        if self.scale:
            return [Marker(shade, 0, 0) for shade in [*self.shades(), theme.category(-1)]]
        if self.figure.groups is None:
            return [Marker(theme.pale(theme.category(0), 1 if len(self.points) <= FEW else 0.7), 0, 0)]
        return [marker_of(theme, group, 0) for group in [*range(LOOKS), -1]]

    def _ends(self, pairs: Pairs) -> np.ndarray:
        return self.flat.T[np.asarray(pairs, np.intp)].reshape(-1, 4)

    def _arrows(self) -> np.ndarray:
        """In pixels: (arrow, start or end, x or y)."""
        return np.column_stack(self.area.pixels(*self._ends(self.figure.arrows).reshape(-1, 2).T)).reshape(-1, 2, 2)

    def _paint_arrows(self, ink: Ink, gap: float) -> None:
        colour = self.theme.pale(self.theme.text, 0.65)
        for start, end in self._arrows():
            length = math.dist(start, end)
            if length > 2 * gap + 2:
                along = (end - start) / length
                tip, side = end - along * gap, np.array([-along[1], along[0]]) * 3.5
                neck = tip - along * min(9, length - 2 * gap)
                ink.line(QLineF(*(start + along * gap), *neck), pen(colour, 1.5))
                ink.fill(colour)
                ink.painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in (tip, neck + side, neck - side)]))

    def _spread(self, points: np.ndarray, x: np.ndarray, y: np.ndarray, across: float, down: float) -> np.ndarray:
        """The first point in each cell of a grid that moves with the data, so that they hold still while panning."""
        left, top = self.area.pixels(0, 0)
        return points[first_in_each_cell(x[points] - left, y[points] - top, across, down)]

    def _place(self, x: np.ndarray, y: np.ndarray, inside: np.ndarray) -> list[Label]:
        shown, paper, named, radius = self._shown, self.medium.paper, len(self.figure.labels) > 0, self._dot_radius()
        few, labeller = len(shown) <= FEW, Labeller(self.rect, x, y, self.figure.labels, self._words, self.edits)
        bold, ringed = (each[inside[each]][: FEW * named].tolist() for each in (self.highlighted, self.marked))
        edited = [index for index in shown.tolist() if self._words[index] in self.edits] if self.edits and named else []
        arrows = self._arrows()[:40]
        for start, end in arrows[self.area.holds(*arrows.T).all(axis=0)]:
            labeller.keep_line_clear(QLineF(*start, *end))
        labeller.keep_clear(x[bold + ringed], y[bold + ringed], 6 if paper else 4)
        labeller.keep_clear(x[edited], y[edited], radius)
        if few and named and paper:
            labeller.keep_clear(x[shown], y[shown], radius - 1)
        labeller.as_moved(bold, "bold")
        labeller.as_moved(edited, "plain")
        for gap in (10,) if paper else (10, 17, 26, 40):  # further out only if rings crowd the nearer places
            labeller.beside(bold, "bold", gap)
        labeller.further_out(bold * paper, "bold", 90)
        labeller.beside(edited, "plain", 8)
        labeller.further_out(edited, "plain", 150)
        labeller.anyhow(edited, "plain", radius + 3)
        labeller.beside(ringed, "plain", 9)
        labeller.further_out(ringed[:40] * paper, "plain", 60)
        if self._names_groups():
            names = self.figure.group_names
            centres = [(group, i, names[group], self._numbers.get(group)) for group, i in self._centres if inside[i]]
            self._unlabelled = labeller.groups(centres, 24 if self._marks_names() else 12)
            if named and len(shown) <= _SPARSE:  # and a few words, faintly, in the gaps
                labeller.keep_clear(x[shown], y[shown], 1.5)
                labeller.beside(self._spread(shown, x, y, 20, 14).tolist(), "small", radius + 3, air=7)
        elif named and few:
            self._label_all(labeller, x, y, radius)
        elif named:
            cell, air = ((16, 10), 3) if len(shown) < _SPARSE else ((44, 24), 8)
            labeller.beside(self._spread(shown, x, y, *cell).tolist(), "plain", radius + 3, False, air)
        return labeller.labels

    def _label_all(self, labeller: Labeller, x: np.ndarray, y: np.ndarray, radius: float) -> None:
        """Further out, rather than not at all: a reader expects a small map to name every point."""
        shown = self._shown.tolist()
        labeller.keep_clear(x[shown], y[shown], 1.5)
        wanting = labeller.wanting(shown)
        if self.medium.paper and 4 * sum(bool(self.figure.labels[index]) for index in shown) < len(shown):
            labeller.further_out(wanting, "plain", 120)  # among unnamed points, only a line tells which is meant
        for index in wanting:
            labeller.beside([index], "plain", radius + 3)
            if self.medium.paper:
                labeller.further_out([index], "plain", 80 if len(wanting) <= 60 else 24)
            else:
                labeller.beside([index], "plain", radius + 12)
        self._unlabelled = len(labeller.wanting(shown))

    def hit(self, at: QPointF) -> Hit | None:
        if not len(self.points) or not self.rect.contains(at):
            return None
        x, y = self.pixels()
        distances = np.fmin(np.square(x - at.x()) + np.square(y - at.y()), np.inf)
        for label in self.labels:
            if label.style != "group" and label.rect.contains(at):
                distances[label.item] = -1
        index = int(distances.argmin())
        return Hit.point(index, self._describe(index), x[index], y[index]) if distances[index] < _REACH**2 else None

    def central(self) -> int | None:
        (x, y), centre = self.pixels(), self.rect.center()
        shown = np.flatnonzero(self.area.holds(x, y))
        return int(shown[np.hypot(x[shown] - centre.x(), y[shown] - centre.y()).argmin()]) if len(shown) else None

    def _describe(self, index: int) -> str:
        figure = self.figure
        if len(figure.hover):
            return figure.hover[index]
        lines = [figure.labels[index]] if len(figure.labels) else []
        if figure.groups is not None and 0 <= self.groups[index] < len(figure.group_names):
            lines.append(figure.group_names[self.groups[index]])
        if figure.values is not None:
            lines.append(f"{figure.value_label or 'Value'}: {number(figure.values[index])}")
        if self.axes:
            lines.append(", ".join(map(number, self.points[index])))
        return "\n".join(lines)

    def within(self, outline: list[QPointF]) -> np.ndarray:
        """The points in view inside a closed outline, by the even-odd rule."""
        corners = np.array([(point.x(), point.y()) for point in outline[:: 1 + len(outline) // 200]])
        (left, top), (right, bottom), (x, y) = corners.min(axis=0), corners.max(axis=0), self.pixels()
        near = np.flatnonzero(self.area.holds(x, y) & (x >= left) & (x <= right) & (y >= top) & (y <= bottom))
        x, y, odd = x[near], y[near], np.zeros(len(near), bool)
        for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            level = np.flatnonzero((y0 > y) != (y1 > y))
            odd[level] ^= x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
        return near[odd]

    def focus_on(self, index: int) -> None:
        """Centre the point, and come near enough for about 150 points to be in view."""
        if np.isnan(self.flat[0, index]):
            return
        view, (across, up) = self.area.viewRect(), self.flat[:, index]
        reach = 2 * np.maximum(abs(self.flat[0] - across) / view.width(), abs(self.flat[1] - up) / view.height())
        shrink = min(1, max(0.002, np.nan_to_num(np.partition(reach, 150)[150], nan=1))) if len(reach) > FEW else 1
        view.setSize(view.size() * shrink)
        view.moveCenter(QPointF(across, up))
        self.area.setRange(view)
        self.moved = True
