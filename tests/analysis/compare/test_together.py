import numpy as np
import pytest

import wvexplorer as wv
from tests.bursty import authors_corpus
from wvexplorer.analysis.compare.sides import SideOptions, comparison
from wvexplorer.base.call import Call
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.report.methods import describe_call


def every(size, prefix="v"):
    """A column in which so many documents in a row share a value."""
    return [f"{prefix}{i // size}" for i in range(48)]


@pytest.fixture(scope="module")
def plain():
    return wv.corpus_from_texts(["some words here"] * 48, {"side": ["A"] * 24 + ["B"] * 24})


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"著者": every(6)}, ["著者", "著者"]),
        ({"roman": every(2), "schrijver": every(6)}, ["schrijver", "schrijver"]),
        ({"party": every(8), "speaker": every(3)}, ["speaker", "speaker"]),
        ({"author_id": [i // 12 for i in range(48)]}, ["author_id", "author_id"]),
        ({"part of": every(4)}, ["part of", "part of"]),
        ({"author": ["Austen"] * 24 + every(12)[24:], "title": every(4)}, ["title", "title"]),
        ({"author": ["Austen"] * 24 + every(6)[24:], "title": every(2)}, ["title", "author"]),
        ({"author": [None] * 24 + every(12)[24:]}, ["", ""]),
        ({"author": ["Scott"] * 4 + every(1)[4:]}, ["author", "author"]),
        ({"genre": ["a", "b", "c", "d"] * 12}, ["", ""]),
        ({"rating": every(12)}, ["", ""]),
        ({"stars": [i // 5 for i in range(48)]}, ["", ""]),
        ({"title": every(1)}, ["", ""]),
    ],
)
def test_the_column_is_found_by_how_it_nests(plain, columns, expected):
    for name, values in columns.items():
        plain = wv.set_metadata(plain, name, values)
    assert [side.unit for side in comparison(plain, GroupOptions("side")).sides] == expected


def test_the_groups_compared_are_never_the_units_unless_asked_for(plain):
    corpus = wv.set_metadata(wv.set_metadata(plain, "author", every(4)), "born", every(4, "in"))
    for together, expected in (("", ["", ""]), ("AUTHOR", ["", "author"])):
        compared = comparison(corpus, GroupOptions("author"), SideOptions("v0", together=together))
        assert [side.unit for side in compared.sides] == expected
    with pytest.raises(wv.UserError, match="no column called “pen”"):
        wv.keyness(corpus, by="side", together="pen")


def test_a_few_authors_habits_are_not_their_sides():
    corpus = authors_corpus(np.random.default_rng(1), (6, 6), texts=30, words=200, column="pen", planted=12)
    settings = {"by": "side", "group": "A", "show": "all"}
    found, naive = (wv.keyness(corpus, together=together, **settings) for together in ("", "none"))
    assert np.mean(np.less(found.table["p_value"], 0.05)) < 0.07 < 0.25 < np.mean(np.less(naive.table["p_value"], 0.05))
    assert found.table["word"][0] == "w10" and found.table["p_value"][0] < 0.01
    assert "same “pen” count as one in tests: 6 in A and 6 in B" in found.notes[0]
    told = [" ".join(describe_call(Call(wv.keyness, corpus), each)["procedures"]) for each in (found, naive)]
    assert ["same “pen”" in each for each in told] == [True, False]
    assert wv.compare_frequency(corpus, "w10", by="side").p_value == pytest.approx(found.table["p_value"][0])


def test_a_few_novels_give_a_list_where_as_few_writers_do_not():
    found = {
        column: wv.keyness(authors_corpus(np.random.default_rng(3), (3, 4), column=column), by="side")
        for column in ("novel", "pen")
    }
    assert not len(found["pen"].table) and 0 < max(found["novel"].table["p_value"]) <= 0.05
    assert "describes these texts" in found["novel"].notes[-1]


def test_an_authors_scattered_documents_are_as_one_text():
    corpus = authors_corpus(np.random.default_rng(2), (4, 4), texts=3, length=100)
    texts, order = list(map(corpus.document_text, range(24))), np.random.default_rng(1).permutation(24)
    scattered = wv.corpus_from_texts(
        [texts[i] for i in order], {name: [values[i] for i in order] for name, values in corpus.metadata.items()}
    )
    joined = wv.corpus_from_texts(["\n".join(texts[i : i + 3]) for i in range(0, 24, 3)], {"side": list("AAAABBBB")})
    found = [wv.compare_frequency(each, "w0, w1", by="side").p_value for each in (scattered, joined)]
    assert found[0] == pytest.approx(found[1])


def test_a_period_without_keywords_is_named_and_keeps_its_column(sample):
    found = wv.keyness(sample, by="year")
    assert "any keyword of “1852–1890”, “1891–1912”." in found.notes[0] and "by document" in found.notes[1]
    assert found.side_by_side().names == found.labels and not any(found.side_by_side()["1852–1890"])
    assert "slavery" in wv.keyness(sample, by="year", together="none").side_by_side()["1852–1890"][:10]
