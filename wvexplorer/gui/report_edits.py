"""Changes to the list of results in the report."""

from functools import partial
from weakref import WeakSet

from wvexplorer.gui.session import Session
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import KEY, Entry, unlisted_snapshots

_tidied: WeakSet[Project] = WeakSet()


def tidy_report(session: Session) -> None:
    """Delete the results that were removed when the project was last open, which Undo can no longer bring back."""
    if (project := session.project) not in _tidied and not project.read_only:
        _tidied.add(project)
        session.save(partial(_drop, project, unlisted_snapshots(project)))


def _drop(project: Project, keys: list[str]) -> None:
    for key in keys if keys and not project.is_shared else ():  # another window may be about to list them
        project.drop(key)


def edit_report(session: Session, text: str, entries: list[Entry]) -> None:
    """One step that can be undone. Undoing never takes back a note that was typed meanwhile."""
    notes: dict[str, str] = {}

    def use(old: list[Entry], new: list[Entry]) -> None:
        notes.update((entry["id"], entry["note"]) for entry in session.recall(KEY, []))
        old, new = ([each | {"note": notes.get(each["id"], each["note"])} for each in side] for side in (old, new))
        session.revise(KEY, old, new)

    before = session.recall(KEY, [])
    session.undoable(text, lambda: use(before, entries), lambda: use(entries, before))
