"""Start, open, save and leave projects."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.project.project import Project, recoverable


def has_unsaved_work(session: Session) -> bool:
    return session.project.has_unsaved_work or (session.project.is_scratch and bool(session.word_lists))


def leave(window: QWidget, session: Session, then: Callable[[], object]) -> None:
    """Call `then` once the user has agreed to stop the running work, and has saved or given up an unsaved project."""
    if working := [job for job in session.jobs.working() if job.title]:
        if dialogs.choose(window, f"{working[0].title} is still going on. Stop it?", ["Stop it"]):
            for job in working:
                job.cancel()
            # This job's turn comes when the others have ended, and have saved what they had.
            session.jobs.start(session, lambda _: None, lane="work", done=lambda _: leave(window, session, then))
    elif not has_unsaved_work(session):
        then()
    else:
        answer = dialogs.choose(window, "Your texts and models are not in a saved project.", ["Save…", "Discard them"])
        if answer == "Save…":
            save_project_as(window, session, then)
        elif answer:
            then()


def new_project(window: QWidget, session: Session) -> None:
    leave(window, session, lambda: session.switch_to(Project.scratch()))


def open_project(window: QWidget, session: Session, folder: Path | None = None) -> None:
    folder = folder or dialogs.folder_to_open(window, "Open a project")
    if folder:
        project = Project.open(folder)  # first, so that a bad folder leaves the open work untouched
        leave(window, session, lambda: session.switch_to(project))


def save_project(window: QWidget, session: Session) -> None:
    if session.project.is_scratch or session.project.read_only:
        save_project_as(window, session)
    else:
        session.said.emit(f"Saved. Every change goes straight to {session.project.folder}")


def save_project_as(window: QWidget, session: Session, then: Callable[[], object] | None = None) -> None:
    project = session.project
    name = session.corpus.name if project.is_scratch and session.corpus else project.name
    folder = dialogs.file_to_save(window, "Save the project as a new folder", f"{name} project", {})

    def saved(_: object) -> None:
        session.contents_changed.emit()
        session.said.emit(f"Saved. From now on every change goes straight to {project.folder}")
        if then:
            then()

    if folder:
        session.jobs.start(session, lambda job: project.save_as(folder, job), lane="save", title="Saving", done=saved)


def offer_recovery(window: QWidget, session: Session) -> None:
    """Offer back the newest unsaved project that a crash left. Cancel keeps it for next time."""
    for folder in recoverable()[:1]:
        project = Project.open(folder)
        held = ", ".join(f"“{name}”" for name in [*project.corpus_names, *project.model_names, *project.word_lists][:6])
        answer = dialogs.choose(window, f"wvexplorer closed with unsaved work: {held}.", ["Restore it", "Discard it"])
        if answer == "Restore it":
            session.switch_to(project)
        elif answer:
            project.discard()
        else:
            project.close()
