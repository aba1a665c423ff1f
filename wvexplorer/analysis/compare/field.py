"""How often each side of a comparison uses a word, or the words of a field."""

from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.compare.key_items import significance
from wvexplorer.analysis.compare.rates import TEST_METHOD, RateTest, Sums, log_ratio
from wvexplorer.analysis.compare.sides import Comparison, SideOptions, comparison, idle_groups, together_method
from wvexplorer.analysis.compare.units import Units, passage_notes
from wvexplorer.analysis.compare.uses import find_uses
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.concordance import QueryOptions
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import stated_p
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions

_LEVEL = 0.05


@dataclass(frozen=True, eq=False, kw_only=True)
class FieldFrequency(Result):
    """`table` has a row for each side, and `words` one for each word of a list."""

    query: str
    compared: Comparison
    p_value: float
    words: Table | None


@procedure(
    TEST_METHOD,
    together_method,
    "Tests of a list's single words were corrected for their number (Benjamini and Hochberg 1995).",
    idle=idle_groups,
)
def compare_frequency(
    corpus: Corpus,
    query: str,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    options: QueryOptions | None = None,
    *,
    progress: Progress | None = None,
) -> FieldFrequency:
    """Uses per million with intervals, and a test of whether the sides differ by more than their documents do."""
    progress = progress or Progress()
    compared = comparison(corpus, groups, sides, reference, progress)
    uses = find_uses(compared, query, (options or QueryOptions()).match, progress)
    units, sums, spread = [Units.of(side) for side in compared.sides], [], []
    for each, hits, entries in zip(units, uses.hits, uses.entries, strict=True):
        items = np.append(np.zeros(len(hits), int), entries + 1)  # the whole field comes first
        counts = each.counts(items, np.tile(each.holding(hits), 2), len(uses.names) + 1)
        sums.append(replace(Sums.of(counts, each.lengths), among=each.all_words(progress)))
        spread.append(len(unique(hits.documents)))
    test = RateTest.of(sums)
    p, field = test.p_values(), test.take(np.arange(1))
    lows, highs = (
        1e6 * np.array([field.rate_interval(i, each.take(np.arange(1))) for i, each in enumerate(sums)])[..., 0].T
    )
    interval = "end of the 95% interval, over documents."
    table = Table(
        Column("group", compared.labels, label="Period" if compared.ordered else "Group"),
        Column("per_million", [1e6 * each.rates[0] for each in sums], "number", digits=1),
        Column("low", lows, "number", help=f"The lower {interval}", digits=1),
        Column("high", highs, "number", help=f"The upper {interval}", digits=1),
        Column("count", [int(each.counts[0]) for each in sums], "count", "Uses"),
        Column("tokens", [side.n_tokens for side in compared.sides], "count", help="All the words of its documents."),
        Column("documents", spread, "count", "Found in", "How many of its documents have it."),
        Column("all_documents", [len(side.documents) for side in compared.sides], "count", "Documents"),
        Column("p_value", np.full(len(sums), p[0]), "number", "p", "Of equal frequency in all these groups.", 4),
    )
    return FieldFrequency(
        title=f"Frequency of {uses.title}{':' if len(sums) == 2 else ''} {compared.title}",
        table=table,
        summary=_verdict(compared.labels, sums, field, p[0]),
        notes=(*uses.notes, *compared.notes, *passage_notes(units)),
        query=query,
        compared=compared,
        p_value=float(p[0]),
        words=_words(uses.names, compared.labels, sums, p[1:]) if len(uses.names) > 1 else None,
    )


def _verdict(labels: list[str], sums: list[Sums], field: RateTest, p: float) -> str:
    if not any(each.counts[0] for each in sums):
        return "None of these groups uses it."
    if np.isnan(p):
        return "There is too little text for a test."
    beyond = f"{'more' if p <= _LEVEL else 'no more'} than the variation among documents explains ({stated_p(p)})"
    if len(sums) > 2:
        return f"The groups differ by {beyond}."
    if not all(each.counts[0] for each in sums):
        return f"Only {labels[not sums[0].counts[0]]} has it, a difference of {beyond}."
    ratio, low, high = (2 ** each[0] for each in (log_ratio(*sums), *field.log_ratio_interval()))
    return (
        f"It is {ratio:,.2f} times as frequent in {labels[0]} as in {labels[1]} (95% interval {low:,.2f} to "
        f"{high:,.2f}), a difference of {beyond}."
    )


def _words(names: list[str], labels: list[str], sums: list[Sums], p: np.ndarray) -> Table:
    q = benjamini_hochberg(p)
    return Table(
        Column("word", names, "word"),
        *(
            Column(f"per_million_{label}", 1e6 * each.rates[1:], "number", label, "Uses per million.", 1)
            for label, each in zip(labels, sums, strict=True)
        ),
        Column("significant", significance(q, _LEVEL), "flag", "Differs", "Over documents, after correction."),
        Column("q_value", q, "number", "q", "The p-value, corrected for the number of words.", 4),
    )
