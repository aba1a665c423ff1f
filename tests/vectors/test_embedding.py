import numpy as np
import pytest
from gensim.models import KeyedVectors

from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.vectors.coarse import CoarseRows
from wvexplorer.vectors.embedding import Embedding


def random_model(words, **fields):
    return Embedding(words, np.random.default_rng(1).standard_normal((len(words), 6), np.float32), **fields)


def test_answers_equal_gensims():
    model = random_model([f"w{n}" for n in range(200)])
    reference = KeyedVectors(6)
    reference.add_vectors(model.words, model.vectors)
    ours, theirs = (each.most_similar(["w1", "w2"], ["w3"], topn=20) for each in (model, reference))
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-6)
    assert model.similarity("w1", "w9") == pytest.approx(reference.similarity("w1", "w9"), abs=1e-6)


@pytest.mark.parametrize(
    ("typed", "row"),
    [("Apple", 0), ("apple", 1), ("APPLE", 1), ("paris", 2), ("mcdonald", 3), ("new york", 4), ("café", 5)],
)
def test_a_typed_word_finds_its_own_case_first_and_then_another(typed, row):
    assert random_model(["Apple", "apple", "Paris", "McDonald", "New_York", "cafe\u0301"]).find(typed) == row


def test_a_row_of_zeros_is_no_data():
    model = Embedding(["a", "none", "b"], np.array([[1, 0], [0, 0], [-1, 0]], np.float32))
    assert model.most_similar("a") == [("b", -1.0)]
    with pytest.raises(UnknownWord, match="no data"):
        model.similarity("a", "none")


def test_an_unknown_word_says_why():
    corpus = corpus_from_texts(["liberty liberty liberty rare"])
    model = random_model(["liberty"], corpus=corpus, provenance={"settings": {"min_count": 3}})
    with pytest.raises(UnknownWord, match="occurs once; the minimum count is 3"):
        model["rare"]
    with pytest.raises(UnknownWord, match=r"does not occur.*“liberty”"):
        model["libetry"]


def test_other_choices_of_vectors():
    target, context = np.float32([[1, 2]]), np.float32([[3, 6]])
    model = Embedding(["a"], target, target=target, context=context)
    assert model.with_vectors("average")["a"].tolist() == [2, 4]
    assert model.with_vectors("concatenate")["a"].tolist() == [1, 2, 3, 6]
    with pytest.raises(UserError, match="only one set"):
        model.derive("other", context, {"step": "test"}).with_vectors("sum")


def test_the_first_search_and_later_ones_give_the_same_bytes():
    vectors = np.random.default_rng(0).standard_normal((9000, 50), np.float32)
    vectors[1:3000] = vectors[0] + 1e-3 * vectors[1:3000]  # too close for float32 to put in order
    model = Embedding([f"w{row}" for row in range(9000)], vectors)
    assert model.most_similar("w0", topn=50) == model.most_similar("w0", topn=50)


@pytest.mark.parametrize("dim", [1, 3, 50, 128])
def test_coarse_scores_keep_within_their_stated_error(dim):
    vectors = np.random.default_rng(dim).standard_normal((4100, dim), np.float32)
    vectors[1], vectors[2], vectors[3] = 1, -1, 0  # the largest sums, and a word without data
    coarse, model = CoarseRows(vectors), Embedding([f"w{row}" for row in range(4100)], vectors)
    for row in (0, 1, 2, 4099):
        scores, error = coarse.scores(vectors[row])
        assert np.abs(scores - model.cosines(vectors[row]) * (181 - dim**0.5 / 2) ** 2).max() <= error
        assert model.most_similar(f"w{row}") == Embedding(model.words, vectors).most_similar(f"w{row}")
