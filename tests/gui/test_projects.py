"""Projects and their models: whatever happens, no work is lost."""

import errno
import shutil
import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from tests.toy import toy_texts
from wvexplorer.gui.app import begin
from wvexplorer.gui.shell.import_dialog import ImportDialog
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.exporting import save_file
from wvexplorer.project.folder import Folder
from wvexplorer.project.project import Project, recoverable
from wvexplorer.project.snapshots import KEY


def command(app, *path, answers=()):
    app.settle()
    if answers:
        app.answer(*answers)
    app.menu(*path)
    app.settle()


@pytest.fixture
def saved(app, toy_model, tmp_path):
    app.load(toy_model)
    app.open("neighbours")
    command(app, "File", "Save project", answers=[tmp_path / "study"])
    return tmp_path / "study"


@pytest.fixture
def crashed(toy_model):
    with Project.scratch() as project:
        return project.add_model(toy_model.replace(name="Lost")).name


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    details = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(app.window, kind(QPointF(600, 400), *details))
    app.settle()


def typing(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        dialog.accept()

    return answer


def start_training(app):
    app.session.go("train", start=True, settings={"epochs": 10_000})
    (job,) = app.session.jobs.working()
    app.until(lambda: app.panel.tables[0].model.rowCount() and job.done and "Loss" in app.panel.state.text())
    return job


def test_a_project_reopens_as_it_was_left(app, saved):
    session = app.session
    assert app.window.windowTitle() == "study – wvexplorer"
    session.set_word("gold")
    session.add_to_list("mine", ["tax"])
    app.type(app.open("analogies").terms[0], "river")
    command(app, "File", "New project")
    assert (app.panel, session.model, session.word_lists, session.undo.canUndo()) == (None, None, {}, False)

    app.click("study")
    app.settle()
    assert (app.panel.key, app.panel.terms[0].value, app.window.top_bar.word.text()) == ("analogies", "river", "gold")
    assert session.word_lists == {"mine": ("tax",)} and app.panel.is_answered


def test_recent_projects_and_folders_that_are_none(app, saved, tmp_path):
    project = app.session.project
    command(app, "File", "Open project…", answers=[tmp_path])
    assert "not a wvexplorer project" in app.problems()[0]
    (recent,) = [menu for menu in app.window.findChildren(QMenu) if menu.title() == "&Recent projects"]
    recent.aboutToShow.emit()
    command(app, "File", "Recent projects", str(saved))
    assert app.session.project is project and "already open" in app.window.message.text()
    command(app, "File", "New project")
    command(app, "File", "Recent projects", str(saved))
    assert app.session.project.folder == saved and app.session.model is not None


def test_rename_duplicate_switch_vectors_and_delete(app, saved, toy_model):
    session, models = app.session, app.window.top_bar.models
    command(app, "Model", "Rename…", answers=[typing("<b>A&B")])
    assert session.model.name == models.currentText() == "<b>A&B"
    command(app, "Model", "Duplicate")
    command(app, "Model", "Rename…", answers=[typing("<b>A&B (copy)")])
    assert "already a model" in app.problems()[0]

    def context(dialog):
        dialog.findChild(Choice).value = "context"
        dialog.accept()

    command(app, "Model", "Switch vectors…", answers=[context])
    assert np.array_equal(session.model.vectors, toy_model.with_vectors("context").vectors)
    command(app, "Model", "Delete…", answers=["Cancel"])
    assert models.count() == 3
    command(app, "Model", "Delete…", answers=["Delete"])
    with Project.open(saved) as project:
        assert project.model_names == ["<b>A&B", "<b>A&B (copy)"]
    assert session.model.name == models.currentText() == "<b>A&B (copy)"


@pytest.mark.parametrize(
    ("answer", "restored", "waiting"), [("Restore it", 1, 0), ("Discard it", 0, 0), ("Cancel", 0, 1)]
)
def test_work_is_offered_back_after_a_crash(app, crashed, answer, restored, waiting):
    app.answer(answer)
    begin(app.window, [])
    app.settle()
    assert (app.session.project.model_names, len(recoverable())) == ([crashed] * restored, waiting)


def test_it_is_also_offered_when_the_program_starts_with_a_file(app, crashed, toy_model, tmp_path):
    toy_model.replace(name="Given").save(tmp_path / "Given.wvx")
    app.answer("Restore it")
    begin(app.window, [str(tmp_path / "Given.wvx")])
    app.settle()
    assert app.session.project.model_names == [crashed, "Given"] and app.session.model.name == "Given"


def test_projects_given_up_in_quick_succession_are_not_offered_back(app, toy_model):
    app.load(toy_model)
    first, hold = app.session.project.folder, threading.Event()
    app.session.jobs.start(app.session, lambda _: hold.wait(10), queue="work")
    for _ in range(2):
        app.session.switch_to(Project.scratch())
    hold.set()
    app.settle()
    assert not first.exists()


def test_a_dropped_text_is_imported(app, tmp_path):
    (tmp_path / "letters.txt").write_text(toy_texts(1)["text 0"])
    drop(app, tmp_path / "letters.txt")
    app.click("Import", app.window.findChild(ImportDialog))
    app.until(lambda: app.session.corpus is not None)
    assert (app.session.corpus.name, app.session.corpus.n_tokens) == ("letters", 400)


@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 20], ids=["empty", "binary"])
def test_a_bad_file_is_named_and_leaves_the_open_work_untouched(app, saved, tmp_path, content):
    session, path = app.session, tmp_path / "bad.txt"
    path.write_bytes(content)
    before = session.model, session.corpus, session.project.corpus_names, session.project.model_names
    drop(app, path)
    dialog = app.window.findChild(ImportDialog)
    assert any("bad.txt" in text for text in app.texts(dialog))
    app.click("Cancel", dialog)
    command(app, "File", "Open vectors…", answers=[path, "Open"])
    (problem,) = app.problems()
    assert "bad.txt" in problem and "Traceback" not in problem
    assert (session.model, session.corpus, session.project.corpus_names, session.project.model_names) == before


