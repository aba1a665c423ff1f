import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tests.toy import TOPICS
from wvexplorer import load_corpus, train
from wvexplorer.base.io.word_lists import read_words
from wvexplorer.gui.shell.side_panel import SidePanel


def shown(table, column=0):
    return table.table[table.table.names[column]]


def pick(menu, text):
    menu.aboutToShow.emit()
    (action,) = [each for each in menu.actions() if each.text() == text]
    action.trigger()


@pytest.fixture
def river(app, toy_model):
    app.load(toy_model)
    app.session.set_word("river")
    return app


def test_neighbours_follow_the_keys_the_clicks_and_the_filters(river, toy_model):
    app, panel = river, river.open("neighbours")
    app.type(panel.word, "tax", enter=False)
    app.settle()
    assert shown(panel.similar) == [word for word, _ in toy_model.most_similar("tax", topn=20)]
    assert panel.plots[0].canvas.figure.labels == ("tax", *shown(panel.similar))
    assert panel.tag.isHidden()

    first = shown(panel.similar)[0]
    app.click_cell(panel.similar, 0)
    app.settle()
    assert panel.title.text() == f"Neighbours of “{first}”"
    app.click("More options")
    app.type(panel.options.controls["pattern"], "*er")
    app.settle()
    assert set(shown(panel.similar)) == {"water", "river", "her", "father", "mother", "daughter"}


def test_the_button_asks_for_stability(river, monkeypatch):
    asked = []
    river.open("neighbours")
    monkeypatch.setattr(river.session, "go", lambda where, **request: asked.append((where, request)))
    river.click("How stable is this list?")
    assert asked == [("stability", {"start": True})]


def test_an_associate_opens_its_lines(river):
    app, panel = river, river.open("neighbours")
    QTest.keyClick(panel.beside, Qt.Key.Key_Down)
    app.settle()
    lines = shown(panel.near, 2)[1]
    app.click_cell(panel.near, 1, 2)
    app.settle()
    assert (app.panel.key, len(app.panel.result.table)) == ("concordance", lines)


def test_models_and_counts_side_by_side(river, toy, tmp_path):
    app = river
    app.load(train(toy, dim=24, epochs=5, window=1, sample=0))
    panel = app.open("compare_neighbours")
    assert panel.tables[0].table.names[::2] == ["Window 1", "Window 4"]
    pick(panel.columns.menu(), "PPMI (sparse rows)")
    app.settle()
    lists = [set(shown(panel.tables[0], column)) for column in (0, 2, 4)]
    assert panel.marks.words == {word for word in set.union(*lists) if sum(word in each for each in lists) == 1}

    app.session.change_contents(lambda: app.session.project.remove_model(app.session.project.model_names[0]))
    app.settle()
    assert len(panel.tables[0].table.names) == 4
    app.answer(tmp_path / "both.csv")
    pick(panel.export_button.menu(), "Table…")
    app.settle()
    assert "PPMI: only here" in (tmp_path / "both.csv").read_text("utf-8")


def test_sentences_are_compared_word_by_word(river):
    app, panel = river, river.open("similarity")
    app.type(panel.first, "The river flood.")
    app.type(panel.second, "a lake")
    app.settle()
    assert panel.plots[0].isVisible() and panel.plots[0].canvas.figure.values.shape == (3, 2)
    assert panel.title.text().startswith(f"Cosine {panel.result.similarity.cosine:.3f}")


def test_near_synonyms_for_a_dictionary(app, toy_model, tmp_path):
    """Train on the lemmas of a CoNLL-U file, filter by part of speech, and read what parts two words."""
    nouns = {"big": "house dog box deal", "large": "house dog box number", "red": "wine rose flag wine"}
    random, lines = np.random.default_rng(0), []
    for number in range(600):
        adjective = random.choice(list(nouns))
        noun = random.choice(nouns[adjective].split())
        tokens = [("Saw", "see", "VERB"), (adjective, adjective, "ADJ"), (noun + "s", noun, "NOUN")]
        lines += [f"# newdoc id = d{number}"] * (number % 100 == 0)
        lines += ["\t".join([str(i), *token, *"______"]) for i, token in enumerate(tokens, 1)] + [""]
    (tmp_path / "tagged.conllu").write_text("\n".join(lines))
    corpus = load_corpus(tmp_path / "tagged.conllu", unit="lemma")
    app.load(train(corpus, dim=8, epochs=10, window=1, sample=0))

    panel = app.open("neighbours")
    app.type(panel.word, "big")
    panel.tag.setCurrentText("ADJ")
    app.settle()
    assert panel.tag.isVisible() and shown(panel.similar) == ["large", "red"]

    app.click_cell(panel.similar, 0, 1, double=True)
    app.settle()
    of_big, shared, of_large = app.panel.tables
    assert (shown(of_big), shown(of_large)) == (["deal"], ["number"])
    assert set(shown(shared)) == {"house", "dog", "box", "see"}
    lines = shown(of_large, 2)[0]
    app.click_cell(of_large, 0, 2)
    app.settle()
    assert (app.panel.key, len(app.panel.result.table)) == ("concordance", lines)

    app.load(toy_model)  # which has no tags, so that filter falls away
    app.session.set_word("river")
    assert len(app.open("neighbours").result.table) == 20 and panel.tag.isHidden()


