"""What lies behind one score: its pairs or its errors, its categories, and the words that were missing."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.evaluation.analogy_sets import by_category
from wvexplorer.analysis.evaluation.comparison import Evaluation, evaluate
from wvexplorer.analysis.evaluation.intervals import clustered_interval, interval_columns, ranks
from wvexplorer.analysis.evaluation.kinds import Analogies, LabelledTexts, MultipleChoice, SentencePairs, WordPairs
from wvexplorer.analysis.evaluation.scores import Accuracy, Correlation, EvaluateOptions, Score
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.embedding import Embedding


@dataclass(frozen=True, eq=False, kw_only=True)
class Details(Result):
    score: Score
    items: np.ndarray  # the place in the set of each row of the table
    parts: Table | None = None  # the accuracy in each category or class
    missing: Table


def evaluation_errors(
    model: Embedding, file: Path, options: EvaluateOptions | None = None, *, progress: Progress | None = None
) -> Details:
    """The questions of one set that a model gets wrong, or its rated pairs with the worst misjudged first."""
    evaluation = evaluate(model, [file], options, progress=progress)
    if len({each.source for each in evaluation.scores}) > 1:
        raise UserError(f"“{file}” holds several sets; choose one of its files.")
    return score_details(evaluation, 0)


def score_details(evaluation: Evaluation, row: int) -> Details:
    score, parts = evaluation.scores[row], None
    if isinstance(score, Correlation):
        items, table = _pairs(score)
        summary = "The gap is how many percentiles higher the model ranks a pair than people do."
    else:
        assert isinstance(score, Accuracy)
        items = np.flatnonzero(score.covered & ~score.right)
        table, parts = _errors(score, items), _parts(score)
        summary = f"Wrong in {len(items):,} of {score.covered.sum():,}."
    if not score.covered.any():
        summary = "The model has the words for none of this set."
    return Details(
        title=score.model if score.model.startswith(f"{score.name},") else f"{score.model} on {score.name}",
        table=table,
        summary=summary,
        score=score,
        items=items,
        parts=parts,
        missing=Table(Column("word", score.missing, "word", "Missing word")),
    )


def _pairs(score: Correlation) -> tuple[np.ndarray, Table]:
    source, items = score.source, np.flatnonzero(score.covered)
    assert isinstance(source, WordPairs)
    gaps = 100 * (ranks(score.cosines[items]) - ranks(score.ratings[items])) / max(1, len(items))
    order = np.argsort(-abs(gaps), kind="stable")
    items, sentences = items[order], isinstance(source, SentencePairs)
    return items, Table(
        Column("first", [source.first[i] for i in items.tolist()], "text" if sentences else "word"),
        Column("second", [source.second[i] for i in items.tolist()], "text" if sentences else "word"),
        Column("rating", score.ratings[items], "number", digits=2),
        Column("cosine", score.cosines[items], "number"),
        Column("gap", gaps[order], "number", digits=0, help="How many percentiles higher the model ranks the pair."),
    )


def _errors(score: Accuracy, items: np.ndarray) -> Table:
    source, said = score.source, score.answers[items].tolist()
    if isinstance(source, Analogies):
        questions = source.questions
        a, b, c, expected = np.array(questions.words, object)[questions.terms[items]].T
        return Table(
            Column("a", a.tolist(), "word", "A"),
            Column("b", b.tolist(), "word", "is to B"),
            Column("c", c.tolist(), "word", "as C"),
            Column("expected", expected.tolist(), label="is to"),
            Column("answer", said, "word", "Model says"),
            Column("category", np.array(questions.categories, object)[questions.category[items]].tolist()),
        )
    if isinstance(source, MultipleChoice):
        rows = [source.rows[i] for i in items]
        return Table(
            Column("word", [row[0] for row in rows], "word"),
            Column("expected", [row[1] for row in rows], "word"),
            Column("answer", said, "word", "Model says"),
            Column("choices", [", ".join(sorted(row[1:])) for row in rows]),
        )
    assert isinstance(source, LabelledTexts)
    return Table(
        Column("text", [source.texts[i] for i in items]),
        Column("expected", [score.expected[i] for i in items], label="Label"),
        Column("answer", said, label="Predicted"),
    )


def _parts(score: Accuracy) -> Table | None:
    if isinstance(score.source, Analogies):
        parts = {each.category: each.covered for each in ([score] if score.category else by_category(score))}
    elif score.expected:
        labels = np.array(score.expected, object)
        parts = {name: score.covered & (labels == name) for name in sorted(set(score.expected) - {""})}
    else:
        return None
    ends = [clustered_interval(score.right[items], score.clusters[items]) for items in parts.values()]
    return Table(
        Column("category", list(parts)),
        Column("score", [score.on(items) for items in parts.values()], "number"),
        *interval_columns([low for low, _ in ends], [high for _, high in ends]),
        Column("items", [int(items.sum()) for items in parts.values()], "count"),
    )
