"""Parts of speech: which tokens have one, and which words mostly do."""

import fnmatch
import re
from collections.abc import Sequence

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.corpus import Corpus


def type_tags(corpus: Corpus) -> tuple[list[str], np.ndarray]:
    """The tags of the store, and for each type of token its place among them, or -1."""

    def make() -> tuple[list[str], np.ndarray]:
        tags = corpus.store.lines("tags.txt")
        places = {name: place for place, name in enumerate(sorted(set(tags) - {""}))}
        codes = np.full(len(corpus.lexicon.mapping), -1, np.int32)
        codes[: len(tags)] = [places.get(tag, -1) for tag in tags]
        return list(places), codes

    return cached(corpus.lexicon, "type tags", make)


def matching_tags(names: Sequence[str], wanted: str) -> list[int]:
    """The places of the tags that are meant by one such as NOUN, NOUN|PROPN or VB*, in any letter case."""
    choices = [re.compile(fnmatch.translate(each.strip().replace("[", "[[]")), re.I) for each in wanted.split("|")]
    return [place for place, name in enumerate(names) if any(choice.match(name) for choice in choices)]


def chosen_tags(names: Sequence[str], wanted: str) -> list[int]:
    """`matching_tags`, or the reason why there are none."""
    if not names:
        raise UserError("No parts of speech are known; tag the texts, or open CoNLL-U or vertical files.")
    if not (chosen := matching_tags(names, wanted)):
        raise UserError(f"No word is tagged “{wanted}”; choose from {', '.join(names[:40])}.")
    return chosen


def tagged_types(corpus: Corpus, wanted: str) -> np.ndarray:
    """A flag for each type of token."""
    names, codes = type_tags(corpus)
    return np.isin(codes, chosen_tags(names, wanted))


def tagged_counts(corpus: Corpus, wanted: str) -> np.ndarray:
    """How often each word occurs with such a tag."""
    types = tagged_types(corpus, wanted) & (corpus.type_ids >= 0)
    return np.bincount(corpus.type_ids[types], corpus.type_counts[types], len(corpus.terms)).astype(np.int64)
