"""The Change page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("word_change", "One word", "change.word:WordChangePanel"),
    ("change", "Rank words", "change.ranking:RankingPanel"),
    ("model_change", "Two models", "change.models:ModelsPanel"),
)
