"""What every panel must do, whatever its question."""

import inspect
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMenu

from wvexplorer import train
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.gui.pages import TABS
from wvexplorer.gui.panel import Panel

pytestmark = pytest.mark.parametrize("key", TABS)


@pytest.fixture(scope="module")
def three_words():
    corpus = corpus_from_texts(["<b> fish & fish <b> &\n" * 10], tokeniser="whitespace", punctuation=True)
    return train(corpus, dim=4, epochs=1)


def has_something_to_say(panel):
    return panel.result is not None or (panel.message.isVisible() and panel.message.label.text().endswith((".", "?")))


def private_names(kind):
    """Those that the class's own source defines, as methods or as attributes, less those that it extends on purpose."""
    source = inspect.getsource(kind)
    assigned = re.findall(r"(?m)^\s*((?:self\.\w+,? ?)+)(?::[^=\n]+)?= ", source)
    names = {*vars(kind), *re.findall(r"self\.(\w+)", " ".join(assigned))}
    return {name for name in names if re.match("_[a-z]", name) and f"super().{name}(" not in source}


def test_it_replaces_nothing_private_of_panel(key):
    kinds = [kind for kind in TABS[key][1].load().__mro__ if kind.__module__.startswith("wvexplorer.gui.panels.")]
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


def test_it_fits_a_small_screen_exports_and_can_be_closed_while_busy(app, key, toy_model, tmp_path):
    app.load(toy_model)
    panel = app.open(key)
    assert has_something_to_say(panel)
    assert (app.window.width(), app.window.height()) == (1280, 720)

    menu = QMenu(panel)
    if panel.result is not None:
        panel.add_exports(menu)
    for number, action in enumerate(each for each in menu.actions() if each.text().startswith(("Table", "Figure"))):
        path = tmp_path / f"{number}.{'csv' if action.text().startswith('Table') else 'svg'}"
        app.answer(path)
        action.trigger()
        app.settle()
        assert path.stat().st_size > 0

    panel.ask_again()
    app.until(lambda: True)
    app.window.close_without_asking()
    assert not app.session.jobs.active
