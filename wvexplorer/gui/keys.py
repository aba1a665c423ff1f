"""Keys as each system has them. They are named as on Windows and Linux; on macOS, Qt's Ctrl is ⌘ and its Meta is ⌃."""

import sys

from PySide6.QtGui import QKeySequence

_ON_MACOS = {
    "Ctrl+Tab": ["Meta+Tab", "Ctrl+}"],  # ⌘Tab switches between applications
    "Ctrl+Shift+Tab": ["Meta+Shift+Tab", "Ctrl+{"],
    "Alt+Left": ["Ctrl+["],  # ⌥ with an arrow moves through text
    "Alt+Right": ["Ctrl+]"],
    "F1": ["Ctrl+?", "F1"],  # the top row sets brightness and sound
    "F9": ["Ctrl+Alt+I", "F9"],
    "Del": ["Backspace", "Del"],
}


def sequences(keys: str) -> list[QKeySequence]:
    """For `setShortcuts` or `setKeys`; a menu shows the first."""
    return [QKeySequence(each) for each in (_ON_MACOS.get(keys, [keys]) if sys.platform == "darwin" else [keys])]


def key_name(keys: str) -> str:
    """As the system writes it, such as ⌘K."""
    return sequences(keys)[0].toString(QKeySequence.SequenceFormat.NativeText)
