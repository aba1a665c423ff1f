"""The resampled runs that a project keeps for its models, shared by the pages that use them."""

import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.stability.bootstrap import Runs, resample, runs_key, training_texts
from wvexplorer.base.errors import UserError
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding

_PREFIX = "stability/"
_HELD_BYTES = 200e6  # of runs in memory; the others are read again for each question


class _Shelf:
    """One model's runs in a project."""

    def __init__(self, project: Project, model: Embedding) -> None:
        self.project, self.model, self._key = project, model, runs_key(model.provenance)
        self._held: dict[int, np.ndarray] = {}

    def name(self, number: int) -> str:
        return f"{_PREFIX}{self._key}/{number}"

    def missing(self, runs: int) -> list[int]:
        kept = set(self.project.kept_keys(_PREFIX))
        return [number for number in range(runs) if self.name(number) not in kept]

    def count(self) -> int:
        return self.missing(len(self.project.kept_keys(_PREFIX)) + 1)[0]

    def vectors(self, number: int) -> np.ndarray:
        if number in self._held:
            return self._held[number]
        vectors = (self.project.get_arrays(self.name(number)) or {}).get("vectors")
        if vectors is None or vectors.shape != self.model.vectors.shape:
            with suppress(UserError):
                self.project.drop(self.name(number))
            raise UserError("A resampled run in the project is damaged; make it again under Neighbours, Stability.")
        vectors = vectors.astype(np.float32)
        if (len(self._held) + 1) * vectors.nbytes <= _HELD_BYTES:
            self._held[number] = vectors
        return vectors


@dataclass
class _State:
    shelf: _Shelf | None = None
    runs: Runs | None = None

    def keep_only(self, model: Embedding | None) -> None:
        if self.shelf and self.shelf.model is not model:
            self.shelf = self.runs = None


_states: weakref.WeakKeyDictionary[Session, _State] = weakref.WeakKeyDictionary()
_making: weakref.WeakKeyDictionary[Job, str | None] = weakref.WeakKeyDictionary()


def finished_runs(session: Session) -> Sequence[Embedding]:
    """The current model's kept runs: the same object while nothing has changed, and empty if there are none."""
    if session not in _states:
        _states[session] = _State()
        session.data_changed.connect(lambda: _states[session].keep_only(session.model))
    state, model = _states[session], session.model
    if model is None or runs_key(model.provenance) is None:
        return ()
    if state.shelf is None or state.shelf.model is not model or state.shelf.project is not session.project:
        state.shelf, state.runs = _Shelf(session.project, model), None
    count = state.shelf.count()
    if state.runs is None or len(state.runs) != count:
        state.runs = Runs(model, count, state.shelf.vectors)
    return state.runs if count else ()


def runs_under_way(session: Session) -> Job | None:
    """The job that is making the current model's runs."""
    key = session.model and runs_key(session.model.provenance)
    return next((job for job in session.jobs.working() if key and _making.get(job) == key), None)


def start_runs(session: Session, runs: int) -> None:
    """Bring the current model's runs up to this number. `contents_changed` tells of each, once it is on disk."""
    project, model = session.project, session.model
    if model is None or runs_under_way(session):
        return
    training_texts(model)
    shelf = _Shelf(project, model)

    def work(job: Job) -> None:
        _drop_orphans(project)
        numbers = shelf.missing(runs)
        job.stage("Retraining on resampled texts", len(numbers))
        for number, vectors in zip(numbers, resample(model, numbers, job), strict=True):
            project.put_arrays(shelf.name(number), {"vectors": vectors})
            job.publish(number)

    def changed(_: object) -> None:
        session.contents_changed.emit()

    title = f"Resampling “{model.name}”"
    job = session.jobs.start(session, work, lane="work", title=title, partial=changed, done=changed, cancelled=changed)
    _making[job] = runs_key(model.provenance)


def _drop_orphans(project: Project) -> None:
    """Free the space of runs whose model has been deleted."""
    wanted = {runs_key(project.model_info(name)["provenance"]) for name in project.model_names}
    for name in project.kept_keys(_PREFIX):
        if name.split("/")[1] not in wanted:
            project.drop(name)
