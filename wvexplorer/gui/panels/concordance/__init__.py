"""The Concordance page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("concordance", "Lines", "concordance.lines:LinesPanel"),
    ("collocates", "Collocates", "concordance.collocates:CollocatesPanel"),
    ("frequency", "Frequency", "concordance.frequency:FrequencyPanel"),
)
