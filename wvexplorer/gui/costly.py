"""A question that needs long work first: the panel offers to start that, and to stop it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.call import Call
from wvexplorer.base.progress import Progress
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.basic import button, tooltip
from wvexplorer.gui.widgets.status import Offers


class Costly(Call):
    """Answers at once if the cache holds all that `needs` makes, and otherwise raises `NotCached`."""

    def __init__(
        self, answer: Call, *, needs: Call, title: str, start: str, about: str, meanwhile: Call | None = None
    ) -> None:
        """`start` is the button that runs `needs`, as a job of this `title`.

        Until then the panel says what it is `about`, or shows the result of `meanwhile`.
        """
        super().__init__(answer.function, *answer.args, **answer.kwargs)
        self._stamps = answer._stamps
        self.needs, self.title, self.start, self.about, self.meanwhile = needs, title, start, about, meanwhile

    def run(self, progress: Progress, cache: Cache = NO_PROJECT) -> Any:
        self.needs.run(progress.part(), cache.without_making())
        return super().run(progress, cache)

    def same_as(self, other: Call | None) -> bool:
        if not isinstance(other, Costly) or not super().same_as(other):
            return False
        return self.meanwhile.same_as(other.meanwhile) if self.meanwhile else other.meanwhile is None


class Starter(QObject):
    """Starts and stops the work that a panel's question lacks. It outlives the question, and serves all pages."""

    def __init__(self, parent: QObject, session: Session, changed: Callable[[], object]) -> None:
        """`changed` is called when such work begins or ends."""
        super().__init__(parent)
        self._session, self._changed = session, changed
        self.lacking: Costly | None = None
        self._job: Job | None = None
        self.button = button("", lambda: self._job.cancel() if self._job else self.start(), "primary")
        self.button.hide()
        session.jobs.changed.connect(self._follow)

    def offer(self, costly: Costly | None) -> None:
        self.lacking, self._job = costly, self._session.jobs.find(costly.title) if costly else None
        self.button.setVisible(bool(costly and costly.meanwhile))
        if costly:
            self.button.setText("Stop" if self._job else costly.start)
            self.button.setToolTip(tooltip(costly.about))

    def message(self) -> tuple[str, Offers]:
        """For a question that has nothing to show meanwhile."""
        assert self.lacking is not None
        if self._job:
            return f"{self.lacking.title}. You can go on working meanwhile.", {"Stop": self._job.cancel}
        return self.lacking.about, {self.lacking.start: self.start}

    def start(self) -> None:
        """Whatever the work publishes tells all pages that more is in the cache."""
        session, costly = self._session, self.lacking
        if costly and not session.jobs.find(costly.title):
            work = partial(costly.needs.run, cache=session.project.cache)
            handlers: dict[str, Any] = dict.fromkeys(("partial", "done"), lambda _: session.contents_changed.emit())
            session.jobs.start(session, work, queue="work", title=costly.title, notice=session.said.emit, **handlers)

    def _follow(self) -> None:
        if self.lacking and self._session.jobs.find(self.lacking.title) is not self._job:
            self.offer(self.lacking)
            self._changed()
