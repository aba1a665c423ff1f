import numpy as np
import pytest

import wvexplorer as wv
from tests.gui.reproducing import copied_python, reported
from wvexplorer import resampled_runs
from wvexplorer.api.reproduce import command_line
from wvexplorer.gui.panels.bias.lists import OWN
from wvexplorer.vectors.embedding import Embedding

LISTS = {"x": "water, river, lake, sea", "y": "money, coin, tax, debt", "a": "boat, fish", "b": "loan, price"}


def choose(app, choice, text):
    choice.setCurrentIndex(choice.findText(text))
    app.settle()


def own_lists(app, key, **lists):
    panel = app.open(key)
    choose(app, panel.lists.choice, OWN)
    for role, text in lists.items():
        app.type(panel.lists.boxes[role], text)
        app.settle()
    return panel


def test_own_lists_go_from_axis_to_test_to_debiased_copy(app, toy_model, tmp_path):
    app.load(toy_model)
    axis = own_lists(app, "bias_axis")
    assert "“List A” and “List B”" in axis.message.label.text()
    own_lists(app, "bias_axis", a=LISTS["a"], b=LISTS["b"], words="tax, river, <b>")
    assert axis.result.table["word"] == ["river", "tax", "<b>"]
    choose(app, axis.view, "Every word, as points")
    assert axis.plots[0].canvas.figure.points.shape == (2, 2)

    test = own_lists(app, "weat", x=LISTS["x"], y=LISTS["y"])
    assert test.result.effect_size == wv.weat(toy_model, *LISTS.values()).effect_size
    app.session.add_to_list("Waters", LISTS["x"].split(", "))
    app.settle()
    assert test.result.title.startswith("Waters and “money, coin…”")

    panel = own_lists(app, "debias")
    app.click("Pair lists A and B, in order")
    app.settle()
    preview, original = panel.result, app.session.model
    assert "--pairs=boat/loan,fish/price" in command_line(panel.asked, app.session.project)
    app.click("Make a debiased copy")
    app.settle()
    assert app.session.model.provenance["derived"][0]["pairs"] == [["boat", "loan"], ["fish", "price"]]
    assert panel.result.title.startswith("What remains in")
    assert panel.result.recovered == preview.recovered == copied_python(app, tmp_path).recovered

    app.click("Back to the original")
    app.settle()
    app.click("Retrain with pairs swapped")
    app.settle()
    assert panel.result.title.endswith("swapped")
    assert panel.result.leaning[1] < panel.result.leaning[0] / 2

    app.session.change_contents(lambda: app.session.project.rename_model(original.name, "First"))
    app.settle()
    assert "renamed or gone" in panel.message.label.text()
    choose(app, panel.original, "First")
    assert panel.result.title.endswith("swapped")


def test_a_published_test_opens_is_edited_and_restored(app, toy_model):
    app.load(toy_model)
    panel = app.open("weat")
    app.click_cell(panel.tests, 6, double=True)
    app.settle()
    assert panel.lists.boxes["x"].value.startswith("math, algebra")
    for role in "xy":
        app.type(panel.lists.boxes[role], LISTS[role])
    app.settle()
    assert panel.result.names == ("“water, river…”", "“money, coin…”", "Male terms", "Female terms")

    app.click("Restore the lists")
    app.settle()
    assert "no word of the list Math" in panel.message.label.text()
    app.session.undo.undo()
    app.settle()
    assert panel.lists.boxes["x"].value == LISTS["x"]


def test_resampled_runs_give_the_test_an_interval(app, toy_model, tmp_path):
    app.load(toy_model)
    panel = own_lists(app, "weat", **LISTS)
    assert panel.resample.isVisible()
    resampled_runs(app.session.model, 3, cache=app.session.project.cache)
    app.session.contents_changed.emit()
    app.settle()
    assert panel.result.table["runs"] == [3]
    assert "across 3 resampled runs" in panel.summary.text()
    assert not panel.resample.isVisible()
    copied_python(app, tmp_path)
    assert "3 models retrained on resampled texts (Antoniak and Mimno 2018)" in reported(app, tmp_path)


def test_a_model_in_another_language_leads_to_own_lists_on_every_tab(app, toy_model):
    app.load(Embedding(["ela", "ele", "calm", "rage"], np.eye(4, dtype=np.float32)))
    for key in ("connotation", "bias_axis"):
        panel = app.open(key)
        app.click("Use my own lists")
        app.settle()
        assert panel.lists.choice.value == OWN
    assert app.open("debias").lists.choice.value == app.open("weat").lists.choice.value == OWN


def test_periods_against_a_chosen_column_lead_to_the_lines(app, toy, tmp_path):
    rows = [f"{word},{year},{i},{-i}" for i, word in enumerate(["tax", "debt", "lake", "sea"]) for year in (1905, 1955)]
    (tmp_path / "f.csv").write_text("\n".join(["word,year,wet,dry", *rows]))
    app.load(toy)
    panel = own_lists(app, "bias_by_period", a=LISTS["a"], b=LISTS["b"])
    app.answer(tmp_path / "f.csv")
    app.click("Outside figures…")
    app.settle()
    assert "choose one of “wet”, “dry”" in panel.message.label.text()
    choose(app, panel.column, "dry")
    assert max(panel.result.table["correlation"]) < -0.7

    choose(app, panel.measure, "Association test")
    own_lists(app, "bias_by_period", x=LISTS["x"], y=LISTS["y"])
    assert panel.result.table["figure"] == [-2, -2]
    choose(app, panel.measure, "Words on an axis")

    requests = []
    app.session.requested.disconnect()
    app.session.requested.connect(lambda *request: requests.append(request))
    panel.table_views.setCurrentIndex(1)
    app.click_cell(panel.words, 0, 2, double=True)
    assert requests == [("concordance", {"query": "tax", "documents": list(range(30))})]


def test_connotation_from_seeds_and_then_from_ratings(app, toy_model, tmp_path):
    app.load(toy_model)
    panel = own_lists(app, "connotation", pleasant="water, river, lake", unpleasant="tax, debt, loan")
    app.session.set_word("boat")
    (row,) = panel.tables[0].selected_rows()
    assert panel.result.table["word"][row] == "boat"
    assert panel.result.table["valence"][row] > 0.5

    rows = [f"{word},{5 + vector[0]},{vector[1]}" for word, vector in zip(toy_model.words, toy_model.unit, strict=True)]
    (tmp_path / "r.csv").write_text("\n".join(["word,valence,arousal", *rows]))
    app.answer(tmp_path / "r.csv")
    app.click("Fit to a ratings file…")
    app.settle()
    assert panel.result.correlations["valence"] == pytest.approx(1, abs=0.05)
    assert "cross-validation" in panel.summary.text()
    figure = panel.plots[0].canvas.figure
    assert figure.labels[figure.highlighted[0]] == "boat"
    fitted = panel.result.correlations
    (tmp_path / "r.csv").unlink()
    panel.ask_again()
    app.settle()
    assert panel.result.correlations == fitted == copied_python(app, tmp_path).correlations
    app.click("Remove")
    app.settle()
    assert not panel.result.fitted
