"""Folders that last as long as something refers to them."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path

from wvexplorer.base.paths import cache_dir


class Scratch:
    def __init__(self) -> None:
        root = cache_dir("corpora")
        _sweep(root)
        self.folder = Path(tempfile.mkdtemp(prefix=f"{os.getpid()}-", dir=root))
        weakref.finalize(self, _remove, self.folder, os.getpid())


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # not in a forked child
        shutil.rmtree(folder, ignore_errors=True)


def _sweep(root: Path) -> None:
    """Remove what processes that have ended left behind."""
    import psutil

    for folder in root.iterdir():
        owner = folder.name.partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)
