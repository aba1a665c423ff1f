import numpy as np
import pytest
from gensim.models import KeyedVectors

import wvexplorer as wv
from wvexplorer.analysis.analogies.analogy import AnalogyOptions
from wvexplorer.analysis.expression import parse

WORDS = ["king", "man", "woman", "well-known", "new_york", "c++", "well", "known", *(f"w{i}" for i in range(100))]
MODEL = wv.Embedding(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 8)).astype(np.float32))


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("king - man + woman", "+king -man +woman"),
        ("king-man+woman", "+king -man +woman"),
        ("King −man +woman", "+King -man +woman"),
        ("well-known - man", "+well-known -man"),
        ("well - known", "+well -known"),
        ("king+well-known", "+king +well-known"),
        ("- man + c++", "-man +c++"),
        ("new york - man", "+new york -man"),
        ("ill-known + man", "+ill-known +man"),
    ],
)
def test_parsing(typed, terms):
    assert " ".join("-+"[sign > 0] + word for sign, word in parse(MODEL, typed)) == terms


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "unfinished"),
        ("king -", "unfinished"),
        ("king man", "no sign"),
        ("king - king", "cancel"),
        ("kign", "“king”"),
    ],
)
def test_mistakes_are_explained(typed, message):
    with pytest.raises(wv.UserError, match=message):
        wv.analogy(MODEL, typed)


@pytest.mark.parametrize(
    ("method", "theirs", "tolerance"), [("add", "most_similar", 1e-5), ("mul", "most_similar_cosmul", 0.05)]
)
def test_answers_agree_with_gensim(method, theirs, tolerance):
    peer = KeyedVectors(8)
    peer.add_vectors(WORDS, MODEL.vectors)
    words, scores = zip(*getattr(peer, theirs)(["king", "woman"], ["man"], topn=5), strict=True)
    table = wv.analogy(MODEL, "king - man + woman", AnalogyOptions(method, 5)).table
    assert table["word"] == list(words)
    assert table["score"] == pytest.approx(scores, rel=tolerance)  # gensim's epsilon is 1e-6


def test_the_input_words_can_be_allowed_and_a_note_says_when_one_would_win():
    assert wv.analogy(MODEL, "king", AnalogyOptions(with_inputs=True)).table["word"][0] == "king"
    result = wv.analogy(MODEL, "king")
    assert "king" not in result.table["word"] and "“king” (1.000)" in result.notes[0]


def test_a_perfect_analogy_is_drawn_as_two_equal_arrows():
    vectors = np.float32([[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [1, -1, 1], [0, 0, -1]])
    result = wv.analogy(wv.Embedding(["king", "man", "woman", "queen", "other"], vectors), "king - man + woman")
    assert [(result.labels[a], result.labels[b]) for a, b in result.arrows] == [("man", "king"), ("woman", "queen")]
    first, second = (result.points[b] - result.points[a] for a, b in result.arrows)
    assert first == pytest.approx(second, abs=1e-6)
