"""Import what the pages need while nothing is going on, so that their first opening does not stall the window."""

from collections import deque
from collections.abc import Callable
from functools import partial
from importlib import import_module

from wvexplorer.gui.pages import PLACES
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets.basic import timer

_PAUSE = 40  # ms between steps
_LIBRARIES = ("wvexplorer.training.train", "scipy.sparse", "scipy.cluster.hierarchy", "chardet")


def preload_when_idle(session: Session) -> None:
    """Panels define Qt classes, so they load on the GUI thread, one at a time; libraries load on a worker."""

    def load_library(name: str) -> None:
        session.jobs.start(session, lambda _: import_module(name))

    steps: deque[Callable[[], object]] = deque(place.load for place in PLACES.values())
    steps += (partial(load_library, name) for name in _LIBRARIES)

    def step() -> None:
        if not steps:
            watch.stop()
        elif not session.jobs.active:  # a worker may be importing the same module, which this thread would wait for
            steps.popleft()()

    watch = timer(session, step, _PAUSE)
    watch.start()
