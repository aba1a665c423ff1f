"""A table of figures from outside the texts, such as each occupation's share of women in each census."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.bias.ratings import WORD_HEADINGS, word_column
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import Sheet, column_key, read_table
from wvexplorer.base.io.text_files import BadFile
from wvexplorer.base.paths import file_stamp
from wvexplorer.corpus.metadata import year_of

_WORDS = (*WORD_HEADINGS, "occupation", "profession")
_TIMES = ("year", "years", "decade", "date", "period", "group", "jahr", "année", "año", "anno", "jaar", "ano")
_YEAR = re.compile(r"(1\d|20)\d\ds?")


@dataclass(frozen=True, eq=False)
class Figures:
    """One entry for each figure. Without words, a figure is about a whole period; without times, about all periods."""

    name: str
    values: np.ndarray
    words: list[str] | None
    times: list[str] | None  # as written: years, dates, or the names of groups
    notes: tuple[str, ...]

    @functools.cached_property
    def years(self) -> np.ndarray:
        years = {time: int(time) if time.isdecimal() and len(time) < 5 else year_of(time) for time in self.times or ()}
        if unread := [time for time, year in years.items() if year is None]:
            raise UserError(f"The outside figures have “{unread[0][:40]}” for a year; write each year in full.")
        return np.array([years[time] for time in self.times or ()], float)


def figure_columns(path: str | Path, by: str = "") -> list[str]:
    """The columns that can be chosen; none where each year has its own."""
    sheet = _sheet(Path(path), file_stamp(path))
    return [] if _year_columns(sheet) else [sheet.names[i] for i in _layout(sheet, by)[2]]


def read_figures(path: str | Path, column: str = "", by: str = "", hints: tuple[str, ...] = ()) -> Figures:
    """A row for each word and year, or a row for each word and a column for each year.

    `by` is one more heading for the times. Without `column`, the only one is taken, or the one named in `hints`.
    """
    sheet = _sheet(Path(path), file_stamp(path))
    if years := _year_columns(sheet):
        name, at = Path(path).stem, word_column(sheet, *_WORDS)
        values = np.concatenate([sheet.numbers(i) for i in years])
        words = None if at is None else sheet.column(at) * len(years)
        times: list[str] | None = [sheet.names[i] for i in years for _ in sheet.rows]
    else:
        at, when, numeric = _layout(sheet, by)
        hinted = [i for i in numeric if column_key(sheet.names[i]) in map(column_key, hints)]
        candidates = [sheet.index(column)] if column else hinted if len(hinted) == 1 else numeric
        if len(candidates) > 1:
            raise BadFile(sheet.name, f"has several columns of figures; choose one of {sheet.listed(numeric)}")
        name, values = sheet.names[candidates[0]], np.array(sheet.numbers(candidates[0]))
        words, times = (None if i is None else sheet.column(i) for i in (at, when))
    for cells, what in ((words, "word"), (times, "year or group")):
        if cells and (empty := [i for i in np.flatnonzero(np.isfinite(values)) if not cells[i]]):
            raise BadFile(sheet.name, f"has no {what} on line {sheet.lines[empty[0] % len(sheet)]}; fill it in")
    given = np.flatnonzero(np.isfinite(values))
    if not len(given):
        raise BadFile(sheet.name, f"has no figures under “{name}”; choose another column or file")
    words, times = (cells and [cells[i] for i in given] for cells in (words, times))
    return Figures(name, values[given], words, times, tuple(sheet.notes))


@functools.lru_cache(maxsize=1)
def _sheet(path: Path, _stamp: object) -> Sheet:
    return read_table(path, expect=(*_WORDS, *_TIMES, "census year"))


def _year_columns(sheet: Sheet) -> list[int]:
    return [i for i, name in enumerate(sheet.names) if _YEAR.fullmatch(name)]


def _layout(sheet: Sheet, by: str) -> tuple[int | None, int | None, list[int]]:
    """The columns of the words, of the times and of the figures."""
    columns = range(len(sheet.names))

    def holds_years(i: int) -> bool:
        cells = list(filter(None, sheet.column(i)))
        return bool(cells) and all(map(_YEAR.fullmatch, cells))

    when = sheet.find(*filter(None, (by, *_TIMES)))
    if when is None:
        named = [i for i in columns if set(re.split(r"[\W_]+", sheet.names[i].casefold())) & set(_TIMES[:4])]
        dated = [i for i in named if all(year_of(cell) for cell in sheet.column(i)[:20] if cell)]
        when = next(iter(dated), None) if dated else next(filter(holds_years, columns), None)
    at = word_column(sheet, *_WORDS, besides=when)
    numeric = [i for i in columns if i not in (at, when) and sheet.is_numeric(i)]
    if not numeric or (at is None and when is None):
        raise BadFile(sheet.name, "is not a table of figures; give it columns for the word, the year and the figure")
    return at, when, numeric
