"""The Senses page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("senses", "Senses", "senses.senses:SensesPanel"),
    ("sense_shares", "By period or group", "senses.shares:SharesPanel"),
    ("two_sentences", "Two sentences", "senses.sentences:SentencesPanel"),
)
