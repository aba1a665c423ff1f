from wvexplorer import Project, stability
from wvexplorer.analysis.stability.bootstrap import cached_runs
from wvexplorer.training.settings import Settings


def finished_runs(session):
    return cached_runs(session.model, session.project.cache)


def test_one_button_makes_runs_that_are_kept_and_serve_every_word(app, toy, toy_model, tmp_path):
    app.load(toy_model)
    app.session.set_word("river")
    panel = app.open("stability")
    panel.receive(options={"runs": 3})
    app.settle()
    assert not finished_runs(app.session)
    app.click("Retrain 3 times")
    app.settle()
    expected = stability(toy, "river", settings=Settings.pick(toy_model.provenance["settings"]), runs=3)
    assert list(panel.result.table.rows()) == list(expected.table.rows())

    runs = finished_runs(app.session)
    app.click_cell(panel.tables[0], 0)
    app.settle()
    assert panel.result.word == expected.table["word"][0]
    assert finished_runs(app.session) == runs

    panel.receive(options={"runs": 5})
    app.settle()
    app.click("Add 2 runs")
    app.settle()
    app.session.project.save_as(tmp_path / "kept")
    app.session.switch_to(Project.open(tmp_path / "kept"))
    app.settle()
    assert panel.result.runs == 5

    panel.receive(options={"runs": 2})
    app.settle()
    assert panel.result.runs == 2
    app.load(toy_model.with_vectors("context"))
    assert not finished_runs(app.session)


def test_it_fills_in_as_runs_finish_and_stopping_keeps_them(app, toy_model):
    app.load(toy_model)
    app.session.go("stability", options={"runs": 200}, start=True)
    panel = app.panel
    app.until(lambda: panel.result is not None)
    panel.starter.button.click()
    app.settle()
    assert 0 < panel.result.runs == len(finished_runs(app.session)) < 200
    assert panel.starter.button.text().startswith("Add")


def test_imported_vectors_say_why_they_cannot_be_resampled(app, toy_model):
    app.load(toy_model.replace(provenance={}, corpus=None))
    app.session.go("stability", start=True)
    app.settle()
    assert "made elsewhere" in app.panel.message.label.text()
