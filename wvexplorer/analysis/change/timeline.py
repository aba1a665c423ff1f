"""The documents of a corpus in order of time, and small curves over it."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.compare.sides import Comparison, Side
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Column
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import as_numbers
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, period_label

SPANS = 64  # at most
_PERIODS = 12  # in a curve, unless the user has cut periods
_BARS, _GAP = "▁▂▃▄▅▆▇█", "░"


@dataclass(frozen=True, eq=False)
class Timeline:
    """A change is dated to the start of a *span*, a short run of years. A curve's *periods* are longer."""

    by: str
    years: np.ndarray  # of each document
    spans: np.ndarray  # of each document, or -1 if it is left out
    starts: np.ndarray  # each span's first year
    ends: np.ndarray  # and its last
    periods: np.ndarray  # of each span
    labels: tuple[str, ...]  # of the periods

    @classmethod
    def of(cls, corpus: Corpus, groups: GroupOptions) -> "Timeline":
        by = group_column(corpus, groups)
        if (years := as_numbers(corpus.metadata[by])) is None:
            raise UserError(f"“{by}” holds no years or other numbers, so it has no order; split by a column of dates.")
        parts, period = group_documents(corpus, groups), np.full(corpus.n_documents, -1)
        for number, documents in enumerate(sorted(parts.values(), key=lambda each: years[each[0]])):
            period[documents] = number
        kept = (period >= 0) & (corpus.document_lengths > 0)
        values, firsts, rank = np.unique(years[kept], return_index=True, return_inverse=True)
        if len(values) < 2:
            raise UserError(f"All these texts have the same {by}; open texts of several dates.")
        places, cut = np.arange(len(values)), groups.periods or groups.period_length or groups.breaks
        of_year = period[kept][firsts] if cut else places * _PERIODS // len(values)
        of_year = np.unique(of_year, return_inverse=True)[1]
        if of_year[-1] >= SPANS:
            raise UserError(f"A curve has at most {SPANS} periods; make the periods longer.")
        merged = of_year + places * (SPANS - of_year[-1]) // len(values)  # no span straddles two periods
        _, begins, span = np.unique(places if len(values) <= SPANS else merged, return_index=True, return_inverse=True)
        spans = np.full(corpus.n_documents, -1)
        spans[kept] = span[rank]
        ends = values[np.append(begins[1:], len(values)) - 1]
        periods = (values[of_year == number][[0, -1]] for number in range(of_year[-1] + 1))
        return cls(
            by, years, spans, values[begins], ends, of_year[begins], tuple(period_label(*each) for each in periods)
        )

    @property
    def documents(self) -> np.ndarray:
        return np.flatnonzero(self.spans >= 0)

    @property
    def in_period(self) -> np.ndarray:
        """A matrix from spans to periods."""
        return np.eye(len(self.labels))[self.periods]

    def year_column(self, name: str, years: np.ndarray, label: str = "", help: str = "") -> Column:
        if (years % 1).any():
            return Column(name, years, "number", label, help)
        return Column(name, years.astype(np.int64), "year", label, help)

    def halves(self, corpus: Corpus, year: float) -> Comparison:
        """The texts before a year, and from it on."""
        documents, late = self.documents, self.years[self.documents] >= year
        sides = (
            Side(f"before {year:.15g}", corpus, documents[~late]),
            Side(f"from {year:.15g}", corpus, documents[late]),
        )
        return Comparison(sides, self.by, True)


def curves(heights: np.ndarray) -> list[str]:
    """Rows of values from 0 to 1 as text, which any table can hold. NaN is shaded."""
    steps = np.where(np.isnan(heights), len(_BARS), np.rint(heights.clip(0, 1) * (len(_BARS) - 1))).astype(int)
    return list(map("".join, np.array([*_BARS, _GAP])[steps].tolist()))
