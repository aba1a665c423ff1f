"""Keep a list or a map to the words of one part of speech. A word counts as what it is most often tagged."""

from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.options import option
from wvexplorer.corpus.grammar.tags import chosen_tags, matching_tags
from wvexplorer.corpus.tokenise.languages import stop_words
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

_CLOSED = "PRON|DET|ADP|AUX|CCONJ|SCONJ|PART|PRP*|WP*|WDT|DT|IN|CC|MD|TO"  # in Universal Dependencies and Penn
_FULL_LIST, _COMMONEST = 100, 30  # stop words; and the words of a corpus that make up for a shorter list


def tag_option() -> Any:
    help = "Only words that mostly have this tag, such as NOUN, NOUN|PROPN or VB*."
    return option("", "Part of speech", help, phrase="only words tagged {}")


def has_tags(source: "Embedding | Corpus") -> bool:
    """Known without reading them."""
    if isinstance(source, Embedding):
        return source.tagged or (source.corpus is not None and has_tags(source.corpus))
    return bool(source.store.manifest["sizes"].get("tags.txt"))


def word_tags(source: "Embedding | Corpus") -> tuple[tuple[str, ...], np.ndarray]:
    """The parts of speech that are known, and each word's place among them (-1 for none)."""

    def make() -> tuple[tuple[str, ...], np.ndarray]:
        tags: list[str | None] = []
        if not isinstance(source, Embedding):
            tags = source.tags or []
        elif source.tagged:
            tags = [word.rpartition("_")[2] if "_" in word else "" for word in source.words]
        elif (corpus := source.corpus) is not None and (known := corpus.tags) is not None:
            tags = [known[corpus.index[word]] if word in corpus.index else "" for word in source.words]
        codes = {name: code for code, name in enumerate(sorted(set(filter(None, tags))))}
        return tuple(codes), np.array([codes.get(tag or "", -1) for tag in tags], np.int32)

    return cached(source, "word tags", make)


def tagged_words(source: "Embedding | Corpus", tag: str) -> np.ndarray:
    """A flag for each word; all are set where no tag is asked for."""
    if not tag.strip():
        return np.ones(len(source) if isinstance(source, Embedding) else len(source.terms), bool)
    names, codes = word_tags(source)
    return np.isin(codes, chosen_tags(names, tag))


def function_words(corpus: "Corpus") -> np.ndarray:
    """A flag for each word: by its tag, or else by the language's list, or by its frequency where that is short."""

    def make() -> np.ndarray:
        names, codes = word_tags(corpus)
        if {"PRON", "PRP"} & set(names):
            return np.isin(codes, matching_tags(names, _CLOSED))
        listed, flags = stop_words(corpus.options.language), np.zeros(len(corpus.frequencies), bool)
        flags[[corpus.index[word] for word in listed if word in corpus.index]] = True
        if len(listed) < _FULL_LIST and not corpus.options.stop_words and not corpus.options.stop_list:
            flags[: min(_COMMONEST, len(flags) // 20)] = True
        return flags

    return cached(corpus, "function words", make)
