"""The words nearest to a word."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import (
    EvidenceOptions,
    cautions,
    nearest_words,
    order_columns,
    ranked_by,
    ranking_method,
)
from wvexplorer.analysis.expression import list_vector
from wvexplorer.analysis.neighbours.filters import WordFilter, allowed_words
from wvexplorer.analysis.neighbours.graph import Graph, neighbour_graph
from wvexplorer.analysis.parts_of_speech import word_tags
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.options import WORD_LIMIT, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import listed
from wvexplorer.vectors.arithmetic import best, exact_cosines
from wvexplorer.vectors.embedding import Embedding

MEASURES = {"cosine": "Cosine", "dot": "Dot product"}
_IN_GRAPH = 40
_FEW_USES = 20


@dataclass(frozen=True)
class _Ranking(Options):
    n: int = option(10, "Words", "How many neighbours to list.", phrase=WORD_LIMIT, low=1, high=1_000_000)
    measure: str = option(
        "cosine",
        "Rank by",
        "The cosine compares directions; the dot product also favours long vectors.",
        phrase={"dot": "ranking by dot product"},
        choices=MEASURES,
        advanced=True,
    )


@dataclass(frozen=True)
class NeighbourOptions(WordFilter, EvidenceOptions, _Ranking):
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class NeighbourResult(Result):
    word: str  # as the model spells it
    graph: Graph


@procedure(ranking_method)
def neighbours(
    model: Embedding, word: str, options: NeighbourOptions | None = None, *, progress: Progress | None = None
) -> NeighbourResult:
    """The words whose vectors are most like this word's, or the mean of several between commas; those are left out."""
    options = options or NeighbourOptions()
    vector, asked, missing = list_vector(model, word)
    word, own = ", ".join(asked), {each: model.index.get(each) for each in asked}
    allowed, terms = allowed_words(model, options, progress or Progress())
    left_out = [row for row in own.values() if row is not None]
    allowed[left_out] = False
    if by_dot := options.measure == "dot":
        products = model.vectors @ vector
        rows = best(products, options.n, allowed)
        cosines = exact_cosines(model.vectors[rows], vector)
    else:
        rows, cosines = nearest_words(model, vector, options.n, left_out, allowed if terms else None, options.pure)
    words = [model.words[row] for row in rows.tolist()]

    scale = "From 1 (the same direction) through 0 (unrelated) to −1."
    order = [] if by_dot else order_columns(model, cosines, rows, options.pure)
    columns = [
        Column("word", words, "word"),
        Column("cosine", cosines, "number", "", scale, bar=not (by_dot or order)),
    ]
    if by_dot:
        columns.append(Column("dot_product", products[rows], "number", bar=True))
    notes = missing + cautions(model)
    for each, row in own.items():
        if row is None:
            notes.append(f"“{each}” is not in this model, so its vector is put together from parts of its spelling.")
        elif model.counts is not None and (uses := model.counts[row]) < _FEW_USES:
            times = "once" if uses == 1 else f"{uses} times"
            notes.append(f"“{each}” occurs only {times}, so its neighbours may owe much to chance.")
    if not words:
        notes.append("No word passes the filters; loosen them." if terms else "This model has no other word.")
    measure = "dot product" if by_dot else ranked_by(model, options.pure)
    ranked = f"{len(words):,} of {np.count_nonzero(allowed):,} words" + f" ({', '.join(terms)})" * bool(terms)
    return NeighbourResult(
        title=f"Neighbours of {listed(asked, 4)}",
        table=Table(*columns, *word_facts(model, rows), *order),
        summary=f"The nearest {ranked}, by {measure}: they occur in similar contexts.",
        notes=tuple(notes),
        word=word,
        graph=neighbour_graph((word, *words[:_IN_GRAPH]), np.vstack([vector, model.vectors[rows[:_IN_GRAPH]]])),
    )


def word_facts(model: Embedding, rows: np.ndarray) -> list[Column]:
    """How frequent these words are and, where it is known and not part of their spelling, their part of speech."""
    if model.counts is None:
        columns = [Column("rank", rows + 1, "count", help="Its place in the file, which is usually by frequency.")]
    else:
        columns = [Column("count", model.counts[rows], "count", "Uses", "How often it occurs in the texts.")]
    names, codes = word_tags(model)
    if names and not model.tagged:
        tags = [names[code] if code >= 0 else "" for code in codes[rows].tolist()]
        columns.append(Column("tag", tags, help="Its most frequent part of speech."))
    return columns
