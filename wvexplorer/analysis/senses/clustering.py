"""Sort unit vectors into senses: cut them finely, then join the groups that point the same way.

Fixed phrases make tight groups just as senses do, so what decides is the angle between the groups' centres, and not
how well the groups stand apart (the silhouette, say).
"""

import numpy as np

from wvexplorer.analysis.clusters.kmeans import lloyd
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows

MOST_SENSES = 12
_FINE = MOST_SENSES + 4  # groups to begin with
_TREE = 1000  # uses that decide the first cut
_FEWEST, _LEAST_SHARE = 4, 0.04  # of the uses, in a sense
_MAIN_SHARE = 0.2  # of an even share, in each of a number of senses that is asked for
# Two groups are one sense if their likeness reaches _ALIKE.
# Check a change with tests/benchmarks/bench_sense_quality.py.
_ALIKE, _CHANCE = 1.24, 0.8
# The last two groups also stay apart if each has so many uses, and their centres' cosine is below this.
_MANY, _APART = 100, 0.8


def _sums(vectors: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    return (labels == np.arange(count)[:, None]).astype(np.float32) @ vectors


def centres(vectors: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """At length 1; zeros for a group without members."""
    return unit_rows(_sums(vectors, labels, count))


def find_senses(
    vectors: np.ndarray,
    count: int | None = None,
    prose: np.ndarray | None = None,
    progress: Progress | None = None,
    alike: float = _ALIKE,
) -> np.ndarray:
    """Each row's sense, from 0 for the commonest. Without a `count`, a higher `alike` gives more senses.

    Only the rows that are flagged as `prose` form senses, if there are enough. The others join the nearest.
    """
    if not len(vectors):
        return np.zeros(0, int)
    if prose is None or prose.sum() < 2 * _FEWEST * (count or 2):
        prose = np.ones(len(vectors), bool)
    own = _agglomerate(vectors[prose], count, alike, progress or Progress())
    labels = (vectors @ centres(vectors[prose], own, own.max() + 1).T).argmax(axis=1)
    labels[prose] = own
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def _agglomerate(vectors: np.ndarray, count: int | None, alike: float, progress: Progress) -> np.ndarray:
    from scipy.cluster.hierarchy import fcluster, linkage

    fine, some = max(count or 1, min(_FINE, len(vectors) // _FEWEST)), vectors[:: -(-len(vectors) // _TREE)]
    if fine == 1 or len(vectors) == 1:
        return np.zeros(len(vectors), int)
    cut = fcluster(linkage(some, "ward"), fine, "maxclust") - 1
    labels = _k_means(vectors, centres(some, cut, cut.max() + 1), progress)
    least = max(_FEWEST, len(vectors) * (_MAIN_SHARE / count if count else _LEAST_SHARE))
    while (present := labels.max() + 1) > (count or 1):
        sizes, (cosines, likeness) = np.bincount(labels), _likeness(vectors, labels)
        two_clouds = present == 2 and sizes.min() >= max(_MANY, len(vectors) / 5) and cosines[0, 1] < _APART
        if sizes.min() < least:
            one = int(sizes.argmin())
        elif count or (likeness.max() >= alike and not two_clouds) or present > MOST_SENSES:
            one = int(likeness.max(axis=1).argmax())
        else:
            break
        labels = np.unique(np.where(labels == one, likeness[one].argmax(), labels), return_inverse=True)[1]
        settled = _k_means(vectors, centres(vectors, labels, present - 1), progress)
        labels = settled if settled.max() + 1 >= (count or 1) else labels
    return labels


def _likeness(vectors: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each two groups, the cosine between their true centres, and their likeness.

    That cosine is the mean cosine across the two groups, over that within them. The likeness adds the mean cosine
    across them, which keeps a tight group such as a fixed phrase with its sense; and an allowance for chance, since
    any few uses can be cut into parts that look different.
    """
    sizes = np.bincount(labels).astype(float)
    sums = _sums(vectors, labels, len(sizes))
    products = (sums @ sums.T).astype(float)
    within = np.where(sizes > 1, (products.diagonal() - sizes) / np.maximum(sizes * (sizes - 1), 1), 1).clip(1e-3)
    cross = products / np.outer(sizes, sizes)
    cosines = cross / np.sqrt(np.outer(within, within))
    likeness = cosines + cross + _CHANCE / np.sqrt(np.minimum.outer(sizes, sizes))
    np.fill_diagonal(likeness, -np.inf)
    return cosines, likeness


def _k_means(vectors: np.ndarray, start: np.ndarray, progress: Progress) -> np.ndarray:
    """A few steps. The labels have no gaps, since a group may end up empty."""
    return np.unique(lloyd(vectors, start, progress, 3, settled=1e-9)[0], return_inverse=True)[1]
