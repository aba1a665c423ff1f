"""Take a page's result elsewhere: into the report, or to the clipboard as the lines that reproduce it."""

from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtGui import QGuiApplication

from wvexplorer.base.errors import UserError
from wvexplorer.gui import projects
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import KEY, Entry, unlisted_snapshots
from wvexplorer.report.snapshot import keep_snapshot

if TYPE_CHECKING:
    from wvexplorer.gui.panel import Panel
    from wvexplorer.gui.window import Window

_tidied: WeakSet[Project] = WeakSet()


def _finished_panel(window: "Window") -> "Panel":
    panel = window.navigation.panel
    if panel is None or panel.result is None or not panel.shareable:
        raise UserError("There is no result in view; open a page that shows one.")
    if not panel.is_answered:
        raise UserError("This result is not finished; let it run to the end first.")
    return panel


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


def add_to_report(window: "Window", session: Session) -> None:
    panel, project = _finished_panel(window), session.project
    tidy_report(session)
    call, result = panel.reproducing(), panel.result
    tables = [(each.table, each.view.isRightToLeft()) for each in panel.visible_tables()]
    figures = [plot.canvas.renderer(".svg") for plot in panel.visible_plots()]

    def keep(_: object) -> Entry:
        return keep_snapshot(project, call, result, tables, [draw() for draw in figures])

    def added(entry: Entry) -> None:
        edit_report(session, "add to the report", [*session.recall(KEY, []), entry])
        session.said.emit(f"Added to the report: {entry['title']}")

    tables = tables if tables or figures else [(result.table, False)]
    session.jobs.start(session, keep, lane="save", done=added)


def copy_as_python(window: "Window", session: Session) -> None:
    _copy(window, session, as_command=False)


def copy_as_command(window: "Window", session: Session) -> None:
    _copy(window, session, as_command=True)


def _copy(window: "Window", session: Session, as_command: bool) -> None:
    from wvexplorer.api.reproduce import command_line, python_lines

    call, project = _finished_panel(window).reproducing(), session.project

    def copy() -> None:
        command = command_line(call, project) if as_command else None
        QGuiApplication.clipboard().setText(command or python_lines(call, project))
        instead = "No command asks just this. " if as_command and not command else ""
        session.said.emit(f"{instead}Copied the {'command' if command else 'Python lines'} for this result.")

    if not project.is_scratch:
        copy()
    elif dialogs.choose(window, "The lines read your texts and models from the project, so save it first.", ["Save…"]):
        projects.save_project_as(window, session, copy)
