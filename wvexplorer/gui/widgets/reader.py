"""A document, opened at some place."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from wvexplorer.analysis.texts.excerpt import Span, describe_document, excerpt
from wvexplorer.analysis.texts.language import runs_leftwards
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import ElidedLabel, button, column, framed, label, row, tooltip
from wvexplorer.gui.widgets.controls import WholeNumber


class Reader(QWidget):
    """Holds one page at a time. It stays hidden until it is given a document."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Corpus, int, Sequence[Span]] | None = None
        self.about, self._pages, self.page = ElidedLabel("heading"), label("", "muted"), WholeNumber(1, 1, 1)
        self.page.box.setAccessibleName("Page")
        self.page.changed.connect(lambda: self._turn_to(self.page.value - 1))
        self._earlier = button("Earlier", lambda: self.page.box.stepBy(-1), "link")
        self._later = button("Later", lambda: self.page.box.stepBy(1), "link")
        self._paging = framed(row(self._earlier, label("Page", "muted"), self.page, self._pages, self._later))
        self.text = QPlainTextEdit(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.text.setAccessibleName("The document")
        header = row((self.about, 1), self._paging, button("Close", self.put_away, "link"))
        self.setLayout(column(header, (self.text, 1), gap=TIGHT))
        self.hide()

    def open(self, corpus: Corpus, document: int, marks: Sequence[Span] = ()) -> None:
        self._shown, about = (corpus, document, marks), describe_document(corpus, document)
        self.about.setText(" ".join(about[:500].split()))
        self.about.setToolTip(tooltip(about[:2000]))
        self.show()
        if (parent := self.parentWidget()) is not None and hasattr(parent, "refresh"):
            parent.refresh()  # a splitter gives it its size now, so that the mark can be centred
        self._turn_to(None)

    def put_away(self) -> None:
        self._shown = None
        self.hide()

    def _turn_to(self, page: int | None) -> None:
        if self._shown is None:
            return
        shown = excerpt(*self._shown, page)
        self.page.box.blockSignals(True)
        self.page.box.setMaximum(shown.n_pages)
        self.page.box.blockSignals(False)
        self.page.value = shown.page + 1
        self._pages.setText(f"of {shown.n_pages:,}")
        self._paging.setVisible(shown.n_pages > 1)
        self._earlier.setEnabled(shown.page > 0)
        self._later.setEnabled(shown.page + 1 < shown.n_pages)
        plain, marked = QTextCharFormat(), QTextCharFormat()
        marked.setBackground(self.palette().link())
        marked.setForeground(self.palette().highlightedText())
        self.text.clear()
        layout, flags = self.text.document().defaultTextOption(), Qt.AlignmentFlag
        edge = flags.AlignRight if runs_leftwards("".join(shown.pieces)) else flags.AlignLeft
        layout.setAlignment(edge | flags.AlignAbsolute)
        self.text.document().setDefaultTextOption(layout)
        cursor, place = QTextCursor(self.text.document()), 0
        cursor.beginEditBlock()
        for i, piece in enumerate(shown.pieces):
            place = cursor.position() if i == 1 else place
            cursor.insertText(piece, marked if i % 2 else plain)
        cursor.endEditBlock()
        cursor.setPosition(place)
        self.text.setTextCursor(cursor)
        self.text.centerCursor()
