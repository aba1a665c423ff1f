"""From what the user types to the words of a corpus."""

import fnmatch
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.io.word_lists import list_entries
from wvexplorer.base.spelling import not_found, unknown_word
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.tags import matching_tags, tagged_types, type_tags
from wvexplorer.corpus.lemma_forms import as_forms, bare_lemma
from wvexplorer.corpus.tokenise import splitting
from wvexplorer.corpus.tokenise.tokeniser import REASONS, spell, words_of, written_tokens

MATCHES = {
    "words": "Words, with * ? and |",
    "forms": "Forms only, not lemmas",
    "pattern": "Regular expression",
    "exact": "Exactly as typed",
}
LONGEST = 100  # words
_ANNOTATED = re.compile(r"(?P<word>[^{}]*?)(?:\{(?P<lemma>[^{}]+)\})?(?:_(?P<tag>[^_{}]+))?")  # saw{see}_VERB

_Place = list[list[int]]  # in a phrase: for each view of the corpus, the ids of the words that may stand there


@dataclass(frozen=True, eq=False)
class Query:
    """A word or phrase, or several between commas."""

    title: str
    phrases: dict[str, list[np.ndarray]]  # as `parse_types` gives them, for the entries that the corpus has
    notes: tuple[str, ...]

    def single_words(self) -> np.ndarray:
        """A flag for each type of token that is any of them, where no phrase will do."""
        if longer := [entry for entry, phrase in self.phrases.items() if len(phrase) > 1]:
            raise UserError(f"“{longer[0]}” is more than one word; give single words here.")
        return np.any([types for (types,) in self.phrases.values()], axis=0)


def parse_queries(corpora: Sequence[Corpus], query: str, match: str = "words") -> list[Query]:
    """The query in each corpus. An entry that none has is noted or, if there is no other, refused."""
    literal = match == "pattern" or any(
        corpus.exactly(query.strip()) is not None or ("," in query.split() and corpus.options.punctuation)
        for corpus in corpora
    )
    entries = (query,) if literal else list_entries(query)
    found: list[dict[str, list[np.ndarray]]] = [{} for _ in corpora]
    problems = []
    for entry in entries:
        for corpus, phrases in zip(corpora, found, strict=True):
            try:
                phrases[entry] = parse_types(corpus, entry, match)
            except UnknownWord as problem:
                problems.append(problem)
    if not any(found):
        raise problems[0]
    missing = [entry for entry in entries if not any(entry in phrases for phrases in found)]
    notes = tuple(not_found(missing))
    return [Query(listed([entry.strip() for entry in entries], 4), phrases, notes) for phrases in found]


def parse_query(corpus: Corpus, query: str, match: str = "words") -> Query:
    return parse_queries([corpus], query, match)[0]


def parse(corpus: Corpus, query: str) -> list[np.ndarray]:
    """For each word of a query, the ids that may stand there."""
    return [np.array(ids) for (ids,) in _parse([corpus], query, "words")]


def parse_types(corpus: Corpus, query: str, match: str = "words") -> list[np.ndarray]:
    """For each word of a query, a flag for each type of token. Among lemmas, a token also matches by its form.

    A word may be followed by a lemma and a part of speech, and any of the three may be left out: saw{see}_VERB,
    {see}, _VERB.
    """
    if match == "exact" and (found := corpus.exactly(query)) is not None:
        return [corpus.type_ids == found]
    if match not in ("words", "forms") or not re.search("[_{]", query) or len(query.split()) > LONGEST:
        return _plain_types(corpus, query, match)
    phrase = []
    for annotated, pieces in groupby(_pieces(query), lambda piece: _is_annotated(corpus, piece)):
        if annotated:
            phrase += [_annotated_types(corpus, piece, match) for piece in pieces]
        else:
            phrase += _plain_types(corpus, " ".join(pieces), match)
    return phrase


def _pieces(query: str) -> list[str]:
    return re.sub(r"\s*\|\s*", "|", query).split()


def _choices(piece: str) -> list[re.Match[str] | None]:
    """One tag holds for all alternatives, as in mind|brain_NOUN."""
    several = piece.count("_") > 1 or piece.count("{") > 1
    return list(map(_ANNOTATED.fullmatch, piece.split("|") if several else [piece]))


def _is_annotated(corpus: Corpus, piece: str) -> bool:
    """A word of the corpus is not, nor a search for joined phrases such as new_*."""

    def names_tag(tag: str | None) -> bool:
        tags = type_tags(corpus)[0]
        return bool(tag and tags and tag.strip("*?") and (tag.isupper() or matching_tags(tags, tag)))

    choices = _choices(piece)
    return all(each and (each["lemma"] or names_tag(each["tag"])) for each in choices) and not corpus.find_all(piece)


def _annotated_types(corpus: Corpus, piece: str, match: str) -> np.ndarray:
    found = np.zeros(len(corpus.type_ids), bool)
    for choice in filter(None, _choices(piece)):
        flags = corpus.type_ids >= 0
        if choice["tag"]:
            flags &= tagged_types(corpus, choice["tag"])
        if choice["lemma"]:
            options = corpus.options.replace(unit="lemma", phrases=False)
            lemmas = corpus
            if options != corpus.options:
                lemmas = cached(corpus, "lemmas", partial(corpus.with_options, options))
            ids = [i for (place,) in _parse([lemmas], choice["lemma"], "words") for i in place]
            flags &= np.pad(np.isin(lemmas.type_ids, ids), (0, len(flags)))[: len(flags)]
        if choice["word"].strip("*"):
            flags &= np.any(_plain_types(corpus, choice["word"], "forms" if choice["lemma"] else match), axis=0)
        found |= flags
    if not corpus.type_counts[found].any():
        raise _unmatched(piece)
    return found


