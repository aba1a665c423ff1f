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
