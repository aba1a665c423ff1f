"""Principal components."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.progress import Progress

_BLOCK, _PIECE, _SAMPLE = 12_500, 2500, 500  # rows: for a thread, for the processor's cache, and to guess the mean


@single_threaded_blas()  # UMAP and t-SNE start from here, and magnify any difference in rounding
def principal_components(
    vectors: np.ndarray, components: Sequence[int] = (0, 1), progress: Progress | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The rows' coordinates on these components (0 is the first), and the share of the variance on each.

    A component that the rows do not span is all zeros. Each points the way of its largest loading.
    """
    progress, (count, dim) = progress or Progress(), vectors.shape
    if count <= dim:
        mean = vectors.mean(axis=0, dtype=np.float64)
        _, lengths, directions = np.linalg.svd(vectors - mean, full_matrices=False)
        variances = lengths**2
    else:
        mean, scatter = _mean_and_scatter(vectors, progress)
        variances, columns = np.linalg.eigh(scatter)
        variances, directions = variances[::-1].clip(0), columns.T[::-1]
    basis, shares = np.zeros((dim, len(components)), vectors.dtype), np.zeros(len(components))
    for place, component in enumerate(components):
        if component < min(count - 1, dim) and variances[component] > 1e-9 * variances[0]:
            direction = directions[component]
            basis[:, place] = direction * np.sign(direction[abs(direction).argmax()])
            shares[place] = variances[component] / variances.sum()
    points = vectors @ basis
    for column, centre in zip(points.T, (mean @ basis).astype(points.dtype), strict=True):
        column -= centre  # several times quicker than by rows, which are so short
    return points, shares


def _mean_and_scatter(vectors: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """In one pass. The sums are taken about the mean of a sample, so that float32 loses nothing to cancellation."""
    count, dim = vectors.shape
    guess = vectors[:: 1 + count // _SAMPLE].mean(axis=0, dtype=np.float64).astype(vectors.dtype)
    guesses, ones = np.tile(guess, (min(count, _PIECE), 1)), np.ones(_PIECE, vectors.dtype)

    def moments(block: np.ndarray) -> np.ndarray:
        """The products, and as a last row the sums."""
        found, room = np.zeros((dim + 1, dim)), np.empty_like(guesses)
        for start in range(0, len(block), _PIECE):
            size = min(_PIECE, len(block) - start)
            near = np.subtract(block[start : start + size], guesses[:size], room[:size])
            found[:-1] += near.T @ near
            found[-1] += ones[:size] @ near
        return found

    blocks, total = np.array_split(vectors, -(-count // _BLOCK)), np.zeros((dim + 1, dim))
    progress.stage("Finding the principal components", len(blocks))
    for part in in_parallel(moments, blocks):
        total += part
        progress.advance()
    error = total[-1] / count
    return guess + error, total[:-1] - count * np.outer(error, error)
