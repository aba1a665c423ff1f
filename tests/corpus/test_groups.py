import numpy as np
import pytest

from wvexplorer.analysis.texts.frequency import FrequencyOptions, frequency
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.filters import facets
from wvexplorer.corpus.groups import GroupOptions, group_documents, is_ordered, split_corpus
from wvexplorer.corpus.importing.load import corpus_from_texts


def groups(corpus, *args, **options):
    return {label: each.tolist() for label, each in group_documents(corpus, GroupOptions(*args, **options)).items()}


def described(**columns):
    return corpus_from_texts(["Some words here."] * len(next(iter(columns.values()))), columns)


def test_years_are_cut_by_number_length_or_breaks(toy):
    assert groups(toy) == {"1900–1929": list(range(30)), "1930–1959": list(range(30, 60))}
    assert list(groups(toy, "YEAR", periods=3)) == ["1900–1919", "1920–1939", "1940–1959"]
    assert list(groups(toy, period_length=25)) == ["1900–1924", "1925–1949", "1950–1959"]
    assert list(groups(toy, breaks=("1959", "1910", "2500"))) == ["1900–1909", "1910–1958", "1959"]


def test_periods_hold_equal_text_rather_than_equal_years():
    corpus = corpus_from_texts(["word " * 70] + ["word " * 10] * 7, {"year": list(range(1800, 1808))})
    assert list(groups(corpus, periods=2)) == ["1800", "1801–1807"]


def test_groups_ignore_case_spacing_and_gaps():
    corpus = described(party=["Whig", "whig ", None, "New  Tory", "WHIG"])
    assert groups(corpus, "Party") == {"New Tory": [3], "Whig": [0, 1, 4]}
    assert list(groups(corpus, "party", groups=("whig", "new_tory"))) == ["Whig", "New Tory"]
    assert not is_ordered(corpus, GroupOptions("party"))


def test_dates_are_split_by_their_year():
    corpus = described(date=[f"3 May {1900 + i}" for i in range(8)], year=list(range(1900, 1908)))
    assert list(groups(corpus, "date")) == ["1900–1903", "1904–1907"]


def test_equal_samples_are_equal_even_where_one_document_is_too_long():
    corpus = corpus_from_texts(["One two three. " * n for n in (5000, 200, 100)], {"side": ["a", "b", "b"]})
    parts = split_corpus(corpus, GroupOptions("side", equal_size=True))
    assert parts["b"].n_tokens == 900
    assert abs(parts["a"].n_tokens - 900) <= 50
    assert corpus.n_tokens == corpus.select([0, 1, 2]).n_tokens == 15_900


def test_the_seed_decides_the_sample(toy):
    first, again, other = (groups(toy, breaks=("1910",), equal_size=True, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first["1910–1959"]) == 10
    assert np.min(first["1910–1959"]) >= 10


@pytest.mark.parametrize(
    ("options", "message"),
    [({"by": "colour"}, "year, party"), ({"breaks": ("soon",)}, "soon"), ({"by": "party", "groups": ("x",)}, "Left")],
)
def test_mistakes_are_explained(toy, options, message):
    with pytest.raises(UserError, match=message):
        groups(toy, **options)


def test_labels_make_the_same_groups_everywhere():
    parties, years = ["Whig", "whig", " WHIG", "Tory"] * 3, [1850] * 6 + [1900] * 5 + ["unknown"]
    corpus = corpus_from_texts(["war and peace"] * 12, {"party": parties, "year": years})
    for column, sizes in (("party", {"Tory": 3, "Whig": 9}), ("year", {"1850": 6, "1900": 5})):
        assert {label: len(each) for label, each in group_documents(corpus, GroupOptions(column)).items()} == sizes
        table = frequency(corpus, "war", FrequencyOptions(by=column)).table
        assert dict(zip(map(str, table[column]), table["count"], strict=True)) == sizes
    assert facets(corpus.metadata)[0].counts == {"Tory": 3, "Whig": 9}
    assert corpus.where({"party": "whig"}).n_documents == 9
