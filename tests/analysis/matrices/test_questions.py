import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

import wvexplorer as wv
from tests.toy import TOPICS
from wvexplorer.analysis.matrices.counting import count_matrix
from wvexplorer.analysis.matrices.documents import KeyWordOptions, RankOptions
from wvexplorer.analysis.matrices.explaining import read_lines
from wvexplorer.analysis.matrices.grid import CellOptions
from wvexplorer.analysis.matrices.topics import TopicOptions
from wvexplorer.corpus.importing.load import corpus_from_texts


@pytest.fixture(scope="module")
def weights(toy):
    texts = [toy.document_text(i).lower().replace(".", "").split() for i in range(toy.n_documents)]
    counts = np.array([[text.count(word) for text in texts] for word in toy.words])
    return np.log10(counts + 1) * np.log10(len(texts) / (counts > 0).sum(axis=1, keepdims=True))


@pytest.fixture(scope="module")
def physics():
    lines = {"ice solid": 8, "steam solid": 1, "ice gas": 1, "steam gas": 8, "ice water": 10, "steam water": 10}
    lines |= {"ice fashion": 1, "steam fashion": 1, "alone": 1}
    return corpus_from_texts(["".join(f"{line}\n" * n for line, n in lines.items())])


def test_documents_on_word_axes():
    corpus = corpus_from_texts({"comedy": "fool fool battle", "history": "battle battle battle"})
    result = wv.two_axes(corpus, "Fool", "battle")
    assert list(result.table.rows()) == [("comedy", 2, 1), ("history", 0, 3)]
    assert len(read_lines(corpus, **result.grid.lines(*result.cell(1, 1))).table) == 3


def test_words_on_context_axes(physics):
    result = wv.two_axes(physics, "solid", "gas", options=CellOptions("cooccurrence"))
    assert sorted(list(result.table.rows())[:2]) == [("ice", 8, 1), ("steam", 1, 8)]
    assert wv.two_axes(physics, "solid", "gas", ["steam"], CellOptions("cooccurrence")).points.tolist() == [[1, 8]]


def test_probability_ratios(physics):
    result = wv.probability_ratios(physics, "ice", "steam", ["solid", "gas", "water", "fashion", "alone"])
    assert result.table["ratio"] == [8, 1 / 8, 1, 1, None]
    assert result.table["p_first"][0] == 8 / 20
    assert wv.probability_ratios(physics, "ice", "steam").table["context"] == ["solid", "water", "fashion", "gas"]
    assert len(read_lines(physics, **result.grid.lines(1, 1)).table) == result.table["count_second"][1] == 8
    for first, cause in (("alone", "stands alone"), ("Steam", "two different words")):
        with pytest.raises(wv.UserError, match=cause):
            wv.probability_ratios(physics, first, "steam")


def test_a_context_never_seen_with_a_rare_word_does_not_count_for_it():
    corpus = corpus_from_texts(["rare thing\n" + "common thing\n" * 100 + "common only"])
    assert 0 < wv.probability_ratios(corpus, "rare", "common", ["only"]).table["ratio"][0] < 1


def test_key_words(toy, weights):
    table = wv.key_words(toy, "text 7", KeyWordOptions(n=5)).table
    assert table["tfidf"] == pytest.approx(np.sort(weights[:, 7])[::-1][:5])
    assert table["tfidf"] == pytest.approx([weights[toy.index[word], 7] for word in table["word"]])
    with pytest.raises(wv.UserError, match="give more of the name"):
        wv.key_words(toy, "text")


@pytest.mark.parametrize("measure", ["tfidf", "centroid"])
def test_similar_documents(toy, toy_model, weights, measure):
    units = np.array([toy_model.direction(word) for word in toy.words])
    vectors = weights.T if measure == "tfidf" else count_matrix(toy, "counts").toarray().T @ units
    cosines = cosine_similarity(vectors)[7]
    result = wv.similar_documents(toy, "text 7", toy_model, RankOptions(n=6, measure=measure))
    assert result.table["document"] == [f"text {i}" for i in np.argsort(-cosines)[1:7]]
    assert result.table[measure] == pytest.approx(np.sort(cosines)[::-1][1:7], abs=1e-5)


def test_search(toy, weights):
    query = np.zeros(len(toy.words))
    for word, count in (("river", 2), ("tax", 1)):
        query[toy.index[word]] = np.log10(count + 1) * np.log10(60 / toy.document_frequencies[toy.index[word]])
    result = wv.search_documents(toy, "River, river tax the zebra?", None, RankOptions(n=5))
    assert result.table["tfidf"] == pytest.approx(np.sort(cosine_similarity([query], weights.T)[0])[::-1][:5])
    assert "zebra" in result.notes[0] and "“the”" in result.notes[1]
    with pytest.raises(wv.UserError, match="train or open a model"):
        wv.search_documents(toy, "river", None, RankOptions(measure="centroid"))


def test_a_centroid_finds_documents_that_lack_the_word(toy_model):
    corpus = corpus_from_texts({"bills": "debt loan price", "fishing": "lake boat fish", "other": "zebra"})
    result = wv.search_documents(corpus, "river", toy_model, RankOptions(measure="centroid"))
    assert result.table["document"] == ["fishing", "bills", "other"]
    assert result.table["centroid"][2] is None and any("85.7%" in note for note in result.notes)


def test_topics_are_the_singular_vectors(toy, weights):
    left, strengths, right = np.linalg.svd(weights, full_matrices=False)
    result = wv.lsa_topics(toy, TopicOptions(topics=3))
    signs = np.sign((result.loadings * left[:, :3]).sum(axis=0))
    assert result.loadings == pytest.approx(left[:, :3] * signs, abs=1e-3)
    assert result.scores == pytest.approx(right[:3].T * strengths[:3] * signs, abs=1e-3)
    assert result.table["share"] == pytest.approx(strengths[:3] ** 2 / np.square(weights).sum(), abs=1e-4)
    assert any(set(result.table["positive"][1].split(", ")[:3]) <= set(words) for words in TOPICS.values())


def test_topics_of_one_text_come_from_its_passages(toy):
    result = wv.lsa_topics(toy.select([0]), TopicOptions(topics=2, min_count=1))
    assert "passages" in result.notes[0]
    order, table = result.documents(1)
    assert len(table) > 4 and len(read_lines(toy.select([0]), options={}, **result.lines(1, order[0])).table)
