"""Write figures to files. Qt is loaded, without a display, only once there is something to draw."""

import functools
import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wvexplorer.base import system_libraries
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import check_destination, replacing
from wvexplorer.base.progress import Progress
from wvexplorer.figures.specs import Figure

if TYPE_CHECKING:
    from wvexplorer.figures.drawing import View

SUFFIXES = (".png", ".svg", ".pdf")


def figure_suffix(path: str | Path) -> str:
    """The format that a file's name asks for. Call it before long work, to refuse a wrong name early."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(f"A figure cannot be saved as “{Path(path).name}”; end the name with .png, .svg or .pdf.")
    return suffix


def export_figure(figure: Figure, path: str | Path, size: tuple[float, float] | None = None) -> None:
    """Write the whole figure. `size` is in pixels of 1/96 inch; by default it suits the figure."""
    write(figure_bytes(figure, figure_suffix(path), size), path)


def figure_bytes(
    figure: Figure, suffix: str = ".svg", size: tuple[float, float] | None = None, view: "View | None" = None
) -> bytes:
    """Any thread may call it. Qt's scenes belong to the main thread, so the others have a process draw for them."""
    suffix = figure_suffix(f"figure{suffix}")
    if threading.current_thread() is threading.main_thread():
        return _render(figure, suffix, size, view)
    return run_in_process(_render, figure, suffix, size, view, worker="figures")


def _render(*arguments: Any, progress: Progress | None = None) -> bytes:
    ensure_application()
    from wvexplorer.figures.paper import render

    return render(*arguments)


def write(content: bytes, path: str | Path) -> None:
    check_destination(Path(path))
    with replacing(path) as scratch:
        scratch.write_bytes(content)


@functools.cache
def ensure_application() -> object:
    """Fonts need an application. The cache keeps it alive."""
    system_libraries.require(window=False)
    from PySide6.QtWidgets import QApplication

    os.environ.setdefault("QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM", "1")  # no icon in the Dock
    # Only on Linux does the offscreen platform find the system's fonts; elsewhere there is always a display.
    return QApplication.instance() or QApplication(
        ["wvexplorer", *["-platform", "offscreen"] * (sys.platform == "linux")]
    )
