import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from wvexplorer.analysis.matrices import tables
from wvexplorer.analysis.matrices.axes import two_axes
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.figures.results.matrices import draw_axes
from wvexplorer.gui.panels.matrices import table as table_tab
from wvexplorer.gui.widgets.tables.matrix_view import HEADER


def click(app, view, row, column, double=False):
    (QTest.mouseDClick if double else QTest.mouseClick)(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.place(row, column).center()
    )
    app.settle()


def pick(app, choice, text):
    choice.setCurrentIndex(choice.findText(text))
    app.settle()


def in_view(app, view):
    view.tiles.values(*view.visible())
    app.settle()
    return view.tiles.values(*view.visible())


@pytest.mark.parametrize("case", ["documents", "groups", "window", "whole document", "passages"])
def test_a_cell_opens_as_many_lines_as_it_says(app, toy, case):
    app.load(toy.select([0]).renamed("One") if case == "passages" else toy)
    panel = app.open("matrices")
    app.type(panel.words, "the, of, bank")
    if case == "groups":
        panel.by.click()
        app.split("year", "Years in a period", "20")
        assert panel.result.grid.heading(1) == "1920–1939"
    elif case == "passages":
        pick(app, panel.options.controls["kind"], "Word × document: TF-IDF")
        assert "cut into" in panel.notes.text()
    elif case != "documents":
        pick(app, panel.options.controls["kind"], "Word × word: counts")
        pick(app, panel.options.controls["span"], "A window" if case == "window" else "A document")
    app.settle()
    shown = in_view(app, panel.view)[:3, :3]
    place = tuple(map(int, np.unravel_index(shown.argmax(), shown.shape)))
    click(app, panel.view, *place)
    count = panel.cell.count
    assert count > 0 and (case == "passages" or count == shown[place])
    assert panel.lines.model.rowCount() == min(count, 30)
    click(app, panel.view, *place, double=True)
    assert app.panel.key == "concordance" and len(app.panel.result.table) == count


def test_sorting_following_the_word_and_copying(app, toy):
    app.load(toy)
    panel = app.open("matrices")
    view = panel.view
    app.session.set_word(toy.words[-1])
    assert view.current[0] == len(toy.words) - 1 and view.current[0] in view.visible()[0]
    click(app, view, HEADER, 2)
    column = in_view(app, view)[:, 2]
    assert view.current == (0, 2) and list(column) == sorted(column, reverse=True) and "text 2" in panel.summary.text()
    click(app, view, 1, HEADER)
    assert app.session.word == view.grid.word(1)
    view.setFocus()
    QTest.keyClick(view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[3] == f"{column[0]:.0f}"
    pick(app, panel.options.controls["kind"], "Word × word: PPMI")
    assert view.sorted_by == (HEADER, HEADER) and not panel.notes.text() and "log₂" in panel.formula.text()


def test_a_large_matrix_fetches_what_is_in_view_and_says_what_it_exports(app, tmp_path, monkeypatch):
    app.load(corpus_from_texts([f"w{i:04} w{i:04} w{i + 1:04} all" for i in range(700)]))
    panel = app.open("matrices")
    view, corpus = panel.view, app.session.corpus
    for row, column in ((62, 254), (10**6, 10**6)):  # across the seams of four tiles, and the far corner
        view.verticalScrollBar().setValue(row)
        view.horizontalScrollBar().setValue(column)
        rows, columns = view.visible()
        expected = [[corpus.document_text(j).split().count(corpus.words[i]) for j in columns] for i in rows]
        assert in_view(app, view).tolist() == expected
    assert len(view.tiles._tiles) < 12
    QTest.keyClick(view, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    assert view.current == (701, 699)

    monkeypatch.setattr(tables, "MOST_WIDE", 1000)
    monkeypatch.setattr(table_tab, "_EXPORTED", 20)
    panel.add_exports(menu := QMenu(panel))
    assert "the first 20 rows by 20 columns" in menu.actions()[0].text()
    for action, shape in zip(menu.actions(), [(21, 21), (2101, 3)], strict=False):
        app.answer(path := tmp_path / f"{shape[1]}.csv")
        action.trigger()
        app.settle()
        assert np.shape(list(csv.reader(path.read_text("utf-8-sig").splitlines()))) == shape


def test_axes_and_ratios_lead_to_their_lines(app, toy):
    app.load(toy)
    panel = app.open("matrix_axes")
    app.type(panel.across, "river")
    app.type(panel.up, "the")
    app.settle()
    assert panel.of_documents.canvas.figure.x_label == "Count of “river”"
    pick(app, panel.options.controls["kind"], "Word × word: counts")
    assert panel.of_words.isVisible() and not panel.of_documents.isVisible()
    for key, name in (("matrix_axes", "the"), ("matrix_ratios", "count_first")):
        panel = app.open(key)
        table = panel.result.table
        app.click_cell(panel.tables[0], 0, table.names.index(name), double=True)
        app.settle()
        assert len(app.panel.result.table) == table[name][0] > 0


def test_documents_search_and_topics(app, toy, toy_model):
    app.load(toy_model)
    panel = app.open("matrix_documents")
    nearest = panel.result.table["document"][0]
    app.click_cell(panel.similar, 0, double=True)
    app.settle()
    assert panel.title.text() == f"Documents like {nearest}"
    count = panel.result.key_words.table["count"][0]
    app.click_cell(panel.key_words, 0, 1, double=True)
    app.settle()
    assert len(app.panel.result.table) == count

    panel = app.open("matrix_search")
    app.type(panel.box, "river boat")
    app.settle()
    uses = panel.result.table["uses"][0]
    app.click_cell(panel.table, 0, double=True)
    app.settle()
    assert len(app.panel.result.table) == uses

    panel = app.open("matrix_topics")
    app.click_cell(panel.topics, 2)
    assert panel.plot.canvas.figure.title == "Topic 3"

    app.load(corpus_from_texts({"cats": "cat sat", "dogs": "dog sat"}))
    assert app.open("matrix_documents").title.text() == "Documents like cats"


def test_a_matrix_opens_on_a_filled_cell_and_shared_points_say_so(app):
    app.load(corpus_from_texts(["bread", "bread", "milk bread", "milk milk"]))
    app.session.set_word("milk")
    panel = app.open("matrices")
    assert (panel.view.current[1], panel.cell.count) == (3, 2)
    labels = app.open("matrix_axes").of_documents.canvas.figure.labels
    assert labels[:3] == ["text 1 and 1 more", "text 3", "text 4"]


def test_ppmi_opens_on_a_well_attested_cell_and_has_room_for_rare_words(app):
    common = " ".join(f"{a}{b}" for a in "bcdfghjk" for b in "aeiouwxy")
    rare = " ".join(f"unheardof{a}{b}" for a in "bcdfghjk" for b in "aeiouwxy")
    app.load(corpus_from_texts(["\n".join([*[common] * 9, *["tea cup"] * 3, "cup", "tea urn", rare])]))
    app.session.set_word("tea")
    app.session.go("matrices", options={"kind": "ppmi"})
    app.settle()
    view = app.panel.view
    assert view.grid.heading(view.current[1]) == "cup"
    assert view.place(0, 0).width() > view.fontMetrics().horizontalAdvance("unheardofba")


@pytest.mark.parametrize(("times", "equal"), [(2, True), (20, False)])
def test_arrows_have_true_angles_unless_that_would_crush_them(times, equal):
    corpus = corpus_from_texts(["war " * times + "peace", "war peace"])
    assert draw_axes(two_axes(corpus, "war", "peace")).equal_aspect == equal
