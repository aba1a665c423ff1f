"""Words in groups."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("tree", "cluster words in a dendrogram", "clusters.tree:cluster_tree", "results.clusters:draw_tree"),
    Question("kmeans", "group the vocabulary by k-means", "clusters.groups:kmeans_clusters"),
)
