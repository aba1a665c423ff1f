import pytest

from wvexplorer.analysis.texts.frequency import FrequencyOptions, frequency
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.importing.load import corpus_from_texts


@pytest.fixture(scope="module")
def corpus():
    metadata = {"year": [1909, 1901, 1925, None, 1930], "party": ["b", "a", "b", "a", "c"]}
    return corpus_from_texts(["war and war ends", "peace", "no war", "war", ""], metadata)


def test_by_period(corpus):
    result = frequency(corpus, "War", FrequencyOptions(period=10))
    rows = [("1900–1909", 400_000, 2, 5, 1), ("1920–1929", 500_000, 1, 2, 1), ("1930–1939", None, 0, 0, 0)]
    assert list(result.table.rows()) == rows
    assert result.x.tolist() == [1904.5, 1924.5, 1934.5] and result.members[0].tolist() == [0, 1]
    assert "no year: 1" in result.notes[0]


def test_by_year_group_and_document(corpus):
    assert frequency(corpus, "war").table["year"] == [1901, 1909, 1925, 1930]
    result = frequency(corpus, "war", FrequencyOptions(by="Party"), where={"party": ["a", "b"]})
    assert (result.table["party"], result.table["count"], result.x) == (["a", "b"], [1, 3], None)
    assert frequency(corpus_from_texts(["no war", "war"]), "no war").table["count"] == [1, 0]
    with pytest.raises(UserError, match="no column called “place”"):
        frequency(corpus, "war", FrequencyOptions(by="place"))


def test_a_column_called_count_and_years_before_nought_stay_readable():
    corpus = corpus_from_texts(["a b a", "a"], {"count": [-44, 17]})
    table = frequency(corpus, "a", FrequencyOptions(by="count", period=10)).table
    assert (table["count (metadata)"], table["count"]) == (["-50 to -41", "10–19"], [2, 1])
