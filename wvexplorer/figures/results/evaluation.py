"""Pictures of evaluation scores."""

import numpy as np

from wvexplorer.analysis.evaluation.comparison import Evaluation
from wvexplorer.analysis.evaluation.details import Details
from wvexplorer.analysis.evaluation.kinds import MultipleChoice, SentencePairs
from wvexplorer.analysis.evaluation.scores import Correlation
from wvexplorer.base.table import Table
from wvexplorer.figures.specs import Bars, Figure, Scatter

_INTERVALS = "Whiskers show 95% confidence intervals."
_NAMED = 8  # pairs that are labelled: the worst misjudged


def _scores(table: Table) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return np.array(table["score"], float), np.array(table["low"], float), np.array(table["high"], float)


def draw_scores(result: Evaluation) -> Bars:
    sets, models = result.table["set"], result.table["model"]
    names = list(dict.fromkeys(models))
    by_colour = len(set(sets)) > 1 and len(names) > 1
    return Bars(
        sets if len(set(sets)) > 1 or len(names) == 1 else models,
        *_scores(result.table),
        groups=[names.index(each) for each in models] if by_colour else [-each.baseline for each in result.scores],
        group_names=names if by_colour else (),
        title=result.title,
        x_label=" or ".join(dict.fromkeys(result.table["measure"])).capitalize(),
        caption=_INTERVALS,
    )


def draw_details(result: Details) -> Figure:
    score, table = result.score, result.table
    if isinstance(score, Correlation):
        pairs = [f"{first} – {second}" for first, second in zip(table["first"], table["second"], strict=True)]
        return Scatter(
            np.column_stack([score.ratings[result.items], score.cosines[result.items]]),
            () if isinstance(score.source, SentencePairs) else [each * (i < _NAMED) for i, each in enumerate(pairs)],
            hover=[each[:240] for each in pairs],
            equal_aspect=False,
            axes=True,
            title=result.title,
            x_label="People's rating",
            y_label="Cosine",
        )
    if result.parts is not None:
        return Bars(result.parts["category"], *_scores(result.parts), title=result.title, x_label="Accuracy")
    assert isinstance(score.source, MultipleChoice)
    chances = [1 / (len(row) - 1) for row, covered in zip(score.source.rows, score.covered, strict=True) if covered]
    low, high = score.interval
    return Bars(
        (score.model, "Guessing"),
        (score.value, float(np.mean(chances)) if chances else np.nan),
        (low, np.nan),
        (high, np.nan),
        groups=(0, -1),
        title=result.title,
        x_label="Accuracy",
        caption=_INTERVALS,
    )
