"""A word sketch: a word's collocates, by their grammatical relation to it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.collocates import log_dice
from wvexplorer.analysis.texts.concordance import QueryOptions, chosen_documents
from wvexplorer.base.options import MIN_COUNT, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.relations import MAIN, Related, related
from wvexplorer.corpus.grammar.tags import is_parsed, require_parse, type_tags
from wvexplorer.corpus.query import parse_query

RELATION = "What the collocate is to the word. ~ is the word, and … the collocate."
LOG_DICE = "14 + log2 of twice the count, over the size of the relation plus the collocate's frequency."
METHOD = (
    "Collocates were grouped by dependency relation, as in a word sketch, and scored by logDice (Rychlý 2008) of the "
    "word's count in that relation and the collocate's frequency. Pairs that occur once were listed only where too few "
    "occur more often."
)


@dataclass(frozen=True)
class SketchOptions(QueryOptions):
    n: int = option(
        10, "Collocates", "How many to list for each relation.", phrase="a limit of {} word{s} a relation", low=1
    )
    min_count: int = option(
        1, "Minimum count", "How often a pair must occur in the relation.", phrase=MIN_COUNT, low=1, advanced=True
    )
    minor: bool = option(
        False,
        "Minor relations",
        "Also list determiners, auxiliaries, clauses and the like, under the parser's own labels.",
        phrase={True: "minor relations included"},
        advanced=True,
    )
    tag: str = tag_option()


@dataclass(frozen=True, eq=False)
class Tally:
    """Every collocate of a word in some documents."""

    corpus: Corpus
    relations: dict[str, tuple[np.ndarray, np.ndarray]]  # the ids of the collocates, ascending, and their counts
    frequencies: np.ndarray  # of every word in these documents
    uses: np.ndarray  # of each type of token that counts as the word
    notes: tuple[str, ...]
    pairs: Related
    partners: np.ndarray  # the id of the collocate in each pair
    allowed: np.ndarray  # whether each word may be listed

    def size(self, relation: str) -> int:
        return int(self.relations[relation][1].sum()) if relation in self.relations else 0

    def log_dice(self, relation: str, ids: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """NaN for a count of 0."""
        return log_dice(np.where(counts > 0, counts, np.nan), self.size(relation), self.frequencies[ids])

    def strongest(self, relation: str, options: SketchOptions) -> np.ndarray:
        """The ids of the best collocates, by logDice. A pair that occurs once only fills a place that is left over."""
        ids, counts = self.relations.get(relation, (np.zeros(0, np.int64),) * 2)
        scores = self.log_dice(relation, ids, counts)
        order = np.lexsort((-scores, counts == 1))
        chosen = order[(counts[order] >= options.min_count) & self.allowed[ids[order]]][: options.n]
        return ids[chosen[np.argsort(-scores[chosen], kind="stable")]]

    def counts(self, relation: str, ids: np.ndarray) -> np.ndarray:
        if relation not in self.relations:
            return np.zeros(len(ids), np.int64)
        known, counts = self.relations[relation]
        places = np.searchsorted(known, ids).clip(max=len(known) - 1)
        return np.where(known[places] == ids, counts[places], 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sketch(Result):
    query: str
    options: SketchOptions

    def lines_options(self, row: int) -> dict[str, Any]:
        """The options under which the query's concordance has as many lines as this row counts."""
        relation, word = (column.text(row) for column in self.table.columns[:2])
        return {"match": self.options.match, "relation": relation, "near": word}


