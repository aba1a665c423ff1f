"""The cells of a matrix, fetched off the GUI thread in tiles as they come into view."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from wvexplorer.analysis.matrices.grid import Grid
from wvexplorer.gui.jobs import Job, Jobs

HEIGHT, WIDTH = 64, 256  # cells
_KEPT = 256
Key = tuple[int, int]


class Tiles(QObject):
    arrived = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._grid: Grid | None = None
        self._tiles: dict[Key, np.ndarray] = {}
        self._fetching: dict[Key, Job] = {}

    def use(self, grid: Grid) -> None:
        self._fetch(())
        self._grid, self._tiles = grid, {}

    def values(self, rows: range, columns: range) -> np.ndarray:
        """NaN where a tile is still on its way. The tiles just above and below are fetched too."""
        found = np.full((len(rows), len(columns)), np.nan)
        if self._grid is None or not found.size:
            return found
        across = range(columns[0] // WIDTH, columns[-1] // WIDTH + 1)
        seen = [(i, j) for i in range(rows[0] // HEIGHT, rows[-1] // HEIGHT + 1) for j in across]
        near = (max(0, rows[0] - HEIGHT // 2), min(len(self._grid.rows) - 1, rows[-1] + HEIGHT // 2))
        complete = all(key in self._tiles for key in seen)
        self._fetch(seen + [(row // HEIGHT, j) for row in near for j in across] * complete)
        for i, j in filter(self._tiles.__contains__, seen):
            tile = self._tiles[i, j] = self._tiles.pop((i, j))  # so that it is the last to be forgotten
            top, left = i * HEIGHT - rows[0], j * WIDTH - columns[0]
            part = tile[max(0, -top) : len(rows) - top, max(0, -left) : len(columns) - left]
            found[max(0, top) :, max(0, left) :][: part.shape[0], : part.shape[1]] = part
        return found

    def _fetch(self, wanted: Iterable[Key]) -> None:
        """Work on tiles that are no longer wanted is given up."""
        missing = dict.fromkeys(key for key in wanted if key not in self._tiles)
        for key in self._fetching.keys() - missing.keys():
            self._fetching.pop(key).drop()
        for i, j in missing:
            if (i, j) not in self._fetching and self._grid is not None:
                part = self._grid.part(slice(i * HEIGHT, (i + 1) * HEIGHT), slice(j * WIDTH, (j + 1) * WIDTH))
                self._fetching[i, j] = self._jobs.start(self, part.values, done=partial(self._keep, (i, j)))

    def _keep(self, key: Key, tile: np.ndarray) -> None:
        del self._fetching[key]
        self._tiles[key] = tile
        if len(self._tiles) > _KEPT:
            del self._tiles[next(iter(self._tiles))]
        self.arrived.emit()
