"""The evaluation sets that a project offers."""

from collections.abc import Sequence
from pathlib import Path

from wvexplorer.analysis.evaluation.kept import PREFIX, encoded, kept_set
from wvexplorer.analysis.evaluation.kinds import EvaluationSet
from wvexplorer.analysis.evaluation.sets import INCLUDED, included_set, read_sets
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.progress import Progress
from wvexplorer.project.project import Project


def _stored(project: Project) -> dict[str, bytes]:
    return {key.removeprefix(PREFIX): project.get_bytes(key) or b"" for key in project.kept_keys(PREFIX)}


class SetLibrary:
    """The included sets and the project's own, as of the latest `read`."""

    def __init__(self) -> None:
        self.sets: dict[str, EvaluationSet] = {}  # the included ones first
        self.stored: dict[str, bytes] = {}  # also of those that cannot be opened
        self.problems: list[str] = []

    def read(self, project: Project, progress: Progress) -> "SetLibrary":
        """A set that has not changed stays the same object, and so keeps its scores."""
        new = SetLibrary()
        new.sets = {name: included_set(name) for name in progress.each(INCLUDED, "Reading the sets")}
        new.stored = _stored(project)
        for name, content in new.stored.items():
            try:
                same = name in self.sets and self.stored.get(name) == content
                new.sets[name] = self.sets[name] if same else kept_set(project, name)
            except UserError as problem:
                new.problems.append(str(problem))
        return new


def add_sets(project: Project, paths: Sequence[Path], progress: Progress) -> dict[str, str]:
    """Copy sets into the project, and describe each. One that differs from another of its name gets a number."""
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
