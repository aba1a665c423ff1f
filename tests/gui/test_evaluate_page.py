import numpy as np
import pytest

from tests.gui.reproducing import copied_python, reported
from tests.toy import TOPICS
from wvexplorer.api.reproduce import command_line, python_lines
from wvexplorer.figures.specs import Bars, Scatter
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding


def pick(app, button, text):
    button.menu().aboutToShow.emit()
    (action,) = [each for each in button.menu().actions() if each.text() == text]
    action.trigger()
    app.settle()


def add(app, path):
    app.answer(path)
    pick(app, app.panel.sets_button, "From files…")


@pytest.fixture
def pairs(tmp_path):
    words = [(topic, word) for topic, each in TOPICS.items() for word in each[:4]]
    lines = [f"{a},{b},{9 if one == other else 1}" for one, a in words for other, b in words if a < b]
    (tmp_path / "mine.csv").write_text("\n".join(["word 1,word 2,rating", *lines, "<b>,zebra,3"]))
    return tmp_path / "mine.csv"


def test_choosing_a_model_on_a_set_of_ones_own(app, toy_model, pairs, tmp_path):
    words = [word for word in toy_model.words if word != "river"]
    noise = np.random.default_rng(0).normal(size=(len(words), 8)).astype(np.float32)
    app.load(toy_model, Embedding(words, noise, name="Noise"))
    panel = app.open("evaluate")
    assert panel.scores.table["set"][::2] == ["WordSim-353", "MEN", "Google analogies"]

    add(app, pairs)
    table = panel.scores.table
    assert (table["set"][6:], table["verdict"][6:], table["items"][6:]) == (["mine"] * 2, ["best", "worse"], [66, 55])
    app.click("Shared words only")
    app.settle()
    assert panel.scores.table["items"][6:] == [55, 55]
    copied_python(app, tmp_path)
    assert "“MEN” (Bruni et al. 2012)" in reported(app, tmp_path)

    app.click("Show as a chart")
    assert panel.chart.isVisible() and len(panel.chart.canvas.figure.values) == 8
    app.click("Show the table")
    app.click_cell(panel.scores, 7, 2)
    app.settle()
    assert isinstance(panel.plot.canvas.figure, Scatter) and panel.plot.canvas.figure.title == "Noise on mine"
    assert "2. Noise on mine" in reported(app, tmp_path)
    assert panel.items.isVisible() and len(panel.items.table) == 55
    panel.view.setCurrentText("Missing words")
    assert set(panel.items.table["word"]) == {"river", "<b>", "zebra"}

    app.click("‹ All scores")
    pick(app, panel.model_ticks, "Noise")
    pick(app, panel.set_ticks, "MEN")
    assert panel.scores.isVisible() and panel.scores.table["set"] == ["WordSim-353", "Google analogies", "mine"]


def test_a_set_outlives_its_file_and_its_removal_can_be_undone(app, toy_model, pairs, tmp_path):
    app.load(toy_model)
    panel = app.open("evaluate")
    assert "wvexplorer evaluate " in command_line(panel.reproducing(), app.session.project)
    add(app, pairs)
    add(app, pairs)
    before = list(panel.scores.table.rows())
    assert len(before) == 4
    pairs.unlink()
    app.session.project.save_as(tmp_path / "study")
    app.session.switch_to(Project.open(tmp_path / "study"))
    app.settle()
    assert list(panel.scores.table.rows()) == before

    app.click_cell(panel.scores, 3, 2)
    app.settle()
    script = {}
    exec(python_lines(panel.reproducing(), app.session.project), script)
    assert list(script["result"].table.rows()) == list(panel.items.table.rows())
    script["project"].close()

    pick(app, panel.sets_button, "Remove “mine”")
    assert panel.scores.isVisible() and len(panel.scores.table) == 3
    app.session.undo.undo()
    app.settle()
    assert list(panel.scores.table.rows()) == before


def test_a_category_s_bar_keeps_its_errors(app, toy_model, tmp_path):
    (tmp_path / "a.txt").write_text(": first\nsea lake tax king\n: second\nsea lake tax son\nsea lake debt son\n")
    app.load(toy_model)
    panel = app.open("evaluate")
    add(app, tmp_path / "a.txt")
    app.click_cell(panel.scores, 3, 2)
    app.settle()
    assert isinstance(panel.plot.canvas.figure, Bars) and len(panel.items.table) == 3
    panel.plot.canvas.clicked.emit(1)
    app.settle()
    assert panel.items.table["expected"] == ["son", "son"]


def test_a_file_that_is_no_set_is_explained_and_not_kept(app, toy_model, tmp_path):
    (tmp_path / "list.csv").write_text("sea,1\nlake,2.5\n")
    app.load(toy_model)
    panel = app.open("evaluate")
    add(app, tmp_path / "list.csv")
    assert "not laid out as an evaluation set" in app.problems()[0]
    assert len(panel.scores.table) == 3


def test_classifying_the_corpus_and_then_a_table(app, toy_skipgram, tmp_path):
    app.load(toy_skipgram)
    panel = app.open("classify")
    assert panel.label.currentText() == "Automatic: party"
    assert not panel.shared.isVisible() and not panel.model_ticks.isVisible()
    assert panel.scores.table["model"][1:] == ["TF-IDF baseline", "Majority baseline"]

    rows = [f"the {a} and the {a} of the {each[0]},{topic},{a}" for topic, each in TOPICS.items() for a in each]
    (tmp_path / "notes.csv").write_text("\n".join(["text,topic,author", *rows, *(f"a {row}" for row in rows)]))
    add(app, tmp_path / "notes.csv")
    assert (panel.result.title, panel.group.currentText()) == ("Predicting “topic” in notes", "Automatic: author")
    assert panel.scores.table["score"][0] == 1
    panel.group.setCurrentText("Nothing")
    app.settle()
    assert "“author” gives “topic” away" in panel.notes.text()
    panel.group.setCurrentText("topic")
    app.settle()
    assert panel.result is None and panel.label.currentText() == "Automatic"
