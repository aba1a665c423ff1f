"""A figure as a pyqtgraph scene. The same drawing is shown on the screen and written to files."""

import math
from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from wvexplorer.figures import legend
from wvexplorer.figures.axes import TIGHT_LINE, Axis, NameAxis
from wvexplorer.figures.colours import Scale
from wvexplorer.figures.ink import LINE, Ink, width, wrap
from wvexplorer.figures.items import Medium, PlotArea, Range
from wvexplorer.figures.specs import Figure, View

F = TypeVar("F", bound=Figure)
Gesture = Literal["pan", "rotate", "lasso", "cut"]
_WIDEST = 4  # how far zooming out goes, in sizes of the whole


class Hit(NamedTuple):
    """What lies under the pointer, and the shape that marks it."""

    item: int
    text: str
    shape: QRectF
    ringed: bool = False

    @classmethod
    def point(cls, item: int, text: str, x: float, y: float) -> "Hit":
        return cls(item, text, QRectF(x - 7, y - 7, 14, 14), True)


class _Page(NamedTuple):
    size: QSizeF
    title: list[str]
    entries: legend.Placed
    x_label: list[str]
    y_label: list[str]
    caption: list[str]
    body: QRectF


class Drawing(Generic[F]):
    """Lays out title, legend, axis labels and caption around a `PlotArea`, which subclasses fill with items."""

    zooms_x = True
    foot = 22  # the height of the axis below the area
    scale: Scale | None = None  # shown as a colour bar
    scale_label = ""
    entries: Sequence[legend.Entry] = ()
    angles: tuple[float, float] | None = None

    def __init__(self, figure: F, medium: Medium) -> None:
        self.figure, self.medium, self.theme = figure, medium, medium.theme
        self.root = pg.GraphicsWidget()
        self.area = PlotArea(self.root, medium)
        self.axes: list[Axis] = []
        self.moved = False
        self.pad, self._title_line = (4, LINE) if medium.paper else (16, 22)

    def whole(self, rect: QRectF) -> tuple[Range, Range]:
        """The ranges that show everything."""
        raise NotImplementedError

    def margins(self, body: QRectF) -> QMarginsF:
        """The room around the area for the axes."""
        raise NotImplementedError

    def hit(self, at: QPointF) -> Hit | None:
        raise NotImplementedError

    def update_items(self) -> None:
        """Give the items what is now in view."""

    def annotate(self, ink: Ink) -> None:
        """Write over the items."""

    def focus_on(self, index: int) -> None:
        """Bring an item into view."""

    def central(self) -> int | None:
        """The item in the middle of the view."""
        hit = self.hit(QPointF(self.rect.right() - 1, self.rect.center().y()))
        return hit.item if hit else None

    def shades(self) -> list[str]:
        theme = self.theme
        return theme.diverging(theme.pale(theme.muted, 0.06)) if self.scale and self.scale.diverges else theme.heat()

    def colour_bar(self) -> legend.ColourBar | None:
        return legend.ColourBar(self.scale_label, self.scale, self.shades()) if self.scale else None

    def paper_width(self, usual: float) -> float:
        """The width of a page that suits it."""
        return usual

    def paper_height(self) -> float:
        """The height that suits the area, at its present width."""
        return max(150, 60 + 0.42 * self.rect.width())

    def shortcomings(self) -> list[str]:
        """What there was no room for, once it has been painted."""
        names, page = [axis for axis in self.axes if isinstance(axis, NameAxis)], self.page
        texts = (self.figure.title, self.figure.x_label, self.figure.y_label, self.figure.caption)
        set_as = (page.title, page.x_label, page.y_label, page.caption)
        cut = any(lines and lines[-1][-1:] == "…" != text[-1:] for text, lines in zip(texts, set_as, strict=True))
        found = {
            "Not every row or column is named": any(axis.thinned for axis in names),
            "Some text is cut short": cut or any(axis.shortened for axis in names),
        }
        return [f"{what}; a larger figure or smaller text has more room." for what, so in found.items() if so]

    @property
    def rect(self) -> QRectF:
        return self.area.geometry()

    @property
    def view(self) -> View:
        return View(self.area.viewRange() if self.moved else None, self.angles)

    def set_view(self, view: View) -> None:
        self.moved = view.ranges is not None
        if view.ranges:
            across, up = map(_overlap, view.ranges, self.whole(self.rect)) if self.medium.paper else view.ranges
            self.area.setRange(xRange=across, yRange=up)

    def magnification(self) -> tuple[float, float]:
        (left, right), (low, high) = self.whole(self.rect)
        return (right - left) / self.area.viewRect().width(), (high - low) / self.area.viewRect().height()

    def deepest(self) -> float:
        """The greatest magnification."""
        return 1e5

    def zoom(self, factor: float, about: QPointF) -> None:
        now = max(self.magnification())
        shrink = min(max(1 / factor, min(1, now / self.deepest())), max(1, now * _WIDEST))
        self.area.scaleBy((shrink if self.zooms_x else 1, shrink), self.area.mapSceneToView(about))
        self.moved = True

    def gesture(self, at: QPointF) -> Gesture:
        """What a drag from here does."""
        return "rotate" if self.angles else "pan"

    def drag(self, gesture: Gesture, by: QPointF, to: QPointF) -> None:
        self.area.translateBy(self.area.mapSceneToView(QPointF()) - self.area.mapSceneToView(by))
        self.moved = True

    def show(self, widget: pg.GraphicsView, size: QSizeF, view: View, bare: bool = False) -> None:
        """`bare` leaves out the title and caption."""
        self._bare = bare
        widget.addItem(self.root)
        self.lay_out(size)
        self.set_view(view)
        self.lay_out(size)

    def close(self) -> None:
        """Delete the items now, and not on whichever thread next collects garbage."""
        self.root.scene().removeItem(self.root)
        shiboken6.delete(self.root)

    def _page(self, size: QSizeF) -> _Page:
        figure, pad, paper, bar = self.figure, self.pad, self.medium.paper, self.colour_bar()
        room, lines = max(40, size.width() - 2 * pad), 3 if paper else 1
        title = wrap("" if self._bare else figure.title, room, 2 * lines, "title")
        caption = wrap(
            "" if self._bare else figure.caption, room, 60 if paper else max(1, int(size.height() / 80)), "small"
        )
        entries = legend.flow(self.entries, room, 40 if paper else max(1, int(size.height() / 120)), paper)
        rows = (entries[-1][1] + 1 if entries else 0) + (bar.rows(room) if bar else 0)
        x_label = wrap(figure.x_label, room, lines)
        top = pad + len(title) * self._title_line + rows * legend.ROW + 6 * bool(title or rows)
        bottom = pad - 4 + (len(caption) + len(x_label)) * LINE + 4 * bool(caption) + 6 * bool(x_label)
        height = max(10, size.height() - top - bottom)
        y_label = wrap(figure.y_label, max(40, height), lines)
        left = pad + len(y_label) * LINE + 6 * bool(y_label)
        body = QRectF(left, top, max(10, size.width() - left - pad), height)
        return _Page(size, title, entries, x_label, y_label, caption, body)

    def lay_out(self, size: QSizeF) -> None:
        self.page = self._page(size)
        body = self.page.body
        if not self.moved:
            self.fit(body)  # the margins depend on the numbers in view
        rect = body.marginsRemoved(self.margins(body))
        self.fit(QRectF(rect.topLeft(), rect.size().expandedTo(QSizeF(10, 10))))
        for axis in self.axes:
            axis.overhang = size.width() - self.rect.right() - 2
            axis.attach()

    def fit(self, rect: QRectF) -> None:
        self.area.setGeometry(rect)
        if not self.moved:
            x, y = self.whole(rect)
            self.area.setRange(xRange=x, yRange=y)

    def paint_text(self, ink: Ink) -> None:
        theme, pad, centre = self.theme, self.pad, self.rect.center()
        size, title, entries, x_label, y_label, caption, body = self.page
        self.annotate(ink)
        for line, text in enumerate(title):
            ink.text(text, pad, pad + 6 + line * self._title_line, theme.text, "title")
        top = pad - 4 + len(title) * self._title_line + 2 * bool(title)
        if bar := self.colour_bar():
            bar.draw(ink, pad, top, size.width() - 2 * pad)
        legend.draw_entries(ink, entries, pad, top)
        below = min(body.bottom(), self.rect.bottom() + self.foot) + 12
        for line, text in enumerate(x_label):
            ink.text(
                text, _centred(x_label, centre.x(), pad, size.width() - pad), below + line * LINE, theme.text, align=0.5
            )
        for line, text in enumerate(y_label):
            middle = _centred(y_label, centre.y(), body.top(), body.bottom())
            ink.text(text, pad + 6 + line * LINE, middle, theme.text, align=0.5, turn=-90)
        for line, text in enumerate(reversed(caption)):
            ink.text(text, pad, size.height() - max(8, pad) - line * LINE, theme.muted, "small")


