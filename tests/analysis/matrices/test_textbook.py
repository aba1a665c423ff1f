"""Jurafsky and Martin's worked examples."""

import numpy as np
import pytest

from wvexplorer import load_corpus, matrix
from wvexplorer.analysis.matrices.explaining import explain_cell
from wvexplorer.analysis.matrices.tables import MatrixOptions
from wvexplorer.corpus.importing.load import corpus_from_texts

PLAYS = ["asyoulikeit", "twelfth_night", "julius_caesar", "henryv"]
COUNTS = {"battle": [1, 0, 7, 13], "good": [114, 80, 62, 89], "fool": [36, 58, 1, 4], "wit": [20, 15, 2, 3]}
SPREAD = {"battle": 21, "good": 37, "fool": 36, "wit": 34}
WEIGHTS = {
    "battle": ["0.074", "0", "0.22", "0.28"],
    "good": ["0", "0", "0", "0"],
    "fool": ["0.019", "0.021", "0.004", "0.008"],
    "wit": ["0.049", "0.044", "0.018", "0.022"],
}


def cells(corpus, words, columns=None, **options):
    table = matrix(corpus, list(words), columns, MatrixOptions(**options)).table
    return {word: values for word, *values in table.rows()}


def as_printed(values, printed):
    return [f"{value:.{len(text) - 2}f}" if value else "0" for value, text in zip(values, printed, strict=True)]


@pytest.fixture(scope="module")
def plays():
    """The four plays' counts, among 33 others that bring each word to its document frequency."""
    texts = {play: "".join(f"{word} " * counts[i] for word, counts in COUNTS.items()) for i, play in enumerate(PLAYS)}
    for i in range(33):
        texts[f"other {i}"] = " ".join(word for word in COUNTS if i < SPREAD[word] - np.count_nonzero(COUNTS[word]))
    return corpus_from_texts(texts)


def test_counts_and_tf_idf(plays):
    assert cells(plays, COUNTS, PLAYS) == COUNTS
    weights = cells(plays, COUNTS, PLAYS, kind="tfidf")
    assert {word: as_printed(weights[word], WEIGHTS[word]) for word in COUNTS} == WEIGHTS


def test_raw_tf_idf_over_the_four_plays_alone(plays):
    assert cells(plays.select(range(4)), ["battle"], kind="tfidf", tf="raw")["battle"][0] == pytest.approx(4 / 3)


def test_the_formula_has_the_figures_filled_in(plays):
    cell = explain_cell(matrix(plays, ["battle"], PLAYS, MatrixOptions("tfidf")).grid, 0, 2)
    assert cell.meaning == "“battle” occurs 7 times in julius_caesar."
    assert cell.formula.endswith("log₁₀(7 + 1) × log₁₀(37 / 21) = 0.222")


def test_shakespeare(data):
    corpus = load_corpus(data / "corpora/shakespeare-spoken", tokeniser="pattern", pattern="[A-Za-z'-]+")
    counts = COUNTS | {"good": [114, 81, 71, 91], "fool": [36, 58, 2, 4]}
    assert corpus.n_documents == 37
    assert {word: np.count_nonzero(row) for word, row in cells(corpus, COUNTS).items()} == SPREAD
    assert cells(corpus, COUNTS, PLAYS) == counts
    weights, expected = (
        cells(corpus, COUNTS, PLAYS, kind="tfidf"),
        WEIGHTS | {"fool": ["0.019", "0.021", "0.006", "0.008"]},
    )
    assert {word: as_printed(weights[word], expected[word]) for word in COUNTS} == expected
    four = corpus.select([corpus.document_names.index(f"{play}.txt") for play in PLAYS])
    assert cells(four, ["battle"], kind="tfidf", tf="raw")["battle"][0] == pytest.approx(1.33, abs=0.005)


def test_cooccurrence_in_a_window_of_one():
    corpus = corpus_from_texts(["I like deep learning. I like NLP. I enjoy flying."], lowercase=False, punctuation=True)
    table = matrix(corpus, options=MatrixOptions("cooccurrence", window=1)).table
    found = {
        (word, other): n for word, *row in table.rows() for other, n in zip(table.names[1:], row, strict=True) if n
    }
    once = "I enjoy, like deep, like NLP, enjoy flying, deep learning, . learning, . NLP, . flying"
    pairs = {("I", "like"): 2} | {tuple(pair.split()): 1 for pair in once.split(", ")}
    assert found == pairs | {(b, a): n for (a, b), n in pairs.items()}
