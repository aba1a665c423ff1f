"""Count what is alive in the program, and tell steady growth from costs that are paid once."""

import ctypes
import gc
import sys
from itertools import pairwise
from statistics import median

import psutil
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

# How much each may grow in the median round: caches fill, and pages keep their last tables and buttons.
# The walk's own corpus lives throughout, so its periods and passages count as corpora until their caches are full.
ALLOWED = {"Qt objects": 60, "Python blocks": 10_000, "MB in use": 8, "threads": 1, "models": 2, "corpora": 5}
_FEWEST_ROUNDS = 3


class _Heap(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = [(name, ctypes.c_size_t) for name in "_0 _1 _2 _3 mapped _5 _6 used _8 _9".split()]


def bytes_in_use():
    """Without what malloc has freed but kept, where it can tell."""
    ask = getattr(ctypes.CDLL(None), "mallinfo2", None) if sys.platform == "linux" else None
    if ask is None:
        return psutil.Process().memory_info().rss
    ask.restype = _Heap
    heap = ask()
    return heap.used + heap.mapped


def take_census():
    """Models and corpora are counted by the references to their class, which also finds those that gc has frozen."""
    from wvexplorer.corpus.corpus import Corpus
    from wvexplorer.vectors.embedding import Embedding

    gc.collect()
    roots = [QApplication.instance(), *(each for each in QApplication.topLevelWidgets() if not each.parent())]
    return {
        "Qt objects": sum(1 + len(root.findChildren(QObject)) for root in roots),
        "Python blocks": sys.getallocatedblocks(),
        "MB in use": bytes_in_use() // 10**6,
        "threads": psutil.Process().num_threads(),
        "models": sys.getrefcount(Embedding),
        "corpora": sys.getrefcount(Corpus),
        "modules": len(sys.modules),
    }


def leaks(censuses):
    """What grew by too much in most rounds, and by how much. Rounds with an import count only if needed."""
    steps = list(pairwise(censuses))
    settled = [(before, after) for before, after in steps if before["modules"] == after["modules"]]
    steps = settled if len(settled) >= _FEWEST_ROUNDS else steps
    growth = {name: median(after[name] - before[name] for before, after in steps) for name in ALLOWED if steps}
    return {name: each for name, each in growth.items() if each > ALLOWED[name]}
