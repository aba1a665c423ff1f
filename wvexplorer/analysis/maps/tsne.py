"""t-SNE by openTSNE, on exact neighbours, started from the principal components."""

import numpy as np
from openTSNE import TSNE
from openTSNE.affinity import PerplexityBasedNN
from openTSNE.nearest_neighbors import PrecomputedNeighbors

from wvexplorer.base.compute.threads import cores
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import nearest_rows

_EXAGGERATED, _PLAIN, _REPORT_EVERY = 250, 500, 25  # iterations


def tsne_layout(unit: np.ndarray, start: np.ndarray, perplexity: float, seed: int, progress: Progress) -> np.ndarray:
    count, dimensions = start.shape
    found, cosines = nearest_rows(unit, int(3 * perplexity), progress=progress)
    progress.stage("Arranging the map (t-SNE)", _EXAGGERATED + _PLAIN)
    distances = np.sqrt(np.maximum(0, 2 - 2 * cosines.astype(np.float64)))
    threads = cores() if count > 2000 else 1
    index = PrecomputedNeighbors(found, distances)
    affinities = PerplexityBasedNN(perplexity=found.shape[1] / 3, knn_index=index, n_jobs=threads)
    jitter = np.random.default_rng(seed).normal(0, 1e-6, start.shape)
    tsne = TSNE(
        dimensions,
        early_exaggeration_iter=_EXAGGERATED,
        n_iter=_PLAIN,
        negative_gradient_method="auto" if dimensions == 2 else "bh",
        callbacks=lambda *_: progress.advance(_REPORT_EVERY),
        callbacks_every_iters=_REPORT_EVERY,
        n_jobs=threads,
        random_state=seed,
    )
    points = tsne.fit(affinities=affinities, initialization=1e-4 * start / (start[:, 0].std() or 1) + jitter)
    return np.array(points, np.float32)