def _centred(lines: list[str], at: float, low: float, high: float) -> float:
    """As near to `at` as the middle of these lines can lie."""
    half = max(map(width, lines)) / 2
    return min(max(at, low + half), high - half)


def _overlap(chosen: Range, whole: Range) -> Range:
    """All of the whole, where they have none."""
    low, high = max(chosen[0], whole[0]), min(chosen[1], whole[1])
    return (low, high) if low < high else whole


class RowDrawing(Drawing[F]):
    """A figure with a labelled row for each item, the first on top. Row `i` lies from y = i to y = i + 1."""

    zooms_x = False
    tallest_row = 34.0
    names: NameAxis  # of the rows

    def __init__(self, figure: F, medium: Medium, count: int) -> None:
        super().__init__(figure, medium)
        self.count = count
        self.area.invertY()
        if medium.paper:
            self.tallest_row = math.inf

    def set_view(self, view: View) -> None:
        """Paper shows no part of a row, or of a column."""
        if view.ranges and self.medium.paper:
            across, down = ((round(low), round(high)) for low, high in view.ranges)
            view = View([across if self.zooms_x else view.ranges[0], down])
        super().set_view(view)

    def all_rows(self, rect: QRectF) -> Range:
        return 0, max(1, self.count, rect.height() / self.tallest_row)

    def spare(self, height: float) -> float:
        """How much of this height a few rows do not need."""
        return max(0, height - max(1, self.count) * self.tallest_row)

    def fit(self, rect: QRectF) -> None:
        (left, right), (_, rows) = self.whole(rect)
        across = min(5, right - left) if self.zooms_x else right - left
        self.area.setLimits(xMin=left, xMax=right, minXRange=across, yMin=0, yMax=rows, minYRange=min(5, rows))
        super().fit(rect)

    def deepest(self) -> float:
        return max(1, self.count / 5)

    def paper_height(self) -> float:
        rows, lines = self.area.viewRect().height(), self.names.lines_needed()
        return rows * (lines * TIGHT_LINE + (17 if rows <= 6 else 5 if rows <= 30 or lines > 1 else 0.5))

    def row_at(self, at: QPointF) -> int | None:
        row = self.area.mapSceneToView(at).y()
        return int(row) if self.rect.top() <= at.y() <= self.rect.bottom() and 0 <= row < self.count else None

    def row_rect(self, row: int, left: float, right: float) -> QRectF:
        return QRectF(left, self.area.pixels(0, row)[1], right - left, self.area.pitch()[1])

    def focus_on(self, index: int) -> None:
        half = min(self.area.viewRect().height(), self.rect.height() / LINE) / 2
        self.area.setYRange(index + 0.5 - half, index + 0.5 + half)
        self.moved = True
