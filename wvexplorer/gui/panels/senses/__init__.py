"""The Senses page."""

TABS: tuple[tuple[str, str, str], ...] = ()
