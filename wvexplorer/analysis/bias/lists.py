"""Users' lists and pairs of words, as far as a model knows them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from wvexplorer.analysis.bias.published import Pairs, Words, published_names
from wvexplorer.base import wording
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.word_lists import parse_words
from wvexplorer.base.table import Advice, Column
from wvexplorer.vectors.embedding import Embedding

_NAMED = 8  # missing words in a note
_GENDERED = frozenset(
    "ar ast bg ca cs de el es fr gl grc he hi hr is it la lt lv mk pl pt ro ru sk sl sr uk ur".split()
)


class TooFewWords(UserError):
    """The model knows too little of a list. In a table of several tests or periods, that row reads “no data”."""


@dataclass(frozen=True, eq=False)
class Found:
    """The words of a list that have vectors, each once, as the model spells them."""

    name: str
    words: Words
    rows: np.ndarray
    missing: Words
    unit: np.ndarray  # float64

    def __len__(self) -> int:
        return len(self.words)


def row_with_data(model: Embedding, word: str) -> int | None:
    row = model.find(word)
    return row if row is not None and model.vectors[row].any() else None


def directions(model: Embedding, rows: Sequence[int] | np.ndarray) -> np.ndarray:
    """Some rows at length 1 in double precision, without a pass over the whole model."""
    vectors = model.vectors[np.asarray(rows, np.int64)].astype(np.float64)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def as_words(words: str | Iterable[str]) -> Words:
    return parse_words(words) if isinstance(words, str) else tuple(dict.fromkeys(words))


def list_name(words: Sequence[str]) -> str:
    """A published list's own name, or else how the list begins."""
    beginning = "“" + ", ".join(words[:2]) + "…" * (len(words) > 2) + "”"
    return published_names().get(frozenset(map(str.lower, words)), beginning)


def look_up(model: Embedding, words: Sequence[str], name: str = "", least: int = 1) -> Found:
    words = as_words(words)
    if least and not words:
        raise UserError("One of the lists is empty; put some words in it.")
    found = {word: row_with_data(model, word) for word in words}
    rows = np.array(list(dict.fromkeys(row for row in found.values() if row is not None)), np.int64)
    missing, name = tuple(word for word, row in found.items() if row is None), name or list_name(words)
    if len(rows) < least:
        has = f"only {wording.counted(len(rows), 'word')}" if len(rows) else "no word"
        lacks = f" (it lacks {listed(missing)})" if missing else ""
        needed = f"give at least {least} words that it has" if least > 1 else "give words that it has"
        raise TooFewWords(f"The model has {has} of the list {name}{lacks}; {needed}.")
    return Found(name, tuple(model.words[row] for row in rows), rows, missing, directions(model, rows))


def opposites(
    model: Embedding, first: Sequence[str], second: Sequence[str], names: Sequence[str] = (), least: int = 1
) -> tuple[Found, Found]:
    """Two lists that are set against each other, and so may share no word."""
    one, other = (look_up(model, words, name or "", least) for words, name in zip_longest((first, second), names))
    if shared := [model.words[row] for row in np.intersect1d(one.rows, other.rows)]:
        raise UserError(f"The lists {one.name} and {other.name} both hold {listed(shared)}; keep a word in one only.")
    return one, other


def listed(words: Sequence[str]) -> str:
    """A long list is cut well short, since one note names several."""
    return wording.listed(words, _NAMED if len(words) <= _NAMED else _NAMED // 2, quoted=False)


def missing_note(*lists: Found) -> tuple[str, ...]:
    parts = [f"{listed(each.missing)} (of {each.name})" for each in lists if each.missing]
    return (f"Not in the model, so left out: {'; '.join(parts)}.",) if parts else ()


def agreement_note(model: Embedding) -> tuple[str, ...]:
    """The words that agree with a noun tell its gender, and outweigh any stereotype. Lemmas do not agree."""
    if model.tokeniser.language not in _GENDERED or model.tokeniser.unit != "form":
        return ()
    return (
        "In a model of word forms, nouns and adjectives lean towards the list that has their grammatical gender.",
        Advice("To be rid of that, count lemmas (Corpus > Tokenising) and train again."),
    )


def count_columns(model: Embedding, rows: np.ndarray, missing: int) -> list[Column]:
    """For a table of these rows followed by so many missing words; nothing if the model has no counts."""
    return [] if model.counts is None else [Column("count", [*model.counts[rows], *[None] * missing], "count", "Uses")]


def parse_pairs(text: str) -> Pairs:
    """From “she/he, woman/man”. A space also parts two single words."""
    pairs = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n，、；،]", text))):
        words = [word.strip() for word in re.split(r"[/／:|–—\t]| - ", entry)]
        words = words if len(words) > 1 else entry.split()
        if len(words) != 2 or not all(words):
            raise UserError(f"“{entry[:60]}” is not a pair of words; write pairs as “she/he, woman/man”.")
        pairs.append((words[0], words[1]))
    return tuple(pairs)


def written(pairs: Iterable[Sequence[str]]) -> Words:
    return tuple(map("/".join, pairs))
