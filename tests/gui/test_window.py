"""What the window does on every page: faults, help, keys and tables."""

import logging
import threading
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCompleter, QMessageBox

from tests.gui.purity import watching
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.gui.pages import GROUPS, PAGES, PLACES
from wvexplorer.gui.shell import faults, preloading
from wvexplorer.gui.shell.help import Manual
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.word_box import CurrentWordBox


@pytest.fixture
def table(app, toy):
    app.load(toy)
    return app.open("corpus").tables[0]


def test_an_unexpected_error_shows_its_details_and_goes_to_the_log(app, toy_model, monkeypatch):
    log = logging.getLogger("wvexplorer")
    monkeypatch.setattr(log, "handlers", [])
    faults.start_logging()
    app.load(toy_model)
    app.session.build("Failing", lambda _: 1 / 0)
    app.settle()
    log.handlers[0].close()
    assert str(faults.log_file()) in app.window.findChild(QMessageBox).text()
    app.click("Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "Traceback" in faults.log_file().read_text()
    assert app.open("neighbours").is_answered


def test_f1_opens_each_tabs_help(app):
    for key, place in PLACES.items():
        app.open(key)
        app.keys("F1")
        manual = app.window.findChild(Manual)
        assert manual.isVisible() and (place.view or place.tab).casefold() in manual.browser.toPlainText().casefold()
        assert len(manual.browser.toPlainText()) > 500
        manual.close()


def test_there_are_at_most_thirty_tabs_outside_learn_and_each_recalls_its_view(app):
    assert sum(len(tabs) for page, tabs in PAGES.items() if page not in GROUPS["Learn"]) <= 30
    app.open("stability")
    app.keys("Ctrl+Tab", "Ctrl+Shift+Tab")
    assert app.panel.key == "stability"


def test_a_question_that_changes_a_widget_or_starts_a_job_is_noticed(app):
    panel = app.open("report")
    watching(lambda: (panel.note.setVisible(False), app.session.save(int)), found := [])()
    assert [each.split()[1:3] for each in found[:2]] == [["calls", "setVisible"], ["starts", "a"]]


def test_finding_in_the_manual_goes_round(app):
    app.menu("Help", "Manual")
    manual, places = app.window.findChild(Manual), []
    matches = manual.browser.toPlainText().lower().count("ctrl")
    for _ in range(matches + 1):
        app.type(manual.sought, "ctrl")
        places.append(manual.browser.textCursor().position())
    assert manual.isVisible() and len(set(places)) == matches > 1 and places[-1] == places[0]


def test_the_tab_key_reaches_a_forms_options_before_its_link_to_more(app, toy_model):
    app.load(toy_model)
    form = app.open("neighbours").controls["options"]
    form.more.setFocus()
    app.keys("Shift+Tab")
    assert any(each.isAncestorOf(app.window.focusWidget()) for each in form.controls.values())


def test_the_keys_of_the_manual(app, toy_model):
    app.session.remember("page/map", {"options": {"method": "pca"}})
    app.load(toy_model)
    for number, page in enumerate(list(PAGES)[:10], 1):
        app.keys(f"Ctrl+{number % 10}")
        assert (PLACES[app.panel.key].page, PLACES[app.panel.key].tab) == (page, PAGES[page][0])
    app.keys("Ctrl+4", "Ctrl+Tab")
    assert app.panel.key == "similarity"
    before = app.session.word
    app.keys("Ctrl+K")
    QTest.keyClicks(app.window.focusWidget(), "gold\r")
    app.keys("Ctrl+Shift+Tab", "Alt+Left")
    assert (app.panel.key, app.session.word) == ("neighbours", before)
    app.keys("Alt+Right", "F9")
    assert app.session.word == "gold" and not app.window.side_panel.isVisible()


def test_a_table_sorts_filters_and_copies_what_is_shown(app, table):
    header = table.view.horizontalHeader()
    point = QPoint(header.sectionViewportPosition(table.table.names.index("word")) + 20, 8)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)
    app.settle()
    assert list(table.table["word"]) == sorted(app.session.corpus.words)
    table.setFocus()
    app.keys("Ctrl+F")
    QTest.keyClicks(app.window.focusWidget(), "ther")
    app.settle()
    assert list(table.table["word"]) == ["father", "mother"]
    app.keys("Return", "Down", "Ctrl+C")
    app.settle()
    heading, *rows = QApplication.clipboard().text().splitlines()
    assert [row.split("\t")[heading.split("\t").index("word")] for row in rows] == ["mother"]
    app.keys("Return")
    assert app.session.word == "mother"


