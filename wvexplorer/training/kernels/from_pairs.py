"""The count-based trainers on co-occurrences that are given, where there is no text to count them in."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from wvexplorer.base.compute.threads import cores, single_threaded_blas
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.counts.matrices import ppmi
from wvexplorer.training.kernels.factorise import PpmiSvd
from wvexplorer.training.kernels.glove import Glove
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text


def learn_from_pairs(pairs: csr_array, counts: np.ndarray, settings: Settings, progress: Progress) -> np.ndarray:
    """Vectors by GloVe, or else by PPMI and SVD. `pairs` has a row and a column for each of the words' `counts`."""

    class GivenSvd(PpmiSvd):
        def matrix(self, progress: Progress) -> csr_array:
            return ppmi(pairs, settings.smoothing, settings.shift)

    class GivenGlove(Glove):
        def pair_rows(self, progress: Progress) -> Callable[[np.ndarray], tuple[np.ndarray, np.ndarray, np.ndarray]]:
            def rows_of(words: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
                rows = pairs[words]
                return rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data

            return rows_of

    no_text = Text(np.empty(0, np.int32), counts, np.zeros(1, np.int64))
    with WorkerPool(cores()) as pool, single_threaded_blas():
        trainer = (GivenGlove if settings.algorithm == "glove" else GivenSvd)(no_text, settings, pool)
        for _ in trainer.steps(progress):
            progress.check()
        return trainer.learned(len(counts)).vectors
