"""Write figures to files. Qt is loaded, without a display, only once there is something to draw."""

import functools
import sys
from pathlib import Path

from wvexplorer.base import system_libraries
from wvexplorer.base.atomic import check_destination, replacing
from wvexplorer.base.errors import UserError
from wvexplorer.figures.specs import Figure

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


def figure_bytes(figure: Figure, suffix: str = ".svg", size: tuple[float, float] | None = None) -> bytes:
    ensure_application()
    from PySide6.QtCore import QSizeF

    from wvexplorer.figures.kinds import drawing_of
    from wvexplorer.figures.paper import render

    drawing = drawing_of(figure)
    return render(drawing, QSizeF(*size) if size else drawing.paper_size(), figure_suffix(f"figure{suffix}"))


def write(content: bytes, path: str | Path) -> None:
    check_destination(Path(path))
    with replacing(path) as scratch:
        scratch.write_bytes(content)


@functools.cache
def ensure_application() -> object:
    """Fonts need an application. The cache keeps it alive."""
    system_libraries.require(window=False)
    from PySide6.QtWidgets import QApplication

    # Only on Linux does the offscreen platform find the system's fonts; elsewhere there is always a display.
    return QApplication.instance() or QApplication(
        ["wvexplorer", *["-platform", "offscreen"] * (sys.platform == "linux")]
    )
