"""Results follow the files that they rest on, and exports keep clear of them."""

import os
from pathlib import Path

import pytest

from tests.gui.test_bias_page import choose, own_lists
from tests.gui.test_senses_page import opened, tiny_elmo
from wvexplorer.gui import preferences
from wvexplorer.gui.widgets import dialogs


def rewrite(app, path, text):
    """Keep the date, as some programs do, and wait for the tab in view to follow by itself."""
    before, result = path.stat(), app.panel.result
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    app.until(lambda: app.panel.result is not result, 10)
    app.settle()


def test_connotation_follows_its_ratings(app, toy_model, tmp_path):
    def ratings(base):
        rows = (f"{word},{base + vector[0]:.3f}" for word, vector in zip(toy_model.words, toy_model.unit, strict=True))
        return "\n".join(["word,valence", *rows])

    app.load(toy_model)
    panel, path = app.open("connotation"), tmp_path / "r.csv"
    path.write_text(ratings(3))
    app.answer(path)
    app.click("Fit to a ratings file…")
    app.settle()
    first = panel.result.table["valence"][0]
    rewrite(app, path, ratings(5))
    assert panel.result.table["valence"][0] == pytest.approx(first + 2, abs=0.01)
    app.open("neighbours")
    path.write_text("word,colour\ntea,brown")
    assert app.open("connotation").result is None
    path.write_text(ratings(7))
    app.until(lambda: panel.result is not None, 10)
    assert panel.result.table["valence"][0] == pytest.approx(first + 4, abs=0.01)


def test_a_trend_follows_its_figures_and_their_columns(app, toy, tmp_path):
    app.load(toy)
    panel, path = own_lists(app, "bias_by_period", a="she, her", b="he, his", words="river, coin"), tmp_path / "f.csv"
    path.write_text("year,share,total\n1901,1,10\n1958,2,20")
    app.answer(path)
    app.click("Outside figures…")
    app.settle()
    choose(app, panel.column, "total")
    rewrite(app, path, "year,share,total,more\n1901,1,30,0\n1958,2,20,0")
    assert panel.result.table["figure"][0] == 30
    assert (panel.column.value, panel.column.count()) == ("total", 4)


def test_encoder_scores_follow_the_answers_beside_the_chosen_file(app, toy_model, tmp_path):
    app.load(toy_model)
    pairs = ["river bank water\tsea bank boat", "river bank water\tloan bank debt"]
    (tmp_path / "dev.data.txt").write_text("".join(f"bank\tN\t1-1\t{pair}\n" for pair in pairs * 10))
    (tmp_path / "test.data.txt").write_text((tmp_path / "dev.data.txt").read_text())
    for name in ("dev", "test"):
        (tmp_path / f"{name}.gold.txt").write_text("T\nF\n" * 10)
    panel = app.open("encoders")
    app.answer(tmp_path / "test.data.txt")
    app.click("Add sets…")
    app.settle()
    assert panel.result.table["score"] == [1]
    rewrite(app, tmp_path / "test.gold.txt", "F\nT\n" * 10)
    assert panel.result.table["score"] == [0]


def test_a_question_is_outdated_by_a_change_in_its_encoders_folder(app, toy_model, tmp_path):
    tiny_elmo(tmp_path / "elmo")
    panel = opened(app, toy_model)
    app.session.remember("senses/encoder", str(tmp_path / "elmo"))
    call = panel.question()
    assert call.same_as(panel.question())
    next((tmp_path / "elmo").iterdir()).touch()
    assert call.outdated
    assert not call.same_as(panel.question())


def test_saving_is_offered_away_from_the_texts_and_asks_before_harming_them(app, tmp_path):
    (texts := tmp_path / "texts").mkdir()
    app.answer(texts)
    assert dialogs.folder_to_open(app.window, "Open") == texts
    preferences.put("folder", str(texts))
    seen = []
    app.answer(lambda dialog: (seen.append(Path(dialog.directory().path())), dialog.reject()))
    dialogs.file_to_save(app.window, "Export", "words", {".csv": "CSV"})
    assert seen == [tmp_path]
    for answer, expected in (("Cancel", None), ("Save there anyway", texts / "words.csv")):
        app.answer(texts / "words.csv", answer)
        assert dialogs.file_to_save(app.window, "Export", "words", {".csv": "CSV"}) == expected
