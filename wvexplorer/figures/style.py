"""How a figure is set on paper, and what comes of it, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from wvexplorer.base.options import Options, option

FULL_WIDTH = 170.0  # mm
TEXTS = ("title", "x_label", "y_label", "caption")
Box = tuple[float, float, float, float]  # left, top, width and height
LabelEdit = Literal["pinned", "hidden"] | Sequence[float]  # or its middle's offset, in points, to the right and down


def _text(label: str) -> str | None:
    return option(None, label, f"{label} instead of the figure's own; an empty text removes it.", phrase="")


@dataclass(frozen=True)
class FigureStyle(Options):
    width_mm: float | None = option(
        None,
        "Width (mm)",
        "The printed width: by default what suits the figure, mostly 170 mm.",
        phrase="",
        low=40,
        high=1200,
    )
    height_mm: float | None = option(
        None, "Height (mm)", "The printed height: by default what the figure needs.", phrase="", low=20, high=2000
    )
    typeface: str = option("", "Typeface", "An installed typeface: by default Arial, or one like it.", phrase="")
    font_size: float = option(8.0, "Text size (pt)", "The size of all text, in points.", phrase="", low=4, high=36)
    dpi: int = option(300, "Resolution (dpi)", "Dots an inch, for PNG.", phrase="", low=72, high=2400)
    greyscale: bool = option(False, "Greyscale", "Use dashes, markers and hatching instead of colours.", phrase="")
    title: str | None = _text("Title")
    x_label: str | None = _text("X axis label")
    y_label: str | None = _text("Y axis label")
    caption: str | None = _text("Caption")
    pin: tuple[str, ...] = option((), "Pin", "Words whose points are always labelled.", phrase="")
    hide: tuple[str, ...] = option((), "Hide", "Words whose points are never labelled.", phrase="")


class Proof(NamedTuple):
    """A file's content, and what was put where. Places are in points from the top left corner."""

    content: bytes
    size: tuple[float, float]
    notes: list[str]  # for the author, who can mend these things; they are not part of the figure
    labels: Mapping[str, Box]  # of points, by word
    words: Sequence[str]  # all that could have a label
    places: np.ndarray  # of their points, a row each
