"""Labelled points, in two or three dimensions."""

import dataclasses
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPolygonF

from wvexplorer.base.wording import counted
from wvexplorer.figures.axes import Axis
from wvexplorer.figures.colours import CATEGORIES, Scale, mix, translucent
from wvexplorer.figures.drawing import Drawing, Gesture, Hit, View
from wvexplorer.figures.ink import Ink, Style, elide, number, pen, symbol_of, width
from wvexplorer.figures.items import Curve, Marker, Medium, Points, Range, extent
from wvexplorer.figures.labels import Occupancy, first_in_each_cell
from wvexplorer.figures.legend import Entry
from wvexplorer.figures.specs import Pairs, Scatter

_FEW = 300  # up to this many points in view, labels keep clear of all of them and try every side
_SPARSE = 2000  # up to this many, there are gaps between the points
_WORDS_FROM = 1.9  # the magnification at which the names of groups give way to words
_REACH = 12  # how near, in pixels, the pointer must come to a point
_LABEL_HEIGHT = 13
_FIRST_ANGLES = (-0.5, 0.35)
_RINGS = (5, 1.25), (6.5, 2.25)  # the radius and thickness, for marked and for highlighted points
_DEPTHS = [0.65, 0.8, 1, 1.2]  # the sizes of the points in three dimensions, from far to near


class Label(NamedTuple):
    text: str
    rect: QRectF
    style: Style
    item: int  # the point, or the group if the style is "group"


