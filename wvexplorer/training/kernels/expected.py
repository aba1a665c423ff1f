"""The pairs that skip-gram would see in an average epoch, as a matrix, for the trainers that work from counts."""

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.counts.cooccurrence import Cooccurrences
from wvexplorer.corpus.counts.matrices import for_each_cell
from wvexplorer.training.kernels.windows import keep_chances
from wvexplorer.training.trainer import Text


def expected_pairs(text: Text, window: int, sample: float, progress: Progress, threads: int) -> csr_array:
    """A pair at distance d counts (window - d + 1) / window, times the chance that subsampling keeps both words."""
    weights = np.arange(window, 0, -1) / window
    pairs = Cooccurrences(text.stream, text.counts, weights, progress).matrix(progress, threads)
    chances = keep_chances(text.counts, sample)
    pairs.data *= chances[pairs.indices]
    pairs.data *= for_each_cell(chances, pairs)
    return pairs
