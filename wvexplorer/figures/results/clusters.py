"""The picture of a tree of words."""

from wvexplorer.analysis.clusters.tree import Tree
from wvexplorer.figures.specs import Dendrogram


def draw_tree(result: Tree, heat_map: bool = True) -> Dendrogram:
    return Dendrogram(
        result.linkage,
        result.words,
        result.cut,
        result.similarities if heat_map else None,
        title=result.title,
        x_label=result.measure,
        caption=result.summary + " The squares are cosines, with the same words across as down." * heat_map,
    )
