"""Sentences as they are written, each above the words that it gives."""

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from wvexplorer.base.table import Table
from wvexplorer.gui.theme import GAP


class TokenPreview(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName("Preview of the tokens")

    def show_sentences(self, table: Table) -> None:
        scrolled, palette = self.verticalScrollBar().value(), self.palette()
        written, words, name = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        words.setForeground(palette.link())
        name.setFontWeight(600)
        close, apart = QTextBlockFormat(), QTextBlockFormat()
        apart.setBottomMargin(GAP)
        self.clear()
        cursor, last = QTextCursor(self.document()), None
        cursor.beginEditBlock()
        for document, text, tokens in table.rows():
            lines = [(document, name, close), (text, written, close), (tokens or "(no words)", words, apart)]
            for line, letters, block in lines[document == last :]:
                cursor.setBlockFormat(block)
                cursor.insertText(" ".join(line[:2000].split()) + "\n", letters)
            last = document
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)
