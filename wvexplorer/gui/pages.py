"""The list of pages. A page has one tab or several, and a tab's panel is built when it is first shown."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Tab:
    key: str  # for `session.go`, and for its settings in a project
    title: str
    panel: str  # "page.module:Class" within wvexplorer.gui.panels

    def load(self) -> Any:
        """Its panel's class."""
        module, _, name = self.panel.partition(":")
        return getattr(import_module(f"wvexplorer.gui.panels.{module}"), name)


@dataclass(frozen=True)
class Page:
    group: str
    title: str  # in lower case, also the name of its package and of its help in docs/pages/
    tabs: tuple[Tab, ...]


_GROUPS = {
    "Prepare": ("Corpus", "Train"),
    "Explore": ("Neighbours", "Analogies", "Map", "Clusters", "Matrices", "Concordance"),
    "Study": ("Change", "Bias", "Senses", "Evaluate", "Report"),
}
PAGES = tuple(
    Page(group, title, tuple(Tab(*tab) for tab in import_module(f"wvexplorer.gui.panels.{title.lower()}").TABS))
    for group, titles in _GROUPS.items()
    for title in titles
)
TABS = {tab.key: (page, tab) for page in PAGES for tab in page.tabs}
