"""The window follows its system: keys, theme and shell."""

from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication

from wvexplorer.api import shells
from wvexplorer.gui import theme


@pytest.fixture
def on_macos(monkeypatch):
    for name in ("keys", "shell.menus"):
        monkeypatch.setattr(f"wvexplorer.gui.{name}.sys", SimpleNamespace(platform="darwin"))


def test_keys_on_macos_leave_the_systems_own_alone(on_macos, app, toy_model):
    keys = [each.toString() for action in app.window.findChildren(QAction) for each in action.shortcuts()]
    assert not {"Ctrl+Tab", "Ctrl+H", "Ctrl+P", "Alt+Left", "Ctrl+Shift+Q"} & set(keys)
    assert all(keys.count(each) == 1 for each in ("Ctrl+W", "Ctrl+M", "Ctrl+?", "Ctrl+Q", "Ctrl+["))
    app.load(toy_model)
    app.open("neighbours")
    app.keys("Meta+Tab", "Ctrl+Alt+I")
    assert app.panel.key == "similarity" and not app.window.side_panel.isVisible()


def test_a_theme_reaches_the_page_in_view_at_once_and_the_others_after(app, monkeypatch):
    def colour(label):
        return label.palette().text().color()

    hidden, shown = app.open("train").summary, app.window.message
    app.open("analogies")
    monkeypatch.setattr(theme, "_SLICE", 0.0005)
    sheet = QApplication.instance().styleSheet()
    try:
        app.menu("View", "Appearance", "Dark")
        assert colour(shown) == QColor(theme.DARK.muted)
        assert app.window.top_bar.grab().toImage().pixelColor(2, 2) == QColor(theme.DARK.base)
        app.until(lambda: colour(hidden) == colour(shown), 10)
        assert QApplication.instance().styleSheet() == sheet  # a new one would restyle every page in one go
    finally:
        app.menu("View", "Appearance", "Light")


def test_the_shell_is_asked_for_only_where_the_command_depends_on_it(app, toy_model, tmp_path, monkeypatch):
    monkeypatch.setattr(shells, "sys", SimpleNamespace(platform="win32"))
    app.load(toy_model)
    app.session.project.save_as(tmp_path / "work")
    app.open("analogies")
    for program, answer, start in (
        ("C:\\wv.exe", None, "C:\\wv.exe analogy "),
        ("C:\\My tools\\wv.exe", "PowerShell", "& 'C:\\My tools\\wv.exe' analogy "),
        ("C:\\My tools\\wv.exe", "Command Prompt", '"C:\\My tools\\wv.exe" analogy '),
    ):
        monkeypatch.setattr(shells, "program", lambda program=program: [program])
        if answer:
            app.answer(answer)
        app.menu("Edit", "Copy as a command")
        assert QApplication.clipboard().text().startswith(start)
