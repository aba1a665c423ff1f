"""Whole sets of analogies at once.

Both methods score a candidate x as f(b, x) - g(a, x) + f(c, x): with cosines for 3CosAdd, and with logarithms for
3CosMul. Questions share few words and few pairs (a, b), so each cosine and each difference is computed once, and a
question costs one addition a candidate, whatever the number of dimensions.
"""

import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from wvexplorer.analysis.analogies.analogy import EPSILON
from wvexplorer.analysis.evaluation.kinds import Analogies, alternatives
from wvexplorer.analysis.evaluation.scores import Accuracy, EvaluateOptions, Score
from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

_QUESTIONS, _CANDIDATES = 5000, 2048  # in one piece of work
_AT_ONCE = 64  # questions whose scores fit in the processor's cache


class _Candidates:
    """The words within which a model is asked and answers. Spellings that differ in letter case are one answer."""

    def __init__(self, model: Embedding, limit: int, progress: Progress) -> None:
        self.model, self.size = model, min(limit, len(model))
        self.allowed = model.has_data[: self.size].copy()
        self.first: dict[str, int] = {}  # the most frequent spelling of each word
        self.same = np.full(self.size, -1)  # that spelling's row, for each row
        for rows in progress.each(np.array_split(np.flatnonzero(self.allowed), 1 + self.size // 50_000), "Preparing"):
            self.same[rows] = [self.first.setdefault(model.words[row].lower(), row) for row in rows.tolist()]

    def keep_shared(self, others: "Sequence[_Candidates]") -> None:
        kept = [row for word, row in self.first.items() if all(word in other.first for other in others)]
        self.allowed &= np.isin(self.same, kept)

    def row(self, word: str) -> int:
        row = self.model.find(word)
        if row is None or row >= self.size or self.same[row] < 0:
            row = self.first.get(word.lower(), -1)
        return row if row >= 0 and self.allowed[row] else -1


def score_analogies(
    model: Embedding, analogies: Analogies, others: Sequence[Embedding], options: EvaluateOptions, progress: Progress
) -> Accuracy:
    questions, candidates = analogies.questions, _Candidates(model, options.vocabulary, progress.part())
    if others:
        candidates.keep_shared([_Candidates(other, options.vocabulary, progress.part()) for other in others])
    rows, asked = np.full(len(questions.words), -1), np.unique(questions.terms[:, :3]).tolist()
    for i in asked:
        rows[i] = candidates.row(questions.words[i])
    missing = [questions.words[i] for i in asked if rows[i] < 0]
    answerable, accepted = np.zeros(len(rows), bool), []
    for i in np.unique(questions.terms[:, 3]).tolist():
        words = alternatives(questions.words[i])
        known = [row for word in words if (row := candidates.row(word)) >= 0]
        answerable[i] = bool(known)
        accepted += [i * candidates.size + candidates.same[row] for row in known]
        missing += [] if known else words[:1]

    terms = rows[questions.terms[:, :3]]
    covered = (terms >= 0).all(axis=1) & answerable[questions.terms[:, 3]]
    found = _solve(candidates, terms[covered], options, progress)
    right, answers = np.zeros(len(covered), bool), np.full(len(covered), "", object)
    given = questions.terms[covered, 3] * candidates.size + candidates.same[found]
    right[covered] = (found >= 0) & np.isin(given, accepted)
    distinct, which = np.unique(found, return_inverse=True)
    answers[covered] = np.array([model.words[row] if row >= 0 else "" for row in distinct.tolist()], object)[which]
    return Accuracy(
        source=analogies,
        model=model.name,
        covered=covered,
        coverage=float(covered.mean()) if len(covered) else 0.0,
        missing=list(dict.fromkeys(missing)),
        right=right,
        answers=answers,
        clusters=questions.category * len(rows) + questions.terms[:, 2],
    )


def by_category(score: Score) -> list[Score]:
    assert isinstance(score.source, Analogies)
    questions, parts = score.source.questions, []
    for i, name in enumerate(questions.categories):
        if (within := questions.category == i).any():
            coverage = float(score.covered[within].mean())
            parts.append(dataclasses.replace(score, category=name, covered=score.covered & within, coverage=coverage))
    return parts


class _Batch:
    """Some questions, by their distinct words and pairs."""

    def __init__(self, candidates: _Candidates, terms: np.ndarray, options: EvaluateOptions) -> None:
        self.candidates, self.options = candidates, options
        rows, places = np.unique(terms, return_inverse=True)
        a, b, self.c = places.reshape(-1, 3).T
        pairs, self.pair = np.unique(a * len(rows) + b, return_inverse=True)
        self.a, self.b = np.divmod(pairs, len(rows))
        self.unit, self.same = unit_rows(candidates.model.vectors[rows]), candidates.same[rows]

    def best(self, start: int) -> tuple[np.ndarray, np.ndarray]:
        """Each question's best score among one block of candidates, and the row that has it."""
        block = slice(start, min(start + _CANDIDATES, self.candidates.size))
        added = self.unit @ unit_rows(self.candidates.model.vectors[block]).T
        taken = added[self.a]
        if self.options.method == "mul":
            added, taken = np.log(np.maximum((1 + added) / 2, 1e-30)), np.log((1 + taken) / 2 + EPSILON)
        added[:, ~self.candidates.allowed[block]] = -np.inf
        if not self.options.with_inputs:
            same = self.candidates.same[block]
            inputs = np.flatnonzero(np.isin(same, self.same))
            for scores, words, never in ((added, self.same, -np.inf), (taken, self.same[self.a], np.inf)):
                word, column = np.nonzero(words[:, None] == same[inputs])
                scores[word, inputs[column]] = never
        offsets = np.subtract(added[self.b], taken, out=taken)
        rows = np.empty(len(self.c), np.int64)
        for first in range(0, len(rows), _AT_ONCE):
            some = slice(first, first + _AT_ONCE)
            totals = offsets[self.pair[some]]
            totals += added[self.c[some]]
            totals.argmax(axis=1, out=rows[some])
        return offsets[self.pair, rows] + added[self.c, rows], rows + start


def _solve(candidates: _Candidates, terms: np.ndarray, options: EvaluateOptions, progress: Progress) -> np.ndarray:
    """The best row for each (a, b, c), or -1 where no candidate is left."""
    found, highest = np.full(len(terms), -1), np.full(len(terms), -np.inf, np.float32)
    firsts, starts = range(0, len(terms), _QUESTIONS), range(0, candidates.size, _CANDIDATES)

    def pieces() -> Iterator[tuple[slice, _Batch, int]]:
        for first in firsts:
            batch = _Batch(candidates, terms[some := slice(first, first + _QUESTIONS)], options)
            yield from ((some, batch, start) for start in starts)

    progress.stage("Solving the analogies", len(firsts) * len(starts))
    with single_threaded_blas():
        for some, scores, rows in in_parallel(lambda piece: (piece[0], *piece[1].best(piece[2])), pieces()):
            better = scores > highest[some]
            highest[some][better], found[some][better] = scores[better], rows[better]
            progress.advance()
    return found
