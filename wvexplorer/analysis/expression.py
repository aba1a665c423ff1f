"""Arithmetic on words, as users type it: `king - man + woman`."""

import re

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.spelling import found_words
from wvexplorer.vectors.embedding import Embedding

_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1, "—": -1}


def parse(model: Embedding, expression: str) -> list[tuple[int, str]]:
    """The (sign, word) terms. A hyphen inside a word of the model belongs to the word; any other is a minus."""
    pieces: list[str] = []
    for chunk in expression.split():
        for piece in [chunk] if chunk in model and chunk not in _SIGNS else re.split(r"(\+|^[-−–—])", chunk):
            parts = re.split(r"([-−–—])", piece)
            is_sum = piece not in model and all(word in model for word in parts[::2] if word)
            pieces += filter(None, parts if is_sum else [piece])
    terms: list[tuple[int, str]] = []
    sign: int | None = 1
    for piece in pieces:
        if piece in _SIGNS:
            sign = _SIGNS[piece] * (sign or 1)
        elif sign is not None:
            terms.append((sign, piece))
            sign = None
        elif f"{terms[-1][1]} {piece}" in model:
            terms[-1] = terms[-1][0], f"{terms[-1][1]} {piece}"
        else:
            raise UserError(
                f"“{terms[-1][1]} {piece}” is not one word of this model, and has no sign in it; "
                "use single words, and in a sum put + or - between them."
            )
    if sign is not None:
        raise UserError("The sum is unfinished; write it like king - man + woman.")
    return terms


def list_vector(model: Embedding, typed: str) -> tuple[np.ndarray, list[str], list[str]]:
    """A word's vector, or the mean of the unit vectors of a list; the words as the model spells them; and notes."""

    def spelling(word: str) -> str:
        model.direction(word)  # says why, if the word has none
        return word.strip() if (row := model.find(word)) is None else model.words[row]

    words, notes = ([spelling(typed)], []) if typed in model else found_words(typed, spelling)
    return model[words[0]] if len(words) == 1 else np.mean(list(map(model.direction, words)), axis=0), words, notes


def expression_vector(model: Embedding, expression: str) -> np.ndarray:
    """The signed sum of the words' unit vectors."""
    vector = np.sum([sign * model.direction(word) for sign, word in parse(model, expression)], axis=0)
    if np.linalg.norm(vector) < 1e-6:
        raise UserError(f"The words in “{expression}” cancel each other out; change one of them.")
    return vector
