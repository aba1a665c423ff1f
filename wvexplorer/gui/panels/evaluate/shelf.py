"""The models and the evaluation sets of the project, opened off the GUI thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wvexplorer.analysis.evaluation.kinds import LabelledTexts, set_from_text, set_to_text
from wvexplorer.analysis.evaluation.sets import INCLUDED, read_sets
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table_files import distinct_names
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.session import Session
from wvexplorer.vectors.embedding import Embedding

_PREFIX = "evaluation set/"


@dataclass(frozen=True)
class Kept:
    text: str
    columns: tuple[str, ...]  # of labelled texts; other sets have none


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
        self.sets: dict[str, Kept] = {}
        self.problems: tuple[str, ...] = ()
        self._outdate()

    def _outdate(self) -> None:
        self._opening.drop()
        self._current = False

    def update(self) -> None:
        """Catch up with the project; `changed` follows if there was anything to catch up with."""
        project = self._session.project

        def load(progress: Progress) -> tuple[list[Embedding], dict[str, Kept], tuple[str, ...]]:
            models, sets, problems = [], {}, []
            for name in progress.each(project.model_names, "Opening the models"):
                try:
                    models.append(project.model(name))
                except UserError as problem:
                    problems.append(str(problem))
            for key in project.kept_keys(_PREFIX):
                text = (project.get_bytes(key) or b"").decode(errors="replace")
                try:
                    found = set_from_text(text)
                    sets[found.name] = Kept(text, tuple(found.columns) if isinstance(found, LabelledTexts) else ())
                except UserError:
                    problems.append(f"The set “{key.removeprefix(_PREFIX)}” cannot be opened; add its file again.")
            return models, sets, tuple(problems)

        def show(loaded: tuple[list[Embedding], dict[str, Kept], tuple[str, ...]]) -> None:
            self.models, self.sets, self.problems = loaded
            self.changed.emit()

        if not self._current:
            self._current = True
            self._opening.start(load, done=show)

    def add(self, paths: Sequence[Path], then: Callable[[list[str]], object]) -> None:
        """Copy sets into the project. One that differs from another of its name gets a number."""
        session, project, taken = self._session, self._session.project, dict(self.sets)

        def work(progress: Progress) -> dict[str, str]:
            added = {}
            for found in read_sets(paths, progress):
                size, text = len(found), set_to_text(found)
                if not size:
                    raise UserError(f"“{found.name}” has nothing to ask; give at least two pairs in a category.")
                if found.name not in taken or taken[found.name].text != text:
                    found = replace(found, name=distinct_names([*INCLUDED, *taken, *added, found.name])[-1])
                    project.put_bytes(_PREFIX + found.name, set_to_text(found).encode())
                added[found.name] = f"“{found.name}”: {size:,} {found.items}"
            return added

        def done(added: dict[str, str]) -> None:
            session.contents_changed.emit()
            session.said.emit(f"Added {'; '.join(added.values())}.")
            then(list(added))

        if paths:
            session.jobs.start(self, work, lane="save", title="Reading the sets", done=done)

    def remove(self, name: str) -> None:
        session, project, text = self._session, self._session.project, self.sets[name].text
        session.undoable(
            f"remove the set “{name}”",
            lambda: session.change_contents(lambda: project.drop(_PREFIX + name)),
            lambda: session.change_contents(lambda: project.put_bytes(_PREFIX + name, text.encode())),
        )
