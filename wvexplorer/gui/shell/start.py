"""What an empty window offers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from wvexplorer.figures.guard import guarded
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import GAP, MARGIN, icon
from wvexplorer.gui.widgets.basic import STRETCH, button, clear, column, framed, label, row
from wvexplorer.project.project import recent_projects

_WAYS = (
    (
        "See how it works",
        "Train on 249 State of the Union addresses and explore the result. It takes seconds.",
        {"Try the sample": "try_sample"},
    ),
    (
        "Use your own texts",
        "Plain text, spreadsheets, TEI, Word, PDF or CoNLL-U: files, a folder or a zip.",
        {"Open texts…": "open_texts", "Open a folder…": "open_folder"},
    ),
    (
        "Use ready-made vectors",
        "A model saved here, or one from word2vec, GloVe or fastText.",
        {"Open vectors…": "open_vectors"},
    ),
)


@guarded
class StartPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        mark = QLabel()
        mark.setPixmap(icon("wvexplorer").pixmap(52, 52))
        cards, self._recent = row(gap=MARGIN), column(gap=0)
        for heading, text, commands in _WAYS:
            buttons = [
                button(caption, partial(session.go, name), "primary" if name == "try_sample" else "")
                for caption, name in commands.items()
            ]
            if self.focusProxy() is None:
                self.setFocusProxy(buttons[0])
            parts = label(heading, "heading"), label(text, "muted", wrap=True), STRETCH, row(*buttons, STRETCH)
            card = framed(column(*parts, gap=GAP, margin=MARGIN), "card")
            card.setMinimumHeight(160)
            cards.addWidget(card, 1)
        lead = label("Train word vectors on your texts and explore them. Nothing leaves this computer.", "muted")
        hint = label("You can also drop files or a folder anywhere in this window.", "muted")
        title = row(mark, column(label("wvexplorer", "display"), lead, gap=0), STRETCH, gap=MARGIN)
        middle = framed(column(title, cards, hint, self._recent, gap=MARGIN + GAP))
        middle.setMaximumWidth(880)
        self.setLayout(column(STRETCH, row(STRETCH, (middle, 100), STRETCH), STRETCH, STRETCH, margin=2 * MARGIN))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.setFocus()
        clear(self._recent)
        if paths := recent_projects()[:5]:
            self._recent.addWidget(label("RECENT PROJECTS", "section"))
        for path in paths:
            link = button(path.name, partial(self.session.go, "open_paths", paths=[path]), "link", str(path))
            self._recent.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
