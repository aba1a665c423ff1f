"""The forms that an evaluation set takes."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError

MOST_QUESTIONS = 2_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class EvaluationSet:
    name: str
    notes: Sequence[str] = ()  # what was left out or assumed in reading it
    recipe: Call | None = None  # how a script gets it again
    items: ClassVar[str]  # what it holds, in the plural

    def __len__(self) -> int:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class WordPairs(EvaluationSet):
    items = "rated word pairs"
    first: Sequence[str]
    second: Sequence[str]
    ratings: Sequence[float]

    def __len__(self) -> int:
        return len(self.ratings)


class SentencePairs(WordPairs):
    items = "rated sentence pairs"


@dataclass(frozen=True, eq=False)
class Questions:
    """Analogies as arrays."""

    words: list[str]  # every cell that the set has; one that holds answers has / between the alternatives
    terms: np.ndarray  # (n, 4): a, b, c and the answers, as places in `words`
    categories: list[str]
    category: np.ndarray


@dataclass(frozen=True, eq=False, kw_only=True)
class Analogies(EvaluationSet):
    """A row is a category and either a question of four words, or a pair to ask against its category's other pairs."""

    items = "analogies"
    rows: Sequence[Sequence[str]]

    def __len__(self) -> int:
        return len(self.questions.terms)

    @functools.cached_property
    def questions(self) -> Questions:
        ids: dict[str, int] = {}
        found: dict[str, tuple[list[list[int]], list[list[int]]]] = {}
        spellings: dict[str, str] = {}
        for category, *cells in self.rows:
            whole, pairs = found.setdefault(spellings.setdefault(category.casefold(), category), ([], []))
            if len(cells) == 2:
                cells = [cells[0], alternatives(cells[1])[0], cells[1]]
            (whole if len(cells) == 4 else pairs).append([ids.setdefault(cell, len(ids)) for cell in cells])
        if sum(len(whole) + len(pairs) ** 2 for whole, pairs in found.values()) > MOST_QUESTIONS:
            raise UserError(f"“{self.name}” makes over {MOST_QUESTIONS:,} analogies; split it into smaller categories.")
        parts = []
        for whole, pairs in found.values():
            table = np.array(pairs, np.int64).reshape(-1, 3)
            given, asked = np.nonzero(table[:, None, 0] != table[None, :, 0])
            crossed = np.hstack([table[given][:, [0, 1]], table[asked][:, [0, 2]]])
            parts.append(np.vstack([np.array(whole, np.int64).reshape(-1, 4), crossed]))
        places = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        return Questions(list(ids), np.vstack(parts), list(found), places)


def alternatives(cell: str) -> list[str]:
    return [word for each in cell.split("/") if (word := each.strip())] or [cell]


@dataclass(frozen=True, eq=False, kw_only=True)
class MultipleChoice(EvaluationSet):
    items = "multiple-choice questions"
    rows: Sequence[Sequence[str]]  # the word, its right answer, and the wrong ones

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, eq=False, kw_only=True)
class LabelledTexts(EvaluationSet):
    items = "labelled texts"
    texts: Sequence[str]
    columns: Mapping[str, Sequence[str]]  # the labels first, then whatever else is known about each text

    def __len__(self) -> int:
        return len(self.texts)
