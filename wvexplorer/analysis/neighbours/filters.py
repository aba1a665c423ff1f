"""Which words may be listed as neighbours: by frequency, spelling and part of speech."""

import fnmatch
import re
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.parts_of_speech import tag_option, tagged_words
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
    tag: str = tag_option()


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
        allowed &= tagged_words(model, wanted.tag)
        terms.append(f"tagged {wanted.tag.strip().upper()}")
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
