"""The Analogies page."""

TABS: tuple[tuple[str, str, str], ...] = (("analogies", "Analogies", "analogies.analogies:AnalogyPanel"),)
