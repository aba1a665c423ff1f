"""Start the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from wvexplorer.gui import faults, projects
from wvexplorer.gui.garbage import Collector
from wvexplorer.gui.panels.map.warming import warm_when_idle
from wvexplorer.gui.window import Window


def prepare(application: QApplication) -> None:
    application.setApplicationName("wvexplorer")
    application.setDesktopFileName("wvexplorer")
    application.setStyle("Fusion")
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    application.setFont(font)


def run(paths: Sequence[str]) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    faults.start_logging()
    Collector(application)
    sys.setswitchinterval(0.001)  # how long a busy worker may keep the GUI thread from each of its many short turns
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is on disk, and offered back at the next start

    window = Window()
    sys.excepthook = lambda _, error, __: window.session.jobs.post(lambda: window.show_problem(error))
    window.closed.connect(lambda: application.exit(0))
    window.show()
    warm_when_idle(window.session)
    if paths:
        QTimer.singleShot(0, window, lambda: window.session.go("open_paths", paths=[Path(path) for path in paths]))
    else:
        QTimer.singleShot(0, window, lambda: projects.offer_recovery(window, window.session))
    return application.exec()
