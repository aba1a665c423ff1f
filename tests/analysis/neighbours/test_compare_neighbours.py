import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from wvexplorer import Embedding, UserError, compare_neighbours
from wvexplorer.analysis.matrices.counting import count_matrix
from wvexplorer.analysis.neighbours.compare import CompareOptions, short_names
from wvexplorer.analysis.neighbours.sparse_rows import SPARSE_ROWS
from wvexplorer.corpus.counts import cooccurrence
from wvexplorer.corpus.importing.load import corpus_from_texts


def model(name, words, **provenance):
    """Later words lie farther from the first."""
    vectors = np.array([(5, i) for i in range(len(words))], np.float32)
    return Embedding(list(words), vectors, name=name, provenance=provenance)


def test_words_in_one_column_only_are_marked():
    result = compare_neighbours([model("One", "abcd"), model("Two", "aCdx")], "a", options=CompareOptions(n=2))
    assert (result.table["One"], result.table["Two"]) == (["b", "c"], ["C", "d"])
    assert (result.table["One: only here"], result.table["Two: only here"]) == ([True, False], [False, True])
    assert "shares 1 with “Two”" in result.summary
    assert result.notes[-1] == "Of the words that only one column lists, another's vocabulary lacks 1."


def test_a_model_without_the_word_keeps_an_empty_column_and_marks_nothing():
    models = [model("Same", "abc"), model("Same", "xyz")]
    result = compare_neighbours(models, "a")
    assert result.table["Same (2)"] == [None, None] and not result.only_once
    assert result.notes[0].startswith("Same (2): “a” is not in this model")
    with pytest.raises(UserError, match="“q” is not in this model"):
        compare_neighbours(models, "q")


def test_columns_are_named_by_what_differs():
    windows = [model(f"Texts, Skip-gram {size}", "ab", settings={"window": size, "dim": 2}) for size in (2, 10)]
    assert short_names(windows) == ["Window 2", "Window 10"]
    elsewhere = model("Texts, other", "ab", settings={"window": 5, "dim": 2}, corpus={"hash": "1"})
    assert short_names([windows[0], elsewhere]) == ["Skip-gram 2", "other"]


def dense_rows(corpus, kind):
    if kind in ("counts", "tfidf"):
        return count_matrix(corpus, kind).toarray()
    stream, counts = corpus.stream(), np.zeros((len(corpus.words),) * 2)
    sentences = np.cumsum(stream < 0)
    for distance in (1, 2):
        together = (sentences[distance:] == sentences[:-distance]) & (stream[:-distance] >= 0)
        np.add.at(counts, (stream[:-distance][together], stream[distance:][together]), 1)
    counts += counts.T
    ratios = counts * counts.sum() / np.outer(counts.sum(0), counts.sum(0))
    return np.log2(np.maximum(ratios, 1)) if kind == "ppmi" else counts


@pytest.mark.parametrize("pure", [True, False])
@pytest.mark.parametrize("kind", SPARSE_ROWS)
def test_sparse_rows_agree_with_scikit_learn(toy, kind, pure, monkeypatch):
    monkeypatch.setattr(cooccurrence, "_PIECE", 4000)  # several blocks
    toy = toy.renamed("Uncounted")
    table = compare_neighbours([], "river", toy, CompareOptions(n=6, rows=(kind,), window=2, pure=pure)).table
    cosines = cosine_similarity(dense_rows(toy, kind))[toy.index["river"]]
    scores = cosines if pure else cosines * toy.frequencies / (toy.frequencies + 5)
    expected = [row for row in np.argsort(-scores, kind="stable") if row != toy.index["river"]][:6]
    assert table[SPARSE_ROWS[kind]] == [toy.words[row] for row in expected]
    assert table[f"{SPARSE_ROWS[kind]}: cosine"] == pytest.approx(cosines[expected], abs=1e-6)


def test_the_textbook_cosines_from_counts_in_documents():
    counts = {"pumpkin": (3, 3, 2), "squash": (2, 1, 3), "halloween": (2, 3, 1)}
    corpus = corpus_from_texts([" ".join(f"{word} " * n[i] for word, n in counts.items()) for i in range(3)])
    table = compare_neighbours([], "halloween", corpus, CompareOptions(rows=("counts",))).table
    assert table["Counts by document: cosine"] == pytest.approx([0.969, 0.714], abs=5e-4)


def test_sparse_rows_that_cannot_answer_say_why(toy):
    for word, corpus, options, cause in (
        ("the", toy, {"rows": ("tfidf",)}, "in every document"),
        ("river", toy, {"rows": ("ppmi",), "min_count": 10**6}, "lower “Minimum count”"),
        ("river", toy, {"rows": ("bm25",)}, "choose from ppmi"),
        ("river", None, {"rows": ("ppmi",)}, "need texts"),
    ):
        with pytest.raises(UserError, match=cause):
            compare_neighbours([], word, corpus, CompareOptions(**options))
