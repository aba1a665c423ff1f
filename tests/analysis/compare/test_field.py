import pytest

import wvexplorer as wv
from tests.toy import TOPICS, leaning_corpus


@pytest.fixture(scope="module")
def leaning():
    return leaning_corpus()


def test_a_field_is_the_sum_of_its_words(leaning):
    found = wv.compare_frequency(leaning, "river, lake, bank, unicorn", by="party")
    parts = [leaning.where({"party": party}) for party in ("Left", "Right")]
    counts = [sum(part.counts.get(word, 0) for word in ("river", "lake", "bank")) for part in parts]
    assert found.table["count"] == counts
    assert found.table["per_million"] == pytest.approx(
        [1e6 * n / p.n_tokens for n, p in zip(counts, parts, strict=True)]
    )
    assert found.table["low"][0] > found.table["high"][1] and found.p_value < 1e-6
    assert found.words["significant"] == [True, True, False]
    assert "“unicorn”" in found.notes[0]


def test_a_word_need_occur_in_only_one_corpus(leaning):
    other = wv.corpus_from_texts(["The unicorn drinks."] * 3)
    assert wv.compare_frequency(leaning, "unicorn", reference=other).table["count"] == [0, 3]
    with pytest.raises(wv.UnknownWord):
        wv.compare_frequency(leaning, "griffin", reference=other)


@pytest.mark.parametrize("as_reference", [False, True])
def test_collocates_that_set_groups_apart_count_their_lines(leaning, as_reference):
    left, right = (leaning.where({"party": party}, party) for party in ("Left", "Right"))
    extra = [" The old bank failed." * 4, " A steep bank crumbled." * 4]
    texts = [[part.document_text(i) + more for i in range(30)] for part, more in zip((left, right), extra, strict=True)]
    both = wv.corpus_from_texts(texts[0] + texts[1], {"party": ["Left"] * 30 + ["Right"] * 30})
    if as_reference:
        first, second = (
            wv.corpus_from_texts(each).renamed(name) for each, name in zip(texts, ("Left", "Right"), strict=True)
        )
        found = wv.compare_collocates(first, "bank", reference=second)
    else:
        found = wv.compare_collocates(both, "bank", by="party")
    apart = set(zip(found.table["word"], found.table["group"], found.table["count"], strict=True))
    assert {("failed", "Left", 120), ("crumbled", "Right", 120)} <= apart
    assert not set(found.table["word"]) & set(TOPICS["water"])  # commoner on the left, but no more so near “bank”
    for word, group, count in apart:
        assert len(wv.concordance(both, "bank", near=word, where={"party": group}).table) == count
    assert set(found.side_by_side["Right"][:2]) == {"steep", "crumbled"}


def test_neighbours_of_a_list_on_each_side(leaning, toy, toy_model):
    found = wv.word_change(leaning, "river, lake, unicorn", by="year", periods=3, group="1900–1919")
    assert found.periods == ("1900–1919", "the rest") and "“unicorn”" in found.notes[0]
    assert sum(found.table["count"]) == leaning.counts["river"] + leaning.counts["lake"]
    assert wv.word_change(leaning, "river", reference=toy).table["tokens"] == [leaning.n_tokens, toy.n_tokens]
    near = wv.neighbours(toy_model, "river, lake")
    assert near.table["word"] == [word for word, _ in toy_model.most_similar(["river", "lake"])]
    with pytest.raises(wv.UnknownWord, match="is 2 words"):
        toy_model.row("river, lake")


def test_dispersion_places_each_use():
    corpus = wv.corpus_from_texts(
        {"a": "cat " + "dog " * 98 + "cat", "b": "dog " * 200, "c": "dog " * 50 + "owl " + "dog " * 49}
    )
    found = wv.dispersion(corpus, "cat, owl")
    assert (found.table["document"], found.rows.tolist()) == (["a", "c"], [0, 0, 1])
    assert found.places == pytest.approx([0, 1, 0.5], abs=0.02)
    assert found.deviation == pytest.approx((abs(2 / 3 - 1 / 4) + 1 / 2 + abs(1 / 3 - 1 / 4)) / 2)
