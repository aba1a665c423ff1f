import numpy as np
import pytest
from scipy import stats

from tests.bursty import bursty_counts, sums_of
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.compare.rates import RateTest


def test_with_many_uses_it_is_students_test_on_the_documents():
    first, second = [1010, 1100, 930, 1050, 890, 980], [1100, 1190, 1020, 1140, 980, 1070]
    sides = [sums_of(counts, [10**6] * 6) for counts in (first, second)]
    test = RateTest.of(sides)
    assert test.p_values()[0] == pytest.approx(stats.ttest_ind(first, second).pvalue, rel=0.35)
    expected = stats.t.interval(0.95, 5, np.mean(first), stats.sem(first))
    assert 1e6 * np.ravel(test.rate_interval(0, sides[0])) == pytest.approx(expected, rel=0.005)


def test_without_bursts_it_is_the_poisson_test_and_interval():
    sides = [sums_of([1] * uses + [0] * (5000 - uses), [100] * 5000) for uses in (30, 55)]
    test = RateTest.of(sides)
    assert test.p_values()[0] == pytest.approx(stats.power_divergence([30, 55], lambda_=0).pvalue, rel=0.01)
    shares = stats.beta.interval(0.95, 30.5, 55.5)
    assert np.ravel(test.log_ratio_interval()) == pytest.approx([np.log2(p / (1 - p)) for p in shares], rel=0.01)


@pytest.mark.parametrize("documents", [(3, 4), (10, 10), (10, 100), (60, 60), (15, 15, 15, 15)])
def test_false_alarms_and_coverage_on_bursty_text(documents):
    random = np.random.default_rng(1)
    drawn = [bursty_counts(random, n, words=3000, length=10_000) for n in documents]
    sides = [sums_of(counts, lengths) for counts, lengths, _ in drawn]
    test = RateTest.of(sides)
    p, (low, high), rates = test.p_values(), test.rate_interval(0, sides[0]), drawn[0][2]
    assert 0.005 < np.mean(p < 0.05) < 0.055
    assert not (benjamini_hochberg(p) < 0.05).any()
    assert np.mean((low <= rates) & (rates <= high)) > 0.94


@pytest.mark.parametrize("documents", [(3, 3), (10, 10), (200, 10), (50, 50)])
def test_false_alarms_where_one_side_is_far_burstier(documents):
    random = np.random.default_rng(3)
    drawn = [
        bursty_counts(random, n, shape=shape, length=30_000) for n, shape in zip(documents, (20, 0.2), strict=True)
    ]
    p = RateTest.of([sums_of(counts, lengths) for counts, lengths, _ in drawn]).p_values()
    assert np.mean(p < 0.05) < 0.06 and not (benjamini_hochberg(p) < 0.05).any()


def test_a_doubling_is_found_and_its_interval_holds_it():
    random = np.random.default_rng(2)
    (first, lengths, _), (second, other_lengths, _) = (bursty_counts(random, 300, words=200) for _ in range(2))
    test = RateTest.of([sums_of(first, lengths / 2), sums_of(second, other_lengths)])
    low, high = test.log_ratio_interval()
    assert np.mean(test.p_values() < 0.05) > 0.9
    assert 0.9 < np.mean((low < 1) & (high > 1)) < 0.995
