"""Which of a model's words a picture is of: the most frequent, a word's neighbourhood, or given ones."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.evidence import cautions, nearest_words
from wvexplorer.analysis.parts_of_speech import tagged_words
from wvexplorer.base.errors import UserError
from wvexplorer.base.wording import listed
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding


def chosen_rows(
    model: Embedding, words: Sequence[str] | None, n: int, around: str | None = None, tag: str = ""
) -> tuple[np.ndarray, list[str]]:
    """The rows of `words`, or of the `n` nearest to `around`, or of the `n` most frequent; and notes."""
    if around is not None and words is not None:
        raise UserError("Both a list of words and a word to look around were given; give one or the other.")
    allowed = model.has_data & tagged_words(model, tag)
    if around is not None:
        return nearest_words(model, model.direction(around), n, allowed=allowed)[0], cautions(model)
    if words is None:
        rows = np.flatnonzero(allowed)[:n]
        if not len(rows):
            raise UserError("This model has no word with a vector; train or open another.")
        return rows, cautions(model)
    found = {word: model.find(word) for word in words if word.strip()}
    usable = {word: row for word, row in found.items() if row is not None and model.has_data[row]}
    missing = [word for word in found if word not in usable]
    named = listed(missing, 20)
    if not usable:
        cause = f"The model has no vector for {named}" if missing else "There are no words to show"
        raise UserError(f"{cause}; choose at least one word that is in the model.")
    rows = np.array(list(dict.fromkeys(usable.values())))
    if not len(rows := rows[allowed[rows]]):
        raise UserError(f"None of these words is mostly tagged {tag}; choose another part of speech.")
    return rows, cautions(model) + [f"Left out, because the model has no vector for them: {named}."] * bool(missing)


def unit_vectors(model: Embedding, rows: np.ndarray) -> np.ndarray:
    """The vectors of these rows, at length 1."""
    leading = np.array_equal(rows, np.arange(len(rows)))
    return unit_rows(model.vectors[: len(rows)] if leading else model.vectors[rows])
