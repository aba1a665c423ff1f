"""UMAP (McInnes, Healy and Melville, 2018) on cosine distance, started from the principal components.

It has umap-learn's graph, curve, schedule and defaults. It differs in finding neighbours exactly, in reading the
forces from a table, and in summing the pushes on a point before moving it. Its one kernel is compiled once.
"""

import numpy as np
from scipy import optimize, sparse

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import nearest_rows

_PUSHES = 5  # random points pushed from, for each pull along an edge
_DROPPED_BITS = 17  # a squared distance, as float32, keeps 6 bits of mantissa as its place in the tables


def umap_layout(
    unit: np.ndarray, start: np.ndarray, neighbours: int, min_distance: float, seed: int, progress: Progress
) -> np.ndarray:
    """`neighbours` counts the point itself, as umap-learn's `n_neighbors` does."""
    count, dimensions = start.shape
    found, cosines = nearest_rows(unit, neighbours - 1, progress=progress)
    graph = fuzzy_graph(found, np.maximum(0, 1 - cosines.astype(np.float64))).tocoo()
    epochs = 500 if count <= 10_000 else 200
    kept = graph.data >= 1 / epochs
    edges = np.column_stack([graph.row[kept], graph.col[kept]]).astype(np.uint32)
    weights, forces = graph.data[kept].astype(np.float32), force_table(*curve(min_distance))
    random = np.random.default_rng(seed)
    points = np.zeros((count, 3), np.float32)  # in two dimensions, nothing ever moves along the third
    points[:, :dimensions] = 10 * (start - start.min(axis=0)) / np.maximum(np.ptp(start, axis=0), 1e-12)
    points[:, :dimensions] += random.normal(0, 1e-3, start.shape)
    for epoch in progress.each(range(epochs), "Arranging the map (UMAP)"):
        run_epoch(points, edges, weights, forces, epoch, 1 - epoch / epochs, int(random.integers(1 << 63)))
    return points[:, :dimensions] - points[:, :dimensions].mean(axis=0)


def compile_kernel() -> None:
    """Compile the kernel, or load it from the disk."""
    nothing = np.empty((0, 3), np.float32)
    run_epoch(nothing, np.empty((0, 2), np.uint32), nothing.ravel(), force_table(1, 1), 0, 1.0, 0)


def fuzzy_graph(found: np.ndarray, distances: np.ndarray) -> sparse.csr_array:
    """Weights exp(-(distance - nearest distance) / σ) that sum to log2(k + 1) a point, joined as p + q - pq."""
    count, k = found.shape
    nearest = np.where(distances > 0, distances, np.inf).min(axis=1, keepdims=True)
    beyond = np.maximum(0, distances - nearest)
    low, high = np.full((count, 1), -20.0), np.full((count, 1), 10.0)  # log σ
    for _ in range(24):
        middle = (low + high) / 2
        too_wide = np.exp(-beyond / np.exp(middle)).sum(axis=1, keepdims=True) > np.log2(k + 1)
        low, high = np.where(too_wide, low, middle), np.where(too_wide, middle, high)
    weights = np.exp(-beyond / np.maximum(np.exp(high), 1e-3 * distances.mean(axis=1, keepdims=True)))
    directed = sparse.csr_array((weights.ravel(), found.ravel(), np.arange(count + 1) * k), (count, count))
    return directed + directed.T - directed * directed.T


def curve(min_distance: float) -> tuple[float, float]:
    """The a and b for which 1 / (1 + a d^2b) is nearest to 1 up to `min_distance` and an exponential decay after."""
    distances = np.linspace(0, 3, 300)[1:]
    wanted = np.minimum(1, np.exp(min_distance - distances))
    (a, b), _ = optimize.curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, wanted)
    return a, b


def force_table(a: float, b: float) -> np.ndarray:
    """For each range of squared distance, the factors that turn an offset into a pull and into a push."""
    places = np.arange(1 << (32 - _DROPPED_BITS), dtype=np.uint32)
    bits = np.minimum((places << _DROPPED_BITS) + (1 << (_DROPPED_BITS - 1)), 0x7F000000)  # mid-range, and finite
    squared = np.maximum(bits.view(np.float32).astype(np.float64), 1e-20)
    pull = -2 * a * b * squared ** (b - 1) / (1 + a * squared**b)
    push = 2 * b / ((0.001 + squared) * (1 + a * squared**b))
    return np.array([pull, push], np.float32)


@helper
def _force(points: np.ndarray, on: int, other: int, factors: np.ndarray) -> tuple[np.float32, ...]:
    x, y, z = points[on, 0] - points[other, 0], points[on, 1] - points[other, 1], points[on, 2] - points[other, 2]
    factor = factors[np.float32(x * x + y * y + z * z).view(np.uint32) >> np.uint32(_DROPPED_BITS)]
    return _clipped(factor * x), _clipped(factor * y), _clipped(factor * z)


@helper
def _clipped(value: np.float32) -> np.float32:
    return min(max(value, np.float32(-4)), np.float32(4))


@helper
def _move(points: np.ndarray, point: int, by: np.float32, x: np.float32, y: np.float32, z: np.float32) -> None:
    points[point, 0] += by * x
    points[point, 1] += by * y
    points[point, 2] += by * z


@kernel
def run_epoch(
    points: np.ndarray, edges: np.ndarray, weights: np.ndarray, forces: np.ndarray, epoch: int, rate: float, seed: int
) -> None:
    """Ascend log q(i, j) + Σ log(1 - q(i, random)), q = 1 / (1 + a d^2b), on an edge of weight w every 1/w epochs."""
    state, count, step, pulls, pushes = np.uint64(seed), np.uint64(len(points)), np.float32(rate), forces[0], forces[1]
    for edge in range(len(edges)):
        if int(weights[edge] * (epoch + 1)) == int(weights[edge] * epoch):
            continue
        head, tail = edges[edge, 0], edges[edge, 1]
        x, y, z = _force(points, head, tail, pulls)
        _move(points, head, step, x, y, z)
        _move(points, tail, -step, x, y, z)
        x = y = z = np.float32(0)
        for _ in range(_PUSHES):
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            dx, dy, dz = _force(points, head, (state >> np.uint64(32)) * count >> np.uint64(32), pushes)
            x, y, z = x + dx, y + dy, z + dz
        _move(points, head, step, x, y, z)
