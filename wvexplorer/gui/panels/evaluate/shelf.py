"""The models and the evaluation sets of the project, opened off the GUI thread."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wvexplorer.analysis.evaluation.kept import PREFIX, encoded, kept_set
from wvexplorer.analysis.evaluation.kinds import EvaluationSet
from wvexplorer.analysis.evaluation.sets import INCLUDED, included_set, read_sets
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.progress import Progress
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding

Loaded = tuple[list[Embedding], dict[str, EvaluationSet], dict[str, bytes], tuple[str, ...]]


def _stored(project: Project) -> dict[str, bytes]:
    return {key.removeprefix(PREFIX): project.get_bytes(key) or b"" for key in project.kept_keys(PREFIX)}


class Shelf(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._opening = Latest(session.jobs, self)
        self._forget()
        session.project_changed.connect(self._forget)
        session.contents_changed.connect(self._outdate)

    @property
    def busy(self) -> bool:
        return self._opening.busy

    def _forget(self) -> None:
        self.models: list[Embedding] = []
        self.sets: dict[str, EvaluationSet] = {}  # the included ones first
        self.stored: dict[str, bytes] = {}  # also of those that cannot be opened
        self.problems: tuple[str, ...] = ()
        self._outdate()

    def _outdate(self) -> None:
        self._opening.drop()
        self._current = False

    def update(self) -> None:
        """Catch up with the project; `changed` follows if there was anything to catch up with."""
        project, known, before = self._session.project, self.sets, self.stored

        def load(progress: Progress) -> Loaded:
            models, problems = [], []
            sets = {name: included_set(name) for name in progress.each(INCLUDED, "Reading the sets")}
            for name in progress.each(project.model_names, "Opening the models"):
                try:
                    models.append(project.model(name))
                except UserError as problem:
                    problems.append(str(problem))
            stored = _stored(project)
            for name, content in stored.items():
                try:  # a set that is the same object as before keeps its scores
                    sets[name] = (
                        known[name] if name in known and before.get(name) == content else kept_set(project, name)
                    )
                except UserError as problem:
                    problems.append(str(problem))
            return models, sets, stored, tuple(problems)

        def show(loaded: Loaded) -> None:
            self.models, self.sets, self.stored, self.problems = loaded
            self.changed.emit()

        if not self._current:
            self._current = True
            self._opening.start(load, done=show)

    def add(self, paths: Sequence[Path], then: Callable[[list[str]], object]) -> None:
        """Copy sets into the project. One that differs from another of its name gets a number."""
        session, project = self._session, self._session.project

        def work(progress: Progress) -> dict[str, str]:
            added, stored = {}, _stored(project)
            sets = read_sets(paths, progress)
            for found in sets:
                if not len(found):
                    raise UserError(f"“{found.name}” has nothing to ask; give at least two pairs in a category.")
            for found in sets:
                name, content = found.name, encoded(found)
                if stored.get(name) != content:
                    name = distinct_names([*INCLUDED, *(each for each in stored if stored[each]), name])[-1]
                    project.put_bytes(PREFIX + name, content)
                stored[name], added[name] = content, f"“{name}”: {len(found):,} {found.items}"
            return added

        def done(added: dict[str, str]) -> None:
            session.contents_changed.emit()
            session.said.emit(f"Added {'; '.join(added.values())}.")
            then(list(added))

        if paths:
            session.jobs.start(self, work, lane="save", title="Reading the sets", done=done)

    def remove(self, name: str) -> None:
        session, project, content = self._session, self._session.project, self.stored[name]
        session.undoable(
            f"remove the set “{name}”",
            lambda: session.change_contents(lambda: project.drop(PREFIX + name)),
            lambda: session.change_contents(lambda: project.put_bytes(PREFIX + name, content)),
        )