def _plain_types(corpus: Corpus, query: str, match: str) -> list[np.ndarray]:
    views = [corpus]
    if corpus.options.unit != "form":
        views = [as_forms(corpus)] if match == "forms" else [corpus, as_forms(corpus)]
    phrase = []
    for place in _parse(views, query, match):
        flags = np.zeros(len(corpus.type_ids), bool)
        for view, ids in zip(views, place, strict=True):
            flags[: len(view.type_ids)] |= np.isin(view.type_ids, ids)
        if (flags := flags & (corpus.type_ids >= 0)).any():  # or else it is a form of a stop word
            phrase.append(flags)
    if not phrase:
        raise _unknown(corpus, query.strip())
    return phrase


def _parse(views: list[Corpus], query: str, match: str) -> list[_Place]:
    """What is itself a word of the corpus is never a wildcard. Words that the corpus drops are left out of a phrase."""
    corpus = views[0]
    if not query.strip():
        raise UserError("There is nothing to look for; type a word or a phrase.")
    if len(query.split()) > LONGEST:
        raise UserError(f"The query has over {LONGEST} words; shorten it.")
    if match == "pattern":
        return [_by_pattern(views, piece) for piece in query.split()]
    if match == "exact":
        raise _unknown(corpus, query)
    pieces = [query] if any(_found(views, query)) else _pieces(query)
    phrase = []
    while pieces:
        if corpus.options.phrases and len(pieces) > 1 and any(joined := _found(views, " ".join(pieces[:2]))):
            phrase.append(joined)
            pieces = pieces[2:]
        else:
            phrase += _piece(views, pieces.pop(0))
    if not phrase:
        raise _unknown(corpus, query.strip())
    return phrase


def _found(views: list[Corpus], word: str) -> _Place:
    """A form that occurs stands for itself and for a lemma that is spelled like it, but not for its own lemma."""
    place = [view.find_all(word) for view in views]
    if len(views) > 1 and place[1]:
        lemmas, spelled = views[0], views[1].words[place[1][0]]
        place[0] = [i for i in place[0] if spelled in (lemmas.words[i], bare_lemma(lemmas.words[i], lemmas.options))]
    return place


def _piece(views: list[Corpus], piece: str) -> list[_Place]:
    if any(found := _found(views, piece)):
        return [found]
    if re.search(r"[*?|]", piece):
        choices = [
            [_by_wildcard(view, choice) for view in views] if re.search(r"[*?]", choice) else _found(views, choice)
            for choice in filter(None, piece.split("|"))
        ]
        if any(found := [sorted(set().union(*ids)) for ids in zip(*choices, strict=True)]):
            return [found]
        if re.search(r"[*?|]", piece.rstrip("?")) or not piece.rstrip("?"):  # else it is a question's last word
            raise _unmatched(piece)
    corpus = views[0]
    tokens = written_tokens(piece, corpus.options) or [piece]  # “liberty,” or Chinese without spaces
    phrase = []
    for token, word in zip(tokens, words_of(tokens, corpus.options), strict=True):
        if isinstance(word, str):
            if not any(found := _found(views, token)):
                raise _unknown(corpus, token)
            phrase.append(found)
    return phrase


def _by_wildcard(corpus: Corpus, piece: str) -> list[int]:
    piece = spell(piece, corpus.options)
    flags = re.IGNORECASE if corpus.options.unit == "lemma_pos" and corpus.options.lowercase else 0
    matches = re.compile(fnmatch.translate(piece.replace("[", "[[]")), flags).match
    literals = [""] if flags else re.split(r"[*?]", piece)
    words, longest = corpus.words, max(literals, key=len)
    if literals[0]:
        return [i for i in corpus.beginning(literals[0]).tolist() if matches(words[i])]
    return [i for i, word in enumerate(words) if longest in word and matches(word)]


def _by_pattern(views: list[Corpus], piece: str) -> _Place:
    options = views[0].options
    matches = splitting.user_pattern(spell(piece, options.replace(lowercase=False)), options.lowercase).fullmatch
    deadline = time.monotonic() + splitting.PATTERN_SECONDS
    try:
        place = [
            [i for i, word in enumerate(view.words) if matches(word, timeout=max(deadline - time.monotonic(), 0))]
            for view in views
        ]
    except TimeoutError:
        raise splitting.too_slow(piece) from None
    if not any(place):
        raise _unmatched(piece)
    return place


def _unmatched(piece: str) -> UnknownWord:
    return UnknownWord(f"No word in the corpus matches “{piece}”; try a wider search.", piece)


def _unknown(corpus: Corpus, word: str) -> UnknownWord:
    reason = words_of([" ".join(word.split())], corpus.options)[0]
    if isinstance(reason, int):
        return UnknownWord(
            f"This corpus drops {REASONS[reason]}, such as “{word}”; change its settings to keep them.", word
        )
    return unknown_word(word, "does not occur in the corpus", corpus.words)
