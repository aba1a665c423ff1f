"""Colours, spacing and the style sheet. Widgets choose a look with the `role` property."""

import re
import time
from collections import deque
from dataclasses import dataclass
from string import Template

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from wvexplorer.base.paths import shipped

TIGHT, GAP, WIDE, MARGIN = 4, 8, 12, 16  # the one spacing scale
APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_SLICE = 0.01  # seconds of restyling between two turns of the event loop


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    stripe: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str  # the accent, faint enough to read text on
    hover: str
    caution: str


LIGHT = Colours(
    window="#f4f5f7",
    base="#ffffff",
    stripe="#f8f9fb",
    line="#d8dce2",
    text="#1d2329",
    muted="#5f6975",
    accent="#2563c9",
    on_accent="#ffffff",
    tint="#dce8fb",
    hover="#e9ecf0",
    caution="#8a5700",
)
DARK = Colours(
    window="#1b1e23",
    base="#24282e",
    stripe="#282d34",
    line="#3b414a",
    text="#e6e9ed",
    muted="#9ca6b2",
    accent="#6ba3f5",
    on_accent="#10151c",
    tint="#2c4060",
    hover="#30353d",
    caution="#e5b454",
)
_Role = QPalette.ColorRole
# The roles that hold each colour. The style sheet reads the first, so that it is the same for every theme.
_ROLES = {
    "window": (_Role.Window,),
    "base": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "stripe": (_Role.AlternateBase,),
    "line": (_Role.Mid,),
    "text": (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
    "tint": (_Role.Midlight,),
    "hover": (_Role.BrightText,),  # this role and the next have no other use
    "caution": (_Role.LinkVisited,),
}


def icon(name: str) -> QIcon:
    return QIcon(str(shipped("resources", "icons", f"{name}.svg")))


def apply(application: QApplication, appearance: str) -> None:
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if appearance == "dark" or (appearance == "system" and system_is_dark) else LIGHT
    if application.styleSheet() and application.palette().window().color() == QColor(colours.window):
        return
    application.setPalette(_palette(colours))
    if application.styleSheet():
        _restyle(deque(sorted(application.allWidgets(), key=QWidget.isVisible, reverse=True)))
    else:
        application.setStyleSheet(_sheet(application.font().pointSizeF()))


def _restyle(widgets: deque[QWidget]) -> None:
    """Have them read the palette again: those in view at once, and the many on other pages a few at a time."""
    deadline = time.monotonic() + _SLICE
    while widgets:
        if isValid(widget := widgets[0]) and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            if time.monotonic() > deadline and not widget.isVisible():
                QTimer.singleShot(1, lambda: _restyle(widgets))
                return
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            QWidget.update(widget)
        widgets.popleft()


def _sheet(size: float) -> str:
    sheet = Template(shipped("resources", "style.qss").read_text("utf-8"))
    sizes = {"small": f"{size * 0.85:.1f}pt", "large": f"{size * 1.45:.1f}pt", "huge": f"{size * 2.4:.1f}pt"}
    words = {name: re.findall("[A-Z][a-z]+", roles[0].name) for name, roles in _ROLES.items()}
    colours = {name: f"palette({'-'.join(role).lower()})" for name, role in words.items()}
    return sheet.substitute(colours, icons=shipped("resources", "icons").as_posix(), **sizes)


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.base), QColor(colours.window))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(getattr(colours, name)))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.muted))
    return palette
