"""Write figures to files. Qt is loaded, without a display, only once there is something to draw."""

import functools
import os
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.api.public import question_of
from wvexplorer.base import system_libraries
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import check_destination, replacing
from wvexplorer.base.io.word_lists import parse_words
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Result
from wvexplorer.figures.specs import Figure, View
from wvexplorer.figures.style import FigureStyle, LabelEdit, Proof

SUFFIXES = (".png", ".svg", ".pdf")


def figure_suffix(path: str | Path) -> str:
    """The format that a file's name asks for. Call it before long work, to refuse a wrong name early."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(f"A figure cannot be saved as “{Path(path).name}”; end the name with .png, .svg or .pdf.")
    return suffix


@dataclass(frozen=True)
class Printout:
    """A figure with all that decides how it looks on paper."""

    figure: Figure
    style: FigureStyle = field(default_factory=FigureStyle)
    view: View = field(default_factory=View)
    labels: Mapping[str, LabelEdit] = field(default_factory=dict)  # by word

    def render(self, suffix: str, preview: bool = False) -> Proof:
        """Any thread may call it. Qt's scenes belong to the main thread, so the others have a process draw for them."""
        arguments = self.figure, figure_suffix(f"figure{suffix}"), self.style, self.view, self.labels, preview
        if threading.current_thread() is threading.main_thread():
            return _render(*arguments)
        return run_in_process(_render, *arguments, worker="figures")

    def save(self, path: str | Path) -> list[str]:
        """Returns a sentence on each thing that there was no room for."""
        proof = self.render(figure_suffix(path))
        write(proof.content, path)
        return proof.notes


def save_figure(
    result: Result, path: str | Path, *, moved: Mapping[str, Sequence[float]] | None = None, **style: Any
) -> list[str]:
    """Write the figure that the result's command draws. Returns a sentence on each thing that there was no room for.

    The keywords are those of `FigureStyle`. `moved` gives labels their offsets, in points to the right and down.
    """
    for word, offset in (moved or {}).items():
        if np.shape(offset) != (2,) or np.asarray(offset).dtype.kind not in "iuf" or not np.isfinite(offset).all():
            raise UserError(f"“{word}” cannot be moved by {offset!r}; give two numbers, as in (20, -10).")
    style |= {name: parse_words(style[name]) for name in ("pin", "hide") if isinstance(style.get(name), str)}
    return Printout(figure_of(result), FigureStyle().replace(**style), labels=moved or {}).save(path)


def figure_of(result: Result) -> Figure:
    draw = question.load_figure() if (question := question_of(result)) else None
    if draw is None:
        raise UserError("This has no figure; give the result of an analysis that draws, such as map_words.")
    return draw(result)


def _render(*arguments: Any, progress: Progress | None = None) -> Proof:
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
