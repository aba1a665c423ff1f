from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import wvexplorer as wv
from tests.toy import TOPICS, leaning_corpus


@pytest.fixture(scope="module")
def leaning():
    return leaning_corpus()


def rows(result):
    return {row[0]: dict(zip(result.table.names, row, strict=True)) for row in result.table.rows()}


def phrase_counts(corpus, length):
    """For each document, counted afresh from its text."""
    sentences = [
        text.lower().replace(".", "\n").split("\n") for text in map(corpus.document_text, range(corpus.n_documents))
    ]
    return [
        Counter(
            " ".join(words[i : i + length]) for words in map(str.split, each) for i in range(len(words) - length + 1)
        )
        for each in sentences
    ]


@pytest.mark.parametrize("length", [1, 2, 4])
def test_counts_and_statistics_are_those_of_the_texts(leaning, length):
    found = wv.keyness(leaning, by="party", group="Left", show="all", length=length, min_count=2, n=10**6)
    left, right = (leaning.where({"party": party}) for party in ("Left", "Right"))
    by_document, others = phrase_counts(left, length), sum(phrase_counts(right, length), Counter())
    own = sum(by_document, Counter())
    more = {each for each in own if own[each] / left.n_tokens > others[each] / right.n_tokens}
    assert found.table.names[:3] == ["word", "log_likelihood", "log_ratio"]
    assert set(found.table["word"]) == {each for each in more if own[each] + others[each] >= 2}
    assert found.table["log_likelihood"] == sorted(found.table["log_likelihood"], reverse=True)
    for word, row in list(rows(found).items())[:20]:
        a, b, counts = own[word], others[word], np.array([each[word] for each in by_document])
        table = [[a, left.n_tokens - a], [b, right.n_tokens - b]]
        assert (row["count"], row["reference_count"], row["documents"]) == (a, b, np.count_nonzero(counts))
        assert row["log_likelihood"] == pytest.approx(chi2_contingency(table, False, "log-likelihood")[0])
        assert row["log_ratio"] == pytest.approx(np.log2(a / left.n_tokens / ((b or 0.5) / right.n_tokens)))
        assert row["dispersion"] == pytest.approx(abs(counts / a - left.document_lengths / left.n_tokens).sum() / 2)
        assert row["low"] <= row["log_ratio"] <= row["high"]


@pytest.mark.parametrize("documents", [4, 60])
def test_one_long_text_makes_no_keyword(leaning, documents):
    texts = [leaning.document_text(i) for i in range(documents)]
    texts[0] += " The brenner sphere." * 500
    corpus = wv.corpus_from_texts(texts, {"party": ["Left", "Right"] * (documents // 2)})
    assert wv.keyness(corpus, by="party", group="Left", show="all").table["word"][0] == "brenner"
    words = set(wv.keyness(corpus, by="party", group="Left").table["word"])
    assert words & set(TOPICS["water"]) and not words & {"brenner", "sphere"}


def test_a_name_in_a_few_texts_is_no_keyword_though_a_word_as_rare_is():
    texts = ["one two three four. " * 20] * 800
    for i in range(0, 24, 2):
        texts[i] += "truman " * 12
    for i in range(100, 300, 2):
        texts[i] += "superb"
    corpus = wv.corpus_from_texts(texts, {"side": ["pos", "neg"] * 400})
    every, found = (wv.keyness(corpus, by="side", group="pos", show=show) for show in ("all", "key"))
    assert every.table["word"] == ["truman", "superb"] and all(every.table["significant"])
    assert found.table["word"] == ["superb"] and "“truman”" in found.notes[0]


def test_groups_that_differ_by_chance_have_no_keywords(toy):
    assert max(wv.keyness(toy, by="party", show="all").table["log_likelihood"]) > 10.83
    found = wv.keyness(toy, by="party")
    assert not len(found.table) and "chance" in found.notes[0]


def test_each_of_a_series_is_as_that_group_against_the_rest(leaning):
    settings = {"by": "year", "breaks": ("1901", "1930"), "show": "all"}
    every = list(wv.keyness(leaning, **settings).table.rows())
    for label in ("1900", "1901–1929", "1930–1959"):
        alone = wv.keyness(leaning, group=label, **settings)
        assert [pytest.approx(row) for row in alone.table.rows()] == [row for row in every if label in row]
        assert any("single text" in note for note in alone.notes) == (label == "1900")


def test_another_corpus_is_as_good_as_another_group(leaning):
    left = leaning.where({"party": "Left"}, "Left")
    texts = [leaning.document_text(i) + " Unheard river of words." * (i == 1) for i in range(60)]
    together, right = wv.corpus_from_texts(texts, leaning.metadata), wv.corpus_from_texts(texts[1::2])
    for length in (1, 2):
        apart = rows(wv.keyness(left, reference=right, length=length, show="all", n=10**6))
        joined = rows(wv.keyness(together, by="party", group="Left", length=length, show="all", n=10**6))
        assert {word: row["p_value"] for word, row in apart.items()} == pytest.approx(
            {word: row["p_value"] for word, row in joined.items()}
        )


def test_passages_of_one_text_are_not_independent(leaning):
    whole, cut = (rows(wv.keyness(each, by="party", group="Left")) for each in (leaning, leaning.passages(50)))
    assert cut["river"]["p_value"] == pytest.approx(whole["river"]["p_value"])


def test_themes_are_the_topics_without_their_function_words(leaning, toy_model):
    found = wv.keyword_themes(leaning, toy_model, by="party", group="Right", themes=2)
    topics = {frozenset(TOPICS[topic]) - {"he", "she", "his", "her"} for topic in ("money", "family")}
    assert {frozenset(found.words_in(theme)) for theme in (0, 1)} == topics
    distances = np.linalg.norm(found.points[:, None] - found.points, axis=2) + np.diag([np.inf] * len(found.points))
    assert (found.themes[distances.argmin(axis=1)] == found.themes).all()
