"""A figure as it is being viewed. The same drawing paints the screen and the file."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from wvexplorer.figures import legend
from wvexplorer.figures.colours import Scale, Theme
from wvexplorer.figures.frame import Frame, Span, View
from wvexplorer.figures.ink import LINE, Ink, elide, wrap
from wvexplorer.figures.specs import Figure

F = TypeVar("F", bound=Figure)
PAD = 16
_TITLE_LINE = 22
_DEEPEST, _WIDEST = 1e-5, 4.0  # how far zooming goes, in sizes of the whole


class Hit(NamedTuple):
    """What lies under the pointer: `shape` is outlined, or ringed if it is a point."""

    item: int
    text: str
    shape: QRectF | QPointF


class _Page(NamedTuple):
    title: list[str]
    entries: list[tuple[float, int, legend.Entry | str]]
    caption: list[str]
    body: QRectF


class Drawing(ABC, Generic[F]):
    """Lays out title, legend, axis labels and caption around the data, which subclasses paint."""

    zooms_x = zooms_y = True
    scale: Scale | None = None  # shown as a colour bar
    scale_label = ""
    bare = False  # without title and caption

    def __init__(self, figure: F) -> None:
        self.figure = figure
        self.view: View | None = None  # None shows everything

    @abstractmethod
    def whole(self, rect: QRectF) -> View:
        """The view that shows everything."""

    @abstractmethod
    def margins(self, body: QRectF) -> QMarginsF:
        """The room around the data for ticks and labels."""

    @abstractmethod
    def paint_data(self, ink: Ink, frame: Frame) -> None: ...

    @abstractmethod
    def hit(self, frame: Frame, at: QPointF) -> Hit | None: ...

    def focus_on(self, frame: Frame, index: int) -> None:
        """Bring an item into view."""

    def central(self, frame: Frame) -> int | None:
        """The item in the middle of the view."""
        hit = self.hit(frame, QPointF(frame.rect.right() - 1, frame.rect.center().y()))
        return hit.item if hit else None

    def entries(self) -> Sequence[legend.Entry]:
        return ()

    def shades(self, theme: Theme) -> list[str]:
        assert self.scale
        return theme.diverging(theme.pale(theme.muted, 0.06)) if self.scale.diverges else theme.heat()

    def paper_size(self) -> QSizeF:
        return QSizeF(760, 480)

    def fitted(self, view: View, rect: QRectF) -> View:
        """The nearest view that is allowed."""
        return view

    def take_view(self, other: "Drawing") -> None:
        self.view = other.view

    def reset_view(self) -> None:
        self.view = None

    def frame(self, size: QSizeF) -> Frame:
        body = self._page(size).body
        rect = body.marginsRemoved(self.margins(body))
        rect.setSize(rect.size().expandedTo(QSizeF(10, 10)))
        return Frame(rect, self.fitted(self.view or self.whole(rect), rect))

    def zoom(self, frame: Frame, factor: float, about: QPointF) -> None:
        """Magnify by `factor`, keeping `about` in place."""
        (x, y), whole = frame.view, self.fitted(self.whole(frame.rect), frame.rect)
        shares = [x.size / whole.x.size] * self.zooms_x + [y.size / whole.y.size] * self.zooms_y
        shrink = max(1 / factor, min(1, self.deepest(whole) / min(shares)))
        shrink = min(shrink, max(1, _WIDEST / max(shares)))
        x = x.scaled(shrink, frame.data_x(about.x())) if self.zooms_x else x
        y = y.scaled(shrink, frame.data_y(about.y())) if self.zooms_y else y
        self.view = self.fitted(View(x, y), frame.rect)

    def deepest(self, whole: View) -> float:
        return _DEEPEST

    def pan(self, frame: Frame, by: QPointF) -> None:
        x, y = frame.view
        x = x.moved(-by.x() * x.size / frame.rect.width()) if self.zooms_x else x
        y = y.moved(by.y() * y.size / frame.rect.height()) if self.zooms_y else y
        self.view = self.fitted(View(x, y), frame.rect)

    def paint(self, ink: Ink, size: QSizeF) -> None:
        figure, theme, page, frame = self.figure, ink.theme, self._page(size), self.frame(size)
        ink.painter.fillRect(QRectF(QPointF(), size), QColor(theme.background))
        self.paint_data(ink, frame)
        for line, text in enumerate(page.title):
            ink.text(text, PAD, PAD + 6 + line * _TITLE_LINE, theme.text, "title")
        top = PAD - 4 + len(page.title) * _TITLE_LINE + 2 * bool(page.title)
        if self.scale:
            legend.draw_colour_bar(ink, self.scale_label, self.scale, self.shades(theme), PAD, top)
        legend.draw_entries(ink, page.entries, PAD, top + legend.ROW * bool(self.scale))
        centre = frame.rect.center()
        if figure.x_label:
            text = elide(figure.x_label, 2 * min(centre.x(), size.width() - centre.x()) - PAD)
            ink.text(text, centre.x(), min(page.body.bottom(), frame.rect.bottom() + 22) + 12, theme.text, align=0.5)
        if figure.y_label:
            ink.text(elide(figure.y_label, page.body.height()), PAD + 6, centre.y(), theme.text, align=0.5, turn=-90)
        for line, text in enumerate(reversed(page.caption)):
            ink.text(text, PAD, size.height() - PAD - line * LINE, theme.muted, "small")

    def _page(self, size: QSizeF) -> _Page:
        figure, room = self.figure, max(40, size.width() - 2 * PAD)
        title = wrap("" if self.bare else figure.title, room, 2, "title")
        caption = wrap("" if self.bare else figure.caption, room, max(1, int(size.height() / 80)), "small")
        entries = legend.flow(self.entries(), room, max(1, int(size.height() / 120)))
        rows = (entries[-1][1] + 1 if entries else 0) + bool(self.scale)
        top = PAD + len(title) * _TITLE_LINE + rows * legend.ROW + 6 * bool(title or rows)
        bottom = PAD - 4 + len(caption) * LINE + 4 * bool(caption) + 22 * bool(figure.x_label)
        left = PAD + 22 * bool(figure.y_label)
        body = QRectF(left, top, max(10, size.width() - left - PAD), max(10, size.height() - top - bottom))
        return _Page(title, entries, caption, body)


class RowDrawing(Drawing[F]):
    """A figure with a labelled row for each item, the first on top. Row `i` lies from y = i to y = i + 1."""

    zooms_x = False
    tallest_row = 34.0
    count: int

    def all_rows(self, rect: QRectF) -> Span:
        return Span(max(self.count, rect.height() / self.tallest_row), 0)

    def spare(self, height: float) -> float:
        """How much of this height a few rows do not need."""
        return max(0, height - max(1, self.count) * self.tallest_row)

    def fitted(self, view: View, rect: QRectF) -> View:
        whole = self.whole(rect)
        return View(view.x.inside(whole.x) if self.zooms_x else whole.x, view.y.inside(whole.y))

    def deepest(self, whole: View) -> float:
        return min(1, 5 / abs(whole.y.size))

    def paper_size(self) -> QSizeF:
        return QSizeF(760, min(8000, 190 + self.count * (24 if self.count <= 25 else LINE)))

    def row_at(self, frame: Frame, at: QPointF) -> int | None:
        row = frame.data_y(at.y())
        return int(row) if frame.rect.top() <= at.y() <= frame.rect.bottom() and 0 <= row < self.count else None

    def row_rect(self, frame: Frame, row: int, left: float, right: float) -> QRectF:
        return QRectF(left, frame.y(row), right - left, frame.row_height)

    def focus_on(self, frame: Frame, index: int) -> None:
        half = min(abs(frame.view.y.size), frame.rect.height() / LINE) / 2
        self.view = View(frame.view.x, Span(index + 0.5 + half, index + 0.5 - half))
