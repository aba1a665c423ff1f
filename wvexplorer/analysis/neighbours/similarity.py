"""How alike two words, phrases or sentences are."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import cautions, nearest_words
from wvexplorer.analysis.neighbours.sentences import known_row, text_vectors, text_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

_SHOWN = 30  # words of each text


@dataclass(frozen=True, eq=False, kw_only=True)
class Similarity(Result):
    first: str
    second: str
    cosine: float
    first_words: tuple[str, ...]  # the distinct known words of each, up to a limit
    second_words: tuple[str, ...]
    cosines: np.ndarray  # of each of the first's words with each of the second's


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def single_word(model: Embedding, text: str) -> str | None:
    """The one word that a text consists of, if it is no more than that."""
    words = text_words(model, [text])[0]
    return words[0] if len(words) == 1 else None


def _read(model: Embedding, text: str) -> tuple[np.ndarray, list[str], list[str], float]:
    """A text's direction, its distinct known and unknown words, and the share of its tokens that are known."""
    words = text_words(model, [text])[0]
    if not words:
        raise UserError(f"“{shortened(text)}” has no word that counts; type a word, a phrase or a sentence.")
    if len(words) == 1:
        return model.direction(words[0]), words, [], 1.0
    vectors, known, size = text_vectors(model, [text])
    if not vectors.any():
        raise UserError(f"The model knows no word of “{shortened(text)}”; try other words.")
    rows = {word: known_row(model, word) for word in words}
    found = list(dict.fromkeys(model.words[row] for row in rows.values() if row is not None))
    return unit_rows(vectors)[0], found, [word for word, row in rows.items() if row is None], known[0] / size[0]


@procedure("Phrases and sentences were compared by the cosine of their mean word vectors.")
def text_similarity(model: Embedding, first: str, second: str) -> Similarity:
    """The cosine between the texts' mean vectors. An empty second text stands for the word nearest to the first."""
    first, second = first.strip(), second.strip()
    one, one_words, one_missing, one_share = _read(model, first)
    if not second:
        rows, _ = nearest_words(model, one, 1, [row for word in one_words if (row := model.find(word)) is not None])
        if not len(rows):
            raise UserError("This model has no other word to compare with; type a second text.")
        second = model.words[rows[0]]
    other, other_words, other_missing, other_share = _read(model, second)
    cosine, notes = np.clip(one @ other, np.float32(-1), np.float32(1)), cautions(model)
    if missing := list(dict.fromkeys(one_missing + other_missing)):
        notes.append(f"Left out, since the model lacks them: {', '.join(missing)}.")
    if max(len(one_words), len(other_words)) > _SHOWN:
        notes.append(f"The picture shows the first {_SHOWN} words of each text; the cosine uses all.")
    phrases = len(one_words) + len(other_words) + len(missing) > 2
    one_words, other_words = one_words[:_SHOWN], other_words[:_SHOWN]
    return Similarity(
        title=f"Cosine {cosine:z.3f}: “{shortened(first)}” and “{shortened(second)}”",
        table=Table(
            Column("first", [first]),
            Column("second", [second]),
            Column("cosine", [cosine], "number"),
            Column("first_coverage", [one_share], "percent"),
            Column("second_coverage", [other_share], "percent"),
        ),
        summary="A cosine of 1 is the same direction, and 0 is unrelated."
        + " A phrase is the mean of its words' vectors, so their order plays no part." * phrases,
        notes=tuple(notes),
        first=first,
        second=second,
        cosine=float(cosine),
        first_words=tuple(one_words),
        second_words=tuple(other_words),
        cosines=unit_rows(model[one_words]) @ unit_rows(model[other_words]).T,
    )
