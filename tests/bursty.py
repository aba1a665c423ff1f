"""Generated documents in which words come in bursts, and whose lengths differ widely."""

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.analysis.compare.rates import Sums


def bursty_counts(random, documents, words=1500, shape=0.5, length=1500):
    """Each document's rate for a word is gamma-distributed about a Zipf rate. A lower `shape` is burstier."""
    lengths = np.ceil(random.lognormal(np.log(length), 0.8, documents))
    rates = 0.05 / np.arange(1, words + 1)
    return random.poisson(rates[:, None] * lengths * random.gamma(shape, 1 / shape, (words, documents))), lengths, rates


def sums_of(counts, lengths):
    return Sums.of(csr_array(np.atleast_2d(counts)), np.asarray(lengths))
