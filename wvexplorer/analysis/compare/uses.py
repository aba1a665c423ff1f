"""The uses of a word, phrase or list on each side of a comparison."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.compare.sides import Comparison
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.query import Query, parse_queries
from wvexplorer.corpus.search import Hits, Search


@dataclass(frozen=True, eq=False)
class Uses:
    title: str
    names: list[str]  # the entries of the list that occur anywhere
    hits: list[Hits]  # for each side
    entries: list[np.ndarray]  # for each side, which of the `names` each hit is
    notes: tuple[str, ...]


def find_uses(compared: Comparison, query: str, match: str, progress: Progress) -> Uses:
    """A word need occur in only one of two corpora."""
    corpora = list(dict.fromkeys(side.corpus for side in compared.sides))
    queries: list[Query] = parse_queries(corpora, query, match)
    names = list(dict.fromkeys(name for each in queries for name in each.phrases))
    found = {}
    for corpus, asked in zip(corpora, queries, strict=True):
        hits, entries = Search(corpus, progress).any_of(list(asked.phrases.values()))
        found[corpus] = hits, np.array([names.index(name) for name in asked.phrases], int)[entries]
    own = [np.flatnonzero(np.isin(found[side.corpus][0].documents, side.documents)) for side in compared.sides]
    return Uses(
        queries[0].title,
        names,
        [found[side.corpus][0].take(rows) for side, rows in zip(compared.sides, own, strict=True)],
        [found[side.corpus][1][rows] for side, rows in zip(compared.sides, own, strict=True)],
        queries[0].notes,
    )
