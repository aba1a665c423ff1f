"""Pictures of what sets groups apart."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.compare.field import FieldFrequency
from wvexplorer.analysis.compare.keyness import Keywords
from wvexplorer.analysis.compare.themes import Themes
from wvexplorer.analysis.series.series import Paths
from wvexplorer.figures.specs import Bars, Lines, Scatter, Series

_BARS = 20


def keyword_rows(result: Keywords) -> np.ndarray:
    """The rows that are drawn: the strongest of each group."""
    ranks = np.arange(len(result.sides)) - np.searchsorted(result.sides, result.sides)
    return np.sort(np.argsort(ranks, kind="stable")[:_BARS])


def draw_keywords(result: Keywords) -> Bars:
    rows = keyword_rows(result)
    words, ratios = (np.array(result.table[name])[rows] for name in ("word", "log_ratio"))
    tested = "low" in result.table.names
    lows, highs = (np.array(result.table[name], float)[rows] if tested else None for name in ("low", "high"))
    shown, groups = np.unique(result.sides[rows], return_inverse=True)
    return Bars(
        words.tolist(),
        ratios,
        lows,
        highs,
        groups=groups if len(shown) > 1 else None,
        group_names=[result.labels[side] for side in shown] if result.each else (),
        title=result.title,
        x_label="Log ratio (1 is twice as frequent)",
        caption=f"The strongest by log-likelihood{', with 95% intervals' if tested else ''}.",
    )


def draw_themes(result: Themes, theme: int | None = None) -> Scatter:
    """Colours tell the groups or, if there is only one, its themes."""
    shown, sides = np.unique(result.sides, return_inverse=True)
    names = result.table["theme"]
    return Scatter(
        result.points,
        result.table["word"],
        groups=sides if len(shown) > 1 else result.themes,
        group_names=[result.compared.labels[side] for side in shown] if len(shown) > 1 else list(dict.fromkeys(names)),
        hover=[f"{word} (theme: {name})" for word, name in zip(result.table["word"], names, strict=True)],
        marked=np.flatnonzero(result.themes == theme),
        equal_aspect=False,
        title=result.title,
        caption=f"{result.summary} Words of one theme are drawn together, and distances are rough.",
    )


def draw_paths(result: Paths, rows: Sequence[int] = range(5)) -> Lines:
    words, places = result.table["word"], range(len(result.labels))
    series = [Series(words[row], places, result.paths[row], markers=True) for row in rows if row < len(words)]
    return Lines(series, x_names=result.labels, title=result.title, y_label=result.measure)


def draw_field(result: FieldFrequency) -> Lines | Bars:
    """Two periods make no trend, and a line between them would hide how large the difference is."""
    labels, unit = result.compared.labels, "Uses per million words"
    rates, lows, highs = (np.array(result.table[name], float) for name in ("per_million", "low", "high"))
    caption = f"With 95% intervals. {result.summary}"
    if not result.compared.ordered or len(rates) < 3:
        return Bars(labels, rates, lows, highs, title=result.title, x_label=unit, caption=caption)
    series = [Series("", range(len(rates)), rates, lows, highs, markers=True)]
    return Lines(series, x_names=labels, from_zero=True, title=result.title, y_label=unit, caption=caption)
