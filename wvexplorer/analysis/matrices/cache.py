"""Keep what was counted for as long as its corpus lives, within a budget of memory."""

import itertools
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from wvexplorer.corpus.corpus import Corpus

T = TypeVar("T")
BUDGET = 800_000_000  # bytes; the newest entry is kept even if it is larger
_LEAST = 4_000_000  # what any entry is taken to need, so that small ones cannot pile up


@dataclass
class _Entry:
    value: Any
    size: int
    used: int


_entries: WeakKeyDictionary[Corpus, dict[Hashable, _Entry]] = WeakKeyDictionary()
_lock, _clock = threading.Lock(), itertools.count()


def cached(corpus: Corpus, key: Hashable, make: Callable[[], T]) -> T:
    """What `make` returns must not refer to the corpus, and must never be changed."""
    with _lock:
        if entry := _entries.get(corpus, {}).get(key):
            entry.used = next(_clock)
            return entry.value
    value = make()
    with _lock:
        entry = _entries.setdefault(corpus, {}).setdefault(key, _Entry(value, _size(value), next(_clock)))
        held = [(each.used, shelf, name) for shelf in _entries.values() for name, each in shelf.items()]
        total = sum(shelf[name].size for _, shelf, name in held)
        for _, shelf, name in sorted(held, key=lambda each: each[0])[:-1]:
            if total > BUDGET:
                total -= shelf.pop(name).size
    return entry.value


def _size(value: Any) -> int:
    if isinstance(value, tuple):
        return sum(map(_size, value))
    arrays = (value.data, value.indices, value.indptr) if hasattr(value, "indptr") else (value,)
    return max(_LEAST, sum(getattr(each, "nbytes", 0) for each in arrays))
