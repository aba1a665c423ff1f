"""Every question that the window asks in a dialog."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QMessageBox, QWidget

from wvexplorer.gui import preferences
from wvexplorer.gui.theme import MARGIN
from wvexplorer.gui.widgets.basic import column, label, left_to_right, menu_text

_LONGEST_STEM = 60  # characters, of up to four bytes each
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)  # no file on Windows can have these names
_opened: set[Path] = set()  # the files and folders that have been read since the start


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "wvexplorer", left_to_right(text), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return box


def tell(parent: QWidget, text: str, details: str = "", icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> None:
    """Show a message, without waiting for the user."""
    box = message_box(parent, text, icon)
    if details:
        box.setDetailedText(details)
        copy = box.addButton("Copy the details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
        close = box.addButton(QMessageBox.StandardButton.Ok)
        box.setDefaultButton(close)
        box.setEscapeButton(close)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def choose(parent: QWidget, question: str, answers: Sequence[str], *, destroys: bool = False) -> str | None:
    """One of the answers, or None for Cancel. Enter gives the first, unless that `destroys` something."""
    box = message_box(parent, question, QMessageBox.Icon.Question)
    buttons = [box.addButton(menu_text(answer), QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(cancel if destroys else buttons[0])
    box.exec()
    chosen = next((answer for answer, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), None)
    box.deleteLater()
    return chosen


def confirm(parent: QWidget, title: str, body: QWidget, accept: str = "OK") -> bool:
    """Show `body` above OK and Cancel. It can still be read until the event loop next runs."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    default = buttons.addButton(menu_text(accept), QDialogButtonBox.ButtonRole.AcceptRole)
    default.setProperty("role", "primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column((body, 1), buttons, gap=MARGIN, margin=MARGIN))
    dialog.setMinimumWidth(380)
    default.setDefault(True)
    body.setFocus()
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    box, body = QLineEdit(text), QWidget()
    box.selectAll()
    body.setLayout(column(label(prompt, wrap=True), box))
    body.setFocusProxy(box)
    return (box.text().strip() or None) if confirm(parent, title, body) else None


def _start() -> Path:
    return Path(preferences.get("folder", str(Path.home())))


def _start_for_saving() -> Path:
    """Never among texts that were opened."""
    from wvexplorer.project.outputs import among

    start = _start()
    return next((place for place in (start, *start.parents) if not any(among(place, x) for x in _opened)), start)


def note_opened(paths: Sequence[Path]) -> None:
    """Saving over these, or among them, will be asked about."""
    _opened.update(path.absolute() for path in paths)


def _to_open(paths: Sequence[str]) -> list[Path]:
    note_opened(chosen := _remembered(paths))
    return chosen


def _remembered(paths: Sequence[str]) -> list[Path]:
    chosen = [Path(path) for path in paths if path]
    if chosen:
        preferences.put("folder", str(chosen[0].parent))
    return chosen


def files_to_open(parent: QWidget, title: str) -> list[Path]:
    return _to_open(QFileDialog.getOpenFileNames(parent, title, str(_start()))[0])


def file_to_open(parent: QWidget, title: str) -> Path | None:
    return next(iter(_to_open([QFileDialog.getOpenFileName(parent, title, str(_start()))[0]])), None)


def folder_to_open(parent: QWidget, title: str) -> Path | None:
    return next(iter(_to_open([QFileDialog.getExistingDirectory(parent, title, str(_start()))])), None)


def file_stem(title: str) -> str:
    """Its letters, marks and digits, as a name that every file system takes."""
    kept = (char if unicodedata.category(char)[0] in "LMN" or char in "-_+" else " " for char in title)
    stem = " ".join("".join(kept).split())[:_LONGEST_STEM].strip() or "untitled"
    return f"{stem}_" if _DEVICE.fullmatch(stem) else stem


def file_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps each suffix to its description; a name typed without one gets that of the chosen kind."""
    from wvexplorer.project.outputs import harm_of

    filters = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    offered = _start_for_saving() / file_stem(name)
    typed, kind = QFileDialog.getSaveFileName(parent, title, str(offered), ";;".join(filters))
    if not _remembered([typed]):
        return None
    if not kinds:
        return Path(typed)
    completed = Path(typed).suffix.lower() not in kinds
    path = Path(typed + filters.get(kind, next(iter(kinds))) if completed else typed)
    if harm := harm_of(path, _opened):
        return path if choose(parent, f"{harm}.", ["Save there anyway"], destroys=True) else None
    question = f"“{path.name}” already exists. Replace it?"
    if completed and path.exists() and not choose(parent, question, ["Replace"], destroys=True):
        return None
    return path
