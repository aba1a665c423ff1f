import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import false_discovery_control, ortho_group

from tests.planted import plant
from wvexplorer import Embedding, UserError, change, corpus_from_texts, group_sizes, model_change
from wvexplorer.analysis.change.measures import overlap_size
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg, corroborated, judge, shuffled_labels
from wvexplorer.analysis.change.sizes import two_groups
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.figures.results.change import draw_sizes


def model(vectors, words=None):
    return Embedding(words or [f"w{i}" for i in range(len(vectors))], vectors.astype(np.float32))


def column(result, name):
    return dict(zip(result.table["word"], result.table[name], strict=True))


@pytest.fixture(scope="module")
def swapped(toy):
    return plant(toy, np.arange(60) % 2, ["river", "coin"])


def test_both_measures_match_plain_references():
    random = np.random.default_rng(0)
    a = random.normal(size=(600, 12))
    b = (a + random.normal(size=a.shape) / 2) @ ortho_group.rvs(12, random_state=0)
    first, second = model(a), model(b)
    result = model_change(first, second)
    turned = second.unit @ orthogonal_procrustes(second.unit, first.unit)[0]
    for i, word in enumerate(first.words[:30]):
        near = [set(dict(each.most_similar(word, topn=60))) for each in (first, second)]
        assert column(result, "score")[word] == pytest.approx(1 - turned[i] @ first.unit[i], abs=1e-5)
        assert column(result, "overlap")[word] == len(near[0] & near[1]) / 60
    assert "significant" not in result.table.names
    assert [overlap_size(words) for words in (12, 60, 3000, 50_000)] == [3, 10, 300, 1000]


def test_models_may_differ_in_dimensions_case_and_gaps():
    a = np.random.default_rng(0).normal(size=(200, 8))
    b = np.pad(a, ((0, 0), (0, 4)))
    b[5], b[7] = 0, -b[7]
    result = model_change(model(a), model(b, [f"W{i}" for i in range(200)]))
    assert result.table["word"][0] == "w7"
    assert result.table["score"][1] < 0.01
    assert len(result.table) == 199
    with pytest.raises(UserError, match="share fewer"):
        model_change(model(a), model(a, [f"x{i}" for i in range(200)]))


def test_the_correction_is_scipys():
    p = np.random.default_rng(0).random(300) ** 3
    assert benjamini_hochberg(np.append(p, np.nan)) == pytest.approx([*false_discovery_control(p), np.nan], nan_ok=True)


def test_the_control_allows_for_frequency_and_burstiness_and_passes_a_single_word():
    random = np.random.default_rng(0)
    uses = np.tile(np.geomspace(20, 5000, 2000), (25, 1))
    uses[0, 1900] = 25  # only its frequency falls
    bursty = random.lognormal(0, 0.3, 2000)
    bursty[1900], bursty[1000] = 1, 4
    distances = bursty * random.lognormal(0, 0.15, uses.shape) / np.sqrt(uses)
    assert abs((judge(distances, uses).p < 0.05).mean() - 0.05) < 0.015
    distances[0, 1500] *= 12
    assert np.flatnonzero(judge(distances, uses).q <= 0.05).tolist() == [1500]


def test_a_word_that_grew_rare_needs_both_measures():
    cosine, overlap = np.random.default_rng(0).normal(0.5, 0.02, (2, 25, 200))
    uses = np.full(cosine.shape, 100.0)
    uses[0, :2] = 40
    overlap[0, :3] = cosine[0, 1] = 1
    judged = corroborated(judge(overlap, uses), judge(cosine, uses), uses)
    assert (judged.q[:3] <= 0.05).tolist() == [False, True, True]


def test_shuffles_differ_and_keep_the_sizes():
    lengths, truth = np.random.default_rng(0).integers(50, 150, 40), np.arange(40) < 10
    shuffles = shuffled_labels(lengths, truth, 24, 1)
    assert len({each.tobytes() for each in [truth, *shuffles]}) == 25
    assert all(abs(lengths[each].sum() - lengths[truth].sum()) <= 75 for each in shuffles)
    assert shuffled_labels(lengths[8:], truth[8:], 24, 1) == []


def test_a_swap_is_found(swapped):
    table = change(swapped, by="HALF").table
    assert table.names[:3] == ["word", "score", "significant"]
    assert set(table["word"][:2]) == {"river", "coin"}
    assert table["significant"][:3] == [True, True, False]
    assert table["score"] == sorted(table["score"], reverse=True)
    assert column(change(swapped, by="half"), "count_first")["coin"] == swapped.where({"half": "A"}).counts["coin"]


def test_it_is_repeatable_and_every_option_matters(swapped):
    def scores(**options):
        return change(swapped.renamed("Uncached"), by="half", **{"shuffles": 5} | options).table["score"]

    usual = scores()
    assert scores() == usual
    for options in ({"seed": 2}, {"window": 1}, {"shuffles": 6}, {"min_count": 220}, {"max_words": 20}):
        assert scores(**options) != usual


def test_passages_of_a_few_documents_are_not_shuffled_as_if_independent(swapped):
    result = change(swapped.select(range(6)).passages(50), by="half", min_count=5)
    assert not result.controlled
    assert not any(result.table["significant"])
    assert set(result.table["p_value"]) == {None}


def test_the_groups_that_are_compared(toy):
    assert two_groups(toy, GroupOptions()).groups == ("1900–1929", "1930–1959")
    assert two_groups(toy, GroupOptions(periods=3)).groups == ("1900–1919", "1940–1959")
    assert two_groups(toy, GroupOptions("party", groups=("right", "left"))).groups == ("Right", "Left")
    table = group_sizes(toy, breaks=("1910",), equal_size=True).table
    assert (table["tokens"], table["used"]) == ([4000, 20_000], [4000, 4000])
    with pytest.raises(UserError, match="All the documents"):
        change(toy.where({"party": "Left"}), by="party")
    with pytest.raises(UserError, match="lower the minimum"):
        change(toy, min_count=10_000)


def test_the_picture_of_many_groups_keeps_those_compared():
    corpus = corpus_from_texts(["word " * (1 + i) for i in range(30)], {"author": [f"a{i:02}" for i in range(30)]})
    figure = draw_sizes(group_sizes(corpus, GroupOptions("author", groups=("a00", "a01"))))
    assert figure.labels == ["a00", "a01", *(f"a{i}" for i in range(17, 30))]
    assert list(figure.groups[:3]) == [0, 0, 1] and "15 of 30" in figure.caption
