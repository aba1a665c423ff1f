"""Hierarchical clustering: a tree of words, and the clusters that a cut through it gives."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.chosen_words import chosen_rows, unit_vectors
from wvexplorer.analysis.clusters.groups import Clusters, describe_clusters
from wvexplorer.analysis.clusters.kmeans import members_of
from wvexplorer.analysis.parts_of_speech import tag_option
from wvexplorer.analysis.procedure import idle_with_words, procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import WORD_LIMIT, Options, option
from wvexplorer.base.wording import counted
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

MOST_LEAVES = 2000
LINKAGES = {"average": "Average", "ward": "Ward", "complete": "Complete", "single": "Single"}
_MOST_ORDERED = 300  # leaves; putting similar ones side by side takes cubic time


@dataclass(frozen=True)
class TreeOptions(Options):
    n: int = option(
        30, "Words", "How many words to take, unless they are listed.", phrase=WORD_LIMIT, low=1, high=MOST_LEAVES
    )
    clusters: int | None = option(
        None, "Clusters", "Where to cut the tree.", phrase="{} cluster{s}", low=1, high=MOST_LEAVES
    )
    cut: float | None = option(
        None,
        "Cut at",
        "Cut at this distance, whatever the number of clusters.",
        phrase="the tree cut at a distance of {}",
        low=0,
    )
    linkage: str = option(
        "ward",
        "Linkage",
        "How the distance between two groups is measured.",
        phrase={
            "ward": "Ward’s linkage",
            "average": "average linkage",
            "complete": "complete linkage",
            "single": "single linkage",
        },
        choices=LINKAGES,
    )
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Tree(Clusters):
    """The words are in the order of the leaves."""

    linkage: np.ndarray  # as SciPy makes it
    similarities: np.ndarray
    cut: float
    measure: str
    model_name: str


@procedure("Trees were built by agglomerative clustering of unit vectors.", idle=idle_with_words)
def cluster_tree(
    model: Embedding, words: Sequence[str] | None = None, around: str | None = None, options: TreeOptions | None = None
) -> Tree:
    """A dendrogram of `words`, or of the `options.n` nearest to `around`, or of the most frequent."""
    options = options or TreeOptions()
    rows, notes = chosen_rows(model, words, options.n, around, options.tag)
    if len(rows) > MOST_LEAVES:
        raise UserError(f"A tree takes up to {MOST_LEAVES:,} words, not {len(rows):,}; choose fewer, or use k-means.")
    rows = np.sort(rows)  # so that the order of a list does not matter
    linkage, order = _grow(unit_vectors(model, rows), options.linkage)
    rows = rows[order]
    unit = unit_vectors(model, rows)
    wanted = options.clusters or max(1, round((len(rows) / 1.5) ** 0.5))
    cut = _height_for(linkage[:, 2], wanted) if options.cut is None else options.cut
    groups = _cut(linkage, cut)
    centres = unit_rows(np.array([unit[members].sum(axis=0) for members in members_of(groups)]))
    measure = "Ward’s distance" if options.linkage == "ward" else f"Cosine distance, {options.linkage} linkage"
    return Tree(
        title=f"Tree of {counted(len(rows), 'word')}" + f" around “{around}”" * (around is not None),
        summary=f"{len(rows):,} of {len(model):,} words, in {counted(len(centres), 'cluster')}. "
        "Words that join further to the right are used more alike.",
        notes=tuple(notes),
        linkage=linkage,
        similarities=unit @ unit.T,
        cut=cut,
        measure=measure,
        model_name=model.name,
        **describe_clusters(model, rows, groups, np.einsum("ij,ij->i", unit, centres[groups])),
    )


def _grow(unit: np.ndarray, method: str) -> tuple[np.ndarray, np.ndarray]:
    """The linkage, with its leaves numbered from the top down, and the row of `unit` that each leaf is."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    if len(unit) < 2:
        return np.empty((0, 4)), np.zeros(1, int)
    exact = unit.astype(np.float64)
    distances = np.maximum(0, 1 - squareform(exact @ exact.T, checks=False))
    if method == "ward":  # which is defined for straight-line distances only
        distances = np.sqrt(2 * distances)
    linkage = hierarchy.linkage(distances, method, optimal_ordering=len(unit) <= _MOST_ORDERED)
    order = hierarchy.leaves_list(linkage)
    linkage[:, :2] = np.r_[np.argsort(order), len(unit) : 2 * len(unit)][linkage[:, :2].astype(int)]
    return linkage, order


def _height_for(heights: np.ndarray, clusters: int) -> float:
    """Midway between the joins that leave this many clusters and one fewer."""
    levels, joins = np.r_[0, heights, 1.04 * heights.max(initial=0)], max(0, len(heights) + 1 - clusters)
    return float(levels[joins : joins + 2].mean())


def _cut(linkage: np.ndarray, height: float) -> np.ndarray:
    from scipy.cluster.hierarchy import fcluster

    flat = fcluster(linkage, height, "distance") if len(linkage) else np.ones(1, int)
    return np.r_[0, np.cumsum(flat[1:] != flat[:-1])]
