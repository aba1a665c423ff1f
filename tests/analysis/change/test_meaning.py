import numpy as np
import pytest

import wvexplorer as wv
from tests.planted import plant
from tests.toy import TOPICS
from wvexplorer.analysis.change.contexts import ContextSpace
from wvexplorer.analysis.parts_of_speech import function_words
from wvexplorer.analysis.texts.sources import one_from_each
from wvexplorer.corpus.search import Search

YEARS = range(1900, 1960)


def first(result):
    return dict(zip(result.table.names, next(result.table.rows()), strict=True))


@pytest.fixture(scope="module")
def dated(toy):
    """From 1924 on, "river" and "coin" have changed places, and "lake" has grown rare."""
    texts = plant(toy, (np.arange(60) >= 24).astype(int), ["river", "coin"], thinned=["lake"], lost=0.85)
    return wv.set_metadata(texts, "year", YEARS)


def test_a_use_is_the_weighted_mean_of_the_words_in_its_sentence(toy_model):
    corpus = wv.corpus_from_texts(["Gold. The tax, unheard river of river boat fish.", "Debt."], {})
    space, hits = ContextSpace(corpus, toy_model, 3), Search(corpus, wv.Progress()).occurrences([corpus.find("river")])
    ids = [corpus.index[word] for word in ("the", "tax", "of", "boat")]
    weights = space.weights[ids] / np.sqrt([3, 2, 1, 3])
    assert space.each_use(corpus, hits)[0] == pytest.approx(
        weights @ space.vectors[ids] / (weights.sum() + 0.3), abs=1e-6
    )


def test_ten_uses_show_a_change_and_a_steady_word_shows_none(toy):
    few = plant(toy, np.arange(60) % 2, ["river", "coin"])
    texts = [few.document_text(i).replace("river", "rare", 1) if i < 24 else few.document_text(i) for i in range(60)]
    few = wv.corpus_from_texts(texts, {"half": ["A", "B"] * 30}, tokeniser="whitespace")
    changed, steady = (first(wv.compare_meaning(few, word, by="half")) for word in ("rare", "lake, sea"))
    assert changed["uses"] <= 12 and changed["p_value"] < 0.001 and changed["low"] > changed["control"]
    assert steady["high"] < 0.05 and "no more than" in wv.compare_meaning(few, "lake, sea", by="half").summary


def test_a_difference_of_period_is_not_the_partys_once_the_decade_is_held(dated):
    texts = wv.set_metadata(dated, "party", ["Old" if (i < 20) != (i % 5 == 0) else "New" for i in range(60)])
    texts = texts.select([i for i in range(60) if not 20 <= i < 30])
    plain, held = (first(wv.compare_meaning(texts, "river", by="party", hold=hold)) for hold in ("", "decade"))
    assert plain["p_value"] < 0.01 and held["p_value"] > 0.05 and held["distance"] < 0.05


def test_a_few_authors_or_documents_are_measured_but_not_tested(dated):
    texts = wv.set_metadata(dated, "author", [f"a{i // 12}" for i in range(60)])
    found = first(wv.compare_meaning(texts, "river", by="half", together="author"))
    assert found["p_value"] is None and found["low"] > 0.3
    table = wv.change(texts, by="half", together="author").table
    assert set(table["word"][:2]) == {"river", "coin"} and table.columns[2].text(0) == "not tested"


def test_a_name_in_one_of_a_few_texts_is_no_neighbour(toy):
    novels = [" ".join(map(toy.document_text, range(i, 60, 6))) for i in range(6)]
    novels[0] = novels[0].replace("lake", "Harriet")
    texts = wv.corpus_from_texts(novels, {"half": list("AAABBB")})
    for result in (wv.compare_meaning(texts, "river", by="half"), wv.word_change(texts, "river", by="half", n=12)):
        assert "harriet" not in result.table["neighbours"][0] and result.table["neighbours"][0]
    assert "harriet" in wv.word_change(texts.select([0, 3]), "river", by="half", n=12).table["neighbours"][0]


def test_a_reference_corpus_and_a_given_model(toy, dated, toy_model):
    late = dated.where({"half": "B"})
    assert first(wv.compare_meaning(late, "river", reference=toy, model=toy_model))["q_value"] < 0.001
    assert set(wv.change(late, reference=toy).table["word"][:2]) == {"river", "coin"}


def test_meaning_is_told_from_frequency_and_named_words_alone_are_ranked(dated):
    result = wv.change(dated, by="half", words="lake, River, king, nowhere")
    assert dict(zip(result.table["word"], result.table["kind"], strict=True)) == {
        "river": "meaning",
        "lake": "frequency",
        "king": "",
    }
    assert "nowhere" in result.notes[0]
    assert {"cosine", "overlap", "control", "p_value", "q_value", "count_first"} < set(result.table.names)
    assert set(first(result)["near_second"].split(", ")) < set(TOPICS["money"])
    assert wv.change(dated, by="half", shuffles=5, words="sea, river").table["word"] == ["river", "sea"]


