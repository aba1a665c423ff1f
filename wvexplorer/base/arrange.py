"""Sort and filter the rows of a table, without copying it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table

_PIECE = 5_000
_ACCENTS = re.compile("[\u0300-\u036f]")


class _Picked(Sequence[Any]):
    def __init__(self, values: Any, rows: np.ndarray) -> None:
        self._values, self._rows = values, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: Any) -> Any:
        return self._values[int(self._rows[row])]


def take(table: Table, rows: np.ndarray) -> Table:
    return Table(*(replace(column, values=_Picked(column.values, rows)) for column in table.columns))


def arrange(table: Table, text: str, by: int | None, descending: bool, progress: Progress) -> np.ndarray:
    """The rows with `text` in a word or text column, in any case, ordered by column `by`. Missing values come last."""
    rows = np.arange(len(table))
    if text:
        found, text = np.zeros(len(table), bool), text.casefold()
        for column in table.columns:
            if column.kind in ("word", "text", "year"):
                found |= np.array([text in each for piece in _texts(column, rows, progress) for each in piece], bool)
        rows = rows[found]
    if by is None or not len(rows):
        return rows
    column = table.columns[by]
    if column.numeric or column.kind == "flag":
        values = column.values
        keys = np.asarray(values[rows] if isinstance(values, np.ndarray) else list(_Picked(values, rows)), float)
        return rows[np.argsort(-keys if descending else keys, kind="stable")]
    keys = np.concatenate([_sort_keys(piece) for piece in _texts(column, rows, progress)])
    return rows[np.argsort(keys, kind="stable")[:: -1 if descending else 1]]


def alphabetical(text: str) -> str:
    """A key for sorting as a dictionary does: accents and capitals only break ties."""
    folded = unicodedata.normalize("NFD", text.casefold())
    bare = folded if folded.isascii() else _ACCENTS.sub("", folded)
    return text if bare == text else f"{bare}\x01{folded}\x01{text}"


def _sort_keys(texts: list[str]) -> np.ndarray:
    return np.array([alphabetical(text[:32]) for text in texts], "U32")


def _texts(column: Column, rows: np.ndarray, progress: Progress) -> Iterator[list[str]]:
    for first in range(0, max(1, len(rows)), _PIECE):
        progress.check()
        yield [column.text(row).casefold() for row in rows[first : first + _PIECE].tolist()]