class ScatterDrawing(Drawing[Scatter]):
    def __init__(self, figure: Scatter, medium: Medium) -> None:
        super().__init__(figure, medium)
        points = np.asarray(figure.points, float)
        points = points if points.size else np.empty((0, 2))
        self.points = np.where(np.isfinite(points).all(axis=1, keepdims=True), points, np.nan)
        self.is_3d = points.shape[1] == 3
        self.highlighted, self.marked = np.asarray(figure.highlighted, np.intp), np.asarray(figure.marked, np.intp)
        self.groups = np.zeros(len(points), np.intp) if figure.groups is None else np.asarray(figure.groups, np.intp)
        self._codes = np.where(self.groups < 0, 4 * CATEGORIES, self.groups % (4 * CATEGORIES))
        self.labels: list[Label] = []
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
        self._centres = self._group_centres() if figure.name_groups else []
        self._face(_FIRST_ANGLES)
        self.area.setAspectLocked(figure.equal_aspect or self.is_3d)
        if figure.axes and not self.is_3d:
            self.axes = [Axis(self.area, side, grid=True) for side in ("left", "bottom")]
        self._guides = Curve(self.area, pen(self.theme.rule), antialias=self.is_3d)  # through the origin
        self._links = Curve(self.area, pen(translucent(self.theme.muted, 0.4)))
        self._dots, self._looks = Points(self.area), self._colours_and_symbols()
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

    def shades(self) -> list[str]:
        theme, diverges = self.theme, self.scale and self.scale.diverges
        return theme.diverging(theme.pale(theme.muted, 0.4)) if diverges else theme.sequential()

    def paper_size(self) -> QSizeF:
        return QSizeF(760, 600) if len(self.points) <= _FEW else QSizeF(1000, 780)

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        spare = (0, 0) if self.is_3d else (40 / max(80, rect.width()), 18 / max(80, rect.height()))  # for labels
        x, y = (extent(np.array(ends), margin) for ends, margin in zip(self._extents, spare, strict=True))
        return x, y

    def margins(self, body: QRectF) -> QMarginsF:
        return QMarginsF(self.axes[0].room(max(10, body.height() - 22)), 0, 0, 22) if self.axes else QMarginsF()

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
        markers = tuple(Marker(*look, size * _radius(len(self._shown))) for size in sizes for look in self._looks)
        self._dots.set_points(self.flat.take(drawn, 1), codes, markers)
        for rings, chosen, (size, thickness) in zip(self._rings, (self.marked, self.highlighted), _RINGS, strict=True):
            cell = 1 if len(chosen) < _SPARSE else 5
            ringed = self._spread(chosen[inside[chosen]], x, y, cell, cell)
            discs = Marker(theme.text, 0, size + thickness / 2), Marker(theme.background, 0, size - thickness / 2)
            markers = (*discs, *(Marker(*look, size - 2) for look in self._looks))
            codes = np.r_[np.repeat([0, 1], len(ringed)), self._codes[ringed] + 2]
            rings.set_points(np.tile(self.flat[:, ringed], 3), codes, markers)
        self.labels = list(self._place(x, y, inside))

    def annotate(self, ink: Ink) -> None:
        theme, figure, few = self.theme, self.figure, len(self._shown) <= _FEW
        backing = translucent(theme.background, 0.78)
        with ink.within(self.rect):
            self._paint_arrows(ink, _radius(len(self._shown)) + 3)
            for text, rect, style, item in self.labels:
                colour = theme.muted if style == "small" else theme.text
                if style == "group":
                    edge = theme.category(item) if self.scale is None else theme.muted
                    ink.box(rect, translucent(theme.background, 0.9), 5, pen(edge))
                    colour = mix(edge, theme.text, 0.6)
                elif not few or len(figure.links) or len(figure.arrows):
                    ink.painter.fillRect(rect.adjusted(-1, 0, 1, 0).toRect(), backing)
                ink.text(text, rect.center().x(), rect.center().y(), colour, style, 0.5)
        # On paper there is no zooming in, and a reader expects a small map to name every point.
        if self.medium.paper and few and len(figure.labels):
            missing = sum(bool(figure.labels[index]) for index in self._shown.tolist()) - len(self.labels)
            if missing > 0:
                note = f"No room for {counted(missing, 'label')}"
                ink.text(note, self.rect.right() - 4, self.rect.top() + 8, theme.muted, "small", 1)

    def _colours_and_symbols(self) -> list[tuple[str, int]]:
        theme = self.theme
        if self.scale:
            return [(shade, 0) for shade in [*self.shades(), theme.category(-1)]]
        if self.figure.groups is None:
            return [(theme.pale(theme.category(0), 1 if len(self.points) <= _FEW else 0.7), 0)]
        return [(theme.category(group), symbol_of(group)) for group in [*range(4 * CATEGORIES), -1]]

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

    def _place(self, x: np.ndarray, y: np.ndarray, inside: np.ndarray) -> Iterator[Label]:
        shown, grid, texts = self._shown, Occupancy(self.rect), self.figure.labels
        few, radius = len(shown) <= _FEW, _radius(len(shown))
        first = [each[inside[each]][: _FEW * bool(len(texts))].tolist() for each in (self.highlighted, self.marked)]
        done: set[int] = set()

        def place(indices: list[int], style: Style, gap: float, thorough: bool, air: float) -> Iterator[Label]:
            for index, across, down in zip(indices, x[indices].tolist(), y[indices].tolist(), strict=True):
                if index in done or not (thorough or grid.is_free(across - 2, down - 2, 4, 4)):
                    continue
                text = elide(texts[index], 220, style)
                size = width(text, style), _LABEL_HEIGHT
                if text and (corner := grid.beside(across, down, *size, gap, thorough)):
                    grid.take(corner[0] - air - 2, corner[1] - air, size[0] + 2 * air + 4, size[1] + 2 * air)
                    grid.take(across - 1, down - 1, 2, 2)
                    done.add(index)
                    yield Label(text, QRectF(*corner, *size), style, index)

        arrows = self._arrows()[:40]
        for start, end in arrows[self.area.holds(*arrows.T).all(axis=0)]:
            for across, down in np.linspace(start, end, 2 + int(math.dist(start, end) / 5)).tolist():
                grid.take(across, down, 0, 0)
        for index in first[0] + first[1]:
            grid.take(x[index] - 4, y[index] - 4, 8, 8)
        for gap in (10, 17, 26, 40):  # further out only if rings crowd the nearer places
            yield from place(first[0], "bold", gap, True, 0)
        yield from place(first[1], "plain", 9, True, 0)
        if self._centres and (not len(texts) or (not few and max(self.magnification()) < _WORDS_FROM)):
            yield from self._place_groups(grid, x, y, inside)
            if len(texts) and len(shown) <= _SPARSE:  # and a few words, faintly, in the gaps
                for across, down in zip(x[shown].tolist(), y[shown].tolist(), strict=True):
                    grid.take(across - 1.5, down - 1.5, 3, 3)
                yield from place(self._spread(shown, x, y, 20, 14).tolist(), "small", radius + 3, True, 7)
        elif len(texts) and few:
            for index in shown.tolist():
                grid.take(x[index] - 1.5, y[index] - 1.5, 3, 3)
            for index, gap in itertools.product(shown.tolist(), (3, 12)):  # further out, rather than not at all
                yield from place([index], "plain", radius + gap, True, 0)
        elif len(texts):
            cell, air = ((16, 10), 3) if len(shown) < _SPARSE else ((44, 24), 8)
            yield from place(self._spread(shown, x, y, *cell).tolist(), "plain", radius + 3, False, air)

    def _place_groups(self, grid: Occupancy, x: np.ndarray, y: np.ndarray, inside: np.ndarray) -> Iterator[Label]:
        for group, index in self._centres:
            text = elide(self.figure.group_names[group], 240, "group")
            size = width(text, "group") + 12, 19
            centred = x[index] - size[0] / 2, y[index] - size[1] / 2
            if text and inside[index]:
                corner = centred if grid.is_free(*centred, *size) else grid.beside(x[index], y[index], *size, 4, True)
                if corner:
                    grid.take(corner[0], corner[1], *size)
                    yield Label(text, QRectF(corner[0], corner[1], *size), "group", group)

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
        shrink = min(1, max(0.002, np.nan_to_num(np.partition(reach, 150)[150], nan=1))) if len(reach) > _FEW else 1
        view.setSize(view.size() * shrink)
        view.moveCenter(QPointF(across, up))
        self.area.setRange(view)
        self.moved = True


def _radius(count: int) -> float:
    return next((radius for most, radius in ((60, 4), (_FEW, 3.5), (2000, 3), (10_000, 2)) if count <= most), 1.5)
