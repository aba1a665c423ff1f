"""Finished UMAP and t-SNE layouts, kept so that a map comes back at once: in memory, and in the project."""

import hashlib
import json
import threading
import weakref
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.memory import cached
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.embedding import Embedding

MOST_KEPT = 12
_PREFIX = "map/1/"  # with the version of the layouts; a serial number and a layout's key follow


class Shelf(Protocol):
    """What is needed of a project."""

    def put_arrays(self, key: str, arrays: Mapping[str, np.ndarray]) -> None: ...
    def get_arrays(self, key: str) -> dict[str, np.ndarray] | None: ...
    def kept_keys(self, prefix: str = "") -> list[str]: ...
    def drop(self, key: str) -> None: ...


_shelves: weakref.WeakKeyDictionary[Embedding, weakref.ref[Shelf]] = weakref.WeakKeyDictionary()
_lock = threading.Lock()


def keep_layouts(model: Embedding, project: Shelf) -> None:
    """From now on, look for this model's layouts in the project, and put new ones there."""
    _shelves[model] = weakref.ref(project)


def layout_key(unit: np.ndarray, settings: Mapping[str, Any]) -> str:
    """Depends on all that a layout depends on, and so not on the model's name."""
    digest = hashlib.sha256(json.dumps([unit.shape, settings], sort_keys=True).encode())
    digest.update(np.ascontiguousarray(unit).data)
    return digest.hexdigest()[:32]


def layout(
    model: Embedding,
    key: str,
    shape: tuple[int, int],
    make: Callable[[], np.ndarray],
    notes: list[str],
    progress: Progress,
) -> np.ndarray:
    """From memory, or else from the project, or else made. Notes it if the project cannot take a new one."""

    def read_or_make() -> np.ndarray:
        shelf = _shelves[model]() if model in _shelves else None
        points = None if shelf is None else _read(shelf, key)
        if points is None or points.shape != shape:
            points = make()
            if shelf is not None:
                notes.extend(_write(shelf, key, points))
        points.flags.writeable = False
        return points

    return cached(model, ("layout", key), read_or_make, progress)


def _read(shelf: Shelf, key: str) -> np.ndarray | None:
    for name in shelf.kept_keys(_PREFIX):
        if name.endswith(key) and (arrays := shelf.get_arrays(name)) and "points" in arrays:
            return np.array(arrays["points"])
    return None


def _write(shelf: Shelf, key: str, points: np.ndarray) -> list[str]:
    """The oldest layouts make room."""
    with _lock:
        names = sorted(shelf.kept_keys(_PREFIX))
        serial = int(names[-1].split("/")[2]) + 1 if names else 0
        try:
            shelf.put_arrays(f"{_PREFIX}{serial:09d}/{key}", {"points": points})
            for name in names[: 1 - MOST_KEPT]:
                shelf.drop(name)
        except (UserError, OSError):
            return ["The project cannot be written to, so this map will be worked out again when it is next opened."]
    return []
