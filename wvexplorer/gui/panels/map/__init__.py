"""The Map page."""

TABS: tuple[tuple[str, str, str], ...] = (("map", "Map", "map.map:MapPanel"),)
