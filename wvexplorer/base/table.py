"""What an analysis returns: a titled table that window, command line and report all show."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

from wvexplorer.base.errors import UserError
from wvexplorer.base.wording import counted, listed

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

MISSING = "no data"
_PIECE = 1000  # rows
_PROBABILITY = re.compile(r"[pq]_(value|two_sided)|.*_[pq]")


@dataclass(frozen=True, eq=False)
class Column:
    """`values` needs only `len` and indexing by row, so it can be lazy."""

    name: str  # the header in files and on the command line
    values: "Sequence[Any] | np.ndarray"
    kind: Literal["word", "text", "count", "number", "percent", "year", "flag"] = "text"  # words are clickable
    label: str = ""  # the header in the window, where it is not the name
    help: str = ""
    digits: int = 3
    bar: bool = False  # draw a bar behind each value
    align: Literal["left", "centre", "right"] | None = None
    missing: str = MISSING  # how None and NaN read in a column of numbers or flags

    @property
    def heading(self) -> str:
        return self.label or self.name[:1].upper() + self.name[1:].replace("_", " ")

    @property
    def numeric(self) -> bool:
        return self.kind in ("count", "number", "percent", "year")

    @property
    def alignment(self) -> str:
        return self.align or ("right" if self.numeric else "left")

    @property
    def is_probability(self) -> bool:
        """Whether it holds p- or q-values, which never read as 0."""
        return bool(_PROBABILITY.fullmatch(self.name))

    def value(self, row: int) -> Any:
        """A plain Python value, or None."""
        value = self.values[row]
        if hasattr(value, "dtype"):  # by way of its text, so that a float32 keeps its short spelling
            value = float(str(value)) if value.dtype.kind == "f" else value.item()
        return None if isinstance(value, float) and math.isnan(value) else value

    def text(self, row: int) -> str:
        """The value as people read it."""
        return self._written(self.value(row))

    def each_value(self) -> Iterator[Any]:
        """`value` for every row in turn, but far quicker for an array."""
        values: Any = self.values
        if getattr(values, "dtype", None) not in ("int32", "int64", "float64"):
            return map(self.value, range(len(values)))
        pieces = (values[start : start + _PIECE].tolist() for start in range(0, len(values), _PIECE))
        return (value if value == value else None for value in chain.from_iterable(pieces))

    def each_text(self) -> Iterator[str]:
        return map(self._written, self.each_value())

    def _written(self, value: Any) -> str:
        if value is None:
            return self.missing if self.numeric or self.kind == "flag" else ""
        match self.kind:
            case "count":
                return f"{value:,}" if type(value) is int else f"{value:,.0f}"
            case "year":
                return f"{value:.0f}"
            case "percent":
                return f"{value:.0%}" if self.digits == 3 else f"{value:.{self.digits}%}"
            case "number" if value < (least := 10.0**-self.digits) and self.is_probability:
                return f"< {least:.{self.digits}f}"
            case "number":
                return f"{value:z,.{self.digits}f}"
            case "flag":
                return "yes" if value else "no"
        return str(value)


class Table:
    """Columns of equal length."""

    def __init__(self, *columns: Column) -> None:
        self.columns: Sequence[Column] = columns

    def __repr__(self) -> str:
        return f"<Table of {counted(len(self), 'row')}: {listed(self.names, quoted=False)}>"

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self.names:
            raise UserError(f"The table has no column “{name}”; choose from {listed(self.names, 20)}.")
        return list(self.columns[self.names.index(name)].each_value())

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return zip(*(column.each_value() for column in self.columns), strict=True)

    def text_rows(self) -> Iterator[tuple[str, ...]]:
        """As people read them."""
        return zip(*(column.each_text() for column in self.columns), strict=True)

    def formats(self) -> Sequence[Column]:
        """For each column, one of the same kind and alignment."""
        return self.columns

    def to_pandas(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=self.names)


class MatrixTable(Table):
    """A column of labels, then `cells`, whose values are a matrix. Read by the row, it may be millions wide."""

    def __init__(self, labels: Column, names: list[str], cells: Column) -> None:
        self._labels, self._names, self._cells = labels, [labels.name, *names], cells
        self.columns = _LazyColumns(len(self._names), self._column)

    def _column(self, i: int) -> Column:
        values: Any = self._cells.values
        name = self._names[i]
        return replace(self._cells, name=name, values=values[:, i - 1], label=name) if i else self._labels

    @property
    def names(self) -> list[str]:
        return list(self._names)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        for label, values in zip(self._labels.each_value(), self._cells.values, strict=True):
            yield label, *replace(self._cells, values=values).each_value()

    def text_rows(self) -> Iterator[tuple[str, ...]]:
        written = lru_cache(1000)(self._cells._written)  # most cells are alike
        return ((self._labels._written(label), *map(written, values)) for label, *values in self.rows())

    def formats(self) -> Sequence[Column]:
        return [self._labels] + [self._cells] * (len(self._names) - 1)


class _LazyColumns(Sequence[Column]):
    def __init__(self, size: int, make: Callable[[int], Column]) -> None:
        self._places, self._make = range(size), make

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, at: Any) -> Any:
        return tuple(map(self._make, self._places[at])) if isinstance(at, slice) else self._make(self._places[at])


class Advice(str):
    """A note that tells the user what to do next. A report, which others read, leaves it out."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Result:
    """Subclass to add what a figure or a program needs beyond the table."""

    title: str
    table: Table
    summary: str = ""  # one plain sentence on what the numbers mean
    notes: tuple[str, ...] = ()  # what was left out, or should make the reader careful
