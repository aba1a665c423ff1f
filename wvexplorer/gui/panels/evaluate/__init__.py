"""The Evaluate page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("evaluate", "Scores", "evaluate.scores:ScoresPanel"),
    ("classify", "Classification", "evaluate.classify:ClassifyPanel"),
    ("encoders", "Encoders", "evaluate.encoders:EncodersPanel"),
)
