"""Run work off the GUI thread, and bring its outcome back exactly once."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Literal

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from wvexplorer.base.errors import Cancelled, explain
from wvexplorer.base.progress import Progress

# "query": look-ups, several at once. "work": whatever builds something for the project, in turn.
# "save": small changes to the project, in turn, and never dropped.
Queue = Literal["query", "work", "save"]
_THREADS: dict[Queue, int] = {"query": 6, "work": 1, "save": 1}
Handler = Callable[[Any], object]


class Job(Progress):
    """Its handlers run on the GUI thread, unless their owner is gone or the job was dropped."""

    def __init__(self, runner: "Jobs", owner: QObject, queue: Queue, title: str, handlers: dict[str, Handler]) -> None:
        super().__init__()
        self.owner, self.queue, self.title, self.handlers = owner, queue, title, handlers
        self.state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
        self.preview: Callable[[Any], Any] = lambda value: value  # runs on the job's thread
        self._runner = runner
        self._latest: list[Any] = []
        self._lock = threading.Lock()

    def publish(self, partial: object) -> None:
        """Only the newest waits for the GUI thread."""
        shown = self.preview(partial)
        with self._lock:
            waiting, self._latest = self._latest, [shown]
        if not waiting:
            self._runner.post(self._show_latest)

    def notice(self, text: str) -> None:
        self._runner.post(lambda: self.tell("notice", text))

    def drop(self) -> None:
        """Cancel, and hear no more of it."""
        self.handlers = {}
        self.cancel()

    def tell(self, event: str, value: Any) -> bool:
        handler = self.handlers.get(event) if shiboken6.isValid(self.owner) else None
        if handler is not None:
            handler(value)
        return handler is not None

    def _show_latest(self) -> None:
        with self._lock:
            (latest,), self._latest = self._latest, []
        self.tell("partial", latest)


class Jobs(QObject):
    changed = Signal()  # a job began or ended
    failed = Signal(object)  # an exception that is a fault, or that no handler took
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.active: list[Job] = []
        self._pools = {queue: ThreadPoolExecutor(threads, queue) for queue, threads in _THREADS.items()}
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        owner: QObject,
        work: Callable[[Job], Any],
        *,
        queue: Queue = "query",
        title: str = "",
        preview: Callable[[Any], Any] | None = None,
        **handlers: Handler,
    ) -> Job:
        """Call `work(progress)` on a thread. A job with a title shows in the status bar.

        The handlers are `partial(value)` and `notice(text)`, and then exactly one of `done(value)`,
        `failed(exception)` and `cancelled(exception)`.
        """
        job = Job(self, owner, queue, title, handlers)
        job.preview = preview or job.preview
        if not self._closed:
            self.active.append(job)
            self._pools[queue].submit(self._run, job, work)
            self.changed.emit()
        return job

    def post(self, function: Callable[[], object]) -> None:
        """Call a function on the GUI thread, from any thread."""
        if not self._closed:
            self._posted.emit(function)

    def working(self) -> list[Job]:
        return [job for job in self.active if job.queue == "work"]

    def find(self, title: str) -> Job | None:
        """The work of this title that is waiting or under way."""
        return next((job for job in self.working() if job.title == title), None)

    def close(self) -> None:
        """Stop everything but saving, and wait for the threads."""
        self._closed = True
        for job in self.active:
            job.handlers = {}
            if job.queue != "save":
                job.cancel()
        for pool in self._pools.values():
            pool.shutdown()
        self.active.clear()

    def _call(self, function: Callable[[], object]) -> None:
        function()

    def _run(self, job: Job, work: Callable[[Job], Any]) -> None:
        try:
            job.check()
            job.state = "running"
            self.post(partial(self._end, job, "done", work(job)))
        except Cancelled as stop:
            self.post(partial(self._end, job, "cancelled", stop.with_traceback(None)))
        except Exception as error:  # kept in no variable, or it would form a cycle with this frame and hold the data
            self.post(partial(self._end, job, "failed", error))
            if self._closed:
                logging.getLogger("wvexplorer").warning("A job failed while closing", exc_info=error)

    def _end(self, job: Job, state: Any, value: Any) -> None:
        if self._closed:
            return
        job.state = state
        self.active.remove(job)
        wanted = bool(job.handlers) or not job.cancelled
        try:
            handled = job.tell(state, value)
            if state == "failed" and wanted and (not handled or explain(value) is None):
                self.failed.emit(value)
        finally:
            job.handlers = {}
            self.changed.emit()


class Latest:
    """One current query: starting another drops the one before."""

    def __init__(self, jobs: Jobs, owner: QObject) -> None:
        self._jobs, self._owner = jobs, owner
        self.job: Job | None = None

    def start(self, work: Callable[[Job], Any], **details: Any) -> Job:
        self.drop()
        self.job = self._jobs.start(self._owner, work, **details)
        return self.job

    def drop(self) -> None:
        if self.job is not None:
            self.job.drop()
            self.job = None

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.state in ("waiting", "running")
