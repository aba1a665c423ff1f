"""The Neighbours page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("neighbours", "Neighbours", "neighbours.nearest:NeighbourPanel"),
    ("compare_neighbours", "Side by side", "neighbours.compare:ComparePanel"),
    ("similarity", "Why close?", "neighbours.similarity:SimilarityPanel"),
    ("lists", "Word lists", "neighbours.lists:ListPanel"),
    ("stability", "Stability", "neighbours.stability:StabilityPanel"),
)
