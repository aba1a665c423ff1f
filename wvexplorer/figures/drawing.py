"""A figure as a pyqtgraph scene. The same drawing is shown on the screen and written to files."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from wvexplorer.figures import legend
from wvexplorer.figures.axes import Axis
from wvexplorer.figures.colours import Scale
from wvexplorer.figures.ink import LINE, Ink, elide, wrap
from wvexplorer.figures.items import Medium, PlotArea, Range
from wvexplorer.figures.specs import Figure

F = TypeVar("F", bound=Figure)
Gesture = Literal["pan", "rotate", "lasso", "cut"]
PAD = 16
_TITLE_LINE = 22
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


class View(NamedTuple):
    """How the user has moved a figure."""

    ranges: list[Range] | None = None  # None shows everything
    angles: tuple[float, float] | None = None  # in three dimensions


class _Page(NamedTuple):
    size: QSizeF
    title: list[str]
    entries: list[tuple[float, int, legend.Entry | str]]
    caption: list[str]
    body: QRectF


class Drawing(Generic[F]):
    """Lays out title, legend, axis labels and caption around a `PlotArea`, which subclasses fill with items."""

    zooms_x = True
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

    def paper_size(self) -> QSizeF:
        return QSizeF(760, 480)

    @property
    def rect(self) -> QRectF:
        return self.area.geometry()

    @property
    def view(self) -> View:
        return View(self.area.viewRange() if self.moved else None, self.angles)

    def set_view(self, view: View) -> None:
        self.moved = view.ranges is not None
        if view.ranges:
            self.area.setRange(xRange=view.ranges[0], yRange=view.ranges[1])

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

    def _page(self, size: QSizeF, bare: bool) -> _Page:
        figure, room = self.figure, max(40, size.width() - 2 * PAD)
        title = wrap("" if bare else figure.title, room, 2, "title")
        caption = wrap("" if bare else figure.caption, room, max(1, int(size.height() / 80)), "small")
        entries = legend.flow(self.entries, room, max(1, int(size.height() / 120)))
        rows = (entries[-1][1] + 1 if entries else 0) + bool(self.scale)
        top = PAD + len(title) * _TITLE_LINE + rows * legend.ROW + 6 * bool(title or rows)
        bottom = PAD - 4 + len(caption) * LINE + 4 * bool(caption) + 22 * bool(figure.x_label)
        left = PAD + 22 * bool(figure.y_label)
        body = QRectF(left, top, max(10, size.width() - left - PAD), max(10, size.height() - top - bottom))
        return _Page(size, title, entries, caption, body)

    def titled_size(self, size: QSizeF) -> QSizeF:
        """With room added for the title and caption, where the drawing is bare."""
        return size + QSizeF(0, self._page(size, self._bare).body.height() - self._page(size, False).body.height())

    def lay_out(self, size: QSizeF) -> None:
        self.page = self._page(size, self._bare)
        body = self.page.body
        if not self.moved:
            self.fit(body)  # the margins depend on the numbers in view
        rect = body.marginsRemoved(self.margins(body))
        self.fit(QRectF(rect.topLeft(), rect.size().expandedTo(QSizeF(10, 10))))
        for axis in self.axes:
            axis.attach()

    def fit(self, rect: QRectF) -> None:
        self.area.setGeometry(rect)
        if not self.moved:
            x, y = self.whole(rect)
            self.area.setRange(xRange=x, yRange=y)

    def paint_text(self, ink: Ink) -> None:
        figure, theme, centre = self.figure, self.theme, self.rect.center()
        size, title, entries, caption, body = self.page
        self.annotate(ink)
        for line, text in enumerate(title):
            ink.text(text, PAD, PAD + 6 + line * _TITLE_LINE, theme.text, "title")
        top = PAD - 4 + len(title) * _TITLE_LINE + 2 * bool(title)
        if self.scale:
            legend.draw_colour_bar(ink, self.scale_label, self.scale, self.shades(), PAD, top)
        legend.draw_entries(ink, entries, PAD, top + legend.ROW * bool(self.scale))
        if figure.x_label:
            text = elide(figure.x_label, 2 * min(centre.x(), size.width() - centre.x()) - PAD)
            ink.text(text, centre.x(), min(body.bottom(), self.rect.bottom() + 22) + 12, theme.text, align=0.5)
        if figure.y_label:
            ink.text(elide(figure.y_label, body.height()), PAD + 6, centre.y(), theme.text, align=0.5, turn=-90)
        for line, text in enumerate(reversed(caption)):
            ink.text(text, PAD, size.height() - PAD - line * LINE, theme.muted, "small")


class RowDrawing(Drawing[F]):
    """A figure with a labelled row for each item, the first on top. Row `i` lies from y = i to y = i + 1."""

    zooms_x = False
    tallest_row = 34.0

    def __init__(self, figure: F, medium: Medium, count: int) -> None:
        super().__init__(figure, medium)
        self.count = count
        self.area.invertY()

    def all_rows(self, rect: QRectF) -> Range:
        return 0, max(self.count, rect.height() / self.tallest_row)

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

    def paper_size(self) -> QSizeF:
        return QSizeF(760, min(8000, 190 + self.count * (24 if self.count <= 25 else LINE)))

    def row_at(self, at: QPointF) -> int | None:
        row = self.area.mapSceneToView(at).y()
        return int(row) if self.rect.top() <= at.y() <= self.rect.bottom() and 0 <= row < self.count else None

    def row_rect(self, row: int, left: float, right: float) -> QRectF:
        return QRectF(left, self.area.pixels(0, row)[1], right - left, self.area.pitch()[1])

    def focus_on(self, index: int) -> None:
        half = min(self.area.viewRect().height(), self.rect.height() / LINE) / 2
        self.area.setYRange(index + 0.5 - half, index + 0.5 + half)
        self.moved = True
