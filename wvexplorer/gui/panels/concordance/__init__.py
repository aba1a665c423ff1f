"""The Concordance page."""

TABS: tuple[tuple[str, str, str], ...] = ()
