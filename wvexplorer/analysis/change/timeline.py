"""The documents of a corpus in order of time, and small curves over it."""

from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.compare.sides import Comparison, Side, SideOptions, comparison
from wvexplorer.analysis.compare.together import NONE
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import as_numbers
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered, period_label

SPANS = 64  # at most
_PERIODS = 12  # in a curve, unless the user has cut periods
_BARS, _GAP = "▁▂▃▄▅▆▇█", "░"


@dataclass(frozen=True, eq=False)
class Timeline:
    """A change is dated to the start of a *span*, a short run of years. A curve's *periods* are longer."""

    by: str
    sides: tuple[Side, ...]  # the texts studied; and then, if their changes are net of others', those of the same years
    starts: np.ndarray  # each span's first year
    ends: np.ndarray  # and its last
    periods: np.ndarray  # of each span
    labels: tuple[str, ...]  # of the periods

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        groups: GroupOptions,
        sides: SideOptions,
        reference: Corpus | None,
        alone: bool,
        progress: Progress,
    ) -> "Timeline":
        """A group that `sides` names is followed through the years. A period is followed on into the other side."""
        texts, split = [Side("", corpus, np.arange(corpus.n_documents))], None
        if sides.group or sides.against or reference is not None:
            texts = list(comparison(corpus, groups, sides.replace(together=NONE), reference, progress).sides)
        if sides.group and not is_ordered(corpus, groups):
            groups, split = groups.replace(by="year", groups=()), group_column(corpus, groups)
        elif sides.group:
            groups = GroupOptions(groups.by)
            if reference is None and not alone:
                texts = [Side(" and ".join(s.label for s in texts), corpus, np.union1d(*(s.documents for s in texts)))]
        line = cls._through(texts[0], groups)
        if texts[1:] and not alone:
            line = replace(line, sides=(*line.sides, line._meanwhile(texts[1])))
        middle = line.starts[len(line.starts) // 2]
        halves = [half for side in line.sides for half in line.halves(middle, side).sides if len(half.documents)]
        together = Comparison(tuple(halves), split or line.by).with_units(sides.together).sides[0].together
        return replace(line, sides=tuple(replace(side, together=together) for side in line.sides))

    @classmethod
    def _through(cls, side: Side, groups: GroupOptions) -> "Timeline":
        corpus, by = side.corpus, group_column(side.corpus, groups)
        if (years := as_numbers(corpus.metadata[by])) is None:
            raise UserError(f"“{by}” holds no years, so it has no order; split by dates, or name the group to follow.")
        parts, period = group_documents(corpus, groups), np.full(corpus.n_documents, -1)
        for number, documents in enumerate(sorted(parts.values(), key=lambda each: years[each[0]])):
            period[documents] = number
        kept = side.documents[(period[side.documents] >= 0) & (side.lengths > 0)]
        values, firsts = np.unique(years[kept], return_index=True)
        if len(values) < 2:
            which = f"the texts of “{side.label}”" if side.label else "these texts"
            raise UserError(f"All {which} have the same {by}; choose texts of several dates.")
        places, cut = np.arange(len(values)), groups.periods or groups.period_length or groups.breaks
        of_year = period[kept][firsts] if cut else places * _PERIODS // len(values)
        of_year = np.unique(of_year, return_inverse=True)[1]
        if of_year[-1] >= SPANS:
            raise UserError(f"A curve has at most {SPANS} periods; make the periods longer.")
        merged = of_year + places * (SPANS - of_year[-1]) // len(values)  # no span straddles two periods
        begins = np.unique(places if len(values) <= SPANS else merged, return_index=True)[1]
        ends = values[np.append(begins[1:], len(values)) - 1]
        labels = tuple(period_label(*values[of_year == number][[0, -1]]) for number in range(of_year[-1] + 1))
        return cls(by, (replace(side, documents=kept),), values[begins], ends, of_year[begins], labels)

    def _meanwhile(self, side: Side) -> Side:
        """Its texts of these years."""
        years = self.years(side)
        kept = (years >= self.starts[0]) & (years <= self.ends[-1]) & (side.lengths > 0)
        side = replace(side, documents=side.documents[kept])
        if len(np.unique(self.spans(side))) < 2:
            raise UserError(
                f"“{side.label}” has no texts of two dates in {period_label(self.starts[0], self.ends[-1])}; compare "
                f"with texts of those years, or follow “{self.sides[0].label}” alone."
            )
        return side

    def years(self, side: Side) -> np.ndarray:
        """Of its documents."""
        years = as_numbers(side.corpus.metadata[self.by]) if self.by in side.corpus.metadata else None
        return np.full(len(side.documents), np.nan) if years is None else years[side.documents]

    def spans(self, side: Side) -> np.ndarray:
        """Of its documents."""
        return np.searchsorted(self.starts, self.years(side), "right") - 1

    @property
    def title(self) -> str:
        """To follow a heading."""
        whose = " net of ".join(side.label for side in self.sides)
        return f" in {whose}, by {self.by}" if whose else f", by {self.by}"

    @property
    def in_period(self) -> np.ndarray:
        """A matrix from spans to periods."""
        return np.eye(len(self.labels))[self.periods]

    def year_column(self, name: str, years: np.ndarray, label: str = "", help: str = "") -> Column:
        if (years % 1).any():
            return Column(name, years, "number", label, help)
        return Column(name, years.astype(np.int64), "year", label, help)

    def halves(self, year: float, side: Side | None = None) -> Comparison:
        """The texts studied, or another side's, before a year and from it on."""
        side = side or self.sides[0]
        late = self.years(side) >= year
        parts = {f"before {year:.15g}": ~late, f"from {year:.15g}": late}
        sides = tuple(replace(side, label=label, documents=side.documents[among]) for label, among in parts.items())
        return Comparison(sides, self.by, True)


def curves(heights: np.ndarray) -> list[str]:
    """Rows of values from 0 to 1 as text, which any table can hold. NaN is shaded."""
    steps = np.where(np.isnan(heights), len(_BARS), np.rint(heights.clip(0, 1) * (len(_BARS) - 1))).astype(int)
    return list(map("".join, np.array([*_BARS, _GAP])[steps].tolist()))
