"""The colours of figures. The palettes stay distinct under the common kinds of colour blindness."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QPalette

# Okabe and Ito's colours, then some of Paul Tol's; lightened for a dark ground.
_ON_LIGHT = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255")
_ON_DARK = ("#4a9fe0", "#f0b030", "#2fbf94", "#e08fbd", "#a5dcf8", "#f07838", "#9a8cf0", "#e8e070", "#c8507e")
_VIRIDIS = ("#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725")
_GREYS = ("#303030", "#ffffff", "#8c8c8c", "#d0d0d0")  # within a black outline
CATEGORIES = len(_ON_LIGHT)
SHADES = 64


@dataclass(frozen=True)
class Theme:
    background: str
    text: str
    muted: str
    rule: str
    accent: str
    grey: bool = False

    @classmethod
    def of(cls, palette: QPalette) -> "Theme":
        """From the active colours, so that a figure does not fade when its window loses the focus."""
        role = QPalette.ColorRole
        roles = (role.Base, role.Text, role.PlaceholderText, role.Mid, role.Highlight)
        colours = [palette.color(QPalette.ColorGroup.Active, each) for each in roles]
        background, text, muted, rule, accent = (mix(colours[0].name(), c.name(), c.alphaF()) for c in colours)
        return cls(background, text, muted, rule, accent)

    @property
    def dark(self) -> bool:
        return QColor(self.background).lightnessF() < 0.5

    @property
    def grid(self) -> str:
        return self.pale(self.rule, 0.4)

    def pale(self, colour: str, strength: float) -> str:
        return mix(self.background, colour, strength)

    def category(self, group: int) -> str:
        """Negative groups are grey."""
        colours = _GREYS if self.grey else _ON_DARK if self.dark else _ON_LIGHT
        return self.pale(self.muted, 0.55) if group < 0 else colours[group % len(colours)]

    def sequential(self) -> list[str]:
        """Low to high, for points: both ends stand out from the ground, and the high end most."""
        if self.grey:
            return _ramp(("#d8d8d8", "#000000"))
        return _ramp(_VIRIDIS[2:] if self.dark else _VIRIDIS[-2::-1])

    def heat(self) -> list[str]:
        """Low to high, for cells: low fades into the ground."""
        if self.grey:
            return _ramp(("#f4f4f4", "#1c1c1c"))
        if self.dark:
            return _ramp((self.pale("#2c728e", 0.12), "#24506e", "#21918c", "#6fcf7f", "#f4f0a0"))
        return _ramp(("#f7fbfd", "#c4e3e6", "#62b5c9", "#2072b0", "#12295e"))

    def diverging(self, middle: str) -> list[str]:
        """In greyscale both ends are dark, so hatching or shapes must tell the sign."""
        if self.grey:
            return _ramp(("#303030", middle, "#303030"))
        if self.dark:
            return _ramp(("#ffb066", "#b5622a", middle, "#2f74ad", "#8fd0ff"))
        return _ramp(("#a84300", "#f0a05a", middle, "#6aaed6", "#0b4f8f"))


PRINT = Theme("#ffffff", "#1a1d21", "#5c6570", "#c3c9d0", "#0072b2")
GREY = Theme("#ffffff", "#000000", "#484848", "#b4b4b4", "#000000", grey=True)


def mix(first: str, second: str, share: float) -> str:
    """`share` of the way from the first colour to the second."""
    a, b = _channels(first), _channels(second)
    return _name(a + share * (b - a))


def translucent(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def readable_on(colour: str) -> str:
    return "#161616" if _channels(colour) @ (0.299, 0.587, 0.114) > 140 else "#ffffff"


@dataclass(frozen=True)
class Scale:
    """Turns numbers into `SHADES` steps; the step after the last means "no data"."""

    low: float
    high: float
    log: bool = False  # for values of at least 0

    @classmethod
    def of(cls, values: np.ndarray, centre_zero: bool = True) -> "Scale":
        """Where the values lie well on both sides of zero, the scale is symmetric about it."""
        finite = values[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        reach = max(-low, high)
        return cls(-reach, reach) if centre_zero and min(-low, high) > 0.1 * reach else cls(low, high)

    @property
    def diverges(self) -> bool:
        return self.low == -self.high != 0

    def steps(self, values: np.ndarray) -> np.ndarray:
        if self.log:
            return Scale(*np.log1p([self.low, self.high])).steps(np.log1p(values))
        scaled = (values - self.low) / ((self.high - self.low) or 1) * SHADES
        return np.where(np.isfinite(values), scaled.clip(0, SHADES - 1), SHADES).astype(np.intp)


def _channels(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour[1:])), float)


def _name(channels: np.ndarray) -> str:
    return "#" + channels.round().astype(np.uint8).tobytes().hex()


def _ramp(stops: tuple[str, ...]) -> list[str]:
    places, channels = np.linspace(0, len(stops) - 1, SHADES), np.array([_channels(stop) for stop in stops])
    return [_name(row) for row in np.transpose([np.interp(places, range(len(stops)), each) for each in channels.T])]
