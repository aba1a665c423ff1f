"""Where in the documents a word is used: the dispersion plot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.concordance import NO_MATCH, QueryOptions, chosen_documents
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.query import parse_query
from wvexplorer.corpus.search import BySense, Search


@dataclass(frozen=True, eq=False, kw_only=True)
class Dispersion(Result):
    """The table has a row for each document that uses the word, in the corpus's order."""

    query: str
    documents: np.ndarray  # of each row
    rows: np.ndarray  # of each use
    places: np.ndarray  # of each use: from 0 at the start of its document to 1 at the end
    deviation: float  # of proportions, over the documents


@procedure("Dispersion over documents was measured by DP (Gries 2008).")
def dispersion(
    corpus: Corpus,
    query: str,
    options: QueryOptions | None = None,
    *,
    documents: Sequence[int] | np.ndarray | None = None,
    where: Mapping[str, Any] | None = None,
    senses: BySense | None = None,
    progress: Progress | None = None,
) -> Dispersion:
    """The place of each use within its document, and how evenly the uses are spread over the documents."""
    chosen = chosen_documents(corpus, documents, where)
    asked = parse_query(corpus, query, (options or QueryOptions()).match)
    search = Search(corpus, progress or Progress(), chosen, senses=senses)
    hits, _ = search.any_of(asked.phrases.values())
    starts, ends = corpus.extent.starts[hits.documents], corpus.extent.ends[hits.documents]
    places = (hits.firsts - starts + 0.5) / (ends - starts)
    using, rows, counts = np.unique(hits.documents, return_inverse=True, return_counts=True)
    searched = corpus.document_lengths if chosen is None else corpus.document_lengths[chosen]
    lengths = corpus.document_lengths[using]
    deviation = float(np.maximum(counts / len(hits) - lengths / searched.sum(), 0).sum()) if len(hits) else np.nan
    table = Table(
        Column("document", [corpus.document_name(i) for i in using.tolist()]),
        Column("count", counts, "count", "Uses"),
        Column("per_million", counts * 1e6 / lengths, "number", digits=1),
    )
    summary = f"{counted(len(hits), 'use')}, in {len(using):,} of {counted(len(searched), 'document')}."
    if len(hits) and len(searched) > 1:
        summary += f" DP is {deviation:.2f}, where 0 is spread evenly over them and near 1 is all in one place."
    return Dispersion(
        title=f"Dispersion of {search.titled(asked.title)}",
        table=table,
        summary=summary,
        notes=asked.notes if len(hits) else (*asked.notes, NO_MATCH),
        query=query,
        documents=using,
        rows=rows,
        places=places,
        deviation=deviation,
    )
