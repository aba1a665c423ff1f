"""The Matrices page."""

TABS: tuple[tuple[str, str, str], ...] = ()
