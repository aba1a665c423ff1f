"""Tagging, word sketches and parts of speech, in the window."""

from PySide6.QtWidgets import QComboBox

import wvexplorer as wv
from tests.parsed import KINDS, VERBS
from wvexplorer.analysis.bias.published import seed_words
from wvexplorer.analysis.grammar import pipelines, tagging


def test_from_plain_text_to_the_lines_of_a_collocate(app, tagger, monkeypatch, tmp_path):
    monkeypatch.setattr(tagging, "in_processes", lambda work, calls, _, job: (work(*call, job) for call in calls))
    app.load(wv.corpus_from_texts(["The old farmer saw a light. Young farmers work hard."]))
    app.session.set_word("farmer")
    assert "needs parsed texts" in app.open("sketch").message.label.text()

    def choose(dialog):
        dialog.findChild(QComboBox).setEditText(tagger)
        app.click("Next", dialog)

    def agree(dialog):
        assert "under a minute" in dialog.text()
        app.click("Tag", dialog)

    app.answer(choose, agree)
    app.click("Tag my texts…")
    app.settle()
    assert app.session.corpus.name == "Texts, tagged"
    cards = {card.heading.text(): card.table for card in app.panel.cards}
    assert {name: sorted(view.table["word"]) for name, view in cards.items()} == {
        "modifier  (2)": ["old", "young"],
        "subject of  (2)": ["see", "work"],
    }
    app.click_cell(cards["modifier  (2)"], 1, double=True)
    app.settle()
    assert app.panel.key == "concordance" and app.panel.result.table["word"] == ["farmers"]

    app.answer(tmp_path / "out")
    app.open("corpus").corpus_menu.actions()[1].trigger()
    app.settle()
    assert wv.load_corpus(tmp_path / "out.conllu", unit="lemma").counts["farmer"] == 2


def test_without_the_extra_the_button_says_how_to_get_it(app, toy, monkeypatch):
    monkeypatch.setattr(pipelines, "find_spec", lambda _: None)
    app.load(toy)
    app.open("corpus")
    app.click("Tag…")
    assert "--tagging" in app.problems()[0]


def test_each_count_of_a_difference_opens_its_lines(app, roles):
    app.load(roles)
    app.session.set_word("see")
    for other, column in (("", 2), ("", 3), ("take", 3)):
        panel = app.open("sketch_difference")
        app.type(panel.other, other)
        app.settle()
        count = panel.result.table.columns[column].value(0)
        app.click_cell(panel.table, 0, column, double=True)
        app.settle()
        assert app.panel.key == "concordance" and len(app.panel.result.table) == count
    assert set(app.panel.result.table["word"]) == {"take"}


def test_parts_of_speech_and_relations_on_other_pages(app, roles):
    app.load(wv.train(roles, "dependency-svd", dim=6))
    app.session.set_word("corn")
    for key in ("corpus", "collocates", "kmeans"):
        app.open(key).tag.setCurrentText("VERB")
        app.settle()
        assert sorted(app.panel.result.table["word"]) == sorted(VERBS), key
    app.open("sketch").tag.setCurrentText("NOUN")
    app.settle()
    assert not len(app.panel.result.table) and "No collocate is tagged" in app.panel.result.notes[0]
    panel = app.open("similarity")
    assert panel.result.words[1] in KINDS["thing"]
    shared = panel.tables[1].table
    app.click_cell(panel.tables[1], 0, 1)
    app.settle()
    assert shared["context"][0].endswith(" (object of)") and len(app.panel.result.table) == shared["with_first"][0]


def test_connotation_of_one_part_of_speech_follows_the_word(app, roles, monkeypatch):
    seeds = dict.fromkeys(seed_words(), ()) | {"pleasant": ("corn",), "unpleasant": ("smith",)}
    monkeypatch.setattr("wvexplorer.gui.panels.bias.connotation.seed_words", lambda: seeds)
    app.load(wv.train(roles, "svd", dim=6))
    panel = app.open("connotation")
    panel.tag.setCurrentText("NOUN")
    app.session.set_word("cart")
    app.settle()
    assert sorted(panel.result.table["word"]) == sorted(KINDS["thing"])
    assert panel.tables[0].view.currentIndex().siblingAtColumn(0).data() == "cart"
