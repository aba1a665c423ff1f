"""Boxes for typing words."""

import itertools
import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu, QWidget

from wvexplorer.base.io.word_lists import read_words
from wvexplorer.base.spelling import near_spellings
from wvexplorer.figures.guard import guarded
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.gui.theme import icon
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import menu_text, timer
from wvexplorer.gui.widgets.controls import Text

_OFFERED = 8
_PAUSE = 60  # ms; the page answers first
_SEARCHED = 150_000


def completions(typed: str, vocabulary: Sequence[str]) -> list[str]:
    """The most frequent words that begin as typed or, failing that, near spellings."""
    starts = (typed, typed.lower(), typed.title())
    beginning = (word for word in itertools.islice(vocabulary, _SEARCHED) if word.startswith(starts))
    return list(itertools.islice(beginning, _OFFERED)) or near_spellings(typed, vocabulary, _OFFERED)


@guarded
class WordBox(Text):
    """Completes the word that is being typed, so it also serves for phrases, sums and lists."""

    entered = Signal()  # by Enter, or by picking a completion

    def __init__(self, session: Session, value: str = "", hint: str = "", width: int = 150, live: bool = True) -> None:
        super().__init__(value, hint, width, live=live)
        self.session = session
        self._looking = Latest(session.jobs, self)
        self._offers = QStringListModel(self)
        self._completer = QCompleter(self._offers, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(_OFFERED)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._complete)
        self._soon = timer(self, self._look_up, _PAUSE, once=True)
        self.textEdited.connect(lambda _: self._soon.start())
        self.returnPressed.connect(self._return_pressed)

    def _stem(self) -> str:
        before = self.text().encode("utf-16-le")[: 2 * self.cursorPosition()].decode("utf-16-le")  # as Qt counts
        return re.split(r"[\s,;+]", before)[-1]

    def _look_up(self) -> None:
        source, stem = self.session.model or self.session.corpus, self._stem()
        if source is None or not stem:
            self._close_offers()
        else:
            self._looking.start(lambda _: completions(stem, source.words), done=self._offer)

    def _offer(self, words: list[str]) -> None:
        if not self.hasFocus() or words in ([], [self._stem()]):
            self._close_offers()
            return
        self._offers.setStringList(words)
        self._completer.complete()
        if popup := self._completer.popup():
            popup.setCurrentIndex(self._offers.index(-1))  # Enter takes what was typed, unless an offer is picked
            popup.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click elsewhere only closes the offers, so what is typed next would still land here."""
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            place, window = event.globalPosition().toPoint(), self.window()
            clicked = window.childAt(window.mapFromGlobal(place))
            if (
                isinstance(clicked, QLineEdit)
                and isinstance(watched, QWidget)
                and not watched.geometry().contains(place)
            ):
                self._close_offers()
                clicked.setFocus(Qt.FocusReason.MouseFocusReason)
        return False

    def _close_offers(self) -> None:
        self._soon.stop()
        self._looking.drop()
        if popup := self._completer.popup():
            popup.hide()

    def _complete(self, word: str) -> None:
        length = len(self._stem().encode("utf-16-le")) // 2
        self.setSelection(self.cursorPosition() - length, length)
        self.insert(word)
        self._enter()

    def _return_pressed(self) -> None:
        popup = self._completer.popup()
        if not (popup and popup.isVisible() and popup.currentIndex().isValid()):  # or `_complete` follows
            self._enter()

    def _enter(self) -> None:
        self._close_offers()
        self._finished()
        self.entered.emit()


@guarded
class CurrentWordBox(WordBox):
    """Shows the session's word, and sets it: on Enter, and as soon as what is typed is a known word."""

    def __init__(self, session: Session, hint: str = "", width: int = 170) -> None:
        super().__init__(session, session.word, hint, width)
        self._typing = False
        self.changed.connect(self._typed)
        self.entered.connect(self._entered)
        session.word_changed.connect(self._follow)
        session.project_changed.connect(self._follow)

    def _follow(self) -> None:
        if self.session.word != self.value:
            self.value, self._typing = self.session.word, False

    def _typed(self) -> None:
        model, corpus, word = self.session.model, self.session.corpus, self.value
        if word != self.session.word and (word in model if model else corpus and corpus.find(word) is not None):
            typing, self._typing = self._typing, True
            self.session.set_word(word, typing=typing)

    def _entered(self) -> None:
        self.session.set_word(self.value, typing=self._typing)
        self._typing = False
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._typing = False


class WordsBox(WordBox):
    """Several words: typed, pasted, or taken from a word list or a file. Read them as `words`."""

    def __init__(
        self, session: Session, value: str = "", hint: str = "words, between commas", width: int = 260
    ) -> None:
        super().__init__(session, value, hint, width, live=False)
        self.setMaxLength(10_000_000)
        pick = self.addAction(icon("down"), self.ActionPosition.TrailingPosition)
        pick.setText("Take the words from a list or a file")
        pick.setShortcut("Alt+Down")
        pick.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        pick.triggered.connect(self._offer_lists)

    def _offer_lists(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, words in self.session.word_lists.items():
            menu.addAction(menu_text(f"{name} ({len(words):,})"), partial(self._take, words))
        menu.addSeparator()
        menu.addAction("From a file…", self._take_file)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _take(self, words: Sequence[str]) -> None:
        self.value = tuple(words)
        self.changed.emit()

    def _take_file(self) -> None:
        if path := dialogs.file_to_open(self, "Open a word list"):
            self.session.jobs.start(self, lambda _: read_words(path), done=self._take)
