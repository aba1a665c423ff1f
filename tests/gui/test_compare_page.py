import numpy as np

from tests.bursty import authors_corpus
from tests.ngrams import ngram_lines, sentences_by_year
from tests.toy import TOPICS, leaning_corpus
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.project.snapshots import Excerpt
from wvexplorer.report.methods import describe_call


def lines_opened(app):
    app.settle()
    assert app.panel.key == "concordance"
    return len(app.panel.result.table)


def test_from_keywords_to_lines_themes_and_a_field(app, toy_model):
    corpus = leaning_corpus()
    app.load(toy_model.replace(corpus=corpus))
    panel = app.open("keywords")
    app.split("party")
    assert panel.table.table.names == ["Left", "Right"]
    word = panel.table.table["Right"][0]
    app.click_cell(panel.table, 0, 1, double=True)
    assert lines_opened(app) == corpus.where({"party": "Right"}).counts[word]

    panel = app.open("keywords")
    panel.sides.group.setCurrentText("Left")
    app.settle()
    assert set(panel.table.table["word"]) == set(TOPICS["water"])
    assert set(app.open("themes").result.table["word"]) == set(TOPICS["water"])
    assert [each() for each in app.panel.reported_tables()] == [Excerpt.of(app.panel.result.overview)]

    panel = app.open("field")
    app.type(panel.word, "river, lake, sea")
    app.settle()
    counts = panel.result.table["count"]
    assert panel.result.compared.labels == ["Left", "Right"] and panel.words.table["word"] == ["river", "lake", "sea"]
    app.click_cell(panel.table, 1, 1, double=True)
    assert lines_opened(app) == counts[1]

    panel = app.open("dispersion")
    assert len(panel.plots[0].canvas.figure.places) == sum(counts)
    uses = panel.result.table["count"][0]
    app.click_cell(panel.tables[0], 0, double=True)
    assert lines_opened(app) == uses


def test_an_authors_texts_count_as_one_until_documents_are_chosen(app):
    app.load(authors_corpus(np.random.default_rng(1), (5, 5), texts=8, length=200))
    panel = app.open("keywords")
    app.split("side")
    assert not len(panel.result.table) and "same “author”" in " ".join(panel.result.notes)
    panel.sides.together.setCurrentText("document")
    app.settle()
    assert len(panel.result.table) and app.open("field").sides.together.currentText() == "document"


def test_another_corpus_is_the_reference_on_every_view(app, toy):
    app.load(toy, leaning_corpus())
    app.session.set_word("river")
    panel = app.open("field")
    panel.sides.against.setCurrentText("corpus: Toy")
    app.settle()
    for key in ("keywords", "field_collocates", "word_change", "field"):
        assert app.open(key).result.compared.labels == ["Leaning", "Toy"]
    app.click_cell(panel.table, 1, 1, double=True)
    assert lines_opened(app) == toy.counts["river"] and app.session.corpus.name == "Toy"


def test_another_corpus_is_not_taken_for_the_reference_unasked(app, toy):
    app.load(toy, corpus_from_texts(["the river runs", "a river bank"]))
    app.click("Show the documents", app.open("keywords"))
    assert app.panel.key == "documents"


def test_dropped_ngrams_become_period_models(app, tmp_path):
    (tmp_path / "3gram").write_text(ngram_lines(sentences_by_year(), version=3))
    app.answer("Make models")
    app.session.go("open_paths", paths=[tmp_path / "3gram"])
    app.until(lambda: app.panel is not None and app.panel.key == "word_change" and app.panel.result)
    assert app.session.project.model_names == ["N-grams 1901–1905", "N-grams 1911–1915"]
    assert "n-grams have none" in app.open("field_collocates").message.label.text()
    assert app.open("keywords").table.table.names == ["1901–1905", "1911–1915"]
    assert set(app.open("change").result.table["word"][:2]) == {"river", "coin"}
    dated = app.open("trends").result.table
    assert set(dated["word"][:2]) == {"river", "coin"} and dated["year"][0] == 1911
    for key in ("field", "word_change", "bias_by_period"):
        panel = app.open(key)
        if key == "bias_by_period":
            app.session.remember("bias/lists", {"My own lists": {"a": "lake, sea", "b": "tax, debt", "words": "river"}})
            panel.lists.use_own()
            app.settle()
        assert panel.result.table["period"] == ["1901–1905", "1911–1915"]
        assert "Google Books" in describe_call(panel.reproducing(), panel.result)["models"][0]