def tally(
    corpus: Corpus, query: str, options: SketchOptions, documents: np.ndarray | None, progress: Progress
) -> Tally:
    require_parse(corpus)
    asked = parse_query(corpus, query, options.match)
    wanted = asked.single_words()
    found = related(corpus, wanted, progress, documents, options.minor)
    n, words = len(corpus.terms), corpus.type_ids[corpus.lexicon.tokens.array[found.partners]]
    keys, counts = np.unique(found.relations * n + words, return_counts=True)
    edges = np.searchsorted(keys, np.arange(len(found.names) + 1) * n).tolist()
    relations = {
        name: (keys[start:end] % n, counts[start:end])
        for name, start, end in zip(found.names, edges, edges[1:], strict=False)
        if start < end
    }
    types = (corpus if documents is None else corpus.select(documents)).type_counts
    frequencies = corpus.frequencies if documents is None else corpus.frequencies_in(documents)
    allowed = tagged_words(corpus, options.tag)
    return Tally(corpus, relations, frequencies, types * wanted, asked.notes, found, words, allowed)


def in_order(*tallies: Tally) -> list[str]:
    """The main relations, then those by prepositions, then the minor ones; of each kind the largest first."""
    names = sorted({name for each in tallies for name in each.relations})
    return sorted(names, key=lambda name: (name not in MAIN, "~" not in name, -sum(t.size(name) for t in tallies)))


def cautions(query: str, counts: Tally, options: SketchOptions) -> list[str]:
    corpus, word, notes = counts.corpus, query.strip(), list(counts.notes)
    names, tags = type_tags(corpus)
    uses = np.bincount(tags + 1, counts.uses, len(names) + 1)[1:]
    common = [i for i in np.argsort(-uses, kind="stable") if uses[i] > 0.05 * uses.sum()]
    if len(common) > 1 and not re.search("[_,]", word):
        shares = listed([f"{names[i]} ({uses[i]:,.0f})" for i in common], quoted=False)
        notes += [f"“{word}” is tagged {shares}.", Advice(f"Type {word}_{names[common[0]]} to see one of them.")]
    if not is_parsed(corpus):
        notes += ["Some of the documents are not parsed, and give no collocates.", Advice("Tag the texts again.")]
    if not counts.relations and not options.minor:
        notes.append(f"“{word}” stands in none of the main relations here; include the minor ones.")
    return notes


@procedure(METHOD)
def word_sketch(
    corpus: Corpus,
    word: str,
    options: SketchOptions | None = None,
    *,
    documents: Sequence[int] | np.ndarray | None = None,
    where: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Sketch:
    """A collocate's count is the number of the word's concordance lines in that relation to it."""
    options = options or SketchOptions()
    counts = tally(corpus, word, options, chosen_documents(corpus, documents, where), progress or Progress())
    rows = []
    for relation in in_order(counts):
        ids, size = counts.strongest(relation, options), counts.size(relation)
        together = counts.counts(relation, ids)
        for i, count, score in zip(ids, together, counts.log_dice(relation, ids, together), strict=True):
            rows.append((relation, corpus.words[i], count, score, size, counts.frequencies[i]))
    relations, words, pairs, strengths, sizes, frequencies = ([row[i] for row in rows] for i in range(6))
    table = Table(
        Column("relation", relations, help=RELATION),
        Column("word", words, "word"),
        Column("count", np.array(pairs, np.int64), "count", help="How often the two stand in this relation."),
        Column("log_dice", np.array(strengths), "number", "logDice", LOG_DICE, digits=2, bar=True),
        Column("relation_count", np.array(sizes, np.int64), "count", "In relation", "With any collocate."),
        Column("frequency", np.array(frequencies, np.int64), "count", help="Of the collocate, in these documents."),
    )
    notes = cautions(word, counts, options)
    if counts.relations and not rows:
        rare = f"No pair occurs {options.min_count:,} times; lower the minimum count."
        notes.append(f"No collocate is tagged “{options.tag}”; choose another part of speech." if options.tag else rare)
    return Sketch(
        query=word,
        options=options,
        title=f"Word sketch of “{word.strip()}”",
        table=table,
        summary=f"The {counted(int(counts.uses.sum()), 'use')} of “{word.strip()}”: its collocates in "
        f"{counted(len(set(relations)), 'relation')}, ranked by logDice.",
        notes=tuple(notes),
    )
