"""Colours, spacing and the style sheet. Widgets choose a look with the `role` property."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from wvexplorer.base.paths import shipped

TIGHT, GAP, WIDE, MARGIN = 4, 8, 12, 16  # the one spacing scale
APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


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


def icon(name: str) -> QIcon:
    return QIcon(str(shipped("resources", "icons", f"{name}.svg")))


def apply(application: QApplication, appearance: str) -> None:
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if appearance == "dark" or (appearance == "system" and system_is_dark) else LIGHT
    sheet = _sheet(colours, application.font().pointSizeF())
    if sheet != application.styleSheet():  # styling every widget again takes a while
        application.setStyleSheet("")  # replacing one sheet by another styles each widget once for each ancestor
        application.setPalette(_palette(colours))
        application.setStyleSheet(sheet)


def _sheet(colours: Colours, size: float) -> str:
    sheet = Template(shipped("resources", "style.qss").read_text("utf-8"))
    sizes = {"small": f"{size * 0.85:.1f}pt", "large": f"{size * 1.45:.1f}pt", "huge": f"{size * 2.4:.1f}pt"}
    return sheet.substitute(asdict(colours), icons=shipped("resources", "icons").as_posix(), **sizes)


def _palette(colours: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(colours.base), QColor(colours.window))
    for colour, roles in (
        (colours.base, (role.Base, role.Button, role.ToolTipBase)),
        (colours.stripe, (role.AlternateBase,)),
        (colours.line, (role.Mid,)),
        (colours.tint, (role.Midlight,)),
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Link, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    return palette
