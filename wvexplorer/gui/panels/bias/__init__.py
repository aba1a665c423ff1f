"""The Bias page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("bias_axis", "Axis", "bias.axis:AxisPanel"),
    ("weat", "Association test", "bias.weat:WeatPanel"),
    ("bias_by_period", "By period", "bias.over_time:OverTimePanel"),
    ("debias", "Debias", "bias.debias:DebiasPanel"),
    ("connotation", "Connotation", "bias.connotation:ConnotationPanel"),
)
