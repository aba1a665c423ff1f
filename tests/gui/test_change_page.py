import numpy as np
import pytest

from tests.planted import plant
from wvexplorer import Progress, Project, corpus_from_texts, set_metadata, train


@pytest.fixture(scope="module")
def swapped(toy):
    return plant(toy, np.arange(60) % 2, ["river", "coin"]).renamed("Swapped")


def lines(panel):
    return [side.read.text() for side in panel.lines.sides]


def test_rank_words_read_both_sides_and_reopen(app, swapped, tmp_path):
    app.load(swapped)
    panel = app.open("change")
    assert set(panel.result.table["word"][:2]) == {"river", "coin"} and panel.result.measure == "distance"
    assert panel.table.table.names[-2:] == ["near_first", "near_second"]
    panel.receive(options={"measure": "cosine", "shuffles": 12})
    app.settle()
    assert panel.result.table["tokens"] == [12_000, 12_000]
    app.click("Rank the words")
    app.settle()
    table = panel.result.table
    assert set(table["word"][:2]) == {"river", "coin"}
    assert not panel.starter.button.isVisible()
    assert list(panel.reproducing().run(Progress()).table.rows()) == list(table.rows())

    app.click_cell(panel.table, 1, 1)
    app.settle()
    assert lines(panel) == [f"Read {table[name][1]} lines" for name in ("count_first", "count_second")]
    assert len(set(panel.lines.sides[0].table.table["source"])) == 8

    panel.view.setCurrentText("With all numbers")
    assert panel.table.table["q_value"] == table["q_value"]

    panel.receive(options={"measure": "overlap"})
    app.settle()
    assert panel.result.measure == "overlap"

    app.session.project.save_as(tmp_path / "kept")
    app.session.switch_to(Project.open(tmp_path / "kept"))
    app.settle()
    assert panel.result.controlled

    first = panel.result.table["word"][0]
    app.click_cell(panel.table, 0, 1, double=True)
    app.settle()
    assert app.panel.key == "meaning" and app.panel.result.query == first
    assert app.panel.result.table["p_value"][0] < 0.001


def test_the_sides_follow_the_split_and_a_column_can_be_allowed_for(app, toy):
    app.load(toy)
    panel = app.open("change")
    app.split(amount="3")
    assert panel.result.sides == ("1900–1919", "1940–1959")
    panel.sides.group.setCurrentText("1920–1939")
    app.settle()
    assert panel.result.sides == ("1920–1939", "the rest")
    app.split("party")
    panel.controls["hold"].setCurrentText("year")
    app.settle()
    assert panel.result.sides == ("Left", "Right") and panel.asked.args[2].hold == "year"


def test_when_dates_a_swap_and_quotes_both_sides_of_the_year(app, toy):
    texts = plant(toy, (np.arange(60) >= 24).astype(int), ["river", "coin"])
    app.load(set_metadata(texts, "year", range(1900, 1960)))
    panel = app.open("trends")
    assert set(panel.result.table["word"][:2]) == {"river", "coin"}
    year = panel.result.table["year"][0]
    assert abs(year - 1924) <= 3
    assert [side.group.value for side in panel.lines.sides] == [f"before {year}", f"from {year}"]
    assert all(int(source[:4]) >= year for source in panel.lines.sides[1].table.table["source"])
    panel.ranking.setCurrentText("Falling words")
    app.settle()
    assert panel.result.title.startswith("Falling") and panel.plot.canvas.figure.y_label == "Uses per million"


def test_when_follows_a_group_net_of_the_rest_in_the_blend_of_these_texts(app, toy):
    app.load(toy, train(toy, dim=8, epochs=1, name="Mine"))
    panel = app.open("trends")
    assert "“Mine”" in panel.result.notes[-1] and not panel.alone.isVisible()
    app.split("party")
    panel.sides.group.setCurrentText("Left")
    app.settle()
    assert [series.name for series in panel.plot.canvas.figure.series] == ["Left", "Right"]
    panel.alone.click()
    app.settle()
    assert panel.result.title == "When words changed in Left, by year"


def test_one_word_in_every_view(app, toy):
    app.load(toy)
    app.session.set_word("river")
    panel = app.open("word_change")
    app.split(cut="New periods at", amount="1901, 1930")
    table = panel.result.table
    assert table["period"] == ["1900", "1901–1929", "1930–1959"]
    assert list(panel.plot.canvas.figure.series[0].y) == table["per_million"]

    panel.view.setCurrentText("Similarity to words")
    app.settle()
    app.type(panel.others, "lake, tax")
    app.settle()
    assert [series.name for series in panel.plot.canvas.figure.series] == ["lake", "tax"]

    app.split("party")
    figure = panel.plot.canvas.figure
    assert (figure.row_labels, figure.column_labels) == (("Left", "Right"), ["lake", "tax"])
    app.split("year")

    panel.view.setCurrentText("Path on a map")
    app.settle()
    assert "river, 1930–1959" in panel.plot.canvas.figure.labels

    panel.view.setCurrentText("Lines side by side")
    app.settle()
    assert lines(panel) == [f"Read {count} lines" for count in table["count"][::2]]
    app.click(f"Read {table['count'][2]:,} lines", panel.lines.sides[1])
    app.settle()
    assert app.panel.key == "concordance"
    assert len(app.panel.result.table) == table["count"][2]


def test_slow_training_waits_for_a_button(app, toy):
    app.load(toy)
    panel = app.open("word_change")
    panel.receive(options={"algorithm": "cbow"})
    panel._refresh()
    app.open("corpus", wait=False)
    panel.ask_again()  # so that the answer comes to a hidden page that no longer waits for it
    app.settle()
    app.open("word_change")
    app.click("Train them")
    app.settle()
    assert len(panel.result.periods) == 2


def test_two_models_get_no_significance(app, swapped):
    app.load(*(train(swapped.where({"half": half}), "svd", dim=4, name=half) for half in "AB"))
    panel = app.open("model_change")
    assert set(panel.result.table["word"][:2]) == {"river", "coin"}
    assert "significant" not in panel.result.table.names
    assert [model.name for model in panel.reproducing().args[:2]] == ["A", "B"]
    assert not panel.table.view.horizontalScrollBar().maximum()

    word = panel.result.table["word"][0]
    app.click_cell(panel.table, 0, 1, double=True)
    app.until(lambda: app.panel.key == "compare_neighbours" and app.panel.result is not None)
    assert app.session.word == word and app.panel.result.lists.names[::2] == ["A", "B"]


def test_two_models_forget_one_that_was_replaced_under_its_name(app, swapped):
    first, second = (train(swapped.where({"half": half}), "svd", dim=4, name=half) for half in "AB")
    app.load(first, second)
    assert app.open("model_change").result.table["score"][0] > 0.1
    app.open("corpus")
    app.session.change_contents(lambda: app.session.project.remove_model("B"))
    app.settle()
    app.load(first.replace(name="B"))
    assert app.open("model_change").result.table["score"][0] < 0.001


def test_hebrew_lines_and_their_document_run_from_right_to_left(app):
    app.load(corpus_from_texts(["הוא שתה מים קרים בבוקר"] * 2, {"party": ["A", "B"]}))
    app.session.set_word("מים")
    panel = app.open("word_change")
    panel.view.setCurrentText("Lines side by side")
    app.settle()
    assert lines(panel) == ["Read 1 line"] * 2 and all(side.table.view.isRightToLeft() for side in panel.lines.sides)
    app.click("Read 1 line")
    app.settle()
    app.click_cell(app.panel.table, 0, 1)
    text = app.panel.reader.text
    assert text.cursorRect().left() > text.width() / 2
