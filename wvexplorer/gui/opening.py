"""Bring texts and vectors into the project."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from wvexplorer.base.process import run_in_process
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.project.importing import import_sample, import_texts

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus


def open_paths(window: QWidget, session: Session, paths: Sequence[Path]) -> None:
    """Open whatever these are: a project, vectors or texts."""
    from wvexplorer.project.project import is_project
    from wvexplorer.vectors.files import looks_like_vectors

    def route(are_vectors: list[bool]) -> None:
        for path in [path for path, yes in zip(paths, are_vectors, strict=True) if yes]:
            load_vectors(window, session, path)
        if texts := [path for path, yes in zip(paths, are_vectors, strict=True) if not yes]:
            load_texts(window, session, texts)

    if is_project(paths[0]):
        session.go("open_project", folder=paths[0])
    else:
        session.jobs.start(
            session, lambda _: [len(paths) < 50 and looks_like_vectors(path) for path in paths], done=route
        )


def open_texts(window: QWidget, session: Session) -> None:
    if paths := dialogs.files_to_open(window, "Open texts"):
        load_texts(window, session, paths)


def open_folder(window: QWidget, session: Session) -> None:
    if folder := dialogs.folder_to_open(window, "Open a folder of texts"):
        open_paths(window, session, [folder])


def open_vectors(window: QWidget, session: Session) -> None:
    if path := dialogs.file_to_open(window, "Open vectors"):
        load_vectors(window, session, path)


def try_sample(_: QWidget, session: Session) -> None:
    """Import the sample, train on it in view, and end on the neighbours."""
    from wvexplorer.corpus.sample import NAME

    def train() -> None:
        session.go("train", start=True, then="neighbours")

    if NAME in session.project.corpus_names:
        session.select(corpus=NAME, then=train)
    elif not any(job.title == "Reading the sample" for job in session.jobs.working()):
        session.build("Reading the sample", _importing(session, import_sample), lambda _: train())


def load_texts(_: QWidget, session: Session, paths: Sequence[Path], **options: Any) -> None:
    work = _importing(session, import_texts, paths, **options)
    session.build("Reading the texts", work, lambda _: session.go("corpus"))


def load_vectors(_: QWidget, session: Session, path: Path) -> None:
    from wvexplorer.vectors import files

    session.build(
        f"Reading {path.name}", lambda job: files.load_vectors(path, progress=job), lambda _: session.go("neighbours")
    )


def _importing(
    session: Session, function: Callable[..., None], *args: Any, **options: Any
) -> Callable[[Job], "Corpus"]:
    """Tokenising holds the GIL, so another process does it, straight into the project's folder."""
    project = session.project

    def work(job: Job) -> "Corpus":
        from wvexplorer.corpus.corpus import Corpus

        folder = project.new_store_folder()
        run_in_process(function, folder, *args, progress=job, **options)
        return Corpus.open(folder)

    return work
