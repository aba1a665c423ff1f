"""Collect reference cycles on the GUI thread only: on any other, it could destroy a Qt object under Qt's feet."""

import gc
import sys
import time

from PySide6.QtCore import QObject

from wvexplorer.gui.widgets.basic import timer

FULL_EVERY = 20  # rounds
_SLOW = 0.05  # seconds


class Collector(QObject):
    """A library's objects live for ever, and walking them at each full collection would stall the window.

    So after a large import, or a slow collection as of lists of millions of documents, all that is alive is frozen.
    That includes the user's models, hence `thaw`.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rounds = self._modules = 0
        self._thawing = False
        gc.disable()
        timer(self, self.collect, 500).start()

    def thaw(self) -> None:
        """Let the next full collection look at everything, since much has just been given up."""
        self._thawing = True

    def collect(self) -> None:
        self._rounds += 1
        full = not self._rounds % FULL_EVERY
        if thawed := full and self._thawing:
            self._thawing = False
            gc.unfreeze()
        start = time.thread_time()
        gc.collect(2 if full else 1)
        if thawed or time.thread_time() - start > _SLOW or len(sys.modules) > self._modules + 50:
            self._modules = len(sys.modules)
            gc.freeze()
