"""The pages show all that a project of each released format holds, without its source files or its encoder."""

import shutil
from pathlib import Path

import docx
import lxml.html

import wvexplorer as wv
from wvexplorer.figures.report import write_report
from wvexplorer.gui.panels.word_lists.list_edits import rejected
from wvexplorer.project.project import Project


def test_version_1_opens_whole(app, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "project" / "version-1.zip", tmp_path / "Old")
    session = app.session
    session.switch_to(Project.open(tmp_path / "Old"))
    app.settle()
    assert (session.model.name, session.corpus.name, session.word) == ("Trained", "Toy", "bank")
    assert (app.panel.key, len(app.panel.result.table)) == ("neighbours", 7)
    assert rejected(session, "Waters") == ("coin",)
    assert app.open("stability").result.runs == 2
    assert app.open("change").result.controlled
    assert app.open("weat").lists.boxes["x"].value == "water, river, lake"
    assert "mine" in app.open("evaluate").scores.table["set"]
    assert app.open("encoders").result.table["set"] == ["WiC dev"]

    senses = app.open("senses").result
    assert (senses.names[0], sum(senses.overview["uses"])) == ("mine", 92)
    assert "edited by hand" in senses.summary and "ELMo" in senses.summary

    assert app.open("report").note.toPlainText() == "Three topics."
    write_report(session.project, tmp_path / "report.html")
    text = lxml.html.parse(tmp_path / "report.html").getroot().text_content()
    write_report(session.project, tmp_path / "report.docx")
    word = docx.Document(tmp_path / "report.docx")
    assert word.inline_shapes and word.tables
    for each in (text, " ".join(paragraph.text for paragraph in word.paragraphs)):
        assert all(part in each for part in ("Map of 43 words", "Three topics.", "Male terms", "Caliskan, A."))


def test_version_2_opens_whole(app, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "project" / "version-2.zip", tmp_path / "Old")
    app.session.switch_to(project := Project.open(tmp_path / "Old"))
    app.settle()
    assert (app.session.model.name, app.session.word) == ("Blend", "river")
    assert list(project.corpus("Toy").metadata["hand"]) == ["A", "B"] * 30
    assert project.model("Subwords")["rivers"].any() and "rivers" not in project.model("Subwords").words
    assert "old" in wv.word_sketch(project.corpus("Parsed"), "farmer", min_count=1).table["word"]
    plot = app.panel.plots[0]
    style = plot.settings.printout(plot.canvas.figure).style
    assert (style.width_mm, style.greyscale, style.title) == (85, True, "Near the river")
    write_report(project, tmp_path / "report.docx")
    word = docx.Document(tmp_path / "report.docx")
    assert word.inline_shapes and word.tables
