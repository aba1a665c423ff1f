"""Bring texts and vectors into the project."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import shiboken6
from PySide6.QtWidgets import QWidget

from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import explain
from wvexplorer.gui.correcting import add_texts
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import STRETCH, column, framed, label, row
from wvexplorer.gui.widgets.controls import Check, WholeNumber
from wvexplorer.gui.widgets.encodings import encoding_choice
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.project.importing import import_sample, import_texts

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

LARGE_VECTORS = 200_000_000  # bytes


def open_paths(window: QWidget, session: Session, paths: Sequence[Path]) -> None:
    """Open whatever these are: a project, vectors or texts."""
    from wvexplorer.project.places import has_lost_its_manifest, is_project
    from wvexplorer.vectors.formats.files import looks_like_vectors

    def look(_: Job) -> list[bool] | None:
        from wvexplorer.corpus.counts.ngrams import looks_like_ngrams

        return None if looks_like_ngrams(paths[0]) else [len(paths) < 50 and looks_like_vectors(path) for path in paths]

    def route(are_vectors: list[bool] | None) -> None:
        if are_vectors is None:
            session.go("open_ngrams", paths=paths)
            return
        for path in [path for path, yes in zip(paths, are_vectors, strict=True) if yes]:
            load_vectors(window, session, path)
        if texts := [path for path, yes in zip(paths, are_vectors, strict=True) if not yes]:
            load_texts(window, session, texts)

    dialogs.note_opened(paths)
    if is_project(paths[0]) or has_lost_its_manifest(paths[0]):
        session.go("open_project", folder=paths[0])
    else:
        session.jobs.start(session, look, done=route)


def open_texts(window: QWidget, session: Session, into: "Corpus | None" = None) -> None:
    if paths := dialogs.files_to_open(window, "Open texts"):
        load_texts(window, session, paths, into)


def open_folder(window: QWidget, session: Session, into: "Corpus | None" = None) -> None:
    folder = dialogs.folder_to_open(window, "Open a folder of texts")
    if folder and into is None:
        open_paths(window, session, [folder])
    elif folder:
        load_texts(window, session, [folder], into)


def open_vectors(window: QWidget, session: Session) -> None:
    if path := dialogs.file_to_open(window, "Open vectors"):
        load_vectors(window, session, path, ask=path.suffix.lower() != ".wvx")


def try_sample(_: QWidget, session: Session) -> None:
    """Import the sample, train on it in view, and end on the neighbours."""
    from wvexplorer.corpus.sample import NAME

    def train() -> None:
        session.go("train", start=True, then="neighbours")

    if NAME in session.project.corpus_names:
        session.select(corpus=NAME, then=train)
    elif not session.jobs.find("Reading the sample"):
        session.build("Reading the sample", importing(session, import_sample), lambda _: train())


def load_texts(window: QWidget, session: Session, paths: Sequence[Path], into: "Corpus | None" = None) -> None:
    """Ask how to read them, as a new corpus or `into` one. After a failure the dialog comes back as it was left."""
    from wvexplorer.gui.shell.import_dialog import ImportDialog

    dialog = ImportDialog(window, session, paths)
    if into is not None:
        dialog.setWindowTitle(f"Add texts to “{into.name}”")
        dialog.tokeniser.show_options(into.options)
        for fixed in (dialog.tokeniser, dialog.name):
            fixed.setEnabled(False)

    def done(corpus: "Corpus") -> None:
        dialog.deleteLater()
        if into is None:
            session.go("import_account")
        else:
            add_texts(session, into, corpus)

    def failed(error: Exception) -> None:
        if shiboken6.isValid(dialog):
            dialog.say(explain(error) or "These texts could not be read.")
            dialog.open()
        else:
            session.jobs.failed.emit(error)

    def start() -> None:
        handlers: dict[str, Any] = {"failed": failed, "cancelled": lambda _: dialog.deleteLater()}
        if into is None:
            work = importing(session, import_texts, paths, name=dialog.name.value or None, **dialog.options())
            session.build("Reading the texts", work, done, **handlers)
        else:
            work = partial(_import_apart, paths, dialog.options())
            session.jobs.start(session, work, queue="work", title="Reading the texts", done=done, **handlers)

    dialog.accepted.connect(start)
    session.project_changed.connect(dialog.deleteLater)  # a dropped import calls none of the above
    dialog.open()


def _import_apart(paths: Sequence[Path], options: dict[str, Any], job: Job) -> "Corpus":
    """Outside the project, in a folder that lasts while the corpus is in use."""
    from wvexplorer.corpus.corpus import Corpus
    from wvexplorer.corpus.store import Store
    from wvexplorer.corpus.writing.scratch import Scratch

    scratch = Scratch()
    run_in_process(import_texts, scratch.folder, paths, progress=job, **options)
    return Corpus.of(Store.open(scratch.folder, scratch))


def load_vectors(window: QWidget, session: Session, path: Path, *, ask: bool = False) -> None:
    """A large file is always asked about."""
    from wvexplorer.vectors.formats import files

    size = path.stat().st_size if path.is_file() else 0
    options = _vector_options(window, path, size) if ask or size > LARGE_VECTORS else {}
    if options is not None:
        session.build(
            f"Reading {path.name}",
            lambda job: files.load_vectors(path, progress=job, **options),
            lambda _: session.go("neighbours"),
        )


def _vector_options(window: QWidget, path: Path, size: int) -> dict[str, Any] | None:
    some, limit, encoding = Check("Only the first"), WholeNumber(200_000, 1, 2_000_000_000), encoding_choice()
    limit.setEnabled(False)
    limit.box.setAccessibleName("Words")
    some.toggled.connect(limit.setEnabled)
    about = f"“{path.name}” has {size / 1e6:,.0f} MB. " if size > LARGE_VECTORS else ""
    about += "Most files list the commonest words first; opening only those is quicker and needs less memory."
    chosen = labelled("Encoding", encoding, "Choose one if the words look wrong.")
    body = framed(column(label(about, wrap=True), row(some, limit, label("words"), STRETCH), chosen))
    if not dialogs.confirm(window, f"Open {path.name}", body, "Open"):
        return None
    limit.box.interpretText()
    return {"limit": limit.value if some.value else None, "encoding": encoding.value}


def importing(session: Session, function: Callable[..., None], *args: Any, **options: Any) -> Callable[[Job], "Corpus"]:
    """Tokenising holds the GIL, so another process does it, straight into the project's folder."""
    project = session.project

    def work(job: Job) -> "Corpus":
        from wvexplorer.corpus.corpus import Corpus

        folder = project.new_store_folder()
        run_in_process(function, folder, *args, progress=job, **options)
        return Corpus.open(folder)

    return work
