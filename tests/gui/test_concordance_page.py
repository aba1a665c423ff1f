import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDoubleSpinBox, QListWidget

from tests.toy import toy_texts
from wvexplorer.corpus.importing.load import corpus_from_texts

TEXTS = [text.lower() for text in toy_texts().values()]


def uses(pattern, texts=TEXTS):
    return sum(len(re.findall(rf"\b(?={pattern}\b)", text)) for text in texts)


@pytest.fixture
def lines(app, toy):
    app.load(toy)
    app.session.set_word("river")
    return app.open("concordance")


def test_it_finds_words_phrases_and_wildcards_and_follows_the_current_word(app, lines):
    assert len(lines.result.table) == uses("river")
    for typed, pattern in (("The River", "the river"), ("s*r?", "shore"), ("Lake", "lake")):
        app.type(lines.box, typed)
        app.settle()
        assert len(lines.result.table) == uses(pattern)
    assert app.session.word == "lake"
    app.type(lines.box, "l?ke|sea")
    app.session.set_word("gold")
    app.settle()
    assert (lines.box.value, len(lines.result.table)) == ("gold", uses("gold"))


def test_a_line_opens_its_document_at_that_place(app):
    app.load(corpus_from_texts({"long": "😀 <b>filler</b> goes on. " * 5000 + "Here is the Needle at last. " * 2}))
    app.session.set_word("needle")
    panel = app.open("concordance")
    app.click_cell(panel.table, 0)
    text = panel.reader.text
    cursor = text.textCursor()
    cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor, 14)
    assert cursor.selectedText() == "Needle at last"
    assert text.viewport().rect().contains(text.cursorRect().center())
    app.click("Earlier")
    assert "<b>filler</b>" in text.toPlainText() and "Needle" not in text.toPlainText()


def test_the_filter_holds_for_every_tab_and_each_count_opens_its_lines(app, lines):
    def choose(dialog):
        dialog.findChildren(QDoubleSpinBox)[1].setValue(1919)
        dialog.findChild(QListWidget).item(0).setCheckState(Qt.CheckState.Checked)
        app.click("OK", dialog)

    app.answer(choose)
    app.click("All documents")
    app.settle()
    assert len(lines.result.table) == uses("river", TEXTS[:20:2])

    for key in ("collocates", "frequency"):
        panel = app.open(key)
        count = panel.result.table["count"][1]
        app.click_cell(panel.tables[0], 1, double=True)
        app.settle()
        assert app.panel is lines and len(lines.result.table) == count > 0
    app.click("Only 1 document  ×")
    app.settle()
    assert len(lines.result.table) == uses("river", TEXTS[:20:2])


def test_a_link_leaves_nothing_of_the_search_before(app, lines, toy):
    app.session.go(
        "concordance", query="tax", options={"match": "exact", "near": "gold", "window": 1}, documents=[3, 7]
    )
    app.settle()
    assert len(lines.result.table) == uses("(tax gold|gold tax)", [TEXTS[3], TEXTS[7]])
    app.session.go("concordance", query="the", documents=[1], passages=100)
    app.settle()
    assert len(lines.result.table) == toy.passages(100).select([1]).counts["the"]
    app.session.go("concordance")
    app.settle()
    assert len(lines.result.table) == uses("river")


def test_hebrew_lines_run_from_right_to_left(app):
    app.load(corpus_from_texts(["לפני מילה אחרי"]))
    app.session.set_word("מילה")
    table = app.open("concordance").table
    assert table.table["left"] == ["לפני"]
    assert table.view.columnViewportPosition(1) > table.view.columnViewportPosition(3)


def test_frequency_goes_by_year_even_if_opened_before_the_texts(app, toy):
    panel = app.open("frequency")
    app.load(toy)
    assert panel.result.by == "year"
