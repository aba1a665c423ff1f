"""Two windows' edits of one value both stay."""

import pytest

from wvexplorer.analysis.senses.edits import reconciled
from wvexplorer.project.merging import merged

A, B = {"id": "a", "note": ""}, {"id": "b", "note": ""}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "expected"),
    [
        ([A, B], [A | {"note": "mine"}, B], [A], [A | {"note": "mine"}]),
        ([A], [], [A | {"note": "theirs"}], [A | {"note": "theirs"}]),
        (None, {"x": 1}, {"y": 2}, {"x": 1, "y": 2}),
        ({"n": 1, "seed": None}, {"n": 2, "seed": None}, {"n": 3, "seed": None}, {"n": 2, "seed": None}),
    ],
)
def test_settings(base, mine, theirs, expected):
    assert merged(base, mine, theirs) == expected


def test_a_line_moved_in_one_window_follows_a_sense_renamed_in_the_other():
    base, renamed, moved = {"1": [1, 2], "2": [3, 4]}, {"river": [1, 2], "2": [3, 4]}, {"1": [1, 3], "2": [2, 4]}
    assert reconciled(base, renamed, moved) == reconciled(base, moved, renamed) == {"river": [1, 3], "2": [2, 4]}
    assert reconciled(base, renamed, {"water": [1, 2, 9], "2": [3, 4]}) == {"river": [1, 2, 9], "2": [3, 4]}
