"""Take a page's result elsewhere: into the report, or to the clipboard as the lines that reproduce it."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from wvexplorer.base.errors import UserError
from wvexplorer.gui.report_edits import edit_report, tidy_report
from wvexplorer.gui.session import Session
from wvexplorer.gui.shell import projects
from wvexplorer.gui.widgets import dialogs
from wvexplorer.project.snapshots import KEY, Entry
from wvexplorer.report.snapshot import keep_snapshot

if TYPE_CHECKING:
    from wvexplorer.gui.panel import Panel
    from wvexplorer.gui.shell.window import Window


def _finished_panel(window: "Window") -> "Panel":
    panel = window.navigation.panel
    if panel is None or panel.result is None or not panel.shareable:
        raise UserError("There is no result in view; open a page that shows one.")
    if not panel.is_answered:
        raise UserError("This result is not finished; let it run to the end first.")
    return panel


def add_to_report(window: "Window", session: Session) -> None:
    panel, project = _finished_panel(window), session.project
    tidy_report(session)
    call, result = panel.reproducing(), panel.result
    tables, figures = panel.reported_tables(), panel.reported_figures()

    def keep(_: object) -> Entry:
        return keep_snapshot(project, call, result, [make() for make in tables], [draw() for draw in figures])

    def added(entry: Entry) -> None:
        edit_report(session, "add to the report", [*session.recall(KEY, []), entry])
        session.said.emit(f"Added to the report: {entry['title']}")

    session.jobs.start(session, keep, queue="save", done=added)


def copy_as_python(window: "Window", session: Session) -> None:
    _copy(window, session, as_command=False)


def copy_as_command(window: "Window", session: Session) -> None:
    _copy(window, session, as_command=True)


def _copy(window: "Window", session: Session, as_command: bool) -> None:
    from wvexplorer.api.reproduce import command_line, python_lines
    from wvexplorer.api.shells import shells

    call, project = _finished_panel(window).reproducing(), session.project

    def copy() -> None:
        command = command_line(call, project) if as_command else None
        if command and len(forms := shells()) > 1:  # on Windows, where the program's path has to be quoted
            if not (
                shell := dialogs.choose(window, "Where will you paste it? PowerShell's lines begin with PS.", forms)
            ):
                return
            command = command_line(call, project, shell)
        QGuiApplication.clipboard().setText(command or python_lines(call, project))
        instead = "No command asks just this. " if as_command and not command else ""
        session.said.emit(f"{instead}Copied the {'command' if command else 'Python lines'} for this result.")

    if not project.is_scratch:
        copy()
    elif dialogs.choose(window, "The lines read your texts and models from the project, so save it first.", ["Save…"]):
        projects.save_project_as(window, session, copy)
