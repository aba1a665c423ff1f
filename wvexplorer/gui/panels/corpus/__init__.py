"""The Corpus page."""

TABS: tuple[tuple[str, str, str], ...] = ()
