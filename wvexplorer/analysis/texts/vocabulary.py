"""The frequency list."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, WORD_LIMIT, Options, option
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.lemma_forms import lemma_forms


@dataclass(frozen=True)
class VocabularyOptions(Options):
    min_count: int = option(1, "Minimum count", "Leave out words that occur less often.", phrase=MIN_COUNT, low=1)
    n: int | None = option(None, "Words", "List only this many, from the most frequent.", phrase=WORD_LIMIT, low=1)
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Vocabulary(Result):
    sizes: dict[str, int]  # documents, tokens, types, and the words that occur once
    forms: list[dict[str, int]]  # of each row, with their counts, where the words are lemmas


def vocabulary(corpus: Corpus, options: VocabularyOptions | None = None) -> Vocabulary:
    options = options or VocabularyOptions()
    frequencies = corpus.frequencies
    allowed = np.flatnonzero(tagged_words(corpus, options.tag))
    rows = allowed[frequencies[allowed] >= options.min_count][: options.n]
    if not len(rows) and len(allowed):
        most = frequencies[allowed[0]]
        raise UserError(f"No word occurs {options.min_count:,} times; lower the minimum count to {most:,} or less.")

    def listed(values: list[Any]) -> list[Any]:
        return [values[row] for row in rows.tolist()] if options.tag else values[: len(rows)]

    columns = [
        Column("word", listed(corpus.words), "word"),
        Column("count", frequencies[rows], "count"),
        Column("documents", corpus.document_frequencies[rows], "count", help="How many documents have the word."),
        Column("per_million", frequencies[rows] * 1e6 / max(corpus.n_tokens, 1), "number", digits=1),
        Column("rank", np.arange(1, len(rows) + 1), "count"),
    ]
    forms = [] if corpus.options.unit == "form" else listed(lemma_forms(corpus))
    if forms:
        cells = list(map(", ".join, forms))
        columns.insert(3, Column("forms", cells, help="The forms that are counted under this lemma, commonest first."))
    if corpus.tags is not None:
        columns.append(Column("tag", listed(corpus.tags), label="Part of speech", help="The word's most frequent one."))
    once = int(np.count_nonzero(frequencies == 1))
    sizes = {"documents": corpus.n_documents, "tokens": corpus.n_tokens, "types": len(frequencies), "once": once}
    summary = (
        f"Tokens: {corpus.n_tokens:,}. Different words: {len(frequencies):,}, "
        f"of which {once:,} occur once. Documents: {corpus.n_documents:,}."
    )
    notes = (f"Showing {len(rows):,} of {len(frequencies):,} words.",) if len(rows) < len(frequencies) else ()
    return Vocabulary(
        sizes=sizes, forms=forms, title=f"Words of “{corpus.name}”", table=Table(*columns), summary=summary, notes=notes
    )
