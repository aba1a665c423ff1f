"""What annotation a corpus has, and which of its tokens have a part of speech."""

import fnmatch
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UserError

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

TAGGER = "tagger"  # the column of the metadata that says what tagged a document


def require_parse(corpus: "Corpus") -> None:
    if not corpus.store.arcs:
        raise UserError(
            f"“{corpus.name}” is not parsed; tag it with dependencies, or open CoNLL-U files that have them."
        )


def is_parsed(corpus: "Corpus") -> bool:
    """Whether it has dependencies, and no document of plain text."""
    return corpus.store.arcs is not None and bool(corpus.store.presplit[corpus.extent.rows].all())


def taggers(corpus: "Corpus") -> list[str]:
    values = corpus.store.documents["metadata"].get(TAGGER, ())
    return sorted({str(values[row]) for row in corpus.extent.rows.tolist() if values[row]}) if values else []


def type_tags(corpus: "Corpus") -> tuple[list[str], np.ndarray]:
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
        raise UserError("These words have no parts of speech; tag the texts, or open CoNLL-U or vertical files.")
    if not (chosen := matching_tags(names, wanted)):
        raise UserError(f"No word is tagged “{wanted}”; choose from {', '.join(names[:40])}.")
    return chosen


def tagged_types(corpus: "Corpus", wanted: str) -> np.ndarray:
    """A flag for each type of token."""
    names, codes = type_tags(corpus)
    return np.isin(codes, chosen_tags(names, wanted))
