"""The Neighbours page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("neighbours", "Neighbours", "neighbours.nearest:NeighbourPanel"),
    ("stability", "Stability", "neighbours.stability:StabilityPanel"),
)
