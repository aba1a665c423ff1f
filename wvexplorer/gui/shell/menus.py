"""The menu bar."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from wvexplorer.gui import preferences, theme
from wvexplorer.gui.keys import sequences
from wvexplorer.gui.pages import PAGES
from wvexplorer.gui.session import Session
from wvexplorer.gui.shell.commands import COMMANDS
from wvexplorer.gui.shell.navigation import Navigation
from wvexplorer.gui.shell.top_bar import TopBar
from wvexplorer.gui.widgets.basic import menu_text
from wvexplorer.project.project import recent_projects

Prefer = Callable[[str, object], None]  # keeps one of the user's preferences, and follows it
_Keys = QKeySequence.StandardKey


def add_menus(window: QMainWindow, navigation: Navigation, top_bar: TopBar, prefer: Prefer) -> None:
    session = navigation.session
    menus = {name: window.menuBar().addMenu(f"&{name}") for name in ("File", "Edit", "Model", "View", "Help")}
    for make, keys in ((session.undo.createUndoAction, _Keys.Undo), (session.undo.createRedoAction, _Keys.Redo)):
        action = make(window)
        action.setShortcuts(keys)
        menus["Edit"].addAction(action)
    menus["Edit"].addSeparator()
    _add(menus["Edit"], "&Find a word", "Ctrl+K", top_bar.find_word)

    actions = {}
    for command in COMMANDS.values():
        if command.menu:
            if command.starts_group:
                menus[command.menu].addSeparator()
            actions[command] = _add(menus[command.menu], command.text, command.keys, partial(session.go, command.name))

    def enable() -> None:
        for command, action in actions.items():
            action.setEnabled(bool(command.enabled(session)))

    session.data_changed.connect(enable)
    enable()

    recent = QMenu("&Recent projects", window)
    recent.aboutToShow.connect(partial(_list_recent, recent, session))
    menus["File"].insertMenu(actions[COMMANDS["save_project"]], recent)
    menus["File"].addSeparator()
    if sys.platform == "darwin":  # where Qt moves Quit and About to the application's menu
        _add(menus["File"], "Minimise", "Ctrl+M", window.showMinimized)
        _add(menus["File"], "Close window", "Ctrl+W", lambda: (QApplication.activeWindow() or window).close())
    _add(menus["File"], "E&xit" if sys.platform == "win32" else "&Quit", "Ctrl+Q", window.close)
    _fill_view_menu(menus["View"], navigation, top_bar, prefer)


def _add(menu: QMenu, text: str, keys: str, run: Callable[[], object]) -> QAction:
    action = menu.addAction(text, run)
    action.setShortcuts(sequences(keys))
    return action


def _list_recent(menu: QMenu, session: Session) -> None:
    menu.clear()
    for path in recent_projects():
        menu.addAction(menu_text(str(path)), partial(session.go, "open_project", folder=path))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _fill_view_menu(menu: QMenu, navigation: Navigation, top_bar: TopBar, prefer: Prefer) -> None:
    menu.addActions(top_bar.history_actions)
    menu.addSeparator()
    for number, page in enumerate(PAGES, 1):
        _add(menu, page, f"Ctrl+{number % 10}" if number <= 10 else "", partial(navigation.show_page, page))
    menu.addSeparator()
    _add(menu, "&Next tab", "Ctrl+Tab", partial(navigation.next_tab, 1))
    _add(menu, "&Previous tab", "Ctrl+Shift+Tab", partial(navigation.next_tab, -1))
    menu.addSeparator()
    side = QAction("&Side panel", menu, checkable=True, checked=preferences.get("side panel", True))
    side.setShortcuts(sequences("F9"))
    side.toggled.connect(partial(prefer, "side panel"))
    menu.addAction(side)
    looks, group = menu.addMenu("&Appearance"), QActionGroup(menu)
    for appearance, text in theme.APPEARANCES.items():
        action = group.addAction(looks.addAction(text, partial(prefer, "appearance", appearance)))
        action.setCheckable(True)
        action.setChecked(appearance == preferences.get("appearance", "system"))
