"""Long work that a tab starts from a button."""

from collections.abc import Callable
from typing import Any

from wvexplorer.base.errors import explain
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.panel import Panel


def start_work(panel: Panel, title: str, work: Callable[[Job], Any]) -> Job:
    """However it ends, the tab then asks its question again."""

    def ended(outcome: object) -> None:
        if isinstance(outcome, Exception) and explain(outcome):
            panel.session.jobs.failed.emit(outcome)
        panel.ask_again()

    return panel.session.jobs.start(panel, work, lane="work", title=title, done=ended, failed=ended, cancelled=ended)
