"""Key word in context: every use of a word or phrase, in the original spelling."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from wvexplorer.analysis.procedure import Given, procedure
from wvexplorer.analysis.texts.language import runs_leftwards
from wvexplorer.base.arrange import alphabetical
from wvexplorer.base.options import MIN_COUNT, SEED, WINDOW, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus import filters
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.query import MATCHES, Query, parse_query
from wvexplorer.corpus.search import BySense, Hits, Search
from wvexplorer.corpus.store import BREAK, JOINED

DIRECTIONS = {"both": (-1, 1), "left": (-1,), "right": (1,)}
NO_MATCH = "Nothing here matches; widen the search, or look in more documents."
_SORTED_BY = 3  # words
_MANY, _EARLY = 150_000, 250_000  # uses that take a while to find; tokens in which to look first
_WHITE = re.compile(r"[\s\x00-\x1f]+")


@dataclass(frozen=True)
class QueryOptions(Options):
    match: str = option(
        "words",
        "Search for",
        "* is any letters, ? is one letter, and | or a comma parts alternatives.",
        phrase={
            "forms": "the query matched against word forms only",
            "pattern": "the query read as a regular expression",
            "exact": "the query matched exactly",
        },
        choices=MATCHES,
    )


@dataclass(frozen=True)
class WindowOptions(QueryOptions):
    window: int = option(
        5, "Window", "How many words away to look, within the sentence.", phrase=WINDOW, low=1, high=1000
    )
    side: str = option(
        "both",
        "Side",
        "Where to look.",
        phrase={"left": "only the left side of the window", "right": "only the right side of the window"},
        choices={"both": "Both sides", "left": "Left", "right": "Right"},
        advanced=True,
    )


@dataclass(frozen=True)
class _NearOptions(QueryOptions):
    near: str = option(
        "",
        "Near",
        "Show only the uses that have this word in their window, a line for each pair.",
        phrase="only the uses near {}",
    )
    relation: str = option(
        "",
        "Relation",
        "In parsed texts: only the uses in this relation of the word sketch, such as “object of”, at any distance.",
        phrase="only the uses in the relation “{plain}”",
        advanced=True,
    )


@dataclass(frozen=True)
class ConcordanceOptions(WindowOptions, _NearOptions):
    sort: str = option(
        "text",
        "Sort by",
        "The order of the lines.",
        phrase="",
        choices={
            "text": "Place in the text",
            "left": "Words to the left",
            "right": "Words to the right",
            "word": "Word",
        },
    )
    sample: int | None = option(
        None,
        "Random sample",
        "Show only so many lines, drawn at random.",
        phrase="a random sample of {} line{s}",
        low=1,
        high=10**9,
    )
    seed: int = option(
        1, "Seed", "The same seed draws the same sample.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )
    width: int = option(60, "Context", "Characters to show on each side.", phrase="", low=1, high=5000, advanced=True)
    min_count: int = option(
        1,
        "Minimum count",
        "Rarer words are passed over when measuring the window, as in training.",
        phrase=MIN_COUNT,
        low=1,
        advanced=True,
    )


class _Lazy(Sequence[str]):
    """Remembers a screenful of cells, which a table asks for again at every paint."""

    def __init__(self, size: int, cell: Callable[[int], str]) -> None:
        self._rows, self._cell = range(size), lru_cache(128)(cell)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: Any) -> Any:
        return list(map(self._cell, self._rows[row])) if isinstance(row, slice) else self._cell(self._rows[row])


@dataclass(frozen=True, eq=False)
class _Lines:
    """Reads the text at a hit only when it is asked for."""

    corpus: Corpus
    hits: Hits

    def document(self, row: int) -> str:
        return self.corpus.document_name(self.hits.documents[row])

    def bytes_of(self, first: int, last: int) -> tuple[int, int]:
        store, tokens = self.corpus.store, self.corpus.lexicon.tokens.array
        last += tokens.take(last + 1, mode="clip") == JOINED
        return int(store.offsets(first)), int(store.offsets(last) + store.lengths[store.tokens.array[last]])

    def hit(self, row: int) -> tuple[int, int]:
        return self.bytes_of(self.hits.firsts[row], self.hits.lasts[row])

    def word(self, row: int) -> str:
        return _WHITE.sub(" ", self.corpus.store.read(*self.hit(row)))

    def beside(self, row: int, direction: int, width: int) -> str:
        """Up to `width` characters as written, without a word that this would cut in two."""
        (start, end), (low, high) = self.hit(row), self.corpus.byte_range(self.hits.documents[row])
        reach = 4 * width + 4
        bounds = (max(low, start - reach), start) if direction < 0 else (end, min(high, end + reach))
        text = self.corpus.store.read(*bounds)[::direction]
        if len(text) > width:
            space = text.rfind(" ", width // 2, width + 1)
            text = text[: space if space > 0 else width]
        return text[::direction]

    def side(self, direction: int, width: int) -> _Lazy:
        return _Lazy(len(self.hits), lambda row: _WHITE.sub(" ", self.beside(row, direction, width)).strip())


@dataclass(frozen=True, eq=False, kw_only=True)
class Concordance(Result):
    corpus: Corpus
    hits: Hits
    partners: np.ndarray | None = None  # the position of the word that each hit is near
    right_to_left: bool = False  # then the column “left”, which comes before the word, is to be shown on its right

    @property
    def documents(self) -> np.ndarray:
        """The index in the corpus of each line's document."""
        return self.hits.documents

    @property
    def _lines(self) -> _Lines:
        return _Lines(self.corpus, self.hits)

    def marks(self, row: int) -> list[tuple[int, int]]:
        """The bytes of the store's text that hold a hit and any word that it is near, as `excerpt` takes them."""
        partners = [] if self.partners is None else [self.partners[row]]
        return [self._lines.hit(row), *(self._lines.bytes_of(each, each) for each in partners)]

    def around(self, row: int, width: int = 500) -> tuple[str, int, int]:
        """The text for up to `width` characters on each side of a hit, and the hit's start and end in it."""
        lines = self._lines
        left, word = lines.beside(row, -1, width), self.corpus.store.read(*lines.hit(row))
        return left + word + lines.beside(row, 1, width), len(left), len(left) + len(word)

    def sentence(self, row: int, most: int = 100) -> tuple[str, int, int]:
        """The hit's sentence, up to `most` tokens on each side, and the hit's start and end in it."""
        store, extent, lines = self.corpus.store, self.corpus.extent, self._lines
        first, last, document = self.hits.firsts[row], self.hits.lasts[row], self.documents[row]
        low, high = max(extent.starts[document], first - most), min(extent.ends[document], last + most + 1)
        breaks = low + np.flatnonzero(store.tokens.array[low:high] == BREAK)
        low, high = breaks[breaks < first].max(initial=low - 1) + 1, breaks[breaks > last].min(initial=high)
        (begin, finish), (start, end) = lines.bytes_of(low, high - 1), lines.hit(row)
        return store.read(begin, finish), store.characters(begin, start), store.characters(begin, end)