def test_a_sentence_that_begins_with_an_arabic_word_runs_from_the_left(app, toy_model):
    app.load(toy_model)
    app.session.set_word("الإنسان")
    assert app.open("neighbours").message.label.text().startswith("\N{LEFT-TO-RIGHT MARK}“الإنسان”")


@pytest.mark.parametrize(("before", "stem", "word"), [("king, ", "हिन्दु", "हिन्दुस्तान"), ("𐌰𐌱 ", "𐌲", "𐌲𐌿𐌸")])
def test_a_completion_replaces_just_the_word_being_typed(app, before, stem, word):
    app.load(corpus_from_texts([f"{word} sea"]))
    app.open("corpus")
    app.keys("Ctrl+K")
    box = app.window.top_bar.word
    box.setText(f"{before} sea")
    box.cursorBackward(False, 4)
    box.insert(stem)
    offers = box.findChild(QCompleter).popup()
    app.until(offers.isVisible, 20)
    QTest.keyClick(offers, Qt.Key.Key_Down)
    QTest.keyClick(offers, Qt.Key.Key_Return)
    assert box.text() == f"{before}{word} sea"
    app.keys("Alt+Left")
    assert stem not in app.session.word.split()


def test_a_click_on_another_box_leaves_the_completions_for_it(app, toy_model):
    app.load(toy_model)
    other = app.open("neighbours").findChild(CurrentWordBox)
    app.keys("Ctrl+K")
    app.type(app.window.top_bar.word, "ri", enter=False)
    offers = app.window.top_bar.word.findChild(QCompleter).popup()
    app.until(offers.isVisible, 20)
    QTest.mousePress(offers, Qt.MouseButton.LeftButton, pos=offers.mapFromGlobal(other.mapToGlobal(QPoint(9, 9))))
    QTest.mouseRelease(other, Qt.MouseButton.LeftButton)
    assert app.window.focusWidget() is other and not offers.isVisible()


def test_the_focus_stays_on_the_page_when_its_offer_goes(app):
    panel = app.open("neighbours")
    app.keys()
    app.button("Try the sample", panel).setFocus()
    panel.message.say("Working.")
    assert panel.isAncestorOf(app.window.focusWidget())


def test_a_long_table_scrolls_to_its_chosen_row_and_has_room_for_later_words(app, table):
    table.show_table(Table(Column("word", ["a"] * 499 + ["knowledge"], "word"), Column("note", ["x" * 400] * 500)))
    table.select_row(499)
    cell = table.view.visualRect(table.view.currentIndex().siblingAtColumn(0))
    assert 0 < cell.center().y() < table.view.viewport().height()
    assert cell.width() > table.fontMetrics().horizontalAdvance("knowledge") + 16


def test_a_suggested_file_name_keeps_combining_marks():
    assert dialogs.file_stem("Neighbours of “हिन्दी”: a/b") == "Neighbours of हिन्दी a b"


def test_enter_does_not_delete_a_model(app, toy_model):
    app.load(toy_model)
    app.answer(lambda box: QTest.keyClick(box, Qt.Key.Key_Return))
    app.menu("Model", "Delete…")
    app.settle()
    assert app.session.project.model_names == [toy_model.name]


def test_preloading_waits_for_running_work_and_imports_libraries_on_a_worker(app, qtbot, monkeypatch):
    loaded, release = {}, threading.Event()

    def load(name):
        loaded[name] = threading.current_thread() is threading.main_thread()
        assert find_spec(name)

    monkeypatch.setattr(preloading, "import_module", load)
    monkeypatch.setattr(preloading, "PLACES", {"map": SimpleNamespace(load=lambda: load("wvexplorer.gui"))})
    app.session.jobs.start(app.session, lambda _: release.wait(20))
    preloading.preload_when_idle(app.session)
    qtbot.wait(150)
    too_early = dict(loaded)
    release.set()
    app.until(lambda: not any(each.isActive() for each in app.session.findChildren(QTimer)))
    app.settle()
    assert not too_early and loaded.pop("wvexplorer.gui")
    assert loaded and not any(loaded.values())
