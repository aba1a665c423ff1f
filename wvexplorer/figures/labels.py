"""Finds room for labels so that none overlaps another."""

import numpy as np
from PySide6.QtCore import QRectF

_CELL = 3  # pixels


class Occupancy:
    """Which parts of a rectangle are taken: one integer a row of cells, one bit a cell."""

    def __init__(self, rect: QRectF) -> None:
        self._left, self._top, self._width, self._height = rect.left(), rect.top(), rect.width(), rect.height()
        self._rows = [0] * (int(rect.height() / _CELL) + 2)

    def is_free(self, x: float, y: float, width: float, height: float) -> bool:
        x, y = x - self._left, y - self._top
        if x < 0 or y < 0 or x + width > self._width or y + height > self._height:
            return False
        bits = (2 << int((x + width) / _CELL)) - (1 << int(x / _CELL))
        return not any(map(bits.__and__, self._rows[int(y / _CELL) : int((y + height) / _CELL) + 1]))

    def take(self, x: float, y: float, width: float, height: float) -> None:
        x, y = x - self._left, y - self._top
        bits = (2 << int(max(0, x + width) / _CELL)) - (1 << int(max(0, x) / _CELL))
        for row in range(int(max(0, y) / _CELL), min(len(self._rows), int((y + height) / _CELL) + 1)):
            self._rows[row] |= bits

    def beside(
        self, x: float, y: float, width: float, height: float, gap: float, diagonals: bool
    ) -> tuple[float, float] | None:
        """The top left corner of a free place for a label next to a point."""
        right, left, above, below = x + gap, x - gap - width, y - gap - height, y + gap
        places = [(right, y - height / 2), (left, y - height / 2)]
        if diagonals:
            places += [(x - width / 2, above), (x - width / 2, below)]
            places += [(across, down) for across in (right - 3, left + 3) for down in (above + 3, below - 3)]
        for across, down in places:
            if self.is_free(across, down, width, height):
                return across, down
        return None


def first_in_each_cell(x: np.ndarray, y: np.ndarray, cell_width: float, cell_height: float) -> np.ndarray:
    """The indices, rising, of the points that come first in their cell of a grid. The points must fit a screen."""
    if not len(x):
        return np.empty(0, np.intp)
    column, row = np.floor(x / cell_width).astype(np.intp), np.floor(y / cell_height).astype(np.intp)
    column -= column.min()
    cells = (row - row.min()) * (column.max() + 1) + column
    indices = np.arange(len(x), dtype=np.int32)
    first = np.full(cells.max() + 1, len(x), np.int32)
    np.minimum.at(first, cells, indices)
    return np.flatnonzero(first[cells] == indices)
