"""Generated documents in which words come in bursts, and whose lengths differ widely."""

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.analysis.compare.rates import Sums


def bursty_counts(random, documents, words=1500, shape=0.5, length=1500):
    """Each document's rate for a word is gamma-distributed about a Zipf rate. A lower `shape` is burstier."""
    lengths = np.ceil(random.lognormal(np.log(length), 0.8, documents))
    rates = 0.05 / np.arange(1, words + 1)
    return random.poisson(rates[:, None] * lengths * random.gamma(shape, 1 / shape, (words, documents))), lengths, rates


def authors_corpus(random, authors, texts=12, words=400, length=400, column="author", planted=1.0):
    """Two sides that differ only in their authors' tastes in words; and in "w10", by the factor `planted`."""
    from wvexplorer.corpus.importing.load import corpus_from_texts

    vocabulary, documents = np.array([f"w{i}" for i in range(words)]), []
    for author in range(sum(authors)):
        taste = random.gamma(2, 1, words) / np.arange(3, words + 3)
        taste[10] *= planted if author < authors[0] else 1
        for _ in range(texts):
            drawn = random.choice(vocabulary, (length // 10, 10), p=taste / taste.sum())
            documents.append("\n".join(" ".join(sentence) + " ." for sentence in drawn))
    writers = np.repeat(np.arange(sum(authors)), texts)
    metadata = {"side": ["AB"[int(each >= authors[0])] for each in writers], column: [f"n{each}" for each in writers]}
    return corpus_from_texts(documents, metadata, tokeniser="whitespace")


def sums_of(counts, lengths):
    return Sums.of(csr_array(np.atleast_2d(counts)), np.asarray(lengths))
