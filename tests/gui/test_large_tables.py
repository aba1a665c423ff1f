import sys

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import wvexplorer as wv
from wvexplorer.base.table import Column, Table
from wvexplorer.gui.panels.matrices import documents


def test_selecting_everything_does_not_visit_every_row(app, toy):
    app.load(toy)
    table, calls = app.open("corpus").tables[0], []
    table.show_table(Table(Column("word", ["a"] * 20_000, "word"), Column("count", np.arange(20_000), "count")))
    sys.setprofile(lambda frame, *_: calls.append(frame.f_code.co_name))
    try:
        QTest.keyClick(table.view, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        app.window.grab()
    finally:
        sys.setprofile(None)
    assert 0 < calls.count("rowCount") < 20_000
    assert table.selected_rows() == list(range(20_000))
    table.view.customContextMenuRequested.emit(QPoint(5, 5))
    app.until(QApplication.activePopupWidget)
    assert "Copy word" in [each.text() for each in QApplication.activePopupWidget().actions()]
    QApplication.activePopupWidget().close()


def test_documents_in_one_place_are_one_point(app):
    app.load(wv.corpus_from_texts(["war"] * 10 + ["peace war war"] * 5 + ["peace"]))
    panel = app.open("matrix_axes")
    panel.receive(x="war", y="peace")
    app.settle()
    canvas = panel.of_documents.canvas
    assert canvas.figure.points.tolist() == [[1, 0], [2, 1], [0, 1]]
    canvas.clicked.emit(2)
    assert panel.table.selected_rows() == [15]
    app.click_cell(panel.table, 12)
    assert canvas.figure.labels == ["text 1 and 9 more", "text 13 and 4 more", "text 16"]
    assert canvas.figure.highlighted == (1,)


def test_any_of_very_many_documents_is_offered_by_its_name(app, monkeypatch):
    monkeypatch.setattr(documents, "_OFFERED", 5)
    app.load(wv.corpus_from_texts({f"Letter {i}": f"word{i} word{i + 1}" for i in range(50)}))
    box = app.open("matrix_documents").document
    assert box.completer().model().rowCount() == 5
    app.type(box, "letter 49", enter=False)
    app.settle()
    assert box.completer().model().stringList() == ["Letter 49"]
    box.completer().popup().hide()
