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
from wvexplorer.corpus.filters import as_labels, as_numbers, column_name, is_numeric
from wvexplorer.corpus.query import parse_types
from wvexplorer.corpus.search import Search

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Frequency(Result):
    by: str
    x: np.ndarray | None  # the middle of each row's period, where the rows are numbers
    rates: np.ndarray  # per million
    members: Sequence[np.ndarray]  # the documents of each row


@procedure(idle=lambda given: ("period",) if given.get("period", 0) <= 1 else ())
def frequency(
    corpus: Corpus,
    query: str,
    options: FrequencyOptions | None = None,
    *,
    documents: Sequence[int] | np.ndarray | None = None,
    where: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Frequency:
    """Uses per million words. Periods start at multiples of their length; one without documents has no row."""
    options = options or FrequencyOptions()
    chosen = chosen_documents(corpus, documents, where)
    hits = Search(corpus, progress or Progress(), chosen).phrase(parse_types(corpus, query, options.match))
    by, values = _grouping(corpus, options.by)
    indices = range(corpus.n_documents) if chosen is None else chosen.tolist()
    known = [i for i in indices if values[i] is not None]
    if not known:
        raise UserError(f"None of these documents has a value for “{by}”; choose another column.")
    numeric = is_numeric(values[i] for i in known)
    period = (options.period or _fitting_period([values[i] for i in known])) if numeric else 1
    groups: dict[Any, list[int]] = {}
    for i in known:
        key = math.floor(values[i] / period) * period if period > 1 else values[i] if numeric else str(values[i])
        groups.setdefault(key, []).append(i)
    keys = list(groups) if by == "document" else sorted(groups, key=None if numeric else str.casefold)
    members = [np.array(groups[key]) for key in keys]
    uses = np.bincount(hits.documents, minlength=corpus.n_documents)
    order, starts = np.concatenate(members), np.cumsum([0, *map(len, members[:-1])])
    counts, tokens, using = (
        np.add.reduceat(each[order], starts) for each in (uses, corpus.document_lengths, uses.clip(max=1))
    )
    rates = np.divide(counts * 1e6, tokens, out=np.full(len(keys), np.nan), where=tokens > 0)
    labels = [f"{key}{' to ' if key < 0 else '–'}{key + period - 1}" for key in keys] if period > 1 else keys
    whole_numbers = all(isinstance(label, int) for label in labels)
    numbers = (
        Column("per_million", rates, "number", digits=1),
        Column("count", counts, "count"),
        Column("tokens", tokens, "count", help="All the words of this row's documents."),
        Column("documents", using, "count", help="How many of them have the word."),
    )
    name = f"{by} (metadata)" if any(each.name == by for each in numbers) else by
    missing, overall = len(indices) - len(known), counts.sum() * 1e6 / max(tokens.sum(), 1)
    return Frequency(
        title=f"Frequency of “{query.strip()}” by {by}",
        table=Table(Column(name, labels, "year" if whole_numbers else "text"), *numbers),
        summary=f"{counted(int(counts.sum()), 'use')} in all, or {overall:,.1f} per million words.",
        notes=(f"Documents left out because they have no {by}: {missing:,}.",) if missing else (),
        by=by,
        x=np.array(keys, float) + (period - 1) / 2 if numeric else None,
        rates=rates,
        members=members,
    )


def _grouping(corpus: Corpus, by: str | None) -> tuple[str, Sequence[Any]]:
    columns = {"document": corpus.document_names, **corpus.metadata}
    name = column_name(columns, by or ("year" if "year" in columns else "document"))
    values = columns[name]
    if name not in corpus.metadata:
        return name, values
    if as_numbers(values) is None:
        return name, as_labels(values)
    return name, [value if isinstance(value, int | float) else None for value in values]


def _fitting_period(years: Sequence[float]) -> int:
    span = max(years) - min(years)
    return next((each for each in PERIODS if span / each <= _MOST_PERIODS), math.ceil(span / _MOST_PERIODS))
