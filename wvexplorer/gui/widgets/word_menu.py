"""The right-click menu of a word, the same wherever the word shows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import menu_text

_PLACES = {
    "concordance": "Read it in the texts",
    "neighbours": "Show its neighbours",
    "map": "Find it on the map",
    "word_change": "Follow it over time",
    "senses": "Find its senses",
}


def word_menu(parent: QWidget, session: Session, words: Sequence[str]) -> QMenu:
    """For one word, several or none. Show it with `popup`; it deletes itself."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def go(place: str) -> None:
        session.set_word(words[0])
        session.go(place)

    def new_list() -> None:
        if name := dialogs.ask_text(parent, "New word list", "Name of the list"):
            session.add_to_list(name, tuple(words))

    if len(words) == 1:
        for place, text in _PLACES.items():
            menu.addAction(text, partial(go, place))
    elif words:
        menu.addAction(f"Map these {len(words):,} words", lambda: session.go("map", words=tuple(words)))
    if words:
        lists = menu.addMenu("Add to list")
        for name in session.word_lists:
            lists.addAction(menu_text(name), partial(session.add_to_list, name, tuple(words)))
        lists.addAction("New list…", new_list)
        menu.addAction(
            "Copy word" + "s" * (len(words) > 1), lambda: QGuiApplication.clipboard().setText("\n".join(words))
        )
    return menu
