"""Words laid out in two or three dimensions."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("map", "lay words out by PCA, UMAP or t-SNE", "maps.coloured:map_words", "results.maps:draw_map"),
)
