"""What took an encoder long is remembered, in a form that a project can keep and hand back."""

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from wvexplorer.analysis.senses.encoders.encode import stamp
from wvexplorer.analysis.senses.encoders.interface import LayerOptions

Kept = Mapping[str, np.ndarray]  # the arrays, and under "about" the bytes of some JSON
Made = tuple[dict[str, np.ndarray], str]  # arrays, and a description of what made them
VERSION = 1
_MOST_BYTES = 200_000_000
_memory: OrderedDict[str, Kept] = OrderedDict()
_lock = threading.Lock()


def about(kept: Kept) -> dict[str, Any]:
    """version, key, stamp and description."""
    return json.loads(kept["about"].tobytes())


def remembered(inputs: object, make: Callable[[], Made], files: str | None = None) -> Kept:
    """What `make` gives for these JSON inputs. It is made again if the stamp of the `files` behind it has changed."""
    key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
    with _lock:
        kept = _memory.get(key)
    if kept is None or files not in (None, about(kept)["stamp"]):
        arrays, description = make()
        details = json.dumps({"version": VERSION, "key": key, "stamp": files, "description": description})
        kept = {**arrays, "about": np.frombuffer(details.encode(), np.uint8)}
    _put(key, kept)
    return kept


def from_encoder(inputs: object, options: LayerOptions, make: Callable[[], Made]) -> Kept:
    """Like `remembered`. Averaged word vectors are quick, and depend on a model, so they are always made afresh."""
    if not options.encoder.strip():
        arrays, description = make()
        return {**arrays, "about": np.frombuffer(json.dumps({"description": description}).encode(), np.uint8)}
    return remembered([inputs, options.encoder, options.layers, options.window], make, stamp(options.encoder))


def restore(kept: Kept | None) -> None:
    """Take back what a project kept, so that it shows without the wait, and even without the encoder."""
    if kept and (details := about(kept)).get("version") == VERSION and details["key"] not in _memory:
        _put(details["key"], {name: np.array(array) for name, array in kept.items()})


def forget() -> None:
    with _lock:
        _memory.clear()


def _put(key: str, kept: Kept) -> None:
    with _lock:
        _memory[key] = kept
        _memory.move_to_end(key)
        while len(_memory) > 1 and sum(a.nbytes for each in _memory.values() for a in each.values()) > _MOST_BYTES:
            _memory.popitem(last=False)
