"""The picture of a tree of words."""

from wvexplorer.analysis.clusters.tree import Tree
from wvexplorer.figures.specs import Dendrogram


def draw_tree(result: Tree, heat_map: bool = True) -> Dendrogram:
    squares = " The squares are cosines, with the same words across as down; the diagonal is 1." * heat_map
    return Dendrogram(
        result.linkage,
        result.words,
        result.cut,
        result.similarities if heat_map else None,
        title=result.title,
        x_label=result.measure,
        caption=f"{result.summary}{squares} Model: {result.model_name}.",
    )
