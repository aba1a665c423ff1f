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
    "#f4f5f7",
    "#ffffff",
    "#f8f9fb",
    "#d8dce2",
    "#1d2329",
    "#5f6975",
    "#2563c9",
    "#ffffff",
    "#dce8fb",
    "#e9ecf0",
    "#8a5700",
)
DARK = Colours(
    "#1b1e23",
    "#24282e",
    "#282d34",
    "#3b414a",
    "#e6e9ed",
    "#9ca6b2",
    "#6ba3f5",
    "#10151c",
    "#2c4060",
    "#30353d",
    "#e5b454",
)


def icon(name: str) -> QIcon:
    return QIcon(str(shipped("resources", "icons", f"{name}.svg")))


def apply(application: QApplication, appearance: str) -> None:
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if appearance == "dark" or (appearance == "system" and system_is_dark) else LIGHT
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
    application.setStyleSheet("")  # replacing one sheet by another styles each widget again for each of its ancestors
    application.setPalette(palette)
    sheet = Template(shipped("resources", "style.qss").read_text("utf-8"))
    size = application.font().pointSizeF()
    sizes = {"small": f"{size * 0.85:.1f}pt", "large": f"{size * 1.45:.1f}pt", "huge": f"{size * 2.4:.1f}pt"}
    application.setStyleSheet(
        sheet.substitute(asdict(colours), icons=shipped("resources", "icons").as_posix(), **sizes)
    )
