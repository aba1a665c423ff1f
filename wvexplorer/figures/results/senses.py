"""The pictures of senses and encoders."""

from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.figures.specs import Bars, Lines, Scatter, Series

if TYPE_CHECKING:
    from wvexplorer.analysis.senses.comparison import Comparison
    from wvexplorer.analysis.senses.senses import Senses
    from wvexplorer.analysis.senses.shares import SenseShares
    from wvexplorer.base.table import Result


def draw_senses(result: "Senses") -> Scatter:
    return Scatter(
        result.points,
        groups=result.labels,
        group_names=result.names,
        hover=[f"…{use.left[-40:]}{use.word}{use.right[:40]}…" for use in result.uses],
        title=result.title,
    )


def draw_shares(result: "SenseShares") -> Lines | Bars:
    names, percent, axis = result.senses.names, 100 * result.shares, "Share of uses (%)"
    if result.ordered and len(result.groups) > 1:
        x = np.arange(len(result.groups))
        series = [
            Series(name, x, percent[:, i, 0], percent[:, i, 1], percent[:, i, 2], markers=True)
            for i, name in enumerate(names)
        ]
        return Lines(series, x_names=result.groups, title=result.title, y_label=axis)
    rows = result.rows_with_data
    (share, low, high), (groups, senses) = percent.reshape(-1, 3)[rows].T, np.divmod(rows, len(names))
    return Bars([result.groups[i] for i in groups], share, low, high, senses, names, title=result.title, x_label=axis)


def draw_layers(result: "Comparison") -> Lines | Bars:
    axis = "Cosine between the two uses"
    if not len(result.layers):
        return Bars(result.table["layer"], np.array(result.table["cosine"], float), title=result.title, x_label=axis)
    x = np.arange(len(result.layers))
    series = [Series("In context", x, result.layers, markers=True)]
    series += [Series("Static vector", x, np.full(len(x), result.static))] * bool(np.isfinite(result.static))
    return Lines(series, x_names=[str(each) for each in x], title=result.title, x_label="Layer", y_label=axis)


def draw_scores(result: "Result") -> Bars:
    table = result.table
    encoders = list(dict.fromkeys(table["encoder"]))
    score, low, high = (np.array(table[name], float) for name in ("score", "low", "high"))
    groups = [encoders.index(each) for each in table["encoder"]]
    return Bars(
        table["set"], score, low, high, groups, encoders, title=result.title, x_label="Score, with 95% interval"
    )
