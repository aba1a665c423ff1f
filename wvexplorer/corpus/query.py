"""From what the user types to the words of a corpus."""

import fnmatch
import re
import time

import numpy as np

from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.spelling import unknown_word
from wvexplorer.corpus import splitting
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokeniser import REASONS, spell, words_of, written_tokens

MATCHES = {"words": "Words, with * ? and |", "pattern": "Regular expression", "exact": "Exactly as typed"}
LONGEST = 100  # words


def parse(corpus: Corpus, query: str, match: str = "words", *, literal: bool = False) -> list[np.ndarray]:
    """For each word of a query, the ids that may stand there.

    What is itself a word of the corpus is never a wildcard. Words that the corpus drops are left out of a phrase.
    With `literal`, such a word is no regular expression either.
    """
    if not query.strip():
        raise UserError("There is nothing to look for; type a word or a phrase.")
    if len(query.split()) > LONGEST:
        raise UserError(f"The query has over {LONGEST} words; shorten it.")
    if (literal or match != "pattern") and (found := corpus.exactly(query)) is not None:
        return [np.array([found])]
    if match == "pattern":
        return [_by_pattern(corpus, piece) for piece in query.split()]
    if match == "exact":
        raise _unknown(corpus, query)
    pieces = [query] if corpus.find_all(query) else re.sub(r"\s*\|\s*", "|", query).split()
    phrase = []
    while pieces:
        if corpus.options.phrases and len(pieces) > 1 and (joined := corpus.find_all(" ".join(pieces[:2]))):
            phrase.append(np.array(joined))
            pieces = pieces[2:]
        else:
            phrase += _piece(corpus, pieces.pop(0))
    if not phrase:
        raise _unknown(corpus, query.strip())
    return phrase


def _piece(corpus: Corpus, piece: str) -> list[np.ndarray]:
    if found := corpus.find_all(piece):
        return [np.array(found)]
    if re.search(r"[*?|]", piece):
        ids = {i for choice in filter(None, piece.split("|")) for i in _by_wildcard(corpus, choice)}
        if ids:
            return [np.array(sorted(ids))]
        if re.search(r"[*?|]", piece.rstrip("?")) or not piece.rstrip("?"):  # else it is a question's last word
            raise _unmatched(piece)
    tokens = written_tokens(piece, corpus.options) or [piece]  # “liberty,” or Chinese without spaces
    phrase = []
    for token, word in zip(tokens, words_of(tokens, corpus.options), strict=True):
        if isinstance(word, str):
            if not (found := corpus.find_all(token)):
                raise _unknown(corpus, token)
            phrase.append(np.array(found))
    return phrase


def _by_wildcard(corpus: Corpus, piece: str) -> list[int]:
    if "*" not in piece and "?" not in piece:
        return corpus.find_all(piece)
    piece = spell(piece, corpus.options)
    flags = re.IGNORECASE if corpus.options.unit == "lemma_pos" and corpus.options.lowercase else 0
    matches = re.compile(fnmatch.translate(piece.replace("[", "[[]")), flags).match
    literals = [""] if flags else re.split(r"[*?]", piece)
    words, longest = corpus.words, max(literals, key=len)
    if literals[0]:
        return [i for i in corpus.beginning(literals[0]).tolist() if matches(words[i])]
    return [i for i, word in enumerate(words) if longest in word and matches(word)]


def _by_pattern(corpus: Corpus, piece: str) -> np.ndarray:
    options = corpus.options
    matches = splitting.user_pattern(spell(piece, options.replace(lowercase=False)), options.lowercase).fullmatch
    deadline, ids = time.monotonic() + splitting.PATTERN_SECONDS, []
    try:
        for start in range(0, len(corpus.words), 1000):
            block = enumerate(corpus.words[start : start + 1000], start)
            ids += [i for i, word in block if matches(word, timeout=max(deadline - time.monotonic(), 0))]
    except TimeoutError:
        raise splitting.too_slow(piece) from None
    if not ids:
        raise _unmatched(piece)
    return np.array(ids)


def _unmatched(piece: str) -> UnknownWord:
    return UnknownWord(f"No word in the corpus matches “{piece}”; try a wider search.", piece)


def _unknown(corpus: Corpus, word: str) -> UnknownWord:
    reason = words_of([" ".join(word.split())], corpus.options)[0]
    if isinstance(reason, int):
        return UnknownWord(
            f"This corpus drops {REASONS[reason]}, such as “{word}”; change its settings to keep them.", word
        )
    return unknown_word(word, "does not occur in the corpus", corpus.words)
