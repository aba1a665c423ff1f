import numpy as np
import pytest

from tests.toy import TOPICS, toy_texts
from wvexplorer import UserError, word_change
from wvexplorer.analysis.change.periods import period_models
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.figures.results.change import draw_path, draw_similarities

PERIODS = GroupOptions(period_length=20)


@pytest.fixture(scope="module")
def drifting():
    """“Mouse” is a word of water, then all but unused, then a word of money. The last period has one word."""
    texts = [text.lower() for text in toy_texts().values()]
    texts[:20] = [text.replace("fish", "mouse") for text in texts[:20]]
    texts[20] += " A mouse." * 7
    texts[40:] = [text.replace("coin", "mouse") for text in texts[40:]]
    return corpus_from_texts([*texts, "Mouse."], {"year": list(range(1900, 1961))})


@pytest.mark.parametrize("algorithm", ["contexts", "svd"])
def test_a_word_is_followed_and_gaps_read_no_data(drifting, algorithm):
    result = word_change(drifting, "Mouse", PERIODS, compare_with=("river", "tax"), n=3, algorithm=algorithm)
    table = result.table
    early, gap, late, empty = table["neighbours"]
    assert set(early.split(", ")) <= set(TOPICS["water"])
    assert set(late.split(", ")) <= set(TOPICS["money"])
    assert gap == empty == "no data"
    assert table["count"][1::2] == [7, 1]
    assert table["per_million"][0] == pytest.approx(drifting.select(range(20)).counts["mouse"] / 8000 * 1e6)
    assert table["cosine"][1::2] == table["similarity_tax"][1::2] == [None, None]
    assert table["similarity_river"][0] > table["similarity_river"][2]
    assert table["similarity_tax"][0] < table["similarity_tax"][2]
    assert table["cosine"][2] < word_change(drifting, "river", PERIODS, algorithm=algorithm).table["cosine"][2] - 0.2
    assert np.isnan(draw_similarities(result).series[0].y[1])


def test_a_few_uses_are_placed_in_a_given_model_without_training(drifting, toy_model, monkeypatch):
    monkeypatch.setattr("wvexplorer.analysis.slices.train", None)
    texts = [drifting.document_text(i).replace("mouse", "rare", 1) for i in (*range(12), *range(40, 52))]
    few = corpus_from_texts(texts, {"year": [1900] * 12 + [1950] * 12})
    table = word_change(few, "rare", model=toy_model, n=3, together="none").table
    early, late = (set(each.split(", ")) for each in table["neighbours"])
    assert max(table["count"]) <= 12 and early <= set(TOPICS["water"]) and late <= set(TOPICS["money"])
    with pytest.raises(UserError, match="leave out"):
        word_change(few, "rare", model=toy_model, algorithm="svd")


@pytest.mark.parametrize("algorithm", ["contexts", "svd"])
def test_the_path_leads_from_one_field_to_the_other(drifting, algorithm):
    result = word_change(drifting, "mouse", PERIODS, algorithm=algorithm)
    path = result.path
    nearest = [path.labels[2 + np.linalg.norm(path.points[2:] - stop, axis=1).argmin()] for stop in path.points[:2]]
    assert path.labels[: path.stops] == ("mouse, 1900–1919", "mouse, 1940–1959")
    assert nearest[0] in TOPICS["water"]
    assert nearest[1] in TOPICS["money"]
    assert draw_path(result).arrows == [(0, 1)]


def test_a_word_that_is_rare_everywhere_has_no_scores(drifting):
    result = word_change(drifting, "mouse", PERIODS, min_count=5000)
    assert set(result.table["cosine"]) == {None}
    assert not len(draw_path(result).points)
    with pytest.raises(UserError, match="“mouse”"):
        word_change(drifting, "mousse")


def test_period_models_are_remembered_and_leave_out_what_is_too_small(drifting):
    models = period_models(drifting, PERIODS)
    assert list(models) == ["1900–1919", "1920–1939", "1940–1959"]
    assert period_models(drifting, PERIODS)["1900–1919"] is models["1900–1919"]


def test_the_seed_reaches_the_models_of_the_periods(drifting):
    first, again, other = (
        word_change(drifting, "river", PERIODS, algorithm="sgns", seed=seed).table["cosine"] for seed in (1, 1, 2)
    )
    assert first == again != other
