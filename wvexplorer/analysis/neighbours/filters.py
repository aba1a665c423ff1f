"""Which words may be listed as neighbours: by frequency, spelling and part of speech."""

import fnmatch
import re
from dataclasses import dataclass

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, spell
from wvexplorer.vectors.embedding import Embedding

_PIECE = 20_000  # words


@dataclass(frozen=True)
class WordFilter(Options):
    min_count: int = option(1, "Minimum count", "Leave out rarer words.", phrase=MIN_COUNT, low=1, advanced=True)
    max_count: int | None = option(
        None, "Maximum count", "Leave out commoner words.", phrase="a maximum count of {}", low=1, advanced=True
    )
    among: int | None = option(
        None,
        "Commonest",
        "Look only at this many of the most frequent words.",
        phrase="a search among the {} most frequent words",
        low=1,
        advanced=True,
    )
    pattern: str = option(
        "",
        "Spelling",
        "* is any letters, ? is one, and | parts alternatives: *ness|*ity.",
        phrase="only words spelt {}",
        advanced=True,
    )
    tag: str = option(
        "", "Part of speech", "Only words that mostly have this tag, such as NOUN.", phrase="only words tagged {}"
    )


def allowed_words(model: Embedding, wanted: WordFilter, progress: Progress) -> tuple[np.ndarray, list[str]]:
    """A flag for each word that has data and passes the filter, and the filter in words."""
    allowed, terms = model.has_data.copy(), []
    if wanted.min_count > 1 or wanted.max_count:
        if model.counts is None:
            raise UserError("This model does not say how often its words occur; filter by “Commonest”, not by uses.")
        if wanted.min_count > 1:
            allowed &= model.counts >= wanted.min_count
            terms.append(f"used at least {wanted.min_count:,} times")
        if wanted.max_count:
            allowed &= model.counts <= wanted.max_count
            terms.append(f"used at most {wanted.max_count:,} times")
    if wanted.among:
        allowed[wanted.among :] = False
        terms.append(f"among the {wanted.among:,} commonest")
    if pattern := wanted.pattern.strip():
        allowed &= cached(model, ("spelled like", pattern), lambda: _matching(model, pattern, progress), progress)
        terms.append(f"spelled like “{pattern}”")
    if wanted.tag.strip():
        names, codes = word_tags(model)
        chosen = [code for code, name in enumerate(names) if name.casefold() == wanted.tag.strip().casefold()]
        if not names:
            raise UserError("This model has no parts of speech; train on CoNLL-U or vertical files to have them.")
        if not chosen:
            raise UserError(f"No word is tagged “{wanted.tag}”; choose from {', '.join(names[:40])}.")
        allowed &= np.isin(codes, chosen)
        terms.append(f"tagged {names[chosen[0]]}")
    return allowed, terms


def _matching(model: Embedding, pattern: str, progress: Progress) -> np.ndarray:
    """Letters without a wildcard may stand anywhere in the word. A tag after the word need not be matched."""
    choices = re.split(r"\s*[|,]\s*", spell(pattern, TokeniserOptions(lowercase=False)).replace("[", "[[]"))
    choices = [each if re.search(r"[*?]", each) else f"*{each}*" for each in choices if each] or [f"*{pattern}*"]
    matches = re.compile("|".join(map(fnmatch.translate, choices)), re.IGNORECASE).match
    flags = np.empty(len(model), bool)
    for start in progress.each(range(0, len(model), _PIECE), "Matching the pattern"):
        words = model.words[start : start + _PIECE]
        if model.tagged and "_" not in pattern:
            words = [word.rpartition("_")[0] or word for word in words]
        flags[start : start + _PIECE] = [matches(word) is not None for word in words]
    return flags


def word_tags(model: Embedding) -> tuple[tuple[str, ...], np.ndarray]:
    """The parts of speech that are known, and each word's place among them (-1 for none)."""

    def make() -> tuple[tuple[str, ...], np.ndarray]:
        corpus, tags = model.corpus, []
        if model.tagged:
            tags = [word.rpartition("_")[2] if "_" in word else "" for word in model.words]
        elif corpus is not None and (known := corpus.tags) is not None:
            tags = [known[corpus.index[word]] or "" if word in corpus.index else "" for word in model.words]
        codes = {name: code for code, name in enumerate(sorted(set(tags) - {""}))}
        return tuple(codes), np.array([codes.get(tag, -1) for tag in tags], np.int32)

    return cached(model, "word tags", make)
