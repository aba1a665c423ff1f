"""Get UMAP ready while the user is doing something else."""

from wvexplorer.base.progress import Progress
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.basic import timer


def warm_when_idle(session: Session, interval: int = 10_000) -> None:
    """Look every `interval` ms, and begin once there is something to map and no job is running."""

    def warm(progress: Progress) -> None:
        from wvexplorer.analysis.maps.projection import warm_up

        warm_up(progress)

    def look() -> None:
        if session.model is not None and not session.jobs.active:
            watch.stop()
            session.jobs.start(session, warm, failed=lambda _: None)  # a map that is asked for reports its own failure

    watch = timer(session, look, interval)
    watch.start()
