"""Labelled points, flat or turning in three dimensions."""

import dataclasses
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from wvexplorer.base.wording import counted
from wvexplorer.figures.colours import CATEGORIES, Scale, Theme, mix, translucent
from wvexplorer.figures.dots import Look, draw_dots
from wvexplorer.figures.drawing import Drawing, Hit
from wvexplorer.figures.frame import Frame, Span, View, ticks, x_axis, y_axis, y_axis_room
from wvexplorer.figures.ink import Ink, Style, elide, number, pen, shape_of, width
from wvexplorer.figures.labels import Room, first_in_each_cell
from wvexplorer.figures.legend import Entry
from wvexplorer.figures.specs import Scatter

_FEW = 300  # up to this many points in view, labels keep clear of all of them and try every side
_SPARSE = 2000  # up to this many, there are gaps between the points
_WORDS_FROM = 1.9  # the magnification at which the names of groups give way to words
_REACH = 12  # how near, in pixels, the pointer must come to a point
_LABEL_HEIGHT = 13
_FIRST_ANGLES = (-0.5, 0.35)
_DEPTHS = (0.65, 0.8, 1, 1.2)  # the sizes of the points of a solid figure, from far to near


class Label(NamedTuple):
    text: str
    rect: QRectF
    style: Style
    item: int  # the point, or the group if the style is "group"


