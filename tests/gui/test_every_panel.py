"""What every panel must do, whatever its question."""

import ast
import inspect
import re
import threading
from functools import cache

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from tests.gui.answering import answered
from wvexplorer import train
from wvexplorer.base.call import Call
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.gui.pages import PLACES
from wvexplorer.gui.panel import Panel

pytestmark = pytest.mark.parametrize("key", PLACES)


@pytest.fixture(scope="module")
def three_words():
    corpus = corpus_from_texts(["<b> fish & fish <b> &\n" * 10], tokeniser="whitespace", punctuation=True)
    return train(corpus, dim=4, epochs=1)


def has_something_to_say(panel):
    return panel.result is not None or (panel.message.isVisible() and panel.message.label.text().endswith((".", "?")))


@cache
def private_names(kind):
    """Those that the class's own source defines or uses."""
    nodes = list(ast.walk(ast.parse(inspect.getsource(kind))))
    names = {*vars(kind), *(node.attr for node in nodes if isinstance(node, ast.Attribute))}
    return {name for name in names if re.match("_[a-z]", name)}


def test_it_neither_uses_nor_replaces_anything_private_of_panel(key):
    kinds = [kind for kind in PLACES[key].load().__mro__ if issubclass(kind, Panel) and kind is not Panel]
    assert {"_forget", "_soon"} <= private_names(Panel)
    assert not private_names(Panel) & {name for kind in kinds for name in private_names(kind)}


def test_with_no_data_and_then_with_a_three_word_vocabulary(app, key, three_words):
    panel = app.open(key)
    assert has_something_to_say(panel)

    app.load(three_words)
    for word in ("<b>", "no-such-word"):
        app.session.set_word(word)
        app.settle()
        assert has_something_to_say(panel)
        assert not panel.grab().isNull()
    rich = [each for each in app.window.findChildren(QLabel) if each.textFormat() != Qt.TextFormat.PlainText]
    assert not [each.text() for each in rich if "<b>" in each.text()]


def test_it_fits_a_small_screen_exports_and_can_be_closed_while_busy(app, key, toy_model, tmp_path, monkeypatch):
    app.load(toy_model)
    panel = answered(app, key, tmp_path)
    assert (app.window.width(), app.window.height()) == (1280, 720)

    menu = QMenu(panel)
    panel.add_exports(menu)
    assert menu.actions()
    for number, action in enumerate(each for each in menu.actions() if each.text().startswith(("Table", "Figure"))):
        path = tmp_path / f"{number}.{'csv' if action.text().startswith('Table') else 'svg'}"
        if path.suffix == ".csv":
            app.answer(path)
            action.trigger()
        else:
            action.trigger()
            app.until(QApplication.activeModalWidget)
            app.answer(path)
            app.click("Save…", QApplication.activeModalWidget())
        app.settle()
        assert path.stat().st_size > 0

    begun, ended, result = threading.Event(), threading.Event(), panel.result

    def finish_late(call, progress, cache=None):
        """As work does that cannot stop at once."""
        begun.set()
        while not progress.cancelled and not ended.wait(0.002):
            pass
        return ended.set() or object()

    monkeypatch.setattr(Call, "run", finish_late)
    panel.ask_again()
    app.until(begun.is_set)
    job, giving_up = panel.query.job, threading.Timer(20, ended.set)
    assert job.state == "running"
    giving_up.start()
    app.window.close_without_asking()
    giving_up.cancel()
    app.until(lambda: True)
    assert job.cancelled and ended.is_set() and panel.result is result
