"""The pictures of a frequency list and of a word's frequency."""

import numpy as np

from wvexplorer.analysis.texts.dispersion import Dispersion
from wvexplorer.analysis.texts.frequency import Frequency
from wvexplorer.base.table import Result
from wvexplorer.figures.specs import Bars, Lines, Series, Strips

_ZIPF_POINTS = 400
_MOST_STRIPS = 300
_MOST_BARS = 15  # each can still have its label in a small window


def zipf_rows(result: Result) -> np.ndarray:
    """The rows that are drawn: evenly spaced on the logarithmic axis."""
    return (
        np.unique(np.geomspace(1, max(len(result.table), 1), _ZIPF_POINTS).round().astype(int))[: len(result.table)] - 1
    )


def draw_zipf(result: Result) -> Lines:
    rows = zipf_rows(result)
    counts = np.asarray(result.table.columns[1].values)[rows]
    ideal = counts[:1] / (rows + 1)
    return Lines(
        [Series("These texts", rows + 1, counts), Series("Zipf's law", rows + 1, ideal, emphasis=False)],
        log_x=True,
        log_y=True,
        title="Frequency by rank",
        x_label="Rank",
        y_label="Count",
    )


def frequency_rows(result: Frequency) -> np.ndarray:
    """The rows that are drawn: all of a line; of bars, the highest."""
    if _is_line(result):
        return np.arange(len(result.table))
    return np.argsort(-result.rates, kind="stable")[:_MOST_BARS]


def _is_line(result: Frequency) -> bool:
    return result.x is not None and len(result.x) > 1


def draw_frequency(result: Frequency) -> Lines | Bars:
    names, unit = result.table.columns[0], "Uses per million words"
    if result.x is not None and _is_line(result):
        series = Series("", result.x, result.rates, markers=len(result.x) <= 60)
        return Lines([series], from_zero=True, title=result.title, x_label=names.heading, y_label=unit)
    rows = frequency_rows(result)
    return Bars(
        [names.text(row) for row in rows.tolist()],
        result.rates[rows],
        title=result.title,
        x_label=unit,
        caption=f"Showing the highest {len(rows)} of {len(result.table):,}." if len(rows) < len(result.table) else "",
    )


def dispersion_rows(result: Dispersion) -> np.ndarray:
    """The rows that are drawn: those with the most uses, in their own order."""
    return np.sort(np.argsort(-np.bincount(result.rows), kind="stable")[:_MOST_STRIPS])


def draw_dispersion(result: Dispersion) -> Strips:
    rows, names = dispersion_rows(result), result.table.columns[0]
    drawn, every = np.isin(result.rows, rows), len(result.table)
    return Strips(
        [names.text(row) for row in rows.tolist()],
        np.searchsorted(rows, result.rows[drawn]),
        result.places[drawn],
        title=result.title,
        x_label="Place in the document (%)",
        caption=f"Showing the {len(rows)} of {every:,} documents that use it most." if len(rows) < every else "",
    )
