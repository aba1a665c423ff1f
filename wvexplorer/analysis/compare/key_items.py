"""Which items, be they words, phrases or collocates, each side of a comparison uses more than the others do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.compare.rates import RateTest, Sums, log_ratio
from wvexplorer.analysis.compare.spread import SPREAD_METHOD, dispersion, rests_on_few
from wvexplorer.analysis.texts.collocates import log_likelihood
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Table
from wvexplorer.base.wording import listed

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FEW_DOCUMENTS = 8  # on a side; with fewer, a test over documents finds next to nothing among thousands of words
_FEWEST_TESTED = 3
KEY_METHOD = (
    "Items were ranked by log-likelihood (Dunning 1993). Unless all were asked for, one was listed only if "
    f"{SPREAD_METHOD}, and if it was significant over documents after correction (Benjamini and Hochberg 1995). Where "
    f"a side had under {FEW_DOCUMENTS} documents, it was enough to be significant by G² after correction and, with "
    f"{_FEWEST_TESTED} or more, over documents before correction."
)


def most_option() -> Any:
    return option(
        500, "Most", "How many to list for each group.", phrase="at most {} for each group", low=1, advanced=True
    )


@dataclass(frozen=True)
class KeyOptions(Options):
    show: str = option(
        "key",
        "List",
        "Only what is significant and does not rest on a few documents, or all that the group uses more.",
        phrase={"all": "all items that were more frequent, whether or not they were significant"},
        choices={"key": "Only what holds up", "all": "All that is more frequent"},
        advanced=True,
    )
    level: float = option(
        0.05,
        "False discovery rate",
        "The share of the significant items that may be chance.",
        phrase="a false discovery rate of {}",
        low=1e-6,
        high=0.5,
        advanced=True,
    )
    least_ratio: float = option(
        1.25,
        "Least ratio",
        "How many times as frequent an item must be. In much text, even a slight lead of “the” is significant.",
        phrase={1: "", ...: "only items at least {} times as frequent"},
        low=1,
        high=1000,
        advanced=True,
        when={"show": ("key",)},
    )
    min_count: int = option(
        5,
        "Minimum count",
        "How often an item must occur, on all sides together.",
        phrase="a minimum count of {}",
        low=1,
        advanced=True,
    )
    n: int = most_option()


@dataclass(frozen=True, eq=False)
class Counted:
    """One side: how often each item occurs in each of its units, among how many words."""

    label: str
    counts: "csr_array"
    lengths: np.ndarray
    stand_in: bool  # as in `Units`
    generalises: bool = False  # as in `Together`

    def sums(self) -> Sums:
        return Sums.of(self.counts, self.lengths)


@dataclass(frozen=True, eq=False)
class KeyItems:
    table: Table
    sides: np.ndarray  # of each row
    notes: list[str]


def key_items(
    sides: Sequence[Counted],
    studied: int,
    spell: Callable[[int], str],
    options: KeyOptions,
    progress: Progress,
    eligible: Sequence[np.ndarray] | None = None,
) -> KeyItems:
    """Each of the first `studied` sides against all the others. A side can have only the items `eligible` for it."""
    sums = [side.sums() for side in sides]
    tested = np.flatnonzero(sum(each.counts for each in sums) >= options.min_count)
    sums = [each.take(tested) for each in sums]
    rests = _rests(sides, sums)
    parts: list[dict[str, np.ndarray]] = []
    few, omitted, passed_over = False, 0, list[tuple[float, int]]()
    for i in progress.each(range(studied), "Comparing"):
        own, rest = sums[i], rests(i)
        test = RateTest.of([own, rest])
        p = test.p_values()
        q = benjamini_hochberg(p)
        g2 = log_likelihood(own.counts, own.tokens, own.counts + rest.counts, own.tokens + rest.tokens)
        wanted = (own.rates > rest.rates) & (True if eligible is None else eligible[i][tested])
        if options.show == "key":
            strict = sides[i].generalises, any(side.generalises for side in sides if side is not sides[i])
            sizes = [len(each.lengths) for each, exempt in zip((own, rest), strict, strict=True) if not exempt]
            fewest = min([FEW_DOCUMENTS, *sizes])
            wanted &= _passing(g2, p, q, fewest, options.level) & (own.rates >= options.least_ratio * rest.rates)
            few |= fewest < FEW_DOCUMENTS
        rows = np.flatnonzero(wanted)
        rows = rows[np.argsort(-g2[rows], kind="stable")]
        if options.show == "key":
            local = rests_on_few(sides[i].counts[tested[rows]], sides[i].lengths, rest.rates[rows])
            passed_over += zip(g2[rows[local]].tolist(), tested[rows[local]].tolist(), strict=True)
            rows = rows[~local]
        omitted += max(0, len(rows) - options.n)
        rows = rows[: options.n]
        counts = sides[i].counts[tested[rows]]
        own, rest = own.take(rows), rest.take(rows)
        ratios, (low, high) = log_ratio(own, rest), test.take(rows).log_ratio_interval()
        part = {"item": tested[rows], "side": np.full(len(rows), i), "g2": g2[rows], "p": p[rows], "q": q[rows]}
        part |= {"ratio": ratios, "low": np.minimum(low, ratios), "high": np.maximum(high, ratios)}
        part |= {"count": own.counts, "other_count": rest.counts, "rate": own.rates, "other_rate": rest.rates}
        parts.append(part | {"spread": np.diff(counts.indptr), "uneven": dispersion(counts, sides[i].lengths)})
    found = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    notes = [f"{omitted:,} more are not listed.", Advice("Raise “Most” to see them.")] if omitted else []
    if passed_over:
        names = [spell(item) for _, item in sorted(passed_over, reverse=True)]
        notes.append(f"Left out, since they rest on one or a few documents: {listed(names, 4)}.")
    if few:
        notes.append(
            f"With under {FEW_DOCUMENTS} documents on a side, p is not corrected for the number of words: the list "
            "describes these texts, and need not hold for others like them."
        )
    labels = [side.label for side in sides]
    return KeyItems(
        _table(found, [spell(item) for item in found["item"].tolist()], labels, options), found["side"], notes
    )


def _rests(sides: Sequence[Counted], sums: list[Sums]) -> Callable[[int], Sums]:
    """For each side, the sums of all the others. Among several, a lone text or author is one unit again."""
    if len(sides) == 2:
        return lambda i: sums[1 - i]
    whole = [
        Sums(each.counts, each.counts**2, each.counts * each.tokens, np.array([each.tokens])) if side.stand_in else each
        for side, each in zip(sides, sums, strict=True)
    ]
    counts, squares, products = (
        sum(getattr(each, name) for each in whole) for name in ("counts", "squares", "products")
    )

    def rest(i: int) -> Sums:
        lengths = np.concatenate([each.lengths for each in whole if each is not whole[i]])
        return Sums(counts - whole[i].counts, squares - whole[i].squares, products - whole[i].products, lengths)

    return rest


def _passing(g2: np.ndarray, p: np.ndarray, q: np.ndarray, fewest: int, level: float) -> np.ndarray:
    """A few texts may be studied for their own sake, so less is asked of them. A few people stand for their group."""
    from scipy.special import erfc

    if fewest >= FEW_DOCUMENTS:
        return q <= level
    return (benjamini_hochberg(erfc(np.sqrt(np.abs(g2) / 2))) <= level) & ((p <= level) | (fewest < _FEWEST_TESTED))


def _table(found: dict[str, np.ndarray], words: list[str], labels: list[str], options: KeyOptions) -> Table:
    def number(name: str, key: str, label: str, help: str, digits: int = 2, scale: float = 1) -> Column:
        return Column(name, found[key] * scale, "number", label, help, digits, bar=key == "g2")

    interval = "end of the log ratio's 95% interval, over documents."
    return Table(
        Column("word", words, "word"),
        number("log_likelihood", "g2", "G²", "Log-likelihood: how far the counts are from equal rates.", 1),
        number("log_ratio", "ratio", "", "1 is twice as frequent, 2 four times, 3 eight times. A count of 0 is 0.5."),
        number("low", "low", "", f"The lower {interval}"),
        number("high", "high", "", f"The upper {interval}"),
        Column("group", [labels[side] for side in found["side"].tolist()], help="The group that uses it more."),
        number("per_million", "rate", "", "In this group.", 1, 1e6),
        number("reference_per_million", "other_rate", "Elsewhere", "Per million, in what it is compared with.", 1, 1e6),
        Column("documents", found["spread"], "count", help="How many of the group's documents or passages have it."),
        number(
            "dispersion", "uneven", "DP", "Deviation of proportions: 0 is spread evenly, near 1 is all in one place."
        ),
        Column(
            "significant", significance(found["q"], options.level), "flag", help="Over documents, after correction."
        ),
        number("p_value", "p", "p", "Two-sided, with documents as the units.", 4),
        number("q_value", "q", "q", "The p-value, corrected for the number of items tested.", 4),
        Column("count", found["count"].astype(np.int64), "count"),
        Column("reference_count", found["other_count"].round().astype(np.int64), "count", "Count elsewhere"),
    )


def significance(q: np.ndarray, level: float) -> list[bool | None]:
    return [None if np.isnan(each) else each <= level for each in q.tolist()]
