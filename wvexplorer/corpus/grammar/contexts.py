"""Dependency contexts (Levy and Goldberg 2014): a word's context is another word, in one relation and direction."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.links import link_blocks, link_kinds

_FOLDED = ("case", "prep", "agent")  # a preposition is part of a relation, not a context


@dataclass(frozen=True, eq=False)
class Contexts:
    """Each word of the text, once with each of its contexts."""

    words: np.ndarray
    contexts: np.ndarray  # numbered from the most frequent
    counts: np.ndarray  # of each context


def dependency_contexts(corpus: Corpus, n_words: int, min_count: int, progress: Progress) -> Contexts:
    """Among the `n_words` most frequent words, and without the contexts that are rarer than `min_count`."""
    ids, tokens = corpus.ids_below(n_words), corpus.lexicon.tokens.array
    prepositions: dict[str, int] = {}
    words, keys = [], []
    progress.stage("Finding the dependency contexts")
    for links in link_blocks(corpus, ids >= 0, lambda label: label not in _FOLDED, progress):
        kinds = link_kinds(corpus.store, links, prepositions)
        ends = ids[tokens[np.column_stack([links.heads, links.dependents])]]
        known = (ends >= 0).all(axis=1)
        words.append(ends[known].ravel())
        keys.append(((2 * kinds[known, None] + (0, 1)) * n_words + ends[known, ::-1]).ravel())
    distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
    order = np.argsort(-counts, kind="stable")
    ranks = np.argsort(order).astype(np.int32)
    contexts = np.concatenate([ranks[np.searchsorted(distinct, each)] for each in progress.each(keys, progress.text)])
    n_contexts = np.count_nonzero(counts >= min_count)
    kept = contexts < n_contexts
    return Contexts(np.concatenate(words)[kept], contexts[kept], counts[order[:n_contexts]])
