import threading

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.analysis.learning.runs import Curve
from wvexplorer.figures.results.loss import draw_loss
from wvexplorer.gui.panels.train import train as train_page
from wvexplorer.project.project import Project


@pytest.fixture
def page(app, toy):
    app.load(toy)
    return app.open("train")


def start_a_long_run(app, page):
    app.type(page.settings.controls["epochs"], "10000")
    app.settle()
    app.click("Train", page)
    app.until(lambda: page.plots[0].canvas.figure.series and page.tables[0].model.rowCount())
    return app.session.jobs.working()[0]


def test_several_values_give_a_model_and_a_curve_each_equal_to_pythons(app, page, toy):
    app.click("Skip-gram")
    app.type(page.settings.controls["window"], "2, 5")
    app.type(page.settings.controls["epochs"], "2")
    app.settle()
    app.click("Train 2 models")
    app.settle()
    names = ["Toy, Skip-gram, window 2", "Toy, Skip-gram, window 5"]
    assert app.session.project.model_names == names
    assert [series.name for series in page.plots[0].canvas.figure.series] == names
    assert np.array_equal(app.session.model.vectors, wv.train(toy, "sgns", window=5, epochs=2).vectors)


@pytest.mark.parametrize(
    ("name", "text", "message"), [("dim", "many", "whole number"), ("min_count", "99999", "No word")]
)
def test_an_impossible_setting_is_explained_and_cannot_be_started(app, page, name, text, message):
    app.type(page.settings.controls[name], text)
    app.settle()
    assert message in page.problem.text() and not page.start_button.isEnabled()


def test_pause_resume_and_stop_leave_a_partial_model(app, page):
    job = start_a_long_run(app, page)
    app.click("Pause")
    assert job.paused
    app.open("analogies", wait=False)  # the rest of the window works meanwhile
    app.until(lambda: "as soon as training ends" in app.panel.message.label.text())
    app.open("train", wait=False)
    before = job.done
    app.click("Resume")
    app.until(lambda: job.done > before)
    app.click("Stop", page)
    app.settle()
    assert app.session.model.partial and app.session.model.name.endswith("(partial)")
    assert app.open("analogies").result.table["word"]


@pytest.mark.parametrize("on_the_page", [True, False])
def test_a_run_that_is_stopped_while_it_compiles_shows_as_stopped_at_once(app, page, monkeypatch, on_the_page):
    compiled = threading.Event()
    monkeypatch.setattr(train_page, "train", lambda *args, **more: compiled.wait(60) and wv.train(*args, **more))
    app.click("Train", page)
    app.until(app.window.job_line.isVisible)
    app.click("Stop", page if on_the_page else app.window.job_line)
    app.until(lambda: page.waiting.label.text().startswith("Stopped"))
    assert app.session.jobs.working() and not app.window.job_line.isVisible() and not page.stop_button.isEnabled()
    app.click("Train", page)
    compiled.set()
    app.settle()
    assert app.session.project.model_names == ["Toy, Blend"] and not page.state.isVisible()


def test_the_plot_waits_for_a_run_and_a_second_click_does_not_repeat_it(app, page):
    assert page.waiting.isVisible() and not page.plots[0].isVisible()
    start_a_long_run(app, page)
    assert page.plots[0].isVisible() and page.plots[0].canvas.figure.x_range == (0, 100)
    page.start()
    app.until(lambda: not page.busy)
    assert len(app.session.jobs.working()) == 1 and not page.start_button.isEnabled()
    app.type(page.settings.controls["window"], "2")
    app.until(lambda: not page.busy)
    app.click("Queue 1 more")
    assert len(app.session.jobs.working()) == 2
    app.click("Stop", page)
    app.settle()
    assert app.button("Train", page)


def test_a_later_run_is_named_after_what_was_changed(app, page):
    for epochs in "12":
        app.type(page.settings.controls["epochs"], epochs)
        app.settle()
        app.click("Train", page)
        app.settle()
    assert app.session.project.model_names == ["Toy, Blend", "Toy, Blend, epochs 2"]


def test_a_model_with_other_vectors_adds_no_second_curve(app, page, toy_skipgram):
    app.load(toy_skipgram, toy_skipgram.with_vectors("context"))
    assert [series.name for series in page.plots[0].canvas.figure.series] == [toy_skipgram.name]


def test_the_last_blend_has_a_curve_for_each_view(app, page, toy_model):
    app.load(toy_model)
    names = [series.name for series in page.plots[0].canvas.figure.series]
    assert names == ["positions", "PPMI", "narrow CBOW", "wide CBOW"]


def test_losses_of_different_methods_are_drawn_relative_to_their_starts():
    first, second = Curve("a", "glove", ((0.5, 0.2), (1, 0.05))), Curve("b", "skipgram", ((0.5, 4), (1, 2)))
    assert list(draw_loss([second]).series[0].y) == [4, 2]
    assert [series.y[-1] for series in draw_loss([first, second]).series] == pytest.approx([25, 50])


def test_closing_during_training_asks_stops_and_can_save(app, page, tmp_path):
    job = start_a_long_run(app, page)
    app.answer("Cancel")
    app.window.close()
    assert app.window.isVisible() and not job.cancelled

    app.answer("Stop it", "Save…", tmp_path / "kept")
    app.window.close()
    app.until(lambda: not app.window.isVisible())
    project = Project.open(tmp_path / "kept")
    assert project.model(project.model_names[0]).partial
    project.close()
