"""A corpus is corrected on its page, with real keys and clicks, and every correction can be undone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QListWidget

from tests.toy import toy_texts
from wvexplorer import corpus_from_texts, train
from wvexplorer.gui.shell.import_dialog import ImportDialog
from wvexplorer.gui.widgets.tables.table_view import TableView

CHAPTERS = list(toy_texts(6, 10).values())
NOVELS = {
    name: "".join(f"CHAPTER {number}\n{text}\n" for number, text in enumerate(CHAPTERS[at : at + 2], 1))
    for name, at in (("austen-emma.txt", 0), ("Austen, J-sense.txt", 2), ("melville-typee.txt", 4))
}


@pytest.fixture(scope="module")
def model():
    corpus = corpus_from_texts(NOVELS, {"year": [1851, 1811, None], "form": ["novel", "Novl", "travel"]}, name="Novels")
    return train(corpus, "svd", dim=8, min_count=1, name="Counts")


@pytest.fixture
def page(app, model):
    app.load(model)
    return app.open("documents")


def pick(app, menu, *path):
    for text in path:
        menu.aboutToShow.emit()
        (action,) = [each for each in menu.actions() if each.text() == text]
        menu = action.menu()
    action.trigger()
    app.settle()


def type_keys(app, text):
    for character in text:
        key = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab, "\x1b": Qt.Key.Key_Escape}.get(character, character)
        QTest.keyClick(app.window.focusWidget(), key)


def select(app, table, first, last):
    app.click_cell(table, *first)
    point = table.view.visualRect(table.model.index(*last)).center()
    QTest.mouseClick(table.view.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, point)


def press(app, *keys):
    app.keys(*keys)
    app.settle()


def previewing(app, seen, text=None):
    def answer(dialog):
        if text is not None:
            app.type(dialog.findChild(QLineEdit), text, enter=False)
        app.until(lambda: not app.session.jobs.active)
        seen.append(dialog.findChild(TableView).table)
        app.click("Apply", dialog)

    return answer


def test_cells_are_typed_one_after_another_and_the_model_stays(app, page, model):
    app.click_cell(page.table, 0, 2)
    type_keys(app, "1815\n9\x1b")
    press(app, "Down")
    type_keys(app, "1846\ttale\n")
    app.settle()
    assert app.session.corpus.metadata == {"year": [1815, 1811, 1846], "form": ["novel", "Novl", "tale"]}
    assert app.session.model.corpus is app.session.corpus and not app.window.notices.isVisible()
    assert page.table.table["year"] == [1815, 1811, 1846]
    press(app, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.session.corpus.metadata == model.corpus.metadata
    app.session.undo.redo()
    app.settle()
    assert app.session.corpus.metadata["year"] == [1815, 1811, None]


def test_a_refused_value_changes_nothing_and_is_no_step(app, page):
    app.click_cell(page.table, 0, 2, double=True)
    type_keys(app, "18x5\n")
    app.settle()
    assert "is not a year" in app.problems()[0]
    assert app.session.corpus.metadata["year"][0] == 1851 and not app.session.undo.canUndo()


def test_filling_and_pasting_follow_the_order_in_view(app, page):
    page.table.view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    app.settle()
    order = page.table.table["document"]
    assert order != list(NOVELS)

    def column(name):
        return [app.session.corpus.metadata[name][list(NOVELS).index(each)] for each in order]

    app.click_cell(page.table, 0, 2)
    QGuiApplication.clipboard().setText('1900\t"a\tb"\r\n1901\t<b>\r\n')
    press(app, "Ctrl+V")
    assert column("year")[:2] == [1900, 1901] and column("form")[:2] == ["a b", "<b>"]
    select(app, page.table, (1, 3), (2, 3))
    press(app, "Ctrl+D")
    assert column("form") == ["a b", "<b>", "<b>"]
    select(app, page.table, (0, 2), (1, 2))
    press(app, "Ctrl+C")
    assert QGuiApplication.clipboard().text() == "1900\n1901"
    type_keys(app, "1850\n")
    app.settle()
    assert column("year")[:2] == [1850, 1850]
    app.click_cell(page.table, 2, 2)
    press(app, "Ctrl+V")
    assert "do not fit" in app.problems()[0]
    app.click_cell(page.table, 0, 3)
    press(app, "Delete")
    assert column("form")[0] is None


def test_columns_from_the_menu(app, page, tmp_path):
    seen = []
    app.answer(previewing(app, seen, "{author}-{title}"))
    pick(app, page.metadata_menu, "Take columns from file names…")
    assert seen[0]["title"] == app.session.corpus.metadata["title"] == ["emma", "sense", "typee"]

    def merge(dialog):
        for row in (0, 1):
            dialog.findChild(QListWidget).item(row).setCheckState(Qt.CheckState.Checked)
        app.type(dialog.findChild(QLineEdit), "Austen")

    app.answer(merge)
    pick(app, page.metadata_menu, "Merge labels", "author")
    app.answer(lambda dialog: app.type(dialog.findChild(QLineEdit), "genre"))
    pick(app, page.metadata_menu, "Rename the column", "form")
    pick(app, page.metadata_menu, "Delete the column", "title")
    app.answer(lambda dialog: app.type(dialog.findChild(QLineEdit), "note"))
    pick(app, page.metadata_menu, "Add a column…")
    (tmp_path / "authors.csv").write_text("author,sex\nAusten,f\nmelville,m\n")
    app.answer(tmp_path / "authors.csv", previewing(app, seen))
    pick(app, page.metadata_menu, "Attach a table…")
    assert page.table.table.names[2:] == ["year", "genre", "author", "note", "sex"]
    assert (page.table.table["author"], page.table.table["sex"]) == (["Austen", "Austen", "melville"], ["f", "f", "m"])
    assert app.session.undo.count() == 6


def test_changed_texts_keep_senses_and_lists_and_mark_the_model(app, page, model, tmp_path):
    session = app.session

    def sorted_lines():
        result = app.open("senses").result
        app.open("documents")
        return {
            use.text for use, label in zip(result.uses, result.labels, strict=True) if result.names[label] == "mine"
        }

    session.set_word("bank")
    session.add_to_list("waters", ["river"])
    senses = app.open("senses")
    places = senses.result.places[senses.result.documents > 0].tolist()[::2]
    rest = sorted(set(senses.result.places.tolist()) - set(places))
    senses._edit("sort", lambda _: {"mine": places, "other": rest})
    app.settle()
    mine = sorted_lines()
    assert len(mine) > 3

    app.click_cell(page.table, 0)
    app.answer("Remove")
    pick(app, page.texts_menu, "Remove the selected documents…")
    seen = []
    app.answer(previewing(app, seen))
    pick(app, page.texts_menu, "Cut long documents…")
    assert seen[0]["heading"] == session.corpus.metadata["heading"] == ["CHAPTER 1", "CHAPTER 2"] * 2
    (tmp_path / "new.txt").write_text("The zebra drinks from the river.")
    app.answer(tmp_path / "new.txt")
    pick(app, page.texts_menu, "Add texts…")
    app.click("Import", app.window.findChild(ImportDialog))
    app.settle()
    assert session.corpus.document_names[3:] == ["melville-typee.txt (2)", "new.txt"]
    assert sorted_lines() == mine and session.word_lists == {"waters": ("river",)}
    assert app.window.top_bar.models.currentText() == "Counts (earlier texts)"

    app.click("Train again")
    app.settle()
    assert "zebra" in session.model and session.model.provenance["settings"] == model.provenance["settings"]
    assert not app.window.notices.isVisible()
    press(app, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert session.corpus.hash == model.corpus.hash and sorted_lines() == mine
    assert [info["name"] for info in session.project.outdated_models()] == ["Counts (trained again)"]


def test_an_edit_in_hand_never_lands_in_another_column(app, page):
    app.click_cell(page.table, 0, 2)
    type_keys(app, "1815")
    pick(app, page.metadata_menu, "Delete the column", "year")
    type_keys(app, "\n")
    app.settle()
    assert app.session.corpus.metadata == {"form": ["novel", "Novl", "travel"]}
