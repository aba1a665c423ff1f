"""Pictures of change between periods or groups."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.change.meaning import Meaning
from wvexplorer.analysis.change.measures import MEASURES
from wvexplorer.analysis.change.ranking_options import Change
from wvexplorer.analysis.change.sizes import Sizes
from wvexplorer.analysis.change.trends import Trends
from wvexplorer.analysis.change.word import WordChange
from wvexplorer.figures.specs import Bars, HeatMap, Lines, Scatter, Series

_RANKED, _SIZED = 20, 15  # bars


def draw_sizes(result: Sizes) -> Bars:
    """Of many groups, only as many as can each have a label: those compared, and then the largest."""
    names, tokens, left_out = result.table["group"], np.array(result.table["tokens"]), ~np.array(result.used)
    rows = np.sort(np.lexsort((-tokens, left_out))[:_SIZED])
    return Bars(
        [names[row] for row in rows],
        tokens[rows],
        groups=left_out[rows].astype(int) if left_out.any() else None,
        group_names=("Compared", "Left out") if left_out.any() else (),
        title=result.title,
        x_label="Tokens",
        caption=f"Showing {len(rows)} of {len(names):,}; the table has them all." * (len(rows) < len(names)),
    )


def draw_ranking(result: Change) -> Bars:
    table, top = result.table, slice(_RANKED)
    if result.measure == "distance":
        label = "Distance beyond the usual"
    else:
        label = (
            "Standard deviations above the control" if result.controlled else f"1 − {MEASURES[result.measure].lower()}"
        )
    return Bars(
        table["word"][top],
        np.array(table["score"][top], float),
        groups=[int(not each) for each in table["significant"][top]] if result.controlled else None,
        group_names=("Significant", "Not significant") if result.controlled else (),
        title=result.title,
        x_label=label,
    )


def draw_meaning(result: Meaning) -> Bars:
    """Two sides have one distance between them."""
    table = result.table
    rows = [row for row, against in enumerate(table["against"]) if against][: 1 if len(table) == 2 else _RANKED]
    distance, low, high, style = (np.array(table[name], float)[rows] for name in ("distance", "low", "high", "control"))
    labels = [table["group"][row] for row in rows]
    if len(table) == 2 and rows:
        labels, distance = ["This word", "Style alone"], np.append(distance, style)
        low, high = np.append(low, np.nan), np.append(high, np.nan)
    others = {table["against"][row] for row in rows}
    measure = f"Distance from {others.pop()}" if len(table) > 2 and len(others) == 1 else "Distance"
    return Bars(labels, distance, low, high, title=result.title, x_label=measure)


def draw_trends(result: Trends, rows: Sequence[int] = range(5)) -> Lines:
    words, periods, sides = result.table["word"], result.timeline.labels, result.timeline.sides
    name = "{0}" if len(sides) == 1 else "{1}" if len(rows) == 1 else "{0}, {1}"
    series = [
        Series(name.format(words[row], side.label), range(len(periods)), path, markers=True)
        for row in rows
        if row < len(words)
        for side, path in zip(sides, result.paths[row], strict=True)
    ]
    return Lines(series, x_names=periods, title=result.title, y_label=result.measure)


def draw_path(result: WordChange) -> Scatter:
    path = result.path
    return Scatter(
        path.points,
        path.labels,
        groups=path.periods,
        group_names=result.periods,
        highlighted=range(path.stops),
        arrows=[(i, i + 1) for i in range(path.stops - 1)] if result.ordered else (),
        title=f"“{result.word}” among its neighbours, by {result.by}",
        caption="A flat view of many dimensions: the cosines decide, not these distances."
        if path.stops
        else "No data: the word is too rare everywhere.",
    )


def draw_frequency(result: WordChange) -> Lines | Bars:
    """Two periods make no trend, and a line between them would hide how large the difference is."""
    rates, title = np.array(result.table["per_million"], float), f"Frequency of “{result.word}”"
    if not result.ordered or len(rates) < 3:
        return Bars(result.periods, rates, title=title, x_label="Uses per million")
    series = [Series("", range(len(rates)), rates, markers=True)]
    return Lines(series, x_names=result.periods, from_zero=True, title=title, y_label="Uses per million")


def draw_similarities(result: WordChange) -> Lines | HeatMap:
    """Groups have no order, so no line joins them."""
    title, similarities = f"Similarity of “{result.word}” to other words", result.similarities
    if not result.ordered and similarities:
        values = np.column_stack(list(similarities.values()))
        return HeatMap(values, result.periods, list(similarities), "Cosine", title=title)
    series = [Series(word, range(len(values)), values, markers=True) for word, values in similarities.items()]
    return Lines(series, x_names=result.periods, title=title, y_label="Cosine")
