"""The Change page."""

TABS: tuple[tuple[str, str, str], ...] = ()
