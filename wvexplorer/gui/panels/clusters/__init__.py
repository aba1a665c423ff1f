"""The Clusters page."""

TABS: tuple[tuple[str, str, str], ...] = ()
