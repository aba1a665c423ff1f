"""Sort unit vectors into senses: cut them finely, then join the groups that point the same way.

Fixed phrases make tight groups just as senses do, so what decides is the angle between the groups' centres, and not
how well the groups stand apart (the silhouette, say).
"""

import numpy as np

from wvexplorer.analysis.clusters.kmeans import lloyd, seed_centres
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows

MOST_SENSES = 12
# Groups whose centres have at least this cosine are one sense, and a sense has at least this share of the uses.
# Averaged contexts lack the word itself, so they agree less, and they are noisier.
# Check a change with tests/benchmarks/bench_sense_counts.py.
_IN_CONTEXT, _AVERAGED = (0.75, 0.015), (0.4, 0.1)
_FEWEST = 4  # uses in a sense
_STARTS, _STEPS = 4, 25


def _sums(vectors: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    return (labels == np.arange(count)[:, None]).astype(np.float32) @ vectors


def centres(vectors: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """At length 1; zeros for a group without members."""
    return unit_rows(_sums(vectors, labels, count))


def find_senses(
    vectors: np.ndarray, count: int | None, seed: int, contextual: bool, progress: Progress | None = None
) -> np.ndarray:
    """Each row's sense, from 0 for the commonest. Without a `count`, the number of senses is chosen."""
    if not len(vectors):
        return np.zeros(0, int)
    progress, random = progress or Progress(), np.random.default_rng(seed)
    fine = min(len(vectors), max(count or 1, min(MOST_SENSES + 4, len(vectors) // _FEWEST)))
    starts = (
        seed_centres(vectors, fine, int(random.random() * len(vectors)), 1, random, progress) for _ in range(_STARTS)
    )
    tries = [_k_means(vectors, start, progress) for start in starts]
    labels = max(tries, key=lambda each: np.linalg.norm(_sums(vectors, each, fine), axis=1).sum())
    alike, least_share = _IN_CONTEXT if contextual else _AVERAGED
    while (present := labels.max() + 1) > (count or 1):
        sizes, likeness = np.bincount(labels), _likeness(vectors, labels)
        if sizes.min() < max(_FEWEST, least_share * len(vectors)):
            one = int(sizes.argmin())
        elif count or likeness.max() >= alike or present > MOST_SENSES:
            one = int(likeness.max(axis=1).argmax())
        else:
            break
        labels = np.unique(np.where(labels == one, likeness[one].argmax(), labels), return_inverse=True)[1]
        if present - 1 <= MOST_SENSES:
            labels = _k_means(vectors, centres(vectors, labels, present - 1), progress, steps=2)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def _likeness(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The cosines between the groups' true centres: the mean cosine across two groups, over that within them.

    Unlike the cosine between their means, this does not fall as groups get smaller.
    """
    sizes = np.bincount(labels).astype(float)
    sums = _sums(vectors, labels, len(sizes))
    products = (sums @ sums.T).astype(float)
    within = np.where(sizes > 1, (products.diagonal() - sizes) / np.maximum(sizes * (sizes - 1), 1), 1).clip(1e-3)
    likeness = products / np.outer(sizes, sizes) / np.sqrt(np.outer(within, within))
    np.fill_diagonal(likeness, -np.inf)
    return likeness


def _k_means(vectors: np.ndarray, start: np.ndarray, progress: Progress, steps: int = _STEPS) -> np.ndarray:
    """Labels without gaps, since a group may end up empty."""
    return np.unique(lloyd(vectors, start, progress, steps, settled=1e-9)[0], return_inverse=True)[1]
