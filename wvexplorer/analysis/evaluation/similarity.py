"""Scores that come straight from cosines: rated words, rated sentences and multiple choice."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from wvexplorer.analysis.evaluation.kinds import MultipleChoice, SentencePairs, WordPairs
from wvexplorer.analysis.evaluation.scores import Accuracy, Correlation
from wvexplorer.analysis.neighbours.sentences import known_row, text_vectors, text_words
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding


def _vector(model: Embedding, word: str, subwords: bool) -> np.ndarray | None:
    if (row := known_row(model, word)) is not None:
        return model.vectors[row]
    return built if subwords and model.subwords and (built := model[word]).any() else None


def _directions(
    model: Embedding, words: Iterable[str], others: Sequence[Embedding], subwords: bool, progress: Progress
) -> tuple[dict[str, int], np.ndarray, list[str]]:
    """A row for each word that the model and the others know, the unit vectors in those rows, and the other words."""
    rows: dict[str, int] = {}
    vectors, missing = list[np.ndarray](), []
    for word in progress.each(dict.fromkeys(words), "Looking up the words"):
        vector = _vector(model, word, subwords)
        if vector is None or any(_vector(other, word, subwords) is None for other in others):
            missing.append(word)
        else:
            rows[word] = len(vectors)
            vectors.append(vector)
    return rows, unit_rows(np.array(vectors, np.float32).reshape(-1, model.dim)), missing


def _cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Rounded, so that pairs such as tiger and tiger tie however the sums fall."""
    return np.einsum("ij,ij->i", first, second, dtype=np.float64).round(6)


def score_words(
    model: Embedding, pairs: WordPairs, others: Sequence[Embedding], subwords: bool, progress: Progress
) -> Correlation:
    rows, unit, missing = _directions(model, chain(pairs.first, pairs.second), others, subwords, progress)
    first, second = (np.array([rows.get(word, -1) for word in side]) for side in (pairs.first, pairs.second))
    covered, cosines = (first >= 0) & (second >= 0), np.full(len(pairs), np.nan)
    for start in range(0, len(pairs), 20_000):
        piece = start + np.flatnonzero(covered[start : start + 20_000])
        cosines[piece] = _cosines(unit[first[piece]], unit[second[piece]])
    return Correlation(
        source=pairs,
        model=model.name,
        covered=covered,
        coverage=float(covered.mean()),
        missing=missing,
        ratings=np.array(pairs.ratings),
        cosines=cosines,
    )


def on_shared_words(
    model: Embedding, others: Sequence[Embedding], texts: Sequence[str], progress: Progress
) -> Embedding:
    """The model, with only those words of the texts that the others know too."""
    if not others:
        return model
    words: set[str] = set()
    for start in progress.each(range(0, len(texts), 1000), "Finding the shared words"):
        words.update(*text_words(model, texts[start : start + 1000]))
    shared = (word for word in words if all(known_row(other, word) is not None for other in others))
    rows = sorted({row for word in shared if (row := known_row(model, word)) is not None})
    kept = [model.words[row] for row in rows]
    return Embedding(kept, model.vectors[rows], provenance=model.provenance, name=model.name)


def score_sentences(
    model: Embedding, pairs: SentencePairs, others: Sequence[Embedding], progress: Progress
) -> Correlation:
    """Nearly every sentence has some known word, so the coverage is that of the running words."""
    texts = [*pairs.first, *pairs.second]
    vectors, known, sizes = text_vectors(on_shared_words(model, others, texts, progress), texts, progress=progress)
    covered = known.reshape(2, -1).min(axis=0) > 0
    return Correlation(
        source=pairs,
        model=model.name,
        covered=covered,
        coverage=float(known.sum() / max(1, sizes.sum())),
        ratings=np.array(pairs.ratings),
        cosines=np.where(covered, _cosines(*np.split(unit_rows(vectors), 2)), np.nan),
    )


def score_choices(
    model: Embedding, questions: MultipleChoice, others: Sequence[Embedding], subwords: bool, progress: Progress
) -> Accuracy:
    """A question counts only if all its words are known: fewer choices would make it easier. A tie is an error."""
    rows, unit, missing = _directions(model, chain.from_iterable(questions.rows), others, subwords, progress)
    covered = np.array([all(word in rows for word in row) for row in questions.rows])
    right, answers = np.zeros(len(questions), bool), np.full(len(questions), "", object)
    for i in progress.each(np.flatnonzero(covered).tolist(), "Choosing"):
        word, *choices = questions.rows[i]
        cosines = unit[[rows[each] for each in choices]] @ unit[rows[word]]
        right[i] = cosines[0] > cosines[1:].max()
        answers[i] = choices[0 if right[i] else 1 + cosines[1:].argmax()]
    return Accuracy(
        source=questions,
        model=model.name,
        covered=covered,
        coverage=float(covered.mean()),
        missing=missing,
        right=right,
        answers=answers,
        clusters=np.arange(len(questions)),
    )
