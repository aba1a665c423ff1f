"""Show a problem: an expected one as its sentence, and a fault with details to copy, which also go to a log file."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from wvexplorer.base.errors import explain
from wvexplorer.base.paths import data_dir
from wvexplorer.base.version import __version__
from wvexplorer.gui.widgets import dialogs

_log = logging.getLogger("wvexplorer")


def log_file() -> Path:
    return data_dir() / "errors.log"


def start_logging() -> None:
    handler = RotatingFileHandler(log_file(), maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter(f"%(asctime)s wvexplorer {__version__} %(message)s"))
    _log.addHandler(handler)


def show_problem(window: QWidget, error: BaseException) -> None:
    sentence, details = explain(error), ""
    if sentence is None:
        _log.error("Unexpected error", exc_info=error)
        sentence = f"Something went wrong inside wvexplorer. Your work is safe. The details are also in {log_file()}."
        details = f"wvexplorer {__version__} on {platform.platform()}\n" + "".join(traceback.format_exception(error))
    if not any(box.isVisible() and box.text() == sentence for box in window.findChildren(QMessageBox)):
        dialogs.tell(window, sentence, details)
