"""Keep a list or a map to the words of one part of speech. A word counts as what it is most often tagged."""

from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.options import option
from wvexplorer.corpus.grammar.tags import chosen_tags
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus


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