def test_saving_again_takes_over_what_an_interrupted_save_left(app, toy, tmp_path):
    app.load(toy)
    shutil.copytree(app.session.project.folder / "data", tmp_path / "work" / "data")
    app.answer(tmp_path / "work" / "work")
    app.menu("File", "Save project")
    app.settle()
    assert app.session.project.folder == tmp_path / "work"


def test_a_project_saved_during_training_gets_the_model(app, toy, tmp_path):
    app.load(toy)
    job = start_training(app)
    app.answer(tmp_path / "study")
    app.menu("File", "Save project as…")
    app.until(lambda: "Saved" in app.window.message.text())
    assert job.state == "running"
    app.click("Stop", app.panel)
    app.settle()
    app.window.close_without_asking()
    with Project.open(tmp_path / "study") as project:
        assert project.model(*project.model_names).corpus.n_tokens == toy.n_tokens
    assert not recoverable()


def test_closing_with_a_paused_run_keeps_what_it_had_learned(app, saved):
    start_training(app)
    app.click("Pause")
    app.answer("Stop it")
    app.window.close()
    app.until(lambda: not app.window.isVisible())
    with Project.open(saved) as project:
        assert project.model(project.model_names[-1]).partial


def test_leaving_waits_for_an_export_and_for_an_addition_to_the_report(app, saved, tmp_path):
    hold, path = threading.Event(), tmp_path / "slow.txt"
    save_file(app.session, path, lambda job: (hold.wait(10), job.check(), path.write_text("whole")))
    app.menu("Edit", "Add to report")
    app.menu("File", "New project")
    hold.set()
    app.settle()
    assert app.panel is None and not app.session.recall(KEY) and path.read_text() == "whole"
    with Project.open(saved) as project:
        assert len(project.get(KEY)) == 1


@pytest.mark.parametrize("remedy", ["free some space", "save elsewhere"])
def test_a_full_disk_interrupts_once_and_loses_nothing(app, saved, tmp_path, monkeypatch, remedy):
    write, full = Folder.write, [saved]

    def refusing(folder, manifest):
        if folder.path in full:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(folder, manifest)

    monkeypatch.setattr(Folder, "write", refusing)
    app.session.add_to_list("mine", ["tax"])
    app.settle()
    assert "the disk is full" in app.problems()[0]
    app.session.set_word("gold")
    app.settle()
    assert not app.problems() and "not saved" in app.window.message.text()
    command(app, "File", "Save project")
    assert "the disk is full" in app.problems()[0]

    if remedy == "free some space":
        full.clear()
        command(app, "File", "Save project")
    else:
        command(app, "File", "New project", answers=["Save…", saved := tmp_path / "elsewhere"])
    with Project.open(saved) as project:
        assert (project.get("word"), dict(project.word_lists)) == ("gold", {"mine": ("tax",)})


def test_a_report_made_in_a_read_only_project_is_saved_with_its_copy(app, saved, tmp_path, monkeypatch):
    command(app, "File", "New project")
    enter = Folder.enter

    def refusing(folder):
        if folder.path == saved:
            raise PermissionError(errno.EACCES, "Permission denied")
        enter(folder)

    monkeypatch.setattr(Folder, "enter", refusing)
    command(app, "File", "Open project…", answers=[saved])
    assert "read-only" in app.window.windowTitle()
    command(app, "Edit", "Add to report")
    command(app, "File", "New project", answers=["Save…", tmp_path / "copy"])
    with Project.open(tmp_path / "copy") as project:
        assert len(project.get(KEY)) == 1
