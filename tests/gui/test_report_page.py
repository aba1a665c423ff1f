"""Editing the report in the window."""

import docx
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTabWidget

from wvexplorer.project.snapshots import read_snapshot


def add(app, key):
    panel = app.open(key)
    app.menu("Edit", "Add to report")
    app.settle()
    return panel, read_snapshot(app.session.project, app.session.recall("report")[-1])


def test_a_result_is_renamed_and_trimmed_with_undo(app, toy_model, tmp_path):
    app.load(toy_model)
    table = add(app, "analogies")[0].result.table
    page = app.open("report")
    before = page.preview.toPlainText()

    def rename(dialog):
        app.type(dialog.findChild(QLineEdit), "<b>Kings</b>")

    def trim(dialog):
        form = dialog.findChild(QTabWidget).currentWidget()
        app.type(form.first, "3", enter=False)
        columns = form.lists["columns"]
        columns.setCurrentRow(1)
        QTest.keyClick(columns, Qt.Key.Key_Space)
        app.click("OK", dialog)

    for answer, button in ((rename, "Rename…"), (trim, "Rows and columns…")):
        app.answer(answer)
        app.click(button)
        app.settle()
    assert page.list.item(0).text() == "1. <b>Kings</b>"
    assert "Table 1. <b>Kings</b>. The first 3 of 10 rows." in page.preview.toPlainText()

    app.answer(tmp_path / "paper")
    page.export_button.menu().aboutToShow.emit()
    page.export_button.menu().actions()[0].trigger()
    app.settle()
    (written,) = docx.Document(tmp_path / "paper.docx").tables
    assert [cell.text for cell in written.columns[0].cells] == ["Word", *table["word"][:3]]
    assert table.columns[1].heading not in [cell.text for cell in written.rows[0].cells]

    QTest.keyClicks(page.note, "Kept")
    for _ in range(2):
        app.session.undo.undo()
    app.settle()
    assert (page.preview.toPlainText(), page.note.toPlainText()) == (before, "Kept")


def test_a_matrix_is_reported_as_a_heat_map_and_a_table_of_the_same_cells(app, toy):
    app.load(toy)
    panel, snapshot = add(app, "matrices")
    (figure,), (table,) = snapshot.figures, snapshot.tables
    assert [row[0] for row in table.rows] == [panel.result.grid.word(i) for i in panel.view.visible()[0]]
    assert all(f">{row[0]}</text>" in figure for row in table.rows)


def test_a_report_has_no_advice_and_no_footnote_that_repeats_it(app, toy, toy_model):
    app.load(toy, toy_model)
    app.session.set_word("bank")
    panel, snapshot = add(app, "senses")
    assert "a line or two" in panel.notes.text()
    assert snapshot.notes == ["Averaged vectors find topics more than senses."]

    panel, snapshot = add(app, "clusters")
    assert panel.plot.canvas.figure.caption.startswith(snapshot.summary)
    assert snapshot.summary[:20] not in snapshot.figures[0] and "Model:" in snapshot.figures[0]


def test_a_ranking_is_reported_with_the_typical_lines_in_view(app, toy):
    app.load(toy)
    panel, snapshot = add(app, "change")
    ranking, *sides = snapshot.tables
    assert ranking.all_rows == len(panel.result.table)
    assert [{row[2].lower() for row in side.rows} for side in sides] == [{ranking.rows[0][0]}] * 2
    assert "Arabic" not in str(snapshot.methods)
