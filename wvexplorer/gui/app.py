"""Start the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from wvexplorer.figures import canvas  # noqa: F401 - loading it with the first plot would stall the window
from wvexplorer.gui.panels.map.warming import warm_when_idle
from wvexplorer.gui.shell import faults, projects
from wvexplorer.gui.shell.garbage import Collector
from wvexplorer.gui.shell.preloading import preload_when_idle
from wvexplorer.gui.shell.window import Window


def prepare(application: QApplication) -> None:
    application.setApplicationName("wvexplorer")
    application.setDesktopFileName("wvexplorer")
    application.setStyle("Fusion")
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    application.setFont(font)


def open_window(application: QApplication) -> Window:
    prepare(application)
    faults.start_logging()
    collector = Collector(application)
    # Qt calls into Python for every cell that it paints, and each call waits this long for a worker that is busy in
    # Python, as during an import. Windows counts whole milliseconds, and would spin for want of a wait.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0001)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is on disk, and offered back at the next start

    window = Window()
    sys.excepthook = lambda _, error, __: window.session.jobs.post(lambda: window.show_problem(error))
    window.session.project_changed.connect(collector.thaw)
    window.closed.connect(lambda: application.exit(0))
    window.show()
    preload_when_idle(window.session)
    warm_when_idle(window.session)
    return window


def begin(window: Window, paths: Sequence[str]) -> None:
    """Offer back what a crash left, and then open what was asked for."""
    try:
        projects.offer_recovery(window, window.session)
    finally:
        if paths:
            window.session.go("open_paths", paths=[Path(path) for path in paths])


def run(paths: Sequence[str]) -> int:
    application = QApplication(sys.argv[:1])
    window = open_window(application)
    QTimer.singleShot(0, window, lambda: begin(window, paths))
    return application.exec()
