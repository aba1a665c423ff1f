import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import Cancelled
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import best, nearest_rows, unit_rows


def test_unit_rows_leave_zeros():
    assert np.allclose(unit_rows(np.array([[3.0, 4.0], [0.0, 0.0]])), [[0.6, 0.8], [0, 0]])


def test_best_breaks_ties_by_index_and_obeys_the_mask():
    scores = np.array([1.0, 3.0, 3.0, 2.0, 3.0])
    assert best(scores, 2).tolist() == [1, 2]
    assert best(scores, 9, np.array([True, False, True, True, False])).tolist() == [2, 3, 0]


@given(st.integers(1, 700), st.integers(0, 60), st.integers(2, 6), st.booleans())
def test_nearest_rows_equal_a_full_sort(n, k, dim, ties):
    matrix = np.random.default_rng(n).standard_normal((n, dim))
    unit = unit_rows(matrix.round() if ties else matrix)
    all_cosines = unit.astype(float) @ unit.T
    np.fill_diagonal(all_cosines, -np.inf)
    found, cosines = nearest_rows(unit, k)
    assert np.allclose(cosines, -np.sort(-all_cosines)[:, : min(k, n - 1)], atol=1e-6)
    assert np.allclose(np.take_along_axis(all_cosines, found, 1), cosines, atol=1e-6)
    assert all(len(set(row)) == len(row) for row in found.tolist())


def test_nearest_rows_of_some_rows():
    unit = unit_rows(np.random.default_rng(1).standard_normal((300, 8)))
    assert np.array_equal(nearest_rows(unit, 5, [7, 2])[0], nearest_rows(unit, 5)[0][[7, 2]])
    assert nearest_rows(unit, 5, [])[0].shape == (0, 5)


def test_nearest_rows_stop():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        nearest_rows(np.eye(4, dtype=np.float32), 2, progress=progress)


@given(st.integers(1, 9000), st.integers(1, 3000), st.sampled_from([0.0, 0.001, 0.5, 1.0]), st.booleans())
def test_best_equals_a_full_sort(size, n, share, ties):
    random = np.random.default_rng(size)
    scores = random.standard_normal(size).round(1 if ties else 9)
    scores[random.random(size) < 0.01] = np.nan
    allowed = random.random(size) < share
    expected = [i for i in np.argsort(-scores, kind="stable") if allowed[i] and not np.isnan(scores[i])]
    for count in (n, n % 20):
        assert best(scores, count, allowed).tolist() == expected[:count]


def test_best_takes_whole_numbers():
    assert best(np.array([1, 5, 0, 5], np.uint32), 3).tolist() == [1, 3, 0]


def test_all_nearest_rows_of_many():
    unit = unit_rows(np.random.default_rng(2).standard_normal((2500, 8)))
    cosines = unit @ unit.T - 3 * np.eye(len(unit))
    assert np.allclose(nearest_rows(unit, 15)[1], -np.sort(-cosines)[:, :15], atol=1e-6)
