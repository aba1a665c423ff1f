"""The Neighbours page."""

TABS: tuple[tuple[str, str, str], ...] = (("stability", "Stability", "neighbours.stability:StabilityPanel"),)
