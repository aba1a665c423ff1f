"""The list of pages. A page has one tab or several, and a tab's panel is imported when it is first shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tab:
    key: str  # for `session.go`, and for its settings in a project
    title: str
    panel: str  # "module:Class" within wvexplorer.gui.panels


@dataclass(frozen=True)
class Page:
    group: str
    title: str  # also its heading in docs/pages.md
    tabs: tuple[Tab, ...]


def _page(group: str, title: str, *tabs: tuple[str, str, str]) -> Page:
    return Page(group, title, tuple(Tab(*tab) for tab in tabs))


PAGES = (
    # Corpus
    _page(
        "Prepare",
        "Train",
        ("train", "Train", "train:TrainPanel"),
    ),
    # Neighbours
    _page("Explore", "Analogies", ("analogies", "Analogies", "analogies:AnalogyPanel")),
    # Map
    # Clusters
    # Matrices
    # Concordance
    # Change
    # Bias
    # Senses
    # Evaluate
)
TABS = {tab.key: (page, tab) for page in PAGES for tab in page.tabs}
