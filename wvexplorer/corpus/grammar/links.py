"""The dependencies between words, with each preposition folded into the link that it makes.

Universal Dependencies hangs a preposition from its noun. spaCy's English and German labels (ClearNLP and TIGER) hang
the noun from the preposition. All give the same link: from “freedom” to “speech”, marked by “of”.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.tags import require_parse, type_tags
from wvexplorer.corpus.store import JOINED, Store

T = TypeVar("T")
_BLOCK = 1 << 19  # tokens
_REACH = 40  # tokens between a noun and its preposition
_PLAIN, _CASE, _OBLIQUE, _PREPOSITION, _OBJECT, _PREPOSITION_IF_TAGGED, _CONJUNCTION = range(7)
_ROLES = {
    "case": _CASE,
    **dict.fromkeys(("obl", "nmod"), _OBLIQUE),
    **dict.fromkeys(("prep", "agent"), _PREPOSITION),
    "cd": _CONJUNCTION,  # from which TIGER hangs the second conjunct
    **dict.fromkeys(("pobj", "nk", "cj"), _OBJECT),
    **dict.fromkeys(("dative", "mo", "mnr", "op", "pg"), _PREPOSITION_IF_TAGGED),
    "nmod:poss": _PLAIN,  # whose case is 's
}


@dataclass(frozen=True, eq=False)
class Links:
    """In the order of their dependents. All are positions but `documents` and `relations`."""

    documents: np.ndarray
    heads: np.ndarray
    dependents: np.ndarray
    relations: np.ndarray  # places in `Store.relations`
    prepositions: np.ndarray  # -1 where there is none


def by_label(table: Mapping[str, T], label: str) -> T | None:
    """The entry for a relation, or else for the one of which it is a subtype."""
    return table.get(label.lower(), table.get(label.lower().partition(":")[0]))


def link_blocks(
    corpus: Corpus,
    wanted: np.ndarray,
    keep: Callable[[str], bool],
    progress: Progress,
    documents: np.ndarray | None = None,
) -> Iterator[Links]:
    """The links between two words of which either has a `wanted` type: all with a preposition, and those to `keep`."""
    require_parse(corpus)
    store, extent = corpus.store, corpus.extent if documents is None else corpus.extent.take(documents)
    assert store.arcs
    arcs, tokens = store.arcs.array.view(np.int16).reshape(-1, 2), corpus.lexicon.tokens.array
    roles = np.array([by_label(_ROLES, label) or _PLAIN for label in store.relations], np.uint8)
    kept = np.array([bool(label) and keep(label) for label in store.relations])
    names, tags = type_tags(corpus)
    words, adpositions = corpus.type_ids >= 0, np.array([*(name == "ADP" for name in names), False])[tags]
    wanted = wanted & words
    wanted[JOINED] = corpus.options.phrases

    def search(place: int) -> np.ndarray:
        found = np.empty((5, _BLOCK), np.int64)
        first, edges = extent.within(place, min(_BLOCK, extent.edges[-1] - place))
        part = slice(first, first + len(edges) - 1)
        lows, highs = extent.starts[part], extent.ends[part]
        starts = lows + place + edges[:-1] - extent.edges[part]
        spans = np.array([np.arange(part.start, part.stop), starts, starts + np.diff(edges), lows, highs]).T.copy()
        return found[:, : _links(tokens, arcs, spans, roles, kept, words, adpositions, wanted, found)].copy()

    for owners, *rest in in_parallel(search, range(0, extent.edges[-1], _BLOCK)):
        yield Links(owners if documents is None else documents[owners], *rest)
        progress.check()


def link_kinds(store: Store, links: Links, prepositions: dict[str, int]) -> np.ndarray:
    """Each link's relation or, numbered after those, its preposition. New ones are added to `prepositions`."""
    marked, kinds = np.flatnonzero(links.prepositions >= 0), links.relations.copy()
    types = store.tokens.array[links.prepositions[marked]]
    numbers = np.bincount(types)
    spellings = cached(store, "lemmas or forms", lambda: store.lines("lemmas.txt") or store.lines("forms.txt"))
    for each in np.flatnonzero(numbers).tolist():
        numbers[each] = prepositions.setdefault(spellings[each].lower(), len(prepositions))
    kinds[marked] = len(store.relations) + numbers[types]
    return kinds


@helper
def _head(arcs: np.ndarray, position: int, low: int, high: int) -> int:
    """The token itself, if its head is not in the document."""
    head = position + arcs[np.uint64(position), 0]
    return head if np.uint64(head - low) < np.uint64(high - low) else position


@helper
def _is(flags: np.ndarray, tokens: np.ndarray, position: int) -> bool:
    return flags[np.uint32(tokens[np.uint64(position)])]


@helper
def _role(arcs: np.ndarray, roles: np.ndarray, position: int) -> int:
    return roles[np.uint16(arcs[np.uint64(position), 1])]


@kernel
def _links(
    tokens: np.ndarray,
    arcs: np.ndarray,
    spans: np.ndarray,
    roles: np.ndarray,
    kept: np.ndarray,
    words: np.ndarray,
    adpositions: np.ndarray,
    wanted: np.ndarray,
    found: np.ndarray,
) -> int:
    """Fill columns of `found` with the fields of `Links`. A span is a document, a stretch of it, and its bounds."""
    n = 0
    for document, start, end, low, high in spans:
        for token in range(start, end):
            head = _head(arcs, token, low, high)
            above = _head(arcs, head, low, high)
            if not (_is(wanted, tokens, token) | _is(wanted, tokens, head) | _is(wanted, tokens, above)):
                continue
            role, preposition = _role(arcs, roles, token), -1
            if role == _OBLIQUE:
                for other in range(max(low, token - _REACH), min(high, token + _REACH)):
                    if other + arcs[other, 0] == token and _role(arcs, roles, other) == _CASE:
                        preposition = other
                        break
            elif role == _OBJECT and _role(arcs, roles, head) == _CONJUNCTION:
                head = above
            elif role == _OBJECT and (_role(arcs, roles, head) == _PREPOSITION or _is(adpositions, tokens, head)):
                if above != head:
                    preposition, head = head, above
            elif role == _PREPOSITION_IF_TAGGED and _is(adpositions, tokens, token):
                continue
            relation = arcs[token, 1] & 0xFFFF
            head, dependent = head - (tokens[head] == JOINED), token - (tokens[token] == JOINED)
            between_words = (head != dependent) & _is(words, tokens, head) & _is(words, tokens, dependent)
            concerned = _is(wanted, tokens, head) | _is(wanted, tokens, dependent)
            found[0, n], found[1, n], found[2, n] = document, head, dependent
            found[3, n], found[4, n] = relation, preposition
            n += between_words & concerned & (kept[relation] | (preposition >= 0))
    return n
