"""A column of metadata. What is worked out from it looks at each distinct value once, however many documents."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from wvexplorer.corpus.lazy import lazy
from wvexplorer.corpus.metadata import tidied

_PIECE = 10_000  # values, between which other threads get the GIL


def label_key(value: Any) -> str:
    """The same for labels that differ only in letter case, spacing, width or a final full stop."""
    return tidied(unicodedata.normalize("NFKC", str(value))).casefold().rstrip(".")


class Values(list[Any]):
    """A value for each document. Never change one."""

    @classmethod
    def of(cls, values: Sequence[Any]) -> "Values":
        return values if isinstance(values, cls) else cls(values)

    def take(self, rows: np.ndarray) -> "Values":
        if len(rows) == len(self) and np.array_equal(rows, np.arange(len(rows))):
            return self
        taken = Values()
        for start in range(0, len(rows), _PIECE):
            taken += map(self.__getitem__, rows[start : start + _PIECE].tolist())
        return taken

    @lazy
    def coded(self) -> tuple[list[Any], np.ndarray]:
        """The distinct values as they first occur, and each document's place among them."""
        places, codes = defaultdict[Any, int](count().__next__), np.empty(len(self), np.int32)
        for start in range(0, len(self), _PIECE):
            codes[start : start + _PIECE] = list(map(places.__getitem__, self[start : start + _PIECE]))
        return list(places), codes

    @property
    def distinct(self) -> list[Any]:
        return self.coded[0]

    def spread(self, by_value: Sequence[Any] | np.ndarray, dtype: type) -> np.ndarray:
        """For each document, from one item for each distinct value."""
        return np.array(by_value, dtype)[self.coded[1]]

    @lazy
    def labels(self) -> list[Any]:
        """Of the distinct values. Those with the same `label_key` are one group, named as it is first written."""
        first: dict[str, Any] = {"": None}
        return [None if value is None else first.setdefault(label_key(value), value) for value in self.distinct]

    @lazy
    def numbers(self) -> np.ndarray:
        """The distinct values, with NaN for those that are no numbers."""
        return np.array([value if isinstance(value, int | float) else np.nan for value in self.distinct], float)

    @lazy
    def sizes(self) -> np.ndarray:
        """The documents with each distinct value."""
        return np.bincount(self.coded[1])

    @lazy
    def is_mostly_numbers(self) -> bool:
        """All but a few, such as "unknown"."""
        found = self.sizes[np.isfinite(self.numbers)].sum()
        return bool(found and found >= 0.9 * self.sizes[[value is not None for value in self.distinct]].sum())
