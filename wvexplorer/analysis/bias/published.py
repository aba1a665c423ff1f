"""The word lists that come with the program; resources/bias/CREDITS.md says where they are from."""

import functools
import json
from dataclasses import dataclass
from typing import Any

from wvexplorer.base.paths import shipped

Words = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]
_OBJECTS = ("her", "him")  # not among the published pairs; without it, swapping would leave “him” in place


@dataclass(frozen=True)
class GenderLists:
    pairs: Pairs  # they define the direction; the female word comes first
    equalise: Pairs
    keep: Words  # gender is part of their meaning
    professions: Words  # those that are not in `keep`

    @property
    def female(self) -> Words:
        return tuple(word for word, _ in self.pairs)

    @property
    def male(self) -> Words:
        return tuple(word for _, word in self.pairs)


def _load(name: str) -> dict[str, Any]:
    return json.loads(shipped("resources", "bias", f"{name}.json").read_text(encoding="utf-8"))


@functools.cache
def published_tests() -> dict[str, tuple[Words, ...]]:
    """X, Y, A and B of Caliskan's ten tests, by title."""
    return {title: tuple(tuple(words) for _, words in lists) for title, lists in _load("weat").items()}


@functools.cache
def gender_lists() -> GenderLists:
    lists = _load("gender")
    pairs, equalise = (tuple((first, second) for first, second in lists[key]) for key in ("pairs", "equalise"))
    neutral = tuple(word for word in lists["professions"] if word not in lists["keep"])
    return GenderLists(pairs, (*equalise, _OBJECTS), tuple(lists["keep"]), neutral)


@functools.cache
def seed_words() -> dict[str, Words]:
    return {pole: tuple(words) for pole, words in _load("connotation").items()}


@functools.cache
def published_names() -> dict[frozenset[str], str]:
    """What each list is called, by its words in lower case."""
    gender = gender_lists()
    named = [each for lists in _load("weat").values() for each in lists]
    named += [("Female terms", gender.female), ("Male terms", gender.male), ("Professions", gender.professions)]
    named += [(pole.capitalize(), words) for pole, words in seed_words().items()]
    return {frozenset(map(str.lower, words)): name for name, words in named}
