"""The count matrices of a corpus, each made once. They are shared, so never change one in place."""

from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.cache import cached
from wvexplorer.base.compute.memory import free_memory
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.training.plan import gigabytes

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from wvexplorer.corpus.counts.cooccurrence import Cooccurrences

KINDS = ("counts", "tfidf", "cooccurrence", "ppmi")
FEW_DOCUMENTS = 10  # with fewer columns than this, rows of TF-IDF cannot tell words apart
_PASSAGE = 500  # words
_CELL_BYTES, _DOCUMENT_BYTES = 24, 200  # the matrix and one turned copy; a name and a few scores


def count_matrix(
    corpus: Corpus, kind: str, *, window: int = 5, min_count: int = 1, progress: Progress | None = None
) -> "csr_array":
    """Row i is `corpus.words[i]`, for the words that occur `min_count` times; a row's columns may be unsorted.

    The columns of "counts" are the documents, and those of "tfidf" the documents of `tf_idf_documents`. Those of
    "cooccurrence" and "ppmi" are the words again, within a window that passes over rarer words, as in training.
    """
    from wvexplorer.corpus.counts.matrices import ppmi, tf_idf

    if kind not in KINDS:
        raise UserError(f"There is no matrix called “{kind}”; choose one of {', '.join(KINDS)}.")
    work, n_words = progress or Progress(), words_reaching(corpus, min_count)

    def make() -> "csr_array":
        if kind in ("counts", "tfidf"):
            counts = document_counts(corpus if kind == "counts" else tf_idf_documents(corpus), work)
            counts = counts if n_words == counts.shape[0] else counts[:n_words]
            return counts if kind == "counts" else tf_idf(counts)
        pairs = window_index(corpus, window, n_words, work).matrix(work)
        return ppmi(pairs) if kind == "ppmi" else pairs

    return cached(corpus, (kind, n_words, window if kind in KINDS[2:] else None), make)


def words_reaching(corpus: Corpus, min_count: int) -> int:
    if not (n_words := int(np.count_nonzero(corpus.frequencies >= min_count))):
        raise UserError(f"No word occurs at least {min_count:,} times; lower the minimum count or open more text.")
    return n_words


def passage_length(corpus: Corpus) -> int:
    """In words: shorter in a short text, so that there are still some passages to compare."""
    return min(_PASSAGE, max(5, corpus.n_tokens // 20))


def in_passages(corpus: Corpus, length: int) -> Corpus:
    return cached(corpus, ("passages", length), lambda: corpus.passages(length))


def tf_idf_documents(corpus: Corpus) -> Corpus:
    """The corpus itself or, if it has very few documents, its passages."""
    return corpus if corpus.n_documents >= FEW_DOCUMENTS else in_passages(corpus, passage_length(corpus))


def document_counts(corpus: Corpus, progress: Progress) -> "csr_array":
    from wvexplorer.corpus.counts.matrices import term_document

    def make() -> "csr_array":
        require_memory(corpus)
        return term_document(*corpus.document_stream(), len(corpus.terms), progress)

    return cached(corpus, "documents", make)


def require_memory(corpus: Corpus, dimensions: int = 0) -> None:
    """Refuse to count the words by document, and to give each document so many numbers, unless that fits."""
    cells = int(corpus.document_frequencies.sum())
    needed = 4 * corpus.n_tokens + _CELL_BYTES * cells + (_DOCUMENT_BYTES + 24 * dimensions) * corpus.n_documents
    if needed > (free := free_memory()):
        raise UserError(
            f"A matrix of {corpus.n_documents:,} documents would need about {gigabytes(needed)} of memory "
            f"and {gigabytes(free)} is free; choose fewer documents or longer passages, or close other programs."
        )


def runs_of(ids: np.ndarray, sizes: np.ndarray, most: int) -> list[np.ndarray]:
    """`ids` in runs whose `sizes` add up to about `most`."""
    return np.split(ids, np.flatnonzero(np.diff(np.cumsum(sizes) // most)) + 1)


def window_index(corpus: Corpus, window: int, n_words: int, progress: Progress) -> "Cooccurrences":
    """Gives any rows of the word-word matrix, in memory that grows only with the text."""
    from wvexplorer.corpus.counts.cooccurrence import Cooccurrences

    return cached(
        corpus,
        ("window", window, n_words),
        lambda: Cooccurrences(corpus.stream(n_words), corpus.frequencies[:n_words], np.ones(window), progress),
    )
