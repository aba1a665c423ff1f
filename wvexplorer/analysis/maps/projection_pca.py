"""Principal components."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.base.threads import in_parallel, single_threaded_blas

_BLOCK = 10_000  # rows


@single_threaded_blas()  # UMAP and t-SNE start from here, and magnify any difference in rounding
def principal_components(
    vectors: np.ndarray, components: Sequence[int] = (0, 1), progress: Progress | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The rows' coordinates on these components (0 is the first), and the share of the variance on each.

    A component that the rows do not span is all zeros. Each points the way of its largest loading.
    """
    progress, (count, dim) = progress or Progress(), vectors.shape
    mean = vectors.mean(axis=0, dtype=np.float64).astype(vectors.dtype)
    blocks = [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]
    if count <= dim:
        _, lengths, directions = np.linalg.svd(vectors - mean.astype(np.float64), full_matrices=False)
        variances = lengths**2
    else:
        scatter = np.zeros((dim, dim))
        progress.stage("Finding the principal components", len(blocks))
        for part in in_parallel(lambda block: (centred := vectors[block] - mean).T @ centred, blocks):
            scatter += part
            progress.advance()
        variances, columns = np.linalg.eigh(scatter)
        variances, directions = variances[::-1].clip(0), columns.T[::-1]
    basis, shares = np.zeros((dim, len(components)), vectors.dtype), np.zeros(len(components))
    for place, component in enumerate(components):
        if component < min(count - 1, dim) and variances[component] > 1e-9 * variances[0]:
            direction = directions[component]
            basis[:, place] = direction * np.sign(direction[abs(direction).argmax()])
            shares[place] = variances[component] / variances.sum()
    return vectors @ basis - mean @ basis, shares