class ScatterDrawing(Drawing[Scatter]):
    def __init__(self, figure: Scatter) -> None:
        super().__init__(figure)
        points = np.asarray(figure.points, float)
        points = points if points.size else np.empty((0, 2))
        self.points = np.where(np.isfinite(points).all(axis=1, keepdims=True), points, np.nan)
        self.solid = points.shape[1] == 3
        self.highlighted, self.marked = np.asarray(figure.highlighted, np.intp), np.asarray(figure.marked, np.intp)
        self.groups = np.zeros(len(points), np.intp) if figure.groups is None else np.asarray(figure.groups, np.intp)
        self._kinds = np.where(self.groups < 0, 4 * CATEGORIES, self.groups % (4 * CATEGORIES))
        self._entries: list[Entry] = []
        self.labels: list[Label] = []  # as last painted on the screen
        if figure.values is not None:
            values = np.asarray(figure.values, float)
            self.scale = dataclasses.replace(Scale.of(values), log=figure.log_values)
            self.scale_label = figure.value_label
            self._kinds = self.scale.steps(values)
        elif figure.groups is not None:
            used = np.flatnonzero(np.bincount(self.groups[self.groups >= 0])[: len(figure.group_names)]).tolist()
            if not figure.name_groups or len(used) <= CATEGORIES:
                self._entries = [Entry(figure.group_names[group], group) for group in used]
        if self.solid:
            self.points -= [Span.around(column).middle for column in self.points.T]
            self._radius = float(np.nanmax(np.linalg.norm(self.points, axis=1), initial=0)) or 1.0
            self._whole = View(*[Span(-self._radius, self._radius)] * 2)
        else:
            self._whole = View(*(Span.around(column, 0.02) for column in self.points.T))
        self._centres = self._group_centres() if figure.name_groups else []
        self._face(_FIRST_ANGLES)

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
        self.angles = yaw, pitch = angles
        across = (math.cos(yaw), 0, math.sin(yaw))
        up = (math.sin(yaw) * math.sin(pitch), math.cos(pitch), -math.cos(yaw) * math.sin(pitch))
        self._basis = np.array([across, up])
        self.flat = self._basis @ self.points.T if self.solid else np.ascontiguousarray(self.points.T)

    def turn(self, frame: Frame, by: QPointF) -> None:
        """About the centre or, once the view has moved, about the point in its middle, which so stays in sight."""
        (yaw, pitch), before = self.angles, self.flat
        pivot = None if self.view is None else self.central(frame)
        self._face((yaw + by.x() / 150, min(math.pi / 2, max(-math.pi / 2, pitch + by.y() / 150))))
        if pivot is not None:
            across, up = (self.flat[:, pivot] - before[:, pivot]).tolist()
            self.view = View(frame.view.x.moved(across), frame.view.y.moved(up))

    def take_view(self, other: Drawing) -> None:
        if isinstance(other, ScatterDrawing) and other.solid == self.solid:
            super().take_view(other)
            self._face(other.angles)

    def reset_view(self) -> None:
        super().reset_view()
        self._face(_FIRST_ANGLES)

    def entries(self) -> list[Entry]:
        return self._entries

    def shades(self, theme: Theme) -> list[str]:
        diverges = self.scale and self.scale.diverges
        return theme.diverging(theme.pale(theme.muted, 0.4)) if diverges else theme.sequential()

    def paper_size(self) -> QSizeF:
        return QSizeF(760, 600) if len(self.points) <= _FEW else QSizeF(1000, 780)

    @property
    def _has_axes(self) -> bool:
        return self.figure.axes and not self.solid

    def whole(self, rect: QRectF) -> View:
        across, down = (0, 0) if self.solid else (80, 36)  # pixels, for the labels at the edge
        x, y = self._whole
        return View(x.scaled(1 + across / max(80, rect.width())), y.scaled(1 + down / max(80, rect.height())))

    def fitted(self, view: View, rect: QRectF) -> View:
        if not (self.figure.equal_aspect or self.solid):
            return view
        excess = (view.x.size / rect.width()) / (view.y.size / rect.height())
        return View(view.x.scaled(max(1, 1 / excess)), view.y.scaled(max(1, excess)))

    def margins(self, body: QRectF) -> QMarginsF:
        if not self._has_axes:
            return QMarginsF()
        view = self.fitted(self.view or self.whole(body), body)
        return QMarginsF(y_axis_room(ticks(view.y, body.height() / 56)), 0, 0, 22)

    def pixels(self, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
        return frame.x(self.flat[0]), frame.y(self.flat[1])

    def paint_data(self, ink: Ink, frame: Frame) -> None:
        theme, (x, y) = ink.theme, self.pixels(frame)
        inside = frame.holds(x, y)
        shown = np.flatnonzero(inside)
        radius = _radius(len(shown))
        self._paint_axes(ink, frame)
        with ink.within(frame.rect):
            ink.segments(self._ends(self.figure.links, x, y), pen(translucent(theme.muted, 0.4)))
            drawn, looks = shown, self._looks(theme)
            if len(shown) > 5000 and not ink.paper:  # leave out points that others all but hide
                drawn = shown[first_in_each_cell(x[shown] - frame.x(0), y[shown] - frame.y(0), 2.5, 2.5)]
            for layer, size in self._layers(drawn):
                draw_dots(ink, x[layer], y[layer], self._kinds[layer], looks, radius * size)
            self._paint_arrows(ink, self._ends(self.figure.arrows, x, y), radius + 3)
            for indices, size, thickness in ((self.marked, 4.5, 1.25), (self.highlighted, 6, 2.25)):
                ringed, rings = indices[inside[indices]], [(theme.text, 0), (theme.background, 0)]
                for kind, reach in enumerate((size + 0.5 + thickness / 2, size + 0.5 - thickness / 2)):
                    draw_dots(ink, x[ringed], y[ringed], np.full(len(ringed), kind), rings, reach)
                draw_dots(ink, x[ringed], y[ringed], self._kinds[ringed], looks, size - 1.5)
            backing = translucent(theme.background, 0.78)
            labels = list(self._place(frame, x, y, inside))
            if not ink.paper:
                self.labels = labels
            for text, rect, style, item in labels:
                colour = theme.muted if style == "small" else theme.text
                if style == "group":
                    edge = theme.category(item) if self.scale is None else theme.muted
                    ink.box(rect, translucent(theme.background, 0.9), 5, pen(edge))
                    colour = mix(edge, theme.text, 0.6)
                elif len(shown) > _FEW or len(self.figure.links) or len(self.figure.arrows):
                    ink.painter.fillRect(rect.adjusted(-1, 0, 1, 0).toRect(), backing)
                ink.text(text, rect.center().x(), rect.center().y(), colour, style, 0.5)
            if ink.paper and len(shown) <= _FEW:
                self._count_unlabelled(ink, frame, shown, labels)

    def _layers(self, points: np.ndarray) -> list[tuple[np.ndarray, float]]:
        """In the order of painting, with their sizes. Earlier points lie on top; in a solid figure, nearer ones."""
        if not self.solid or len(points) < len(_DEPTHS):
            return [(points[::-1], 1)]
        nearness = self.points[points] @ np.cross(*self._basis)
        return list(zip(np.array_split(points[np.argsort(nearness)], len(_DEPTHS)), _DEPTHS, strict=True))

    def _count_unlabelled(self, ink: Ink, frame: Frame, shown: np.ndarray, labels: list[Label]) -> None:
        """On paper there is no zooming in, and a reader expects a small map to name every point."""
        texts = self.figure.labels
        if len(texts) and (missing := sum(bool(texts[index]) for index in shown.tolist()) - len(labels)) > 0:
            note = f"No room for {counted(missing, 'label')}"
            ink.text(note, frame.rect.right() - 4, frame.rect.top() + 8, ink.theme.muted, "small", 1)

    def _looks(self, theme: Theme) -> list[Look]:
        if self.scale:
            return [(shade, 0) for shade in [*self.shades(theme), theme.category(-1)]]
        if self.figure.groups is None:
            return [(theme.pale(theme.category(0), 1 if len(self.points) <= _FEW else 0.7), 0)]
        shapes = self.groups.max(initial=0) >= CATEGORIES
        return [(theme.category(group), shape_of(group) * int(shapes)) for group in [*range(4 * CATEGORIES), -1]]

    def _paint_axes(self, ink: Ink, frame: Frame) -> None:
        if self._has_axes:
            y_axis(ink, frame, ticks(frame.view.y, frame.rect.height() / 56))
            x_axis(ink, frame, ticks(frame.view.x, frame.rect.width() / 80))
        with ink.within(frame.rect):
            if self.solid:
                for across, up in self._basis.T * self._radius:
                    ink.line(frame.x(-across), frame.y(-up), frame.x(across), frame.y(up), pen(ink.theme.rule))
            elif self._has_axes:
                rect = frame.rect
                if frame.view.x.start < 0 < frame.view.x.end:
                    ink.rule(frame.x(0), rect.top(), frame.x(0), rect.bottom(), ink.theme.rule)
                if frame.view.y.start < 0 < frame.view.y.end:
                    ink.rule(rect.left(), frame.y(0), rect.right(), frame.y(0), ink.theme.rule)

    @staticmethod
    def _ends(pairs: object, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        first, second = np.asarray(pairs, np.intp).reshape(-1, 2).T
        return np.column_stack([x[first], y[first], x[second], y[second]])

    @staticmethod
    def _paint_arrows(ink: Ink, ends: np.ndarray, gap: float) -> None:
        colour = ink.theme.pale(ink.theme.text, 0.65)
        for start, end in ends.reshape(-1, 2, 2):
            length = math.dist(start, end)
            if length > 2 * gap + 2:
                along = (end - start) / length
                tip, side = end - along * gap, np.array([-along[1], along[0]]) * 3.5
                neck = tip - along * min(9, length - 2 * gap)
                ink.segments(np.r_[start + along * gap, neck][None], pen(colour, 1.5))
                ink.fill(colour)
                ink.polygon(np.array([tip, neck + side, neck - side]))

    def _place(self, frame: Frame, x: np.ndarray, y: np.ndarray, inside: np.ndarray) -> Iterator[Label]:
        shown, room, texts = np.flatnonzero(inside), Room(frame.rect), self.figure.labels
        few, radius = len(shown) <= _FEW, _radius(len(shown))
        first = [each[inside[each]][: _FEW * bool(len(texts))].tolist() for each in (self.highlighted, self.marked)]
        done: set[int] = set()

        def place(indices: list[int], style: Style, gap: float, thorough: bool, air: float) -> Iterator[Label]:
            for index, across, down in zip(indices, x[indices].tolist(), y[indices].tolist(), strict=True):
                if index in done or not (thorough or room.is_free(across - 2, down - 2, 4, 4)):
                    continue
                text = elide(texts[index], 220, style)
                size = width(text, style), _LABEL_HEIGHT
                if text and (corner := room.beside(across, down, *size, gap, thorough)):
                    room.take(corner[0] - air - 2, corner[1] - air, size[0] + 2 * air + 4, size[1] + 2 * air)
                    room.take(across - 1, down - 1, 2, 2)
                    done.add(index)
                    yield Label(text, QRectF(*corner, *size), style, index)

        arrows = self._ends(self.figure.arrows, x, y)[:40]
        for ends in arrows[frame.holds(arrows[:, 0], arrows[:, 1]) & frame.holds(arrows[:, 2], arrows[:, 3])]:
            for across, down in np.linspace(ends[:2], ends[2:], 2 + int(math.dist(ends[:2], ends[2:]) / 5)).tolist():
                room.take(across, down, 0, 0)
        for index in first[0] + first[1]:
            room.take(x[index] - 4, y[index] - 4, 8, 8)
        for gap in (10, 17, 26, 40):  # further out only if rings crowd the nearer places
            yield from place(first[0], "bold", gap, True, 0)
        yield from place(first[1], "plain", 9, True, 0)
        magnified = self.fitted(self.whole(frame.rect), frame.rect).x.size / frame.view.x.size
        if self._centres and (not len(texts) or (not few and magnified < _WORDS_FROM)):
            yield from self._place_groups(room, x, y, inside)
            if len(texts) and len(shown) <= _SPARSE:  # and a few words, faintly, in the gaps
                for across, down in zip(x[shown].tolist(), y[shown].tolist(), strict=True):
                    room.take(across - 1.5, down - 1.5, 3, 3)
                chosen = first_in_each_cell(x[shown] - frame.x(0), y[shown] - frame.y(0), 20, 14)
                yield from place(shown[chosen].tolist(), "small", radius + 3, True, 7)
        elif len(texts) and few:
            for index in shown.tolist():
                room.take(x[index] - 1.5, y[index] - 1.5, 3, 3)
            for index, gap in itertools.product(shown.tolist(), (3, 12)):  # further out, rather than not at all
                yield from place([index], "plain", radius + gap, True, 0)
        elif len(texts):  # the grid moves with the data, so that labels hold still while panning
            cell = (16, 10) if len(shown) < _SPARSE else (44, 24)
            chosen = first_in_each_cell(x[shown] - frame.x(0), y[shown] - frame.y(0), *cell)
            yield from place(shown[chosen].tolist(), "plain", radius + 3, False, 3 if len(shown) < _SPARSE else 8)

    def _place_groups(self, room: Room, x: np.ndarray, y: np.ndarray, inside: np.ndarray) -> Iterator[Label]:
        for group, index in self._centres:
            text = elide(self.figure.group_names[group], 240, "group")
            size = width(text, "group") + 12, 19
            centred = x[index] - size[0] / 2, y[index] - size[1] / 2
            if text and inside[index]:
                corner = centred if room.is_free(*centred, *size) else room.beside(x[index], y[index], *size, 4, True)
                if corner:
                    room.take(corner[0], corner[1], *size)
                    yield Label(text, QRectF(corner[0], corner[1], *size), "group", group)

    def hit(self, frame: Frame, at: QPointF) -> Hit | None:
        if not len(self.points) or not frame.rect.contains(at):
            return None
        x, y = self.pixels(frame)
        distances = np.fmin(np.square(x - at.x()) + np.square(y - at.y()), np.inf)
        for label in self.labels:
            if label.style != "group" and label.rect.contains(at):
                distances[label.item] = -1
        index = int(distances.argmin())
        return Hit(index, self._describe(index), QPointF(x[index], y[index])) if distances[index] < _REACH**2 else None

    def central(self, frame: Frame) -> int | None:
        (x, y), centre = self.pixels(frame), frame.rect.center()
        shown = np.flatnonzero(frame.holds(x, y))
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
        if self._has_axes:
            lines.append(", ".join(map(number, self.points[index])))
        return "\n".join(lines)

    def within(self, frame: Frame, outline: list[QPointF]) -> np.ndarray:
        """The points in view inside a closed outline, by the even-odd rule."""
        corners = np.array([(point.x(), point.y()) for point in outline[:: 1 + len(outline) // 200]])
        (left, top), (right, bottom), (x, y) = corners.min(axis=0), corners.max(axis=0), self.pixels(frame)
        near = np.flatnonzero(frame.holds(x, y) & (x >= left) & (x <= right) & (y >= top) & (y <= bottom))
        x, y, odd = x[near], y[near], np.zeros(len(near), bool)
        for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            level = np.flatnonzero((y0 > y) != (y1 > y))
            odd[level] ^= x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
        return near[odd]

    def focus_on(self, frame: Frame, index: int) -> None:
        """Centre the point, and come near enough for about 150 points to be in view."""
        if np.isnan(self.flat[0, index]):
            return
        (x, y), (across, up) = frame.view, self.flat[:, index]
        reach = 2 * np.maximum(abs(self.flat[0] - across) / x.size, abs(self.flat[1] - up) / y.size)
        shrink = min(1, max(0.002, np.nan_to_num(np.partition(reach, 150)[150], nan=1))) if len(reach) > _FEW else 1
        self.view = View(x.moved(across - x.middle).scaled(shrink), y.moved(up - y.middle).scaled(shrink))


def _radius(count: int) -> float:
    return next((radius for most, radius in ((60, 4), (_FEW, 3.5), (2000, 3), (10_000, 2)) if count <= most), 1.5)
