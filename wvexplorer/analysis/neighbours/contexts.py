"""Why two words are close: the contexts that they share, and those that set them apart."""

from dataclasses import dataclass, replace
from math import erfc, sqrt

import numpy as np

from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.neighbours.associates import other_texts, spelling_in, trained_window
from wvexplorer.analysis.neighbours.similarity import Similarity, single_word, text_similarity
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.collocates import log_likelihood
from wvexplorer.base.options import MIN_COUNT, WINDOW, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.search import Hits, Search
from wvexplorer.training.algorithms import METHODS
from wvexplorer.vectors.arithmetic import best
from wvexplorer.vectors.embedding import Embedding

ONE_DOCUMENT = 0.75  # evidence comes from one document if that has this share of its lines
_FALSE_DISCOVERIES = 0.05
_TIMES = 3  # how much likelier a context must be with one word to set it apart


@dataclass(frozen=True)
class ContextOptions(Options):
    n: int = option(
        30,
        "Contexts",
        "How many to list of each kind.",
        phrase="a limit of {} context{s} of each kind",
        low=1,
        high=1000,
        advanced=True,
    )
    window: int | None = option(
        None,
        "Window",
        "How many words away to look; by default, as in training.",
        phrase=WINDOW,
        low=1,
        high=100,
        advanced=True,
    )
    min_count: int = option(
        2, "Minimum lines", "How often a context must occur with a word.", phrase=MIN_COUNT, low=1, advanced=True
    )
    contexts: str | None = option(
        None,
        "Contexts are",
        "Words nearby, or in parsed texts words in a grammatical relation; by default, as in training.",
        phrase="",
        choices={"window": "Words nearby", "dependencies": "Grammatical relations"},
        advanced=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Explanation(Result):
    similarity: Similarity
    words: tuple[str, ...] = ()  # the two as the corpus spells them; none if they are phrases, or not in it
    window: int = 0


class _Surroundings:
    """The contexts of one word's uses. Each step has the document and the context of some of its lines."""

    def __init__(
        self, corpus: Corpus, hits: Hits, steps: list[tuple[np.ndarray, np.ndarray]], words: np.ndarray
    ) -> None:
        """`words` has the word of each context."""
        self.corpus, self.documents, self._steps = corpus, hits.documents, steps
        self.counts = np.sum([np.bincount(contexts, minlength=len(words)) for _, contexts in steps], 0)
        self.total = int(self.counts.sum())
        self.above_chance = self.counts > corpus.frequencies[words] * (self.total / corpus.n_tokens)
        self.dice = 2 * self.counts / (len(hits) + corpus.frequencies[words])

    def sources(self, contexts: np.ndarray) -> list[int | None]:
        """For each context, the one document that nearly all its lines come from, if there is one."""
        places, size = np.full(len(self.counts), -1), self.corpus.n_documents
        places[contexts] = np.arange(len(contexts))
        keys = np.concatenate(
            [(places[words] * size + documents)[places[words] >= 0] for documents, words in self._steps]
        )
        cells, lines = np.unique(keys, return_counts=True)
        found = dict(
            divmod(cell, size) for cell in cells[lines >= ONE_DOCUMENT * self.counts[contexts][cells // size]].tolist()
        )
        return [found.get(place) for place in range(len(contexts))]


def _by_relation(model: Embedding, contexts: str | None) -> bool:
    method = METHODS.get(model.provenance.get("settings", {}).get("algorithm"))
    return contexts == "dependencies" if contexts else bool(method and method.parsed)


def _in_windows(search: Search, ids: list[int], window: int) -> tuple[list[_Surroundings], np.ndarray, list[str]]:
    """The surroundings of each of two words; and the word of each context, which has no relation."""
    words, sides = np.arange(len(search.corpus.terms)), []
    for hits in (search.occurrences(np.array([each])) for each in ids):
        steps = [(hits.documents[which], found) for _, (which, _, found) in search.window(hits, window, (-1, 1))]
        sides.append(_Surroundings(search.corpus, hits, steps, words))
    return sides, words, []


def _in_relations(search: Search, ids: list[int]) -> tuple[list[_Surroundings], np.ndarray, list[str]]:
    """The surroundings of each of two words; and the word and the relation of each context."""
    from wvexplorer.corpus.grammar.relations import related

    corpus, sides = search.corpus, []
    found, tokens = related(corpus, np.isin(corpus.type_ids, ids), search.progress), corpus.lexicon.tokens.array
    keys = found.relations * len(corpus.terms) + corpus.type_ids[tokens[found.partners]]
    keys, contexts = np.unique(keys, return_inverse=True)
    relations, words = np.divmod(keys, len(corpus.terms))
    for each in ids:
        own = corpus.type_ids[tokens[found.hits.firsts]] == each
        steps = [(found.hits.documents[own], contexts[own])]
        sides.append(_Surroundings(corpus, search.occurrences(np.array([each])), steps, words))
    return sides, words, [found.names[each] for each in relations.tolist()]


@procedure(
    "Shared contexts were ranked by logDice (Rychlý 2008), and distinctive ones by log-likelihood (Dunning 1993), "
    "with a correction for the false discovery rate (Benjamini and Hochberg 1995).",
    lambda given: "Contexts were dependency relations." if _by_relation(given["model"], given.get("contexts")) else "",
    idle=lambda given: ("window",) if _by_relation(given["model"], given.get("contexts")) else (),
)
def why_close(
    model: Embedding,
    corpus: Corpus,
    first: str,
    second: str,
    options: ContextOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Explanation:
    """The contexts that are shared, then those that mark the first word, then those that mark the second.

    Each count is the number of concordance lines of the word near that context. Phrases get only their similarity.
    """
    options, similarity = options or ContextOptions(), text_similarity(model, first, second)
    typed = [single_word(model, text) for text in (similarity.first, similarity.second)]
    spelled = [word and spelling_in(corpus, model.words[model.row(word)] if word in model else word) for word in typed]
    words = tuple(filter(None, spelled))
    if len(words) < 2:
        absent = [word for word, found in zip(typed, spelled, strict=True) if not found and all(typed)]
        why = [f"“{word}” does not occur in “{corpus.name}”, so it has no contexts to show." for word in absent]
        plain = {name: getattr(similarity, name) for name in ("title", "table", "summary")}
        return Explanation(**plain, notes=(*why, *similarity.notes), similarity=similarity)

    window, search = options.window or trained_window(model), Search(corpus, progress or Progress())
    ids = [corpus.index[word] for word in words]
    by_relation = _by_relation(model, options.contexts)
    sides, context_words, relations = _in_relations(search, ids) if by_relation else _in_windows(search, ids, window)
    one, other = sides
    typical = [side.above_chance & (side.counts >= options.min_count) for side in sides]
    for flags in typical:
        flags[np.isin(context_words, ids)] = False
    apart, seen = np.zeros(len(one.counts)), np.flatnonzero(typical[0] | typical[1])
    if one.total and other.total:
        both = one.counts[seen] + other.counts[seen]
        apart[seen] = log_likelihood(one.counts[seen], one.total, both, one.total + other.total)
    rates, in_both = [side.counts / max(side.total, 1) for side in sides], typical[0] & typical[1]
    clear = np.zeros(len(apart), bool)
    p = np.array([erfc(sqrt(abs(each) / 2)) for each in apart[seen]])  # of χ² with one degree of freedom
    clear[seen] = benjamini_hochberg(p) <= _FALSE_DISCOVERIES
    of_first = typical[0] & clear & (rates[0] >= _TIMES * rates[1])
    of_second = typical[1] & clear & (rates[1] >= _TIMES * rates[0])
    in_both &= ~(of_first | of_second)
    groups = {
        "shared": best(np.minimum(one.dice, other.dice), options.n, in_both),
        "first": best(apart, options.n, of_first),
        "second": best(-apart, options.n, of_second),
    }
    contexts, kinds = np.concatenate(list(groups.values())), [kind for kind, ids in groups.items() for _ in ids]
    sources = [
        {"shared": pair, "first": pair[:1], "second": pair[1:]}[kind]
        for kind, pair in zip(kinds, zip(one.sources(contexts), other.sources(contexts), strict=True), strict=True)
    ]
    names = ["; ".join(corpus.document_name(d) for d in dict.fromkeys(each) if d is not None) for each in sources]
    flagged = [any(d is not None for d in each) for each in sources]
    notes = [*other_texts(model, corpus), *_narrow_evidence(corpus, words, sides)]
    if not in_both.any():
        remedy = "Lower" if by_relation else "Widen the window or lower"
        notes += ["They share no typical context here.", Advice(f"{remedy} “Minimum lines”.")]
    if not (of_first | of_second).any():
        notes.append("No context sets them apart beyond chance; with few uses, none can.")
    n_shared = int(in_both.sum())
    named = [f"“{word}” ({counted(len(side.documents), 'use')})" for word, side in zip(words, sides, strict=True)]
    lines = "Lines in which “{}” has this context."
    where = "In the grammatical relations of" if by_relation else f"Within {counted(window, 'word')} of"
    return Explanation(
        title=similarity.title,
        table=Table(
            Column("context", [corpus.words[each] for each in context_words[contexts].tolist()], "word"),
            Column("kind", kinds, help="Shared, or more typical of the first or the second word."),
            Column("with_first", one.counts[contexts], "count", words[0], lines.format(words[0])),
            Column("with_second", other.counts[contexts], "count", words[1], lines.format(words[1])),
            Column("one_document", flagged, "flag"),
            Column("document", names),
            Column("log_likelihood", apart[contexts], "number", digits=1),
            *([Column("relation", [relations[each] for each in contexts])] if by_relation else []),
        ),
        summary=f"{where} {named[0]} and {named[1]}: {counted(n_shared, 'context')} "
        f"shared, {of_first.sum():,} more typical of the first and {of_second.sum():,} of the second.",
        notes=tuple(notes),
        similarity=similarity,
        words=words,
        window=window,
    )


def _narrow_evidence(corpus: Corpus, words: tuple[str, ...], sides: list[_Surroundings]) -> list[str]:
    if corpus.n_documents == 1:
        return ["These texts are a single document, so all the evidence comes from it."]
    notes = []
    for word, side in zip(words, sides, strict=True):
        uses = np.bincount(side.documents)
        if uses.max() >= ONE_DOCUMENT * uses.sum():
            name = corpus.document_name(int(uses.argmax()))
            notes.append(f"One document, “{name}”, has {uses.max():,} of the {uses.sum():,} uses of “{word}”.")
    return notes


def contexts_of_kind(result: Explanation, kind: str) -> tuple[Table, list[int]]:
    """The contexts of one kind with their two counts, and the row of the result that each is."""
    rows = [row for row, each in enumerate(result.table["kind"]) if each == kind]
    shown = [each for each in result.table.columns if each.kind in ("word", "count")]
    if "relation" in result.table.names:
        pairs = zip(result.table["relation"], shown[0].values, strict=True)
        shown[0] = Column(
            "context", [way.replace("…", word) if "…" in way else f"{word} ({way})" for way, word in pairs]
        )
    return Table(*(replace(each, values=[each.values[row] for row in rows]) for each in shown)), rows
