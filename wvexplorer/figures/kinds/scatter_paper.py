"""Labelled points on paper, where there is no zooming in."""

import numpy as np
from PySide6.QtCore import QSizeF

from wvexplorer.base.wording import counted
from wvexplorer.figures.ink import width
from wvexplorer.figures.items import Medium, extent
from wvexplorer.figures.kinds.scatter import FEW, ScatterDrawing
from wvexplorer.figures.kinds.scatter_labels import HEIGHT, distinct, group_word
from wvexplorer.figures.legend import Entry
from wvexplorer.figures.specs import Scatter, View

_MOST_LISTED = 30  # groups


class PaperScatter(ScatterDrawing):
    def __init__(self, figure: Scatter, medium: Medium) -> None:
        super().__init__(figure, medium)
        self._words = distinct(figure.labels)
        self._in_view, self._cropped = np.arange(len(self.points)), 1.0  # on the screen, and its magnification

    def set_view(self, view: View) -> None:
        """Make the points in view the whole, so that no paper is spent on the emptiness around them."""
        super().set_view(View(None, view.angles))
        if view.ranges:
            low, high = np.array(view.ranges).T[..., None]
            if len(inside := np.flatnonzero(((self.flat >= low) & (self.flat <= high)).all(axis=0))):
                self._in_view, self._cropped = inside, float((np.ptp(self._extents, axis=1) / (high - low).T).max())
        self._extents = [extent(each, 0.02) for each in self.flat[:, self._in_view]]
        wide, tall = np.ptp(self._extents, axis=1)
        undirected = self.figure.equal_aspect and not (self.axes or self.is_3d)
        if undirected and tall > 1.2 * wide:  # on its side, it fills the width
            self.flat, self._extents = self.flat[::-1], self._extents[::-1]

    def _nearness(self) -> tuple[int, float]:
        return len(self._in_view), self._cropped

    def _spare(self) -> tuple[float, float]:
        return (24, 14) if len(self.figure.labels) else (4, 4)

    def _crowd(self) -> float:
        """On a small page, fewer points make one."""
        return super()._crowd() * max(1, 300_000 / self.rect.width() / self.rect.height())

    def lay_out(self, size: QSizeF) -> None:
        if self._centres and not self.scale:
            self._explain_groups(size.width())
        super().lay_out(size)

    def _explain_groups(self, across: float) -> None:
        """In the legend, unless the map names them. Where names would bury the map, it has their numbers."""
        names, present = self.figure.group_names, set(self.groups[self._in_view].tolist())
        groups = [group for group, _ in self._centres if group in present]
        buried = 19 * sum(width(names[group], "group") + 24 for group in groups) > 0.1 * across**2
        named, listed = self._names_groups(), len(groups) <= _MOST_LISTED
        self._numbers = {group: str(i) for i, group in enumerate(groups, 1)} if named and buried and listed else {}
        if self._numbers:
            self.entries = [Entry(f"{text}: {names[group]}", group) for group, text in self._numbers.items()]
        else:
            self.entries = [Entry(names[group], group) for group in groups] if listed and not named else []

    def paper_width(self, usual: float) -> float:
        """A few points that keep their distances would be lost on a whole page."""
        return 0.6 * usual if self.figure.equal_aspect and len(self.points) <= 20 else usual

    def paper_height(self) -> float:
        """That of the data where distances count, and otherwise enough for the labels of a small figure."""
        across, (wide, tall) = self.rect.width(), np.ptp(self._extents, axis=1)
        if self.figure.equal_aspect or self.is_3d:
            spare_x, spare_y = self._spare()
            return float(np.clip((across - 2 * spare_x) * tall / wide + 2 * spare_y, 90, max(1.1 * across, 480)))
        written = sum(width(text) + 8 for text in self.figure.labels[:FEW]) * HEIGHT
        return float(np.clip(4 * written / across, 60 + 0.5 * across, 100 + 0.7 * across))

    def shortcomings(self) -> list[str]:
        missing = f"{counted(self._unlabelled, 'label')} did not fit; pin those that matter, or make the figure larger."
        return super().shortcomings() + ([missing] if self._unlabelled else [])

    def named_points(self) -> tuple[list[str], np.ndarray]:
        """The words and groups in view, by what an edit knows them, and their places."""
        places = np.column_stack(self.pixels())
        named = {self._words[index]: index for index in self._shown.tolist()} if len(self._words) else {}
        named |= {group_word(self.figure.group_names[group]): index for group, index in self._centres}
        named.pop("", None)
        return list(named), places[list(named.values())]
