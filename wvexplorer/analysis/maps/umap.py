"""UMAP by umap-learn, on exact neighbours, started from the principal components.

Importing this takes a minute until umap-learn is compiled, and a fit holds the GIL, so only worker processes do it.
`python -m wvexplorer.analysis.maps.umap` compiles it ahead.
"""

import functools
import sys
import threading
import warnings

import numpy as np
from tqdm import tqdm

from wvexplorer.base.compute.jit import numba
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import nearest_rows, unit_rows

# Its compiled code stays with the library, where it outlives updates of our kernels. A bundle must not be written to.
_ours = numba.config.CACHE_DIR
numba.config.CACHE_DIR = _ours if getattr(sys, "frozen", False) else ""
from umap import UMAP  # noqa: E402

numba.config.CACHE_DIR = _ours
tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a stopped process would leak


class _Epochs:
    """Where umap-learn's progress bar writes "done total". It is also the only place to stop a fit."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def write(self, text: str) -> None:
        if text.strip():
            self._progress.done, self._progress.total = map(int, text.split())
            self._progress.advance(0)


def umap_layout(
    unit: np.ndarray,
    start: np.ndarray,
    neighbours: int,
    min_distance: float,
    seed: int,
    progress: Progress,
    epochs: int | None = None,
) -> np.ndarray:
    """`neighbours` counts the point itself, as umap-learn's `n_neighbors` does."""
    count, dimensions = start.shape
    found, cosines = nearest_rows(unit, neighbours - 1, progress=progress)
    nearest = np.c_[np.arange(count), found].astype(np.int32)
    distances = np.c_[np.zeros(count), np.maximum(0, 1 - cosines)].astype(np.float32)
    jitter = np.random.default_rng(seed).normal(0, 1e-4, start.shape)  # parts points that coincide
    progress.stage("Arranging the map (UMAP)")
    model = UMAP(
        n_neighbors=nearest.shape[1],
        n_components=dimensions,
        metric="cosine",
        min_dist=min_distance,
        n_epochs=epochs,
        init=(start / (start.std() or 1) + jitter).astype(np.float32),
        precomputed_knn=(nearest, distances),
        compatibility_layout=False,  # Adam, whose kernels, unlike the older optimiser's, stay compiled
        negative_selection_range=count,  # negative samples from all points, as published
        random_state=seed,
        tqdm_kwds={"disable": False, "file": _Epochs(progress), "bar_format": "{n} {total}", "miniters": 1},
    )
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # about features that are not used
        return model.fit_transform(unit)


@functools.cache
def compile_kernels() -> None:
    """Compile, or load from the disk, what maps of each size and number of dimensions need."""
    for count, dimensions in ((50, 2), (50, 3), (1100, 2), (4200, 2)):
        unit = unit_rows(np.random.default_rng(0).normal(size=(count, 8)).astype(np.float32))
        umap_layout(unit, unit[:, :dimensions], 5, 0.1, 1, Progress(), epochs=11)


if __name__ == "__main__":
    compile_kernels()