def test_a_change_is_dated(dated):
    result = wv.trends(dated)
    found = first(result)
    assert result.table.names[:3] == ["word", "score", "year"] and result.table["significant"][:3] == [
        True,
        True,
        False,
    ]
    assert found["low"] < found["year"] == 1924 <= found["high"] <= 1927
    assert found["path"][:4] + found["path"][-4:] == "▁▁▁▁████"
    with pytest.raises(wv.UserError, match="no order"):
        wv.trends(dated, by="half")


@pytest.fixture(scope="module")
def parties(toy):
    """From 1924 on "river" and "coin" change places and "lake" grows rare; "king" and "tax", and "sea", on the Left."""
    late, left = np.arange(60) >= 24, np.arange(60) % 2 == 0
    texts = plant(toy, late.astype(int), ["river", "coin"], thinned=["lake"], lost=0.85)
    texts = plant(texts, (late & left).astype(int), ["king", "tax"], thinned=["sea"], lost=0.9)
    return wv.set_metadata(wv.set_metadata(texts, "year", YEARS), "party", ["Left", "Right"] * 30)


def significant(result):
    return {word for word, flag in zip(result.table["word"], result.table["significant"], strict=True) if flag}


def test_a_groups_change_is_dated_alone_or_net_of_the_others(parties):
    left, right = (parties.where({"party": each}).renamed(each) for each in ("Left", "Right"))
    alone = wv.trends(parties, by="party", group="Left", alone=True)
    assert set(alone.table["word"][:4]) == {"river", "coin", "king", "tax"} <= significant(alone)
    for result in (wv.trends(parties, by="party", group="Left"), wv.trends(left, reference=right)):
        assert significant(result) == {"king", "tax"} and first(result)["low"] < 1924 <= first(result)["high"] < 1935
        own, others = result.paths[0]
        assert np.nanmean(own[7:]) - np.nanmean(own[:4]) > 0.8 and np.nanmax(np.abs(others)) < 0.4
    assert not significant(wv.trends(parties, by="party", group="Right"))
    assert wv.trends(parties, breaks=("1940",), group="1900–1939", alone=True).timeline.ends[-1] == 1939
    with pytest.raises(wv.UserError, match="no texts of two dates"):
        wv.trends(left.where({"year": (1900, 1930)}), reference=right.where({"year": (1940, 1959)}))


def test_a_groups_fall_is_net_of_the_others(parties):
    alone, net = (
        wv.rise_and_fall(parties, by="party", group="Left", direction="falling", alone=a) for a in (True, False)
    )
    assert set(alone.table["word"][:2]) == {"lake", "sea"} and first(net)["word"] == "sea"
    p = dict(zip(net.table["word"], net.table["p_value"], strict=True))
    assert p["sea"] < 0.02 and p["lake"] > 0.2
    assert first(net)["log_ratio"] < -2 < -1 < first(net)["log_ratio_other"]


def test_two_late_authors_habit_is_no_change_of_the_language(toy):
    texts = wv.set_metadata(plant(toy, (np.arange(60) >= 48).astype(int), ["river", "coin"]), "year", YEARS)
    texts = wv.set_metadata(texts, "author", [f"a{i // 6}" for i in range(60)])
    assert significant(wv.trends(texts, together="none")) == {"river", "coin"}
    result = wv.trends(texts)
    assert not significant(result) and "“author”" in result.notes[0]


def test_function_words_are_known_in_any_language(toy):
    assert {toy.words[i] for i in np.flatnonzero(function_words(toy))} >= {"the", "of"}
    assert not function_words(toy)[toy.index["river"]]
    unlisted = wv.corpus_from_texts([" ".join(f"na w{i}" for i in range(25))], {}, language="und")
    assert np.flatnonzero(function_words(unlisted)).tolist() == [unlisted.index["na"]]


def test_two_dates_are_enough_and_periods_shape_the_curve(dated):
    assert first(wv.trends(wv.set_metadata(dated, "year", [1900] * 24 + [1950] * 36)))["year"] == 1950
    assert first(wv.trends(dated, breaks=("1924",)))["path"] == "▁█"


def test_a_word_that_grew_rare_falls_most(dated):
    found = first(wv.rise_and_fall(dated, direction="falling"))
    early = dated.where({"year": (1900, 1919)})
    assert found["word"] == "lake" and found["high"] < 0 and abs(found["year"] - 1924) <= 3
    assert found["per_million_first"] == pytest.approx(1e6 * early.counts["lake"] / early.n_tokens)


def test_the_lines_show_the_new_use_though_the_old_is_commoner_and_comes_first(toy):
    texts = plant(toy, (np.arange(60) >= 40).astype(int), ["river", "coin"])
    table = wv.typical_lines(wv.set_metadata(texts, "year", YEARS), "river", breaks=("1915",)).table
    dates = [int(date) for date, group in zip(table["date"], table["group"], strict=True) if group == "1915–1959"]
    assert len(set(dates)) == 8 and min(dates) >= 1940


def test_a_document_gives_a_second_line_only_when_all_have_given_one():
    assert one_from_each(np.array([5.0, 4, 1, 2, 3]), np.array([0, 0, 1, 2, 2]), 4).tolist() == [0, 4, 2, 1]
