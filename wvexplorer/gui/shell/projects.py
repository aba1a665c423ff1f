"""Start, open, save and leave projects, and delete from them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvexplorer.base.errors import explain
from wvexplorer.base.wording import counted, listed
from wvexplorer.gui.jobs import Queue
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.project.places import has_lost_its_manifest
from wvexplorer.project.project import Project, recoverable
from wvexplorer.project.storage import Incomplete


def has_unsaved_work(session: Session) -> bool:
    project = session.project
    edited = bool(session.word_lists) if project.is_scratch else project.read_only and not session.undo.isClean()
    return project.has_unsaved_work or edited or bool(session.changes.problem or session.held)


def leave(window: QWidget, session: Session, then: Callable[[], object]) -> None:
    """Call `then` once the user has agreed to stop the running work, and has saved or given up an unsaved project."""

    def again_after(queue: Queue) -> None:
        session.jobs.start(session, lambda _: None, queue=queue, done=lambda _: leave(window, session, then))

    if working := [job for job in session.jobs.working() if job.title]:
        if dialogs.choose(window, f"{working[0].title} is still going on. Stop it?", ["Stop it"]):
            for job in working:
                job.cancel()
            again_after("work")  # by when they have ended, and have saved what they had
    elif any(job.queue == "save" for job in session.jobs.active):
        again_after("save")
    elif not has_unsaved_work(session):
        then()
    else:
        what = "texts and models" if session.project.is_scratch else "latest changes"
        answer = dialogs.choose(window, f"Your {what} are not in a saved project.", ["Save…", "Discard them"])
        if answer == "Save…":
            save_project_as(window, session, then)
        elif answer:
            session.give_up_held()
            then()


def new_project(window: QWidget, session: Session) -> None:
    leave(window, session, lambda: session.switch_to(Project.scratch()))


def open_project(window: QWidget, session: Session, folder: Path | None = None) -> None:
    folder = folder or dialogs.folder_to_open(window, "Open a project")
    if folder:
        with Project.open(folder) as project:  # first, so that a bad folder leaves the open work untouched
            place = project.folder
        if place == session.project.folder:
            session.said.emit(f"“{project.name}” is already open.")
        else:
            leave(window, session, lambda: session.switch_to(Project.open(place)))


def save_project(window: QWidget, session: Session) -> None:
    if session.project.is_scratch or session.project.read_only:
        save_project_as(window, session)
    else:
        session.save_now()


def save_project_as(window: QWidget, session: Session, then: Callable[[], object] | None = None) -> None:
    project = session.project
    name = session.corpus.name if project.is_scratch and session.corpus else project.name
    folder = dialogs.file_to_save(window, "Save the project as a new folder", f"{name} project", {})
    if folder and folder.name == folder.parent.name and has_lost_its_manifest(folder.parent):
        folder = folder.parent  # an interrupted save left it, and the dialog went into it rather than choose it

    def moved(_: object) -> None:
        session.contents_changed.emit()
        session.write_changes(saved)  # whatever the old folder refused

    def saved() -> None:
        session.said.emit(f"Saved. From now on every change goes straight to {project.folder}")
        if then:
            then()

    def failed(error: Exception) -> None:
        if isinstance(error, Incomplete):
            if dialogs.choose(window, str(error), ["Save the rest"]):
                start(missing_ok=True)
        elif explain(error):
            session.jobs.failed.emit(error)

    def start(missing_ok: bool = False) -> None:
        if folder:
            work = partial(project.save_as, folder, missing_ok=missing_ok)
            session.jobs.start(session, work, queue="save", title="Saving", done=moved, failed=failed)

    start()


def delete_unlisted(window: QWidget, session: Session, names: list[str]) -> None:
    what = listed(names) or "the unfinished or damaged data"
    if dialogs.choose(
        window, f"Delete {what} from the project's folder? This cannot be undone.", ["Delete"], destroys=True
    ):
        session.save(session.project.delete_unlisted)


def offer_recovery(window: QWidget, session: Session) -> None:
    """Offer back the newest unsaved project that a crash left. Cancel keeps it for next time."""
    for folder in recoverable()[:1]:
        project = Project.open(folder)
        held = listed([*project.corpus_names, *project.model_names, *project.unlisted().names, *project.word_lists], 6)
        answer = dialogs.choose(window, f"wvexplorer closed with unsaved work: {held}.", ["Restore it", "Discard it"])
        if answer == "Restore it":
            project.restore_unlisted()
            session.switch_to(project)
        elif answer:
            project.discard()
        else:
            project.close()


def delete_corpus(window: QWidget, session: Session, name: str) -> None:
    project = session.project
    models = [model for model, corpus in project.model_corpora.items() if corpus == name]
    question = (
        f"Delete the corpus “{name}” from this project? This cannot be undone. Text that no other corpus has is "
        "erased, with the results in the report that quote it. Your own files stay."
    )
    answers = ["Delete"]
    if models:
        question += f" Its {counted(len(models), 'model')} can stay, but a model holds the words of its texts."
        answers.append("Delete with its models")

    def delete() -> None:
        project.remove_corpus(name)
        for model in models if answer != "Delete" else ():
            project.remove_model(model)

    if answer := dialogs.choose(window, question, answers, destroys=True):
        session.undo.clear()  # its steps could bring back what is deleted
        session.change_contents(delete, "Deleting")
