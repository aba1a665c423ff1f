"""The Evaluate page."""

TABS: tuple[tuple[str, str, str], ...] = (("encoders", "Encoders", "evaluate.encoders:EncodersPanel"),)
