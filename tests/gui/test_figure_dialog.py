"""Export a figure with clicks, drags and keys."""

from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from wvexplorer.figures.specs import Bars
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.export.dialog import FigureDialog
from wvexplorer.gui.widgets.export.settings import FigureSettings
from wvexplorer.project.project import Project

LEFT = Qt.MouseButton.LeftButton


def opened(app):
    app.panel.visible_plots()[0].export()
    (dialog,) = app.window.findChildren(FigureDialog)
    drawn(app, dialog)
    return dialog


def drawn(app, dialog):
    app.until(lambda: not dialog.busy)
    return dialog.preview.sheet.proof


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_figure_is_set_saved_and_found_so_again(app, toy_model, tmp_path):
    app.load(toy_model)
    app.session.set_word("river")
    page = app.open("neighbours")
    dialog = opened(app)
    sheet = dialog.preview.sheet
    QTest.keyClick(dialog.columns, Qt.Key.Key_Down)
    app.click("Greyscale", dialog)
    app.click("Caption", dialog)
    app.type(dialog.texts["title"][1], "<b>Mine")
    assert drawn(app, dialog).size[0] == pytest.approx(85 / 25.4 * 72)

    moved, hidden = list(sheet.boxes)[1:3]
    start = (sheet.boxes[moved].center() * sheet.scale).toPoint()
    end = start + QPoint(
        *(30 if at < side / 2 else -30 for at, side in zip(start.toTuple(), sheet.size().toTuple(), strict=True))
    )
    QTest.mousePress(sheet, LEFT, pos=start)
    QTest.mouseMove(sheet, end)
    QTest.mouseRelease(sheet, LEFT, pos=end)
    drawn(app, dialog)
    assert ((sheet.boxes[moved].center() * sheet.scale).toPoint() - end).manhattanLength() <= 2
    app.type(dialog.labels.box, hidden.upper())
    QTest.keyClick(sheet, Qt.Key.Key_Delete)
    app.click("Reset all", dialog)
    app.click("Undo", dialog)
    proof = drawn(app, dialog)
    assert hidden not in proof.labels

    app.type(dialog.form.controls["font_size"], "huge")
    assert "cannot be “huge”" in dialog.notes.text() and not dialog.save_button.isEnabled()
    app.type(dialog.form.controls["font_size"], "8")
    drawn(app, dialog)
    app.answer(tmp_path / "a.svg")
    app.click("Save…", dialog)
    app.settle()
    svg = (tmp_path / "a.svg").read_bytes()
    assert b'width="85mm"' in svg and set(texts(svg)) == {"<b>Mine", *proof.labels}
    assert texts(page.reported_figures()[0]()) == texts(svg)

    dialog = opened(app)
    assert dialog.preview.sheet.proof.labels == proof.labels and dialog.columns.currentText() == "One column"
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    app.session.set_word("money")
    app.settle()
    style = page.plots[0].settings.printout(page.plots[0].canvas.figure).style
    assert "money" in style.title and style.caption == "" and style.greyscale


def test_two_windows_keep_each_others_settings(app, tmp_path):
    app.session.project.save_as(tmp_path / "project")
    other = Session(app.window)
    other.switch_to(Project.open(tmp_path / "project"))
    mine, theirs = FigureSettings(app.session, "map"), FigureSettings(other, "map")
    mine.change_style({"width_mm": 85})
    mine.labels = {"war": "pinned"}
    theirs.change_style({"greyscale": True, "typeface": "Only On Theirs"})
    theirs.labels |= {"peace": [5, 5]}  # it may have seen the other label by now
    app.until(lambda: not app.session.jobs.active and not other.jobs.active)
    other.close()
    app.session.catch_up()
    app.settle()
    printout = mine.printout(Bars(["a"], [1]))
    assert (printout.style.width_mm, printout.style.greyscale, printout.style.typeface) == (85, True, "")
    assert printout.labels == {"war": "pinned", "peace": [5, 5]}
