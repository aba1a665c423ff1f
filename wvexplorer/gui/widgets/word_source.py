"""Choose which words a page is about: the most frequent, a neighbourhood, word lists, typed words or a selection."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.base.errors import UserError
from wvexplorer.gui.session import Session, WordLists
from wvexplorer.gui.theme import TIGHT
from wvexplorer.gui.widgets.basic import menu_button, menu_text, row, tooltip
from wvexplorer.gui.widgets.controls import Choice, WholeNumber
from wvexplorer.gui.widgets.word_box import WordBox, WordsBox

_KINDS = {"top": "Most frequent", "around": "Nearest to", "lists": "Word lists", "typed": "Typed words"}


class Chosen(NamedTuple):
    """As `analysis.chosen_words` takes them."""

    words: tuple[str, ...] | None
    around: str | None
    n: int


class WordSource(QWidget):
    """A neighbourhood stays around its own word, so that selecting another does not change the picture."""

    changed = Signal()

    def __init__(self, session: Session, kind: str, top: int, nearest: int, most: int) -> None:
        super().__init__()
        self.session = session
        self._selection: tuple[str, ...] = ()
        self._unticked: list[str] = []
        self._first_word = ""
        self.kind = Choice(self._kinds, value=kind)
        self.around, self.typed = WordBox(session, width=110, live=False), WordsBox(session, width=240)
        self.top, self.nearest = WholeNumber(top, 1, most), WholeNumber(nearest, 1, min(most, 9999))
        self.lists = menu_button("Lists", self._offer_lists)
        self._parts: dict[str, Any] = {
            name: getattr(self, name) for name in ("kind", "around", "nearest", "top", "typed")
        }
        self.setLayout(row(*self._parts.values(), self.lists, gap=TIGHT))
        self.setFocusProxy(self.kind)
        for part, name in ((self.top, "How many words"), (self.nearest, "How many words"), (self.around, "Which word")):
            part.setAccessibleName(name)
            part.setToolTip(tooltip(name))
        self.kind.changed.connect(self._start_from_current_word)
        for part in self._parts.values():
            part.changed.connect(self._edited)
        session.lists_changed.connect(self._arrange)
        session.data_changed.connect(self._check_first_word)
        self._arrange()

    def _kinds(self) -> dict[str, str]:
        return _KINDS | ({"selection": f"{len(self._selection):,} selected"} if self._selection else {})

    @property
    def value(self) -> dict[str, Any]:
        held = {"selection": self._selection, "unticked": self._unticked}
        return {name: part.value for name, part in self._parts.items()} | held

    @value.setter
    def value(self, values: Mapping[str, Any]) -> None:
        self._selection = tuple(values.get("selection", self._selection))
        self._unticked = list(values.get("unticked", self._unticked))
        self.kind.refill(self.kind.value)
        for name in values.keys() & self._parts.keys():
            self._parts[name].value = values[name]
        self._arrange()

    def select(self, words: Sequence[str]) -> None:
        """Words that are a whole list become that list, so that the picture follows as it grows."""
        lists = self.session.word_lists
        name = next((name for name, each in lists.items() if tuple(each) == tuple(words)), None)
        if name is None:
            self.value = {"kind": "selection", "selection": words}
        else:
            self.value = {"kind": "lists", "unticked": [each for each in lists if each != name]}
        self.changed.emit()

    def look_around(self, word: str) -> None:
        self.value = {"kind": "around", "around": word}
        self.changed.emit()

    @property
    def ticked_lists(self) -> WordLists:
        return {name: words for name, words in self.session.word_lists.items() if name not in self._unticked}

    def show_first_word(self) -> None:
        """An empty box stands for the word that was current when the neighbourhood was first shown."""
        if self.kind.value == "around":
            self._first_word = self._first_word or self.session.word
            self.around.setPlaceholderText(self._first_word)

    def chosen(self) -> Chosen:
        """Raises `UserError` while there are no words."""
        match self.kind.value:
            case "top":
                return Chosen(None, None, self.top.value)
            case "around":
                return Chosen(None, self.around.value or self._first_word or self.session.word, self.nearest.value)
            case "lists":
                words = tuple(dict.fromkeys(word for each in self.ticked_lists.values() for word in each))
                remedy = "Tick a word list that has words in it."
                if not self.session.word_lists:
                    remedy = "There are no word lists yet. To start one, right-click any word and choose Add to list."
            case "typed":
                words, remedy = self.typed.words, "Type or paste some words above, with commas between them."
            case _:
                words, remedy = self._selection, "Select some words first."
        if not words:
            raise UserError(remedy)
        return Chosen(words, None, 1)

    def _check_first_word(self) -> None:
        if self.session.model is None or self._first_word not in self.session.model:
            self._first_word = ""

    def _start_from_current_word(self) -> None:
        if self.kind.value == "around":
            self.around.value = self.session.word

    def _edited(self) -> None:
        self._arrange()
        self.changed.emit()

    def _arrange(self) -> None:
        owners = {
            self.top: "top",
            self.around: "around",
            self.nearest: "around",
            self.typed: "typed",
            self.lists: "lists",
        }
        for part, kind in owners.items():
            part.setHidden(self.kind.value != kind)
        ticked = list(self.ticked_lists)
        many = f"{len(ticked)} of {len(self.session.word_lists)}"
        self.lists.setText(menu_text(ticked[0][:20]) if len(ticked) == 1 else many)
        self.lists.setEnabled(bool(self.session.word_lists))

    def _offer_lists(self, menu: QMenu) -> None:
        names = list(self.session.word_lists)
        for name, words in self.session.word_lists.items():
            toggled = sorted({*self._unticked} ^ {name})
            action = menu.addAction(menu_text(f"{name} ({len(words):,})"), partial(self._untick, toggled))
            action.setCheckable(True)
            action.setChecked(name not in self._unticked)
        menu.addSeparator()
        menu.addAction("All", partial(self._untick, []))
        menu.addAction("None", partial(self._untick, names))

    def _untick(self, names: list[str]) -> None:
        self._unticked = names
        self._edited()
