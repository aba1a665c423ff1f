"""The manual, offline."""

import platform
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QMessageBox, QTextBrowser

from wvexplorer.base.paths import shipped
from wvexplorer.base.version import __version__
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.pages import PLACES, views_of
from wvexplorer.gui.session import Session
from wvexplorer.gui.shell.faults import log_file
from wvexplorer.gui.theme import GAP, MARGIN, TIGHT
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, button, column, row

if TYPE_CHECKING:
    from wvexplorer.gui.shell.window import Window

_PICTURE_WIDTH = 720


@guarded
class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Qt itself would shrink a picture by dropping rows, which ruins the text in it."""
        content = super().loadResource(kind, name)
        if content is None or kind != QTextDocument.ResourceType.ImageResource.value:
            return content
        width = round(_PICTURE_WIDTH * self.devicePixelRatio())
        return QImage.fromData(content).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


class Manual(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setWindowTitle("wvexplorer manual")
        self.browser = _Browser(openLinks=False)
        self.browser.document().setDocumentMargin(MARGIN)
        self.browser.anchorClicked.connect(self._follow)
        self.browser.sourceChanged.connect(self._lay_out)
        back = button("Back", self.browser.backward)
        back.setEnabled(False)
        self.browser.backwardAvailable.connect(back.setEnabled)
        self.sought = QLineEdit(placeholderText="Find on this page")
        self.sought.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self, self.sought.setFocus)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        contents, close = button("Contents", lambda: self.open_page("README.md")), button("Close", self.close)
        self.setLayout(column(row(back, contents, STRETCH, self.sought, close), (self.browser, 1), margin=MARGIN))
        self.resize(_PICTURE_WIDTH + 110, 640)

    def open_page(self, *parts: str) -> None:
        self.browser.setSource(QUrl.fromLocalFile(shipped("docs", *parts)))
        self.show()
        self.raise_()
        self.browser.setFocus()

    def _find(self) -> None:
        """The next match, going round at the end."""
        document, text = self.browser.document(), self.sought.text()
        matches = (document.find(text, start) for start in (self.browser.textCursor().position(), 0))
        if found := next((each for each in matches if not each.isNull()), None):
            self.browser.setTextCursor(found)

    def _follow(self, link: QUrl) -> None:
        target = self.browser.source().resolved(link)
        if not target.isLocalFile():
            QDesktopServices.openUrl(target)
        elif target.path().endswith(".md"):
            self.browser.setSource(target)

    def _lay_out(self) -> None:
        """Qt's Markdown leaves pictures at full size, and headings and tables cramped."""
        document = self.browser.document()
        block = document.begin()
        while block.isValid():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if spacing.headingLevel():
                spacing.setTopMargin(MARGIN)
                spacing.setBottomMargin(GAP)
                cursor.setBlockFormat(spacing)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            if block.length() == 2 and cursor.charFormat().isImageFormat():
                picture = cursor.charFormat().toImageFormat()
                picture.setWidth(_PICTURE_WIDTH)
                cursor.setCharFormat(picture)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(TIGHT)
                look.setBorderCollapse(True)
                look.setBorderBrush(self.palette().mid())
                frame.setFormat(look)


def _manual(window: "Window") -> Manual:
    return window.findChild(Manual) or Manual(window)


def help_for(key: str | None) -> tuple[str, ...]:
    """A panel's own help if it has one, or else that of its tab's first view, or else its page's."""
    if key is None:
        return ("tour.md",)
    place = PLACES[key]
    names = (key, views_of(place.page, place.tab)[0].key, place.page.lower().replace(" ", "-"))
    return "pages", next(f"{name}.md" for name in names if shipped("docs", "pages", f"{name}.md").exists())


def show_help(window: "Window", _: Session) -> None:
    _manual(window).open_page(*help_for(window.navigation.key))


def show_tour(window: "Window", _: Session) -> None:
    _manual(window).open_page("tour.md")


def show_manual(window: "Window", _: Session) -> None:
    _manual(window).open_page("README.md")


def show_about(window: "Window", _: Session) -> None:
    text = (
        f"wvexplorer {__version__}, on Python {platform.python_version()}.\n\nFree software under the MIT licence. "
        f"It uses Qt under the LGPL.\n\nErrors are logged in {log_file()}."
    )
    dialogs.tell(window, text, icon=QMessageBox.Icon.Information)