def chosen_documents(
    corpus: Corpus, documents: Sequence[int] | np.ndarray | None, where: Mapping[str, Any] | None
) -> np.ndarray | None:
    """The documents that are both listed and match the metadata, or None for all."""
    if documents is None and not where:
        return None
    n = corpus.n_documents
    chosen = filters.matching(corpus.metadata, n, where) if where else np.ones(n, bool)
    if documents is not None:
        chosen &= np.bincount(corpus.checked(documents).astype(np.intp), minlength=n) > 0
    return corpus.checked(chosen)


def _idle(given: Given) -> list[str]:
    windowed = given.get("near") and not given.get("relation")
    return ([] if windowed else ["window", "side"]) + ([] if given.get("sample") else ["seed"])


@procedure(idle=_idle)
def concordance(
    corpus: Corpus,
    query: str,
    options: ConcordanceOptions | None = None,
    *,
    documents: Sequence[int] | np.ndarray | None = None,
    where: Mapping[str, Any] | None = None,
    passages: int | None = None,
    senses: BySense | None = None,
    progress: Progress | None = None,
) -> Concordance:
    """A line for each use of the query, in all documents, those listed, or those that `Corpus.where` would give.

    With `passages`, the documents are those of `Corpus.passages`. `senses` are some `places` of `sense_lines`.
    Where there are very many lines, those from the start of the texts are published first.
    """
    options, progress = options or ConcordanceOptions(), progress or Progress()
    corpus = corpus.passages(passages) if passages else corpus
    chosen = chosen_documents(corpus, documents, where)
    search = Search(corpus, progress, chosen, options.min_count, senses=senses)
    asked = parse_query(corpus, query, options.match)
    in_text_order = options.sort == "text" and not (options.relation or options.sample)
    if in_text_order and sum(map(search.size, asked.phrases.values())) > _MANY:
        early = _search(Search(corpus, progress, chosen, options.min_count, _EARLY, senses), asked, options)
        if len(early.hits):
            progress.publish(replace(early, summary="The first lines; still looking for the rest."))
    return _search(search, asked, options)


