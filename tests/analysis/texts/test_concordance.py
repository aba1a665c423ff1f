import random
from itertools import product

import pytest

from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.analysis.texts.excerpt import excerpt
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.corpus.writing import writer

TEXTS = {
    "one": "Café société: the Queen’s cat sat.\nThe cat, black and old, ran. A cot",
    "two": "Cats sat. The CAT ate 😀 <b> fish. 我们喜欢学习。",
}


@pytest.fixture(scope="module")
def corpus():
    return corpus_from_texts(TEXTS, {"year": [1900, 1950]})


def found(corpus, query, **options):
    return concordance(corpus, query, ConcordanceOptions(**options)).table["word"]


def test_lines_are_in_the_original_spelling_and_stay_in_their_document(corpus):
    result = concordance(corpus, "Cat", ConcordanceOptions(width=16))
    assert result.table.names == ["document", "left", "word", "right"]
    assert list(result.table.rows()) == [
        ("one", "the Queen’s", "cat", "sat. The cat,"),
        ("one", "cat sat. The", "cat", ", black and old,"),
        ("two", "Cats sat. The", "CAT", "ate 😀 <b> fish."),
    ]
    assert result.summary == "3 lines, in 2 of 2 documents."


@pytest.mark.parametrize(
    ("query", "options", "expected"),
    [
        ("queen's", {}, ["Queen’s"]),
        ("cafe\u0301,", {}, ["Café"]),
        ("the cat", {}, ["The cat", "The CAT"]),
        ("cat black", {}, ["cat, black"]),
        ("cat, black", {}, ["cat", "cat", "black", "CAT"]),
        ("cat, the cat; fish, unicorn", {}, ["cat", "The cat", "The CAT", "fish"]),
        ("sat the", {}, []),
        ("cot cats", {}, []),
        ("C?t", {}, ["cat", "cat", "cot", "CAT"]),
        ("*s", {}, ["Queen’s", "Cats"]),
        ("fish | cot|cow", {}, ["cot", "fish"]),
        ("the * sat|ate", {}, ["The CAT ate"]),
        (r"C[ao]ts? \S+t", {"match": "pattern"}, ["cat sat", "Cats sat"]),
        ("喜欢学习", {}, ["喜欢学习"]),
        ("c?t*", {"sort": "word"}, ["CAT", "cat", "cat", "Cats", "cot"]),
    ],
)
def test_queries(corpus, query, options, expected):
    assert found(corpus, query, **options) == expected


def test_sorting_and_filtering(corpus):
    rights = concordance(corpus, "cat", ConcordanceOptions(sort="right")).table["right"]
    assert [text[:3] for text in rights] == ["ate", ", b", "sat"]
    assert concordance(corpus, "sat", ConcordanceOptions(sort="left")).table["document"] == ["one", "two"]
    assert concordance(corpus, "the", ConcordanceOptions(sort="left")).table["word"] == ["The", "The", "the"]
    assert concordance(corpus, "cat", where={"year": (1920, None)}).documents.tolist() == [1]
    assert len(concordance(corpus, "fish", documents=[0]).table) == 0


def test_spans_lead_back_to_the_text_in_any_view(monkeypatch):
    monkeypatch.setattr(writer, "BATCH", 10)
    whole = corpus_from_texts(TEXTS)
    for corpus in (whole, whole.select([1, 0, 1]), whole.passages(3)):
        result = concordance(corpus, "*")
        assert len(result.table) == corpus.n_tokens
        for row, word in enumerate(result.table["word"]):
            document = result.documents[row]
            assert excerpt(corpus, document, result.marks(row)).pieces[1] == word
            for text, start, end in (result.around(row, 9), result.sentence(row)):
                assert text[start:end] == word and text in corpus.document_text(document)
    result = concordance(whole, "black", ConcordanceOptions(near="ran"))
    assert result.sentence(0) == ("The cat, black and old, ran.", 9, 14)
    assert excerpt(whole, 0, result.marks(0)).pieces[1::2] == ("black", "ran")


