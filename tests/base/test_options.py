from dataclasses import dataclass

import pytest

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option


@dataclass(frozen=True)
class Example(Options):
    size: int | None = option(None, "Size", "How many", phrase="", low=1, high=1000)
    rate: float = option(0.5, "Rate", "How fast", phrase="", low=0)
    kind: str = option("a", "Kind", "Which", phrase="", choices={"a": "A", "b": "B"})
    words: tuple[str, ...] = option((), "Words", "Which words", phrase="")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": 0}, "from 1 to 1,000"),
        ({"size": 1.5}, "whole number"),
        ({"size": True}, "whole number"),
        ({"rate": float("nan")}, "a number"),
        ({"rate": None}, "a number"),
        ({"kind": "c"}, "one of a, b"),
        ({"words": "ab"}, "a list"),
        ({"sise": 3}, "try size"),
    ],
)
def test_an_impossible_value_says_what_is_allowed(change, message):
    with pytest.raises(UserError, match=message):
        Example().replace(**change)


def test_values_from_json_become_the_declared_types():
    options = Example.pick({"size": 3.0, "words": ["x"], "other": 1})
    assert options == Example(size=3, words=("x",))
    assert options.changed() == {"size": 3, "words": ("x",)}
    assert type(options.size) is int
