"""The tokeniser's options as a column of controls, for importing texts and for changing them later."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLayout, QMenu, QPlainTextEdit, QPushButton, QScrollArea, QWidget

from wvexplorer.base.io.word_lists import parse_words, read_words
from wvexplorer.base.options import describe
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, parse_variants, read_variants
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import GAP, TIGHT
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import column, framed, label
from wvexplorer.gui.widgets.form import Form, labelled

LABEL_WIDTH = 110
Entries = tuple[str, ...]


def scrolling(layout: QLayout) -> QScrollArea:
    """A narrow column of options. Its lists shrink to fit, and open wide enough to read."""
    area, body = QScrollArea(widgetResizable=True), framed(layout)
    layout.setContentsMargins(0, 0, GAP, 0)
    for box in body.findChildren(QComboBox):
        box.setMinimumWidth(100)
        box.view().setMinimumWidth(box.sizeHint().width())
    area.setWidget(body)
    area.setFixedWidth(330)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class EntriesButton(QPushButton):
    """A list that may be long: taken from a file, or typed."""

    changed = Signal()

    def __init__(
        self, session: Session, title: str, hint: str, read: Callable[[Path], Entries], parse: Callable[[str], Entries]
    ) -> None:
        super().__init__(autoDefault=False)
        self.session, self._title, self._hint, self._read, self._parse = session, title, hint, read, parse
        self.setProperty("role", "menu")
        menu = QMenu(self)
        menu.addAction("From a file…", self._from_file)
        menu.addAction("Type or edit…", self._edit)
        menu.addAction("None", lambda: self._take(()))
        self.setMenu(menu)
        self.value = ()

    @property
    def value(self) -> Entries:
        return self._entries

    @value.setter
    def value(self, entries: Entries) -> None:
        self._entries = tuple(entries)
        self.setText(f"{len(entries):,} {'entry' if len(entries) == 1 else 'entries'}" if entries else "None")

    def _take(self, entries: Entries) -> None:
        self.value = entries
        self.changed.emit()

    def _from_file(self) -> None:
        if path := dialogs.file_to_open(self, self._title):
            self.session.jobs.start(self, lambda _: self._read(path), done=self._take)

    def _edit(self) -> None:
        box = QPlainTextEdit("\n".join(self.value), tabChangesFocus=True)
        body = framed(column(label(self._hint, wrap=True), box))
        body.setFocusProxy(box)
        if dialogs.confirm(self, self._title, body):
            self._take(self._parse(box.toPlainText()))


class TokeniserForm(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        layout = column(gap=TIGHT)
        self.setLayout(layout)
        self.lists = {
            "stop_list": EntriesButton(session, "Stop list", "The words to drop:", read_words, parse_words),
            "variants": EntriesButton(
                session, "Variant spellings", "A pair on each line, like queene=queen:", read_variants, parse_variants
            ),
            "lemma_corrections": EntriesButton(
                session,
                "Corrected lemmas",
                "A form and its lemma on each line, like uma=um:",
                read_variants,
                parse_variants,
            ),
        }
        self.form = Form(self, layout, TokeniserOptions, skip=self.lists, label_width=LABEL_WIDTH)
        self.form.changed.connect(self.changed)
        for each in describe(TokeniserOptions):
            if control := self.lists.get(each.name):
                control.changed.connect(self.changed)
                layout.insertWidget(layout.count() - 1, labelled(each.label, control, each.help, LABEL_WIDTH))

    def options(self) -> TokeniserOptions:
        """Raises `UserError`."""
        return self.form.options(**{name: control.value for name, control in self.lists.items()})

    def show_options(self, options: TokeniserOptions) -> None:
        self.form.value = dataclasses.asdict(options)
        for name, control in self.lists.items():
            control.value = getattr(options, name)
