"""Finished UMAP and t-SNE layouts, kept so that a map comes back at once: in memory, and in the project."""

import hashlib
import json
import threading
import weakref
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.vectors.embedding import Embedding

MOST_KEPT = 12
_PREFIX = "map/1/"  # with the version of the layouts; a serial number and a layout's key follow


class Shelf(Protocol):
    """What is needed of a project."""

    def put_arrays(self, key: str, arrays: Mapping[str, np.ndarray]) -> None: ...
    def get_arrays(self, key: str) -> dict[str, np.ndarray] | None: ...
    def kept_keys(self, prefix: str = "") -> list[str]: ...
    def drop(self, key: str) -> None: ...


_recent: weakref.WeakKeyDictionary[Embedding, dict[str, np.ndarray]] = weakref.WeakKeyDictionary()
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


def recall(model: Embedding, key: str) -> np.ndarray | None:
    points, shelf = _recent.get(model, {}).get(key), _shelf(model)
    if points is None and shelf is not None:
        for name in shelf.kept_keys(_PREFIX):
            if name.endswith(key) and (arrays := shelf.get_arrays(name)) and "points" in arrays:
                return np.array(arrays["points"])
    return points


def remember(model: Embedding, key: str, points: np.ndarray) -> list[str]:
    """The oldest layouts make room. Returns a note if the project could not take this one."""
    points.flags.writeable = False
    with _lock:
        _recent[model] = dict([*_recent.get(model, {}).items(), (key, points)][-MOST_KEPT:])
        if (shelf := _shelf(model)) is None:
            return []
        names = sorted(shelf.kept_keys(_PREFIX))
        serial = int(names[-1].split("/")[2]) + 1 if names else 0
        try:
            shelf.put_arrays(f"{_PREFIX}{serial:09d}/{key}", {"points": points})
            for name in names[: 1 - MOST_KEPT]:
                shelf.drop(name)
        except (UserError, OSError):
            return ["The project cannot be written to, so this map will be worked out again when it is next opened."]
    return []


def _shelf(model: Embedding) -> Shelf | None:
    return _shelves[model]() if model in _shelves else None
