"""The pictures of the Bias page."""

from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.table import Result, Table
from wvexplorer.figures.specs import Bars, Lines, Scatter, Series

if TYPE_CHECKING:
    from wvexplorer.analysis.bias.axis import AxisResult
    from wvexplorer.analysis.bias.connotation import ConnotationResult
    from wvexplorer.analysis.bias.period_study import OverTimeResult
    from wvexplorer.analysis.bias.remaining import RemainingResult
    from wvexplorer.analysis.bias.weat import WeatResult

_ENDS = 7  # bars from each end of a long list
_PLOTTED = 1500  # of the most frequent words
_FUNCTION_WORDS = 100  # left out of a large vocabulary's picture
_WITHOUT_ONE = "the range without any one word"
AXIS_VIEWS = {"ends": "Both ends, as bars", "bars": "Every word, as bars", "points": "Every word, as points"}


def _numbers(table: Table, name: str) -> np.ndarray:
    return np.asarray(table.columns[table.names.index(name)].values, float)


def _whiskers(table: Table) -> tuple[np.ndarray, np.ndarray, str]:
    if "runs" in table.names and np.isfinite(_numbers(table, "runs_low")).any():
        return _numbers(table, "runs_low"), _numbers(table, "runs_high"), "Whiskers: the middle 95% of resampled runs."
    return _numbers(table, "low"), _numbers(table, "high"), f"Whiskers: {_WITHOUT_ONE}."


def _between(a: str, b: str) -> str:
    return f"Nearer {b} (−) or {a} (+)"


def _along_axis(result: "AxisResult | WeatResult", table: Table, groups: np.ndarray | None = None) -> Scatter:
    """The first words of the table, with the most leaning first in line for a label."""
    leanings, words = _numbers(table, "leaning")[: len(result.closeness)], table["word"]
    order = np.argsort(-np.abs(leanings - leanings.mean()), kind="stable")
    return Scatter(
        np.column_stack([leanings, result.closeness])[order],
        [words[i] for i in order],
        groups=None if groups is None else groups[order],
        group_names=() if groups is None else result.names[:2],
        equal_aspect=False,
        axes=True,
        title=result.title,
        x_label=_between(*result.names[-2:]),
        y_label="Closeness to both",
    )


def draw_axis(result: "AxisResult", view: str = "bars") -> Bars | Scatter:
    table, total, words = result.table, len(result.closeness), result.table["word"]
    if view == "points":
        return _along_axis(result, table)
    shown = np.arange(total) if view == "bars" or total <= 2 * _ENDS else np.r_[:_ENDS, total - _ENDS : total]
    (low, high, caption), leanings = _whiskers(table), _numbers(table, "leaning")[shown]
    return Bars(
        [words[i] for i in shown],
        leanings,
        low[shown],
        high[shown],
        groups=(leanings < 0).astype(int),
        title=result.title if len(shown) == total else f"Both ends: {len(shown)} of {total:,} words",
        x_label=_between(*result.names),
        caption=caption,
    )


def draw_weat(result: "WeatResult") -> Scatter:
    return _along_axis(result, result.words, np.repeat([0, 1], result.sizes[:2]))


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
    line = Series("", np.arange(len(table)), values, low, high, markers=True)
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
        y_label="Near after (%)",
        caption=f"Upwards: the share of neighbours that were on the side of {result.names[0]}.",
    )


def draw_connotation(result: "ConnotationResult", row: int | None = None) -> Scatter | Bars:
    """The most frequent words and, picked out, the word in `row`."""
    table, scales = result.table, list(result.correlations)
    first = int(np.searchsorted(result.rows, _FUNCTION_WORDS)) if len(table) > _PLOTTED + _FUNCTION_WORDS else 0
    rows, columns = (
        np.arange(first, min(len(table), first + _PLOTTED)),
        [np.asarray(table.columns[1 + i].values) for i in range(len(scales))],
    )
    offsets = [np.abs(each[rows] - np.nanmean(each[rows])) for each in columns[:2]]
    rows = rows[np.argsort(-np.sum(offsets, axis=0), kind="stable")]  # the striking words get the labels
    caption = f"{len(rows):,} frequent words of {len(table):,}."
    rows = rows if row is None else np.r_[row, rows[rows != row]]
    words, values = (
        [table.columns[0].values[i] for i in rows.tolist()],
        np.column_stack([each[rows] for each in columns]),
    )
    if len(scales) == 1:
        order = [i for i in np.argsort(-values[:, 0], kind="stable") if np.isfinite(values[i, 0])]
        ends = list(dict.fromkeys([*order[:_ENDS], *order[-_ENDS:]]))
        caption = f"Both ends of {caption}"
        return Bars(
            [words[i] for i in ends],
            values[ends, 0],
            title=result.title,
            x_label=scales[0].capitalize(),
            caption=caption,
        )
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
        caption=caption,
    )
