"""How often a word or phrase is used, by year, period or group."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.concordance import QueryOptions, chosen_documents
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import as_numbers, column_name
from wvexplorer.corpus.groups import GroupOptions, assign_groups, breaks_option, members_of, periods_option
from wvexplorer.corpus.query import parse_query
from wvexplorer.corpus.search import BySense, Search
from wvexplorer.corpus.values import Values

PERIODS = (1, 2, 5, 10, 25, 50, 100)  # years
_MOST_PERIODS = 30


@dataclass(frozen=True)
class FrequencyOptions(QueryOptions):
    by: str | None = option(
        None,
        "By",
        "A metadata column, or “document”. Left empty, it is the year if there is one.",
        phrase="the texts divided by {}",
    )
    period: int = option(
        1,
        "Period",
        "How many years make one row; 0 chooses so as to give up to about 30.",
        phrase="periods of {} year{s}",
        low=0,
    )
    periods: int | None = periods_option()
    breaks: tuple[str, ...] = breaks_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Frequency(Result):
    by: str
    x: np.ndarray | None  # the middle of each row's period, where the rows are numbers
    rates: np.ndarray  # per million
    members: Sequence[np.ndarray]  # the documents of each row


@procedure(
    idle=lambda given: ("period",) if given.get("period", 0) <= 1 or given.get("periods") or given.get("breaks") else ()
)
def frequency(
    corpus: Corpus,
    query: str,
    options: FrequencyOptions | None = None,
    *,
    documents: Sequence[int] | np.ndarray | None = None,
    where: Mapping[str, Any] | None = None,
    senses: BySense | None = None,
    progress: Progress | None = None,
) -> Frequency:
    """Uses per million words. Periods start at multiples of their length; one without documents has no row."""
    options = options or FrequencyOptions()
    chosen = chosen_documents(corpus, documents, where)
    asked = parse_query(corpus, query, options.match)
    search = Search(corpus, progress or Progress(), chosen, senses=senses)
    hits, _ = search.any_of(asked.phrases.values())
    indices = np.arange(corpus.n_documents) if chosen is None else chosen
    by, labels, members, x = _rows(corpus, options, indices)
    uses = np.bincount(hits.documents, minlength=corpus.n_documents)
    order, starts = np.concatenate(members), np.cumsum([0, *map(len, members[:-1])])
    counts, tokens, using = (
        np.add.reduceat(each[order], starts) for each in (uses, corpus.document_lengths, uses.clip(max=1))
    )
    rates = np.divide(counts * 1e6, tokens, out=np.full(len(labels), np.nan), where=tokens > 0)
    whole_numbers = all(isinstance(label, int) for label in labels)
    numbers = (
        Column("per_million", rates, "number", digits=1),
        Column("count", counts, "count"),
        Column("tokens", tokens, "count", help="All the words of this row's documents."),
        Column("documents", using, "count", help="How many of them have the word."),
    )
    name = f"{by} (metadata)" if any(each.name == by for each in numbers) else by
    missing, overall = len(indices) - len(order), counts.sum() * 1e6 / max(tokens.sum(), 1)
    return Frequency(
        title=f"Frequency of {search.titled(asked.title)} by {by}",
        table=Table(Column(name, labels, "year" if whole_numbers else "text"), *numbers),
        summary=f"{counted(int(counts.sum()), 'use')} in all, or {overall:,.1f} per million words.",
        notes=asked.notes + ((f"Documents left out because they have no {by}: {missing:,}.",) if missing else ()),
        by=by,
        x=x,
        rates=rates,
        members=members,
    )


def _rows(
    corpus: Corpus, options: FrequencyOptions, indices: np.ndarray
) -> tuple[str, list[Any], list[np.ndarray], np.ndarray | None]:
    """The column, and for each row its label, its documents among `indices`, and the middle of its period."""
    columns = {"document": (), **corpus.metadata}
    by = column_name(columns, options.by or ("year" if "year" in columns else "document"))
    if by not in corpus.metadata:
        (names, codes), numbers, period = Values.of(corpus.document_names).coded, None, None
    else:
        numbers, period = as_numbers(values := corpus.metadata[by]), None
        if numbers is not None and not (options.periods or options.breaks):
            period = options.period or _fitting_period(numbers[indices])
        split = (
            None if period == 1 else GroupOptions(by, options.periods, period and min(period, 10**9), options.breaks)
        )
        codes, names = assign_groups(values, corpus.document_lengths, split)
    known = indices[codes[indices] >= 0]
    if not len(known):
        raise UserError(f"None of these documents has a value for “{by}”; choose another column.")
    members = [known[each] for each in members_of(codes[known], len(names)) if len(each)]
    labels = [names[codes[each[0]]] for each in members]
    if numbers is None:
        return by, labels, members, None
    if period is None:
        return by, labels, members, np.array([(numbers[each].min() + numbers[each].max()) / 2 for each in members])
    firsts = [math.floor(values[each[0]] / period) * period if period > 1 else values[each[0]] for each in members]
    labels = (
        [f"{first}{' to ' if first < 0 else '–'}{first + period - 1}" for first in firsts] if period > 1 else firsts
    )
    return by, labels, members, np.array(firsts, float) + (period - 1) / 2


def _fitting_period(years: np.ndarray) -> int:
    span = float(np.ptp(known)) if len(known := years[np.isfinite(years)]) else 0
    return next((each for each in PERIODS if span / each <= _MOST_PERIODS), math.ceil(span / _MOST_PERIODS))
