"""Collect reference cycles on the GUI thread only: on any other, it could destroy a Qt object under Qt's feet."""

import gc
import sys

from PySide6.QtCore import QObject

from wvexplorer.gui.widgets.basic import timer

_FULL_EVERY = 20  # rounds


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rounds = self._modules = 0
        gc.disable()
        timer(self, self._collect, 500).start()

    def _collect(self) -> None:
        self._rounds += 1
        if len(sys.modules) > self._modules + 50:
            # A library's objects live for ever, and walking them at each full collection would stall the window.
            self._modules = len(sys.modules)
            gc.freeze()
        gc.collect(1 if self._rounds % _FULL_EVERY else 2)
