"""The statistics, against plain references and by simulation."""

import itertools

import numpy as np
import pytest
from scipy.stats import false_discovery_control
from sklearn.linear_model import LinearRegression

from wvexplorer.analysis.change.distance import Blocks, cross_products, difference
from wvexplorer.analysis.change.distance import tested as with_p
from wvexplorer.analysis.change.drift import Drift, usual
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.change.survey import Chosen, judged


def simulated(words, sizes, shift=0.0, seed=0, strata=1):
    """Bursty: documents differ in their uses, the first side's are noisier, and each stratum has a mean of its own."""
    random, second = np.random.default_rng(seed), np.repeat([False, True], sizes)
    stratum, scales = np.arange(len(second)) % strata, np.geomspace(1, 0.1, 16)
    weights = random.uniform(1, 8, (words, len(second)))
    noise = random.normal(size=(*weights.shape, 16)) * scales * np.where(second, 1, 1.5)[:, None]
    means = noise * np.sqrt(0.2 + 1 / weights)[..., None] + 3 * random.normal(size=(strata, 16))[stratum]
    means[:, second, 2] += shift
    return Blocks(means.astype(np.float32), weights, stratum), second


def test_the_distance_is_a_regressions_less_its_sandwich_variance():
    blocks, second = simulated(1, (7, 11), shift=2, strata=3)
    y, w, x = blocks.means[0].astype(float), blocks.weights[0], np.column_stack([second, np.eye(3)[blocks.strata]])
    fit = LinearRegression(fit_intercept=False).fit(x, y, sample_weight=w)
    solver = np.linalg.inv(x.T * w @ x) @ x.T * w
    variance = solver[0] ** 2 @ (np.square(y - fit.predict(x)).sum(axis=1) / (1 - np.diag(x @ solver)))
    found, _ = difference(blocks, second)
    assert found.squared[0] == pytest.approx(np.square(fit.coef_[:, 0]).sum() - variance, rel=1e-3)


def test_the_cross_products_are_the_u_centred_ones():
    means = np.random.default_rng(0).normal(size=(9, 4))
    gram = means @ means.T * (1 - np.eye(9))
    centred = (gram - gram.sum(0) / 7 - gram.sum(1)[:, None] / 7 + gram.sum() / 56) * (1 - np.eye(9))
    found = cross_products(Blocks(means[None].astype(np.float32), np.ones((1, 9)), np.zeros(9, int)))
    assert found[0] == pytest.approx(centred, abs=1e-4)


def test_the_p_value_is_near_that_of_every_regrouping():
    means = np.random.default_rng(0).normal(size=(40, 14, 6)).astype(np.float32)
    means[:, 7:, 0] += 0.8
    signs = np.array([np.isin(range(14), each) * 2.0 - 1 for each in itertools.combinations(range(14), 7)])
    lengths = np.square(signs @ means).sum(axis=2)
    exact = (lengths >= lengths[:, -1:] - 1e-4).mean(axis=1)
    _, p = with_p(Blocks(means, np.ones((40, 14)), np.zeros(14, int)), np.arange(14) >= 7)
    assert np.abs(p - exact).mean() < 0.03 and np.abs(p - exact)[exact < 0.05].max() < 0.025


@pytest.mark.parametrize(("sizes", "strata"), [((5, 5), 1), ((5, 24), 1), ((24, 6), 1), ((12, 12), 6)])
def test_false_alarms_keep_to_the_level_and_the_distance_is_unbiased(sizes, strata):
    found, p = with_p(*simulated(2000, sizes, strata=strata))
    assert 0.02 < (p < 0.05).mean() < 0.075 and (p < 0.001).mean() < 0.004
    assert abs(found.squared.mean()) < 0.1 * found.noise.mean()


@pytest.mark.parametrize("sizes", [(5, 5), (20, 20)])
def test_the_interval_covers_a_true_distance(sizes):
    found, _ = difference(*simulated(1000, sizes, shift=1.5))
    (low, high), truth = found.interval(1.0), found.distance(1.0, np.full(1000, 1.5**2))
    assert ((low <= truth) & (truth <= high)).mean() > 0.93


def test_a_shift_that_like_words_share_is_style():
    random, second = np.random.default_rng(0), np.arange(8) >= 4
    means = np.repeat(random.normal(size=(6000, 1, 8)), 8, axis=1)
    means[:, second, 0] += 0.5 + means[:, second, 1] / 2
    means[0, second, 5] += 1
    blocks = Blocks(means.astype(np.float32), np.full((6000, 8), 20.0), np.zeros(8, int))
    found, _ = difference(Drift(blocks, second.astype(int)).removed(blocks), second)
    assert found.squared[0] > 0.9 and found.squared[1:].max() < 0.1


def test_a_function_word_must_stand_out_among_its_kind():
    values, function = np.random.default_rng(0).normal(0.3, 0.05, 2000), np.arange(2000) < 200
    values[0] = 0.9
    excess = values - usual(values, np.full(2000, 50), np.ones(2000, bool), function)
    assert excess[0] > 0.4 and (excess[1:200] > 0.03).sum() == 0 and (excess[200:] > 0.03).mean() > 0.2


def test_few_authors_do_not_hide_a_large_change_among_many_small_ones():
    blocks, second = simulated(2000, (6, 24), shift=2.5)
    blocks.means[:10, second, 5] += 8
    found, p = with_p(blocks, second)
    every = np.arange(2000)
    verdicts, *_ = judged(
        {**vars(found), "p": p}, 1.0, np.full(2000, 50), Chosen(every, every >= 0, every < 0, every, [])
    )
    assert (verdicts.q[:10] < 0.05).all() and (verdicts.q[10:] < 0.05).mean() < 0.01
    assert not (benjamini_hochberg(verdicts.p)[:10] < 0.05).any()


def test_the_correction_is_scipys_and_skips_what_was_not_tested():
    p = np.random.default_rng(0).random(50).round(2) ** 3
    q = benjamini_hochberg(np.append(np.nan, p))
    assert np.isnan(q[0]) and q[1:] == pytest.approx(false_discovery_control(p))
