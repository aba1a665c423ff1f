"""The Clusters page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("clusters", "Tree", "clusters.tree:TreePanel"),
    ("kmeans", "K-means", "clusters.kmeans:KMeansPanel"),
)
