import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import wvexplorer as wv
from wvexplorer.analysis.bias.axis import AxisOptions
from wvexplorer.analysis.bias.permutation import permutation_test
from wvexplorer.analysis.bias.published import published_tests
from wvexplorer.analysis.bias.weat import WeatOptions


def leaning(model, word, a, b):
    return np.mean([model.similarity(word, w) for w in a]) - np.mean([model.similarity(word, w) for w in b])


def effect(model, x, y, a, b):
    ours, theirs = ([leaning(model, word, a, b) for word in words] for words in (x, y))
    return (np.mean(ours) - np.mean(theirs)) / np.std(ours + theirs, ddof=1)


@pytest.fixture
def lists(some):
    return some("x", 6), some("y", 5), some("a", 4), some("b", 3)


def test_effect_size_p_value_and_range_follow_their_definitions(planted, lists):
    result = wv.weat(planted, *lists)
    samples = [[leaning(planted, word, *lists[2:]) for word in words] for words in lists[:2]]
    test = stats.permutation_test(samples, lambda x, y: np.mean(x) - np.mean(y), alternative="greater")
    without = [effect(planted, *([w for w in each if w != word] for each in lists)) for word in itertools.chain(*lists)]

    assert result.table.names[:2] == ["effect_size", "p_value"]
    assert result.effect_size == pytest.approx(effect(planted, *lists), abs=1e-5)
    assert (result.p_value, result.table["exact"]) == (pytest.approx(test.pvalue), [True])
    assert result.words["without"] == pytest.approx(without, abs=1e-5)
    assert result.table["low"] + result.table["high"] == pytest.approx([min(without), max(without)], abs=1e-5)


@given(*[st.lists(st.integers(-3, 3), min_size=1, max_size=6)] * 2)
def test_exact_tails_count_ties(first, second):
    sums = np.array([sum(each) for each in itertools.combinations(first + second, len(first))])
    tails = permutation_test(np.array(first) / 10, np.array(second) / 10, 100, 1, wv.Progress())
    assert (tails.upper, tails.lower) == pytest.approx(((sums >= sum(first)).mean(), (sums <= sum(first)).mean()))


def test_forty_words_are_exact_and_more_are_sampled_fairly():
    apart = permutation_test(np.arange(20.0, 40), np.arange(20.0), 100, 1, wv.Progress())
    assert (apart.exact, apart.upper) == (True, 1 / math.comb(40, 20))
    sampled = permutation_test(np.repeat([1.0, 0], [18, 12]), np.repeat([1.0, 0], [10, 15]), 100_000, 1, wv.Progress())
    assert not sampled.exact
    assert sampled.upper == pytest.approx(stats.hypergeom.sf(17, 55, 28, 30), abs=0.004)
    assert permutation_test(np.arange(30.0, 60), np.arange(30.0), 999, 1, wv.Progress()).upper == 0.001


def test_a_sampled_p_value_depends_on_the_seed_and_not_on_the_order(planted, some):
    x, y, rest = some("w", 60)[:30], some("w", 60)[30:], (some("a", 8), some("b", 8))
    first = wv.weat(planted, x, y, *rest).p_value
    assert first == wv.weat(planted, x[::-1], y, *rest).p_value
    assert first != wv.weat(planted, x, y, *rest, options=WeatOptions(seed=2)).p_value


def test_missing_words_are_named_and_repeated_ones_count_once(planted, lists):
    x, y, a, b = lists
    result = wv.weat(planted, [*x, "X0", "<b>"], y, [*a, "hollow"], ", ".join(b))
    assert result.effect_size == wv.weat(planted, *lists).effect_size
    assert (result.missing, result.table["coverage"]) == (("<b>", "hollow"), [0.9])
    assert "<b>" in result.notes[0]
    assert result.words["leaning"][-2:] == [None, None]


def test_an_effect_the_other_way_is_said_to_be_so(planted, some):
    result = wv.weat(planted, some("y", 15), some("x", 15), some("a", 8), some("b", 8), names="YXAB")
    assert result.effect_size < 0 < 0.9 < result.p_value
    assert "to B, as against A" in result.summary
    assert "opposite" in result.summary


