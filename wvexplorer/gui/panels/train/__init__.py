"""The Train page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("train", "Train", "train.train:TrainPanel"),
    ("inside", "Inside the model", "train.inside:InsidePanel"),
)
