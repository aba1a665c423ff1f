import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from wvexplorer.analysis.evaluation import intervals
from wvexplorer.analysis.evaluation.scores import Accuracy, verdicts


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=3, max_size=30))
def test_spearman_agrees_with_scipy_under_ties(pairs):
    x, y = zip(*pairs, strict=True)
    if len(set(x)) == 1 or len(set(y)) == 1:
        assert math.isnan(intervals.spearman(x, y))
    else:
        assert intervals.spearman(x, y) == pytest.approx(stats.spearmanr(x, y).statistic)


@pytest.mark.parametrize(("right", "total"), [(0, 10), (10, 10), (3, 7), (7393, 14877)])
def test_the_proportion_interval_is_wilsons(right, total):
    expected = stats.binomtest(right, total).proportion_ci(method="wilson")
    assert intervals.proportion_interval(right, total) == pytest.approx(tuple(expected))


def test_the_spearman_interval_holds_the_truth_19_times_in_20():
    random, truth = np.random.default_rng(0), 6 / math.pi * math.asin(0.6 / 2)
    samples = random.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], (600, 80))
    ends = [intervals.spearman_interval(intervals.spearman(*each.T), 80) for each in samples]
    assert 0.93 < np.mean([low < truth < high for low, high in ends]) < 0.98
    assert intervals.spearman_interval(1.0, 10) == pytest.approx((1, 1))


def test_copies_of_an_item_do_not_narrow_a_clustered_interval():
    right = np.arange(40) % 3 == 0
    copied = intervals.clustered_interval(np.repeat(right, 50), np.repeat(np.arange(40), 50))
    assert copied == pytest.approx(intervals.proportion_interval(right.sum(), 40), abs=0.005)


def test_the_paired_tests_rarely_part_equals_and_usually_part_unequals():
    random = np.random.default_rng(1)

    def correlations(noise):
        ratings, first, second = random.normal(size=(3, 200))
        return intervals.correlations_differ(ratings, ratings + first, ratings + noise * second)

    def accuracies(share):
        first, second = random.random((2, 200)) < [[0.7], [share]]
        return intervals.accuracies_differ(first, second, np.arange(200))

    for test, equal, worse in ((correlations, 1, 2.5), (accuracies, 0.7, 0.5)):
        assert 0.01 < np.mean([test(equal) for _ in range(300)]) < 0.08
        assert np.mean([test(worse) for _ in range(50)]) > 0.9


def test_among_many_equal_models_one_is_seldom_called_worse():
    random, items = np.random.default_rng(0), np.arange(200)
    same = {"source": None, "model": "", "covered": items >= 0, "coverage": 1, "answers": items, "clusters": items}
    trials = ([Accuracy(right=right, **same) for right in random.random((8, 200)) < 0.7] for _ in range(60))
    assert np.mean(["worse" in verdicts(scores) for scores in trials]) < 0.1
