"""The Bias page."""

TABS: tuple[tuple[str, str, str], ...] = ()
