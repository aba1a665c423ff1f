"""Pictures of which words are close."""

from wvexplorer.analysis.neighbours.nearest import NeighbourResult
from wvexplorer.analysis.neighbours.similarity import Similarity
from wvexplorer.figures.specs import HeatMap, Scatter


def draw_graph(result: NeighbourResult) -> Scatter:
    graph = result.graph
    shown = f"The first {len(graph.words) - 1} of {len(result.table):,}. " * (len(graph.words) <= len(result.table))
    return Scatter(
        graph.points,
        graph.words,
        highlighted=(0,),
        links=graph.links,
        equal_aspect=False,
        title=result.title,
        caption=f"{shown}Lines join each word to those most like it here.",
    )


def draw_word_pairs(result: Similarity) -> HeatMap:
    return HeatMap(result.cosines, result.first_words, result.second_words, "Cosine", title=result.title)