def _search(search: Search, query: Query, options: ConcordanceOptions) -> Concordance:
    corpus, title, notes, phrases = search.corpus, search.titled(query.title), query.notes, query.phrases.values()
    near = partners = distances = None
    if options.near.strip():
        other = parse_query(corpus, options.near, options.match if corpus.exactly(options.near) is None else "exact")
        near, notes = other.single_words(), notes + other.notes
    if relation := options.relation.strip():
        from wvexplorer.corpus.grammar.relations import in_relation

        hits, partners = in_relation(corpus, query.single_words(), relation, near, search.progress, search.documents)
        hits, partners = hits.take(kept := search.in_senses(hits)), partners[kept]
        title += f", {relation}" + ("" if near is None else f": {other.title}")
    elif near is not None:
        hits, partners, distances = search.pairs(phrases, near, options.window, DIRECTIONS[options.side])
        title += f" near {other.title}"
    else:
        hits, _ = search.any_of(phrases)
    n_documents = np.count_nonzero(hits.documents[1:] != hits.documents[:-1]) + bool(len(hits))
    n_lines = len(hits)
    if options.sample or options.sort != "text":
        order = np.arange(n_lines)
        if options.sample:  # a larger sample holds the smaller ones
            order = np.sort(np.random.default_rng(options.seed).permutation(n_lines)[: options.sample])
        if options.sort != "text":
            order = order[_order(search, hits.take(order), options.sort)]
        hits = hits.take(order)
        partners, distances = (None if each is None else each[order] for each in (partners, distances))
    lines = _Lines(corpus, hits)
    right_to_left = bool(len(hits)) and runs_leftwards(lines.word(0) + lines.beside(0, 1, 60))
    before, after = ("Before", "After") if right_to_left else ("", "")
    columns = [
        Column("document", _Lazy(len(hits), lines.document)),
        Column("left", lines.side(-1, options.width), label=before, align="right"),
        Column("word", _Lazy(len(hits), lines.word), "word", align="centre"),
        Column("right", lines.side(1, options.width), label=after),
    ]
    if distances is not None:
        columns.append(Column("distance", distances, "count", help="Words to the other word; negative is to the left."))
    searched = corpus.n_documents if search.documents is None else len(search.documents)
    summary = f"{counted(n_lines, 'line')}, in {n_documents:,} of {counted(searched, 'document')}."
    if len(hits) < n_lines:
        summary = f"A random {len(hits):,} (seed {options.seed}) of {summary}"
    if options.min_count > 1:
        summary += f" Words that occur under {options.min_count:,} times are passed over."
    return Concordance(
        title=f"Concordance of {title}",
        table=Table(*columns),
        summary=summary,
        notes=notes + (_lemmas_met(corpus, hits, ", ".join(query.phrases)) if len(hits) else (NO_MATCH,)),
        right_to_left=right_to_left,
        corpus=corpus,
        hits=hits,
        partners=partners,
    )


def _lemmas_met(corpus: Corpus, hits: Hits, query: str) -> tuple[str, ...]:
    """Where the corpus counts the uses of a typed word under other lemmas, which they are."""
    if corpus.options.unit == "form" or re.search(r"[*?|\s]", query.strip()) or (hits.firsts != hits.lasts).any():
        return ()
    ids, counts = np.unique(corpus.type_ids[corpus.lexicon.tokens.array[hits.firsts]], return_counts=True)
    if len(ids) == 1 and corpus.words[ids[0]].casefold() == query.strip().casefold():
        return ()
    shares = [f"“{corpus.words[ids[i]]}” ({counts[i]:,})" for i in np.argsort(-counts, kind="stable")]
    return (f"The corpus counts these uses as {listed(shares, quoted=False)}.",)


def _order(search: Search, hits: Hits, sort: str) -> np.ndarray:
    """Alphabetically by the nearest words; a line whose sentence ends there comes first."""
    corpus = search.corpus
    keys = np.full((_SORTED_BY + 1, len(hits)), -1, np.int32)
    if sort == "word":
        keys[0] = corpus.type_ids[corpus.lexicon.tokens.array[hits.firsts]]
    nodes = Hits(hits.documents, hits.firsts, hits.firsts) if sort == "word" else hits
    steps = islice(search.walk(nodes, -1 if sort == "left" else 1), _SORTED_BY)
    for key, (which, _, words) in zip(keys[1:], steps, strict=True):
        key[which] = words
    present = np.flatnonzero(np.bincount(keys[keys >= 0])).tolist()
    ranks = np.full(len(corpus.terms) + 1, -1, np.int32)  # the last is for no word
    ranks[sorted(present, key=lambda each: alphabetical(corpus.words[each]))] = np.arange(len(present))
    return np.lexsort(ranks[keys[::-1]])
