"""The Map page."""

TABS: tuple[tuple[str, str, str], ...] = ()