def test_near_hits_equal_the_pairs_in_the_stream():
    choose = random.Random(1).choices
    texts = [
        " ".join(choose(["aa", "bb", "cc", "the", ",", ".", "rare"], [9, 5, 3, 4, 4, 2, 0.3], k=150)) for _ in "123"
    ]
    corpus = corpus_from_texts(texts, stop_words=True).passages(10).select([0, 1, 5, 5, *range(8, 18)])
    sides = {"both": (-1, 1), "left": (-1,), "right": (1,)}
    for a, b, window, side, n_words in product(range(3), range(3), (1, 4), sides, (3, None)):
        stream, pairs = corpus.stream(n_words).tolist(), 0
        for i, direction in product([i for i, word in enumerate(stream) if word == a], sides[side]):
            around = [*stream[i::direction][1 : window + 1], -1]
            pairs += around[: around.index(-1)].count(b)
        least = corpus.frequencies[2] if n_words else 1
        hits = found(corpus, corpus.words[a], near=corpus.words[b], window=window, side=side, min_count=least)
        assert hits == [corpus.words[a]] * pairs


def test_lemmas_phrases_and_stop_words_show_as_written():
    text = "Mice love New York. A mouse of New York ran. What? Yes"
    lemmas = corpus_from_texts([text], unit="lemma")
    assert found(lemmas, "mouse") == ["Mice", "mouse"] and found(lemmas, "mice") == ["Mice"]
    joined = corpus_from_texts([text], phrases=True, phrase_min_count=2, stop_words=True)
    assert found(joined, "new_york") == found(joined, "New York") == ["New York"] * 2
    assert found(joined, "mouse of new york ran") == ["mouse of New York ran"]
    assert found(corpus_from_texts([text], punctuation=True), "?") == ["?"]
    with pytest.raises(UnknownWord, match="drops stop words"):
        concordance(joined, "of")


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("blakc", {}, "did you mean “black”"),
        ("  ", {}, "nothing to look for"),
        ("zz*", {}, "No word"),
        (",", {}, "drops punctuation"),
        ("c*", {"match": "exact"}, "does not occur"),
        ("(a", {"match": "pattern"}, "not a regular expression"),
        ("cat", {"near": "the cat"}, "more than one word"),
    ],
)
def test_bad_queries_are_explained(corpus, query, options, message):
    with pytest.raises(UserError, match=message):
        found(corpus, query, **options)


def test_a_list_names_what_it_lacks(toy):
    listed = concordance(toy, "river, lake, unicorn", ConcordanceOptions(near="boat, fish"))
    assert len(listed.table) == len(concordance(toy, "river|lake", ConcordanceOptions(near="boat|fish")).table) > 0
    assert "“unicorn”" in listed.notes[0]
    with pytest.raises(UserError, match="unicorn"):
        concordance(toy, "unicorn, griffin")


def test_a_sample_is_seeded_and_lies_within_a_larger_one(toy):
    def drawn(size, **options):
        return concordance(toy, "river", ConcordanceOptions(sample=size, **options)).hits.firsts.tolist()

    every = drawn(None)
    assert drawn(20) == drawn(20) == sorted(drawn(20, sort="right")) != drawn(20, seed=2)
    assert set(drawn(20)) < set(drawn(50)) < set(every) and drawn(10**6) == every
    assert len(drawn(20)) == 20 and drawn(20)[-1] > every[len(every) // 2]


def test_accents_and_capitals_sort_as_in_a_dictionary():
    words = ["cote", "côte", "coteau", "Été", "eux", "zèbre"]
    corpus = corpus_from_texts([". ".join(f"Le {word}" for word in words[::-1])], lowercase=False)
    rights = concordance(corpus, "Le", ConcordanceOptions(sort="right")).table["right"]
    assert [text.split(".")[0] for text in rights] == words
