"""The window loses nothing to a full disk, a moved folder, a damaged file or a second window."""

import errno
import os
import shutil

import numpy as np
import pytest

from tests.gui.driver import Driver
from wvexplorer.gui.panels.senses.shared import KeptSenses
from wvexplorer.gui.shell.window import Window
from wvexplorer.project.folder import BACKUP, MANIFEST
from wvexplorer.project.project import Project, recoverable
from wvexplorer.project.snapshots import KEY


@pytest.fixture
def folder(toy_model, tmp_path):
    with Project.scratch() as project:
        project.add_model(toy_model.replace(name="First"))
        project.save_as(tmp_path / "study")
    return tmp_path / "study"


def show(app, folder):
    app.session.switch_to(Project.open(folder))
    app.settle()
    return app.session


def notices(app):
    return " ".join(app.texts(app.window.notices))


@pytest.mark.parametrize("accident", ["full", "moved", "saved elsewhere"])
def test_a_finished_model_is_held_until_it_can_be_saved(app, folder, toy_model, monkeypatch, accident):
    session, replace = show(app, folder), os.replace

    def full(source, target):
        if str(target).startswith(str(folder)):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    if accident == "full":
        monkeypatch.setattr(os, "replace", full)
    else:
        folder.rename(folder.with_name("moved"))
    app.load(toy_model.replace(name="Long"))
    assert len(app.problems()) == 1 and "“Long” will be saved" in notices(app)
    if accident == "saved elsewhere":
        app.answer(folder := folder.with_name("other"))
        app.click("Save elsewhere…")
    else:
        monkeypatch.setattr(os, "replace", replace) if accident == "full" else folder.with_name("moved").rename(folder)
        assert session._retry.isActive()
        session._retry.start(0)
    app.until(lambda: session.model.name == "Long")
    app.settle()
    assert not notices(app)
    app.window.close_without_asking()
    with Project.open(folder) as project:
        assert np.array_equal(project.model("Long").vectors, toy_model.vectors) and project.model("First").corpus
    assert not recoverable()


def test_a_held_model_is_offered_back_after_a_crash(app, folder, toy_model):
    show(app, folder)
    shutil.rmtree(folder)
    app.load(toy_model.replace(name="Long"))
    app.menu("File", "Save project")
    app.settle()
    assert "moved or deleted" in app.problems()[0] and "Saved" not in app.window.message.text()
    app.window.close_without_asking()
    with Project.open(*recoverable()) as project:
        assert project.model_names == ["Long"]


def test_a_damaged_model_is_passed_over_and_can_be_deleted(app, folder, toy_model):
    first = set(folder.glob("data/model-*"))
    with Project.open(folder) as project:
        project.set("model", project.add_model(toy_model.replace(name="Broken")).name)
    (file,) = set(folder.glob("data/model-*")) - first
    file.write_bytes(file.read_bytes()[:-2000] + bytes(2000))
    session = show(app, folder)
    assert (session.model.name, session.corpus.name) == ("First", "Toy") and app.open("neighbours").is_answered
    assert "“Broken” cannot be opened" in notices(app)
    app.answer("Delete")
    app.click("Delete the model…")
    app.settle()
    assert session.project.model_names == ["First"] and not file.exists() and not notices(app)


def test_a_damaged_corpus_leaves_its_model_usable(app, folder):
    (file,) = folder.glob("data/texts-*/tokens.bin")
    file.write_bytes(bytes(file.stat().st_size))
    session = show(app, folder)
    assert (session.model.name, session.corpus) == ("First", None)
    app.answer("Delete")
    app.click("Delete the corpus…")
    app.settle()
    assert session.project.corpus_names == [] and session.model.name == "First"


def test_work_that_the_manifest_lacks_is_offered_back(app, folder):
    for name in (MANIFEST, BACKUP):
        (folder / name).unlink()
    app.session.go("open_paths", paths=[folder])
    app.settle()
    assert "“Toy”, “First”" in notices(app)
    app.click("Restore")
    app.settle()
    assert app.session.model.corpus is app.session.corpus and app.panel is not None and not notices(app)


def test_texts_bring_a_model_of_their_own_or_none(app, folder, toy):
    session = show(app, folder)
    app.load(toy.select([0, 1], "Part"))
    assert session.model is None and app.window.top_bar.models.isEnabled()
    session.select(corpus="Toy")
    app.settle()
    assert session.model.name == "First"


def test_two_windows_keep_both_their_reports_and_senses(app, folder):
    other = Driver(Window())
    other.window.show()
    try:
        for each in (app, other):
            show(each, folder).set_word("bank")
            each.open("senses")
        lines = app.panel.result.places[:2].tolist()
        for each, line, name in zip((app, other), (0, 1), ("mine", "theirs"), strict=True):
            each.panel._edit(
                "move",
                lambda old, line=line, name=name: (
                    {n: [p for p in held if p != lines[line]] for n, held in old.items()} | {name: [lines[line]]}
                ),
            )
        for each in (app, other):
            each.settle()
        for each, key in ((app, "corpus"), (other, "neighbours")):
            each.open(key)
            each.menu("Edit", "Add to report")
            each.settle()
        sorting = KeptSenses(other.session, other.session.corpus).sorting
        assert (sorting["mine"], sorting["theirs"]) == ([lines[0]], [lines[1]])
        assert len(other.session.recall(KEY)) == 2
        for _ in range(2):
            app.session.undo.undo()
        app.settle()
        assert [entry["title"] for entry in app.session.project.get(KEY)] == [other.panel.result.title]
        assert KeptSenses(app.session, app.session.corpus).sorting.keys() & {"mine", "theirs"} == {"theirs"}
    finally:
        other.window.close_without_asking()
        other.window.deleteLater()


def test_deleting_a_corpus_takes_its_lines_from_the_report(app, folder, toy):
    session = show(app, folder)
    for key in ("concordance", "neighbours"):
        app.open(key)
        app.menu("Edit", "Add to report")
        app.settle()
    app.load(toy.select([0, 1], "Consenting"))
    app.answer("Delete with its models")
    session.go("delete_corpus", name="Toy")
    app.settle()
    (entry,) = session.recall(KEY)
    assert "oncordance" not in entry["title"] and session.project.kept_keys(KEY) == [entry["id"]]
    assert (session.project.model_names, session.corpus.n_documents) == ([], 2)