@pytest.mark.parametrize(
    ("x", "message"),
    [([], "empty"), (["x0", "nix"], "only 1 word.*nix"), (["x0", "Y1"], "both hold y1"), (["x0"] * 5001, "at most")],
)
def test_lists_that_cannot_be_tested(planted, lists, x, message):
    with pytest.raises(wv.UserError, match=message):
        wv.weat(planted, x, *lists[1:])


def test_runs_give_an_interval(planted, lists):
    random = np.random.default_rng(1)
    noisy = [planted.vectors + 0.3 * random.normal(size=planted.vectors.shape) for _ in range(6)]
    runs = [planted.derive("run", vectors, {}) for vectors in noisy]
    lacking = wv.Embedding(["x0"], planted.vectors[:1])
    table = wv.weat(planted, *lists, [*runs, lacking]).table
    expected = np.percentile([effect(run, *lists) for run in runs], [2.5, 97.5])
    assert table["runs_low"] + table["runs_high"] + table["runs"] == pytest.approx([*expected, 6], abs=1e-5)

    axis = wv.bias_axis(planted, *lists[2:], ["x0"], [*runs, lacking]).table
    expected = np.percentile([leaning(run, "x0", *lists[2:]) for run in runs], [2.5, 97.5])
    assert axis["runs_low"] + axis["runs_high"] == pytest.approx(expected, abs=1e-5)


def test_the_axis_orders_words_and_keeps_the_missing_in_view(planted, lists):
    x, y, a, b = lists
    table = wv.bias_axis(planted, a, b, ["nix", *x, *y]).table
    assert table["word"] == [*sorted(x + y, key=lambda word: -leaning(planted, word, a, b)), "nix"]
    first = table["word"][0]
    without = [leaning(planted, first, set(a) - {word}, set(b) - {word}) for word in a + b]
    assert [table[name][0] for name in ("leaning", "low", "high")] == pytest.approx(
        [leaning(planted, first, a, b), min(without), max(without)], abs=1e-6
    )
    assert table["leaning"][-1] is None


def test_without_words_the_axis_finds_both_ends(planted, some):
    a, b = some("a", 8), some("b", 8)
    ranked = sorted(some("x", 30) + some("y", 30) + some("w", 24), key=lambda word: -leaning(planted, word, a, b))
    assert wv.bias_axis(planted, a, b, options=AxisOptions(2, 100)).table["word"] == ranked[:2] + ranked[-2:]


def test_the_ten_tests_are_whole_and_read_no_data_without_their_words(planted):
    assert [len(x) for x, *_ in published_tests().values()] == [25, 25, 32, 16, 16, 8, 8, 8, 6, 8]
    assert all(len(x) == len(y) and len(a) == len(b) for x, y, a, b in published_tests().values())
    table = wv.published_weats(planted).table
    assert (table["effect_size"], table["coverage"]) == ([None] * 10, [0] * 10)


def test_reference_effect_sizes_on_glove(glove):
    table = wv.published_weats(glove).table
    sizes = dict(zip(table["test"], table["effect_size"], strict=True))
    expected = {"Instruments and weapons": 1.544, "Career and family": 1.708}
    expected |= {"Mathematics and arts": 1.495, "Science and arts": 1.485}
    assert {title: round(sizes[title], 3) for title in expected} == expected


def test_a_target_that_is_also_an_attribute_is_named(toy_model):
    result = wv.weat(toy_model, ["sea", "lake"], ["tax", "debt"], ["Sea", "river"], ["loan"])
    assert result.notes[0].endswith("compared with itself: sea.")


@pytest.mark.parametrize(
    ("language", "unit", "told"), [("fr", "form", True), ("fr", "lemma", False), ("en", "form", False)]
)
def test_grammatical_gender_is_named_where_it_can_pass_for_bias(planted, some, language, unit, told):
    model = planted.replace(provenance={"tokeniser": {"language": language, "unit": unit}})
    x, y, a, b = (some(letter, 4) for letter in "xyab")
    for result in (wv.weat(model, x, y, a, b), wv.bias_axis(model, a, b)):
        assert any("grammatical gender" in note for note in result.notes) == told