def test_a_semantic_field_grows_by_keyboard_and_every_step_is_undone(river):
    app, panel, session = river, river.open("lists"), river.session
    app.click("Start from “river”")
    app.settle()
    first, second, third = shown(panel.suggestions)[:3]
    panel.suggestions.setFocus()
    for key in (Qt.Key.Key_A, Qt.Key.Key_R, Qt.Key.Key_Return):  # faster than the answers come
        QTest.keyClick(panel.suggestions.view, key)
    app.settle()
    assert session.word_lists == {"river": ("river", first, third)}
    assert session.project.get("rejected_words") == {"river": [second]}
    assert {first, second, third} <= set(TOPICS["water"]) - set(shown(panel.suggestions))

    app.type(panel.adder, "gold, xyzzy")
    app.settle()
    assert shown(panel.members)[3:] == ["gold", "xyzzy"] and panel.marks.words == {"xyzzy"}
    panel.members.select_row(3)
    panel.members.setFocus()
    QTest.keyClick(panel.members.view, Qt.Key.Key_Delete)
    pick(panel.rejected_menu, f"Restore “{second}”")
    app.settle()
    assert "gold" not in panel.words and second in shown(panel.suggestions)

    for _ in range(6):
        session.undo.undo()
    app.settle()
    assert session.word_lists == {"river": ("river",)} and shown(panel.suggestions)[:3] == [first, second, third]


@pytest.mark.parametrize(("text", "key"), [("Map", "map"), ("Cluster", "clusters")])
def test_a_list_goes_to_the_map_and_the_dendrogram(river, text, key):
    words = ("river", "lake", "tax", "gold")
    river.session.add_to_list("other", ("king",))
    river.session.add_to_list("mixed", words)
    river.session.go("lists", name="mixed")
    river.settle()
    river.click(text, river.panel)
    river.settle()
    assert river.panel.key == key and set(river.panel.plots[0].canvas.figure.labels) == set(words)


def test_lists_are_made_renamed_exported_and_deleted_without_a_model(app, tmp_path):
    panel, session = app.open("lists"), app.session

    def typing(kind, text, accept):
        def answer(dialog):
            box = dialog.findChild(kind)
            box.setPlainText(text) if kind is QPlainTextEdit else box.setText(text)
            app.click(accept, dialog)

        return answer

    app.answer(typing(QPlainTextEdit, "faith\n<b>\nnew york\nhope", "Make the list"))
    app.click("Type or paste words…")
    app.settle()
    words = ("faith", "<b>", "new york", "hope")
    assert session.word_lists == {"faith": words} and tuple(shown(panel.members)) == words

    for name in ("faith.txt", "faith.csv"):
        app.answer(tmp_path / name)
        pick(panel.edit_menu, "Export…")
        app.settle()
        assert read_words(tmp_path / name) == words
    app.answer(tmp_path / "faith.txt")
    pick(panel.new_menu, "From a file…")
    app.settle()
    assert panel.name == "faith (2)"

    session.remember("rejected_words", {"faith (2)": ["sin"]})
    app.answer(typing(QLineEdit, "faith", "OK"), typing(QLineEdit, "virtues", "OK"))
    pick(panel.edit_menu, "Rename…")
    assert list(session.word_lists) == ["faith", "virtues"] and panel.name == "virtues"
    app.settle()
    for step, name in ((session.undo.undo, "faith (2)"), (session.undo.redo, "virtues")):
        step()
        app.settle()
        assert panel.name == name
    pick(panel.edit_menu, "Delete")
    assert list(session.word_lists) == ["faith"] and session.recall("rejected_words") == {}
    session.undo.undo()
    assert session.word_lists["virtues"] == words and session.recall("rejected_words") == {"virtues": ["sin"]}


def test_a_model_of_other_texts_says_so_and_leads_to_its_own_lines(river, toy):
    app = river
    model = app.session.model.name
    app.load(toy.select([0, 1, 2], "Few"))
    app.session.select(model=model, corpus="Few")
    panel = app.open("neighbours")
    assert "not from “Few”" in panel.notes.text()
    assert app.window.findChild(SidePanel).source.isVisible()
    uses = panel.similar.table["count"][0]
    app.click_cell(panel.similar, 0, 2, double=True)
    app.settle()
    assert (app.panel.key, len(app.panel.result.table)) == ("concordance", uses)


def test_the_keys_work_as_soon_as_a_list_is_started(river):
    river.open("lists")
    river.click("Start from “river”")
    river.settle()
    QTest.keyClick(river.window.focusWidget(), "a")
    assert len(river.session.word_lists["river"]) == 2
