"""The pictures of the Bias page."""

from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.table import Result, Table
from wvexplorer.figures.specs import Bars, Lines, Scatter, Series

if TYPE_CHECKING:
    from wvexplorer.analysis.bias.axis import AxisResult
    from wvexplorer.analysis.bias.connotation import ConnotationResult
    from wvexplorer.analysis.bias.over_time import OverTimeResult
    from wvexplorer.analysis.bias.remaining import RemainingResult
    from wvexplorer.analysis.bias.weat import WeatResult

_ENDS = 12  # bars from each end of a long list
_PLOTTED = 1500  # of the most frequent words
_WITHOUT_ONE = "the range without any one word of the lists"


def _numbers(table: Table, name: str) -> np.ndarray:
    return np.asarray(table.columns[table.names.index(name)].values, float)


def _whiskers(table: Table) -> tuple[np.ndarray, np.ndarray, str]:
    if "runs" in table.names and np.isfinite(_numbers(table, "runs_low")).any():
        return _numbers(table, "runs_low"), _numbers(table, "runs_high"), "Whiskers: the middle 95% of resampled runs."
    return _numbers(table, "low"), _numbers(table, "high"), f"Whiskers: {_WITHOUT_ONE}."


def _between(a: str, b: str) -> str:
    return f"Leaning: + is towards {a}, − towards {b}"


def draw_axis(result: "AxisResult", whole: bool = False) -> Bars:
    table, total = result.table, len(result.table)
    shown = np.arange(total) if whole or total <= 2.5 * _ENDS else np.r_[:_ENDS, total - _ENDS : total]
    (low, high, caption), leanings = _whiskers(table), _numbers(table, "leaning")[shown]
    return Bars(
        [table.columns[0].values[i] for i in shown],
        leanings,
        low[shown],
        high[shown],
        groups=(leanings < 0).astype(int),
        group_names=[f"Nearer {name}" for name in result.names],
        title=result.title,
        x_label="Difference in mean cosine",
        caption=caption if len(shown) == total else f"Both ends: {len(shown)} of {total:,} words. {caption}",
    )


def draw_weat(result: "WeatResult") -> Bars:
    leanings = _numbers(result.words, "leaning")[: sum(result.sizes[:2])]
    order, words = np.argsort(-leanings, kind="stable"), result.words["word"]
    return Bars(
        [words[i] for i in order],
        leanings[order],
        groups=(order >= result.sizes[0]).astype(int),
        group_names=result.names[:2],
        title=result.title,
        x_label=_between(*result.names[2:]),
    )


def draw_tests(result: Result) -> Bars:
    table = result.table
    low, high, caption = _whiskers(table)
    return Bars(
        table["test"],
        _numbers(table, "effect_size"),
        low,
        high,
        groups=np.where(_numbers(table, "p_value") < 0.05, 0, -1),
        group_names=("p < 0.05",),
        title=result.title,
        x_label="Effect size",
        caption=caption,
    )


def draw_trend(result: "OverTimeResult") -> Lines | Bars:
    table, heading = result.table, result.table.columns[1].heading
    values, low, high = (_numbers(table, name) for name in (table.names[1], "low", "high"))
    if not result.ordered:
        caption = f"Whiskers: {_WITHOUT_ONE}."
        return Bars(table["period"], values, low, high, title=result.title, x_label=heading, caption=caption)
    line = Series(heading, np.arange(len(table)), values, low, high, markers=True)
    return Lines([line], x_names=table["period"], title=result.title, y_label=heading, caption=f"Band: {_WITHOUT_ONE}.")


def draw_agreement(result: "OverTimeResult") -> Scatter:
    """Against the outside figures: a point for each word in each period, or else for each period."""
    by_word = result.words is not None and "figure" in result.words.names
    table, periods = result.words if result.words and by_word else result.table, result.table["period"]
    measure = table.columns[2 if by_word else 1]
    labels = table["word" if by_word else "period"]
    return Scatter(
        np.column_stack([_numbers(table, "figure"), _numbers(table, measure.name)]),
        labels,
        groups=[periods.index(period) for period in table["period"]] if by_word else None,
        group_names=periods if by_word else (),
        hover=[f"{word}, {period}" for word, period in zip(labels, table["period"], strict=True)] if by_word else (),
        equal_aspect=False,
        axes=True,
        title=f"Against “{result.figure_name}”",
        x_label=result.figure_name,
        y_label=measure.heading,
    )


def draw_remaining(result: "RemainingResult") -> Scatter:
    table = result.table
    before, words = _numbers(table, "before"), table["word"]
    return Scatter(
        np.column_stack([before, 100 * _numbers(table, "neighbours_after")]),
        words,
        groups=(before < 0).astype(int),
        group_names=[f"Was nearer {name}" for name in result.names],
        equal_aspect=False,
        axes=True,
        title="What the neighbours still reveal",
        x_label="Leaning before",
        y_label=f"Neighbours from the side of {result.names[0]}, after (%)",
        caption="A rising cloud means that the bias is hidden, not gone.",
    )


def draw_connotation(result: "ConnotationResult", row: int | None = None) -> Scatter | Bars:
    """The most frequent words and, picked out, the word in `row`."""
    table, scales = result.table, list(result.correlations)
    rows = np.arange(min(len(table), _PLOTTED))
    rows = rows if row is None else np.r_[row, rows[rows != row]]
    words, values = (
        [table.columns[0].values[i] for i in rows],
        np.column_stack(
            [table.columns[1 + i].values[rows] for i in range(len(scales))]  # type: ignore[call-overload]
        ),
    )
    if len(scales) == 1:
        order = [i for i in np.argsort(-values[:, 0], kind="stable") if np.isfinite(values[i, 0])]
        ends = list(dict.fromkeys([*order[:_ENDS], *order[-_ENDS:]]))
        caption = f"Both ends of the {len(rows):,} most frequent words."
        return Bars([words[i] for i in ends], values[ends, 0], title=result.title, x_label=scales[0], caption=caption)
    return Scatter(
        values[:, :2],
        words,
        values=values[:, 2] if len(scales) > 2 else None,
        value_label=scales[-1].capitalize(),
        highlighted=() if row is None else (0,),
        equal_aspect=False,
        axes=True,
        title=result.title,
        x_label=scales[0].capitalize(),
        y_label=scales[1].capitalize(),
        caption=f"The {min(len(table), _PLOTTED):,} most frequent of {len(table):,} words.",
    )
