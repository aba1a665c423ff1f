"""The words that occur near a word more often than chance would have it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.analysis.texts.concordance import DIRECTIONS, NO_MATCH, WindowOptions, chosen_documents
from wvexplorer.base.options import MIN_COUNT, WORD_LIMIT, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.query import parse_query
from wvexplorer.corpus.search import BySense, Search

MEASURES = {"log_dice": "logDice", "log_likelihood": "Log-likelihood", "pmi": "PMI"}
_HELP = {
    "log_dice": "14 + log2 of twice the count over the sum of both frequencies; comparable between corpora.",
    "log_likelihood": "The strength of the evidence; negative where the pair is rarer than chance.",
    "pmi": "log2 of the count over what chance would give; it favours rare words.",
}


@dataclass(frozen=True)
class CollocateOptions(WindowOptions):
    measure: str = option(
        "log_dice",
        "Rank by",
        "The measure of association.",
        phrase={
            "log_dice": "ranking by logDice (Rychlý 2008)",
            "log_likelihood": "ranking by log-likelihood (Dunning 1993)",
            "pmi": "ranking by pointwise mutual information (Church and Hanks 1990)",
        },
        choices=MEASURES,
    )
    min_count: int = option(
        3, "Minimum count", "How often a word must occur in the window.", phrase=MIN_COUNT, low=1, advanced=True
    )
    n: int = option(100, "Collocates", "How many to list.", phrase=WORD_LIMIT, low=1, advanced=True)
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Collocates(Result):
    query: str
    options: CollocateOptions

    def lines_options(self, row: int) -> dict[str, Any]:
        """The options under which the query's concordance has as many lines as this row counts."""
        shared = {name: getattr(self.options, name) for name in ("match", "window", "side")}
        return shared | {"near": self.table.columns[0].text(row)}


def log_likelihood(both: np.ndarray, row: float, columns: np.ndarray, total: float) -> np.ndarray:
    """Dunning's G² = 2 Σ O ln(O / E) of 2 × 2 tables with these margins, negative where `both` is below chance."""
    observed = np.array([both, row - both, columns - both, total - row - columns + both], float)
    expected = np.array([a * b / total for a in (row, total - row) for b in (columns, total - columns)])
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    return 2 * (observed * np.log(ratios)).sum(axis=0) * np.sign(both - expected[0])


def log_dice(both: np.ndarray, first: float | np.ndarray, second: np.ndarray) -> np.ndarray:
    return 14 + np.log2(2 * both / (first + second))


def collocates(
    corpus: Corpus,
    query: str,
    options: CollocateOptions | None = None,
    *,
    documents: Sequence[int] | np.ndarray | None = None,
    where: Mapping[str, Any] | None = None,
    senses: BySense | None = None,
    progress: Progress | None = None,
) -> Collocates:
    """A collocate's count is the number of its concordance lines near the query.

    Chance is the words in all the query's windows times the collocate's share of the chosen documents.
    """
    options = options or CollocateOptions()
    chosen, directions = chosen_documents(corpus, documents, where), DIRECTIONS[options.side]
    search = Search(corpus, progress or Progress(), chosen, senses=senses)
    asked = parse_query(corpus, query, options.match)
    hits, _ = search.any_of(asked.phrases.values())
    sides = np.zeros((2, len(corpus.frequencies)), np.int64)
    for distance, (_, _, words) in search.window(hits, options.window, directions):
        np.add.at(sides[int(distance > 0)], words, 1)
    totals = corpus.frequencies if chosen is None else corpus.frequencies_in(chosen)
    ids = np.flatnonzero((sides.sum(axis=0) >= options.min_count) & tagged_words(corpus, options.tag))
    counts, frequencies = sides.sum(axis=0)[ids], totals[ids].astype(float)
    n_tokens, in_windows, width = max(float(totals.sum()), 1), float(sides.sum()), options.window * len(directions)
    scores = {
        "log_dice": log_dice(counts, len(hits), frequencies),
        "log_likelihood": log_likelihood(counts, in_windows, frequencies * width, n_tokens * width),
        "pmi": np.log2(counts * n_tokens / (in_windows * frequencies)),
    }
    best = np.argsort(-scores[options.measure], kind="stable")[: options.n]
    table = Table(
        Column("word", [corpus.words[i] for i in ids[best]], "word"),
        Column("count", counts[best], "count", help="How often it occurs in the window."),
        *(
            Column(name, scores[name][best], "number", label, _HELP[name], digits=2, bar=name == options.measure)
            for name, label in MEASURES.items()
        ),
        Column("left", sides[0, ids[best]], "count"),
        Column("right", sides[1, ids[best]], "count"),
        Column("frequency", totals[ids[best]], "count", help="How often it occurs anywhere in these documents."),
    )
    notes = [f"Showing {len(best):,} of {len(ids):,} collocates."] if len(best) < len(ids) else []
    if not len(hits):
        notes.append(NO_MATCH)
    elif not len(ids):
        notes.append(f"No word occurs {options.min_count:,} times in the window; lower the minimum count or widen it.")
    summary = (
        f"Within {counted(options.window, 'word')} of the {counted(len(hits), 'use')} of {search.titled(asked.title)}, "
        f"ranked by {MEASURES[options.measure]}."
    )
    return Collocates(
        query=query,
        options=options,
        title=f"Collocates of {search.titled(asked.title)}",
        table=table,
        summary=summary,
        notes=(*asked.notes, *notes),
    )
