"""Accidents: whatever happens, what was saved before is unharmed."""

import errno
import itertools
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from filelock import FileLock

from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.project.folder import BACKUP, MANIFEST
from wvexplorer.project.project import Project, is_project, recoverable
from wvexplorer.vectors.embedding import Embedding

MODEL = Embedding(["tea", "milk"], np.float32([[1, 2], [3, 4]]), name="New")
KILLED = """
import itertools, os, sys
import numpy as np
from wvexplorer.project.project import Project
from wvexplorer.vectors.embedding import Embedding

project = Project.open(sys.argv[1]) if sys.argv[1] else Project.scratch()
steps, fsync = itertools.count(), os.fsync
os.fsync = lambda file: os._exit(9) if next(steps) == int(sys.argv[2]) else fsync(file)
project.add_model(Embedding(["tea", "milk"], np.float32([[1, 2], [3, 4]]), name="New"))
if sys.argv[3:]:
    project.save_as(sys.argv[3])
os._exit(0)
"""


def killed(*arguments):
    """Add a model in a process that dies at a given write to the disk, or else straight afterwards."""
    status = subprocess.run([sys.executable, "-c", KILLED, *map(str, arguments)], check=False).returncode
    assert status in (0, 9)
    return status == 9


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"}


@pytest.fixture
def saved(tmp_path):
    with Project.scratch() as project:
        project.add_model(MODEL.replace(name="Old", corpus=corpus_from_texts(["Tea with milk."])))
        project.save_as(tmp_path / "Study")
    return tmp_path / "Study"


def test_a_kill_at_every_step_of_saving(saved):
    for step in itertools.count():
        died = killed(saved, step)
        with Project.open(saved) as project:
            assert project.model("Old").corpus.n_tokens == 3
            project.restore_unlisted()
            project.set("step", step)
            assert all(np.array_equal(project.model(name).vectors, MODEL.vectors) for name in project.model_names)
        assert len(list((saved / "data").iterdir())) == 2 + len(project.model_names)
        if not died:
            break
    assert step >= 3 and "New" in project.model_names


def test_work_is_offered_back_after_a_crash_even_while_saving_it(tmp_path):
    assert killed("", 5, tmp_path / "Study") and not is_project(tmp_path / "Study")
    (folder,) = recoverable()
    with Project.open(folder) as project:
        assert project.is_scratch and project.model_names == ["New"] and recoverable() == []
        project.save_as(tmp_path / "Study")
    assert recoverable() == [] and not folder.exists()


def test_empty_and_discarded_work_is_not_offered(home):
    assert killed("", 0) and recoverable() == []
    project = Project.scratch()
    project.add_model(MODEL)
    project.discard()
    assert not list((home / "unsaved").iterdir())


@pytest.mark.parametrize("step", range(3))
def test_a_full_disk(saved, tmp_path, monkeypatch, step):
    before, replace = contents(saved), os.replace

    def fill_after(writes):
        steps = itertools.count()

        def full(*paths):
            if next(steps) >= writes:
                raise OSError(errno.ENOSPC, "No space left on device")
            replace(*paths)

        monkeypatch.setattr(os, "replace", full)

    with Project.open(saved) as project:
        fill_after(min(step, 1))
        with pytest.raises(UserError, match="disk is full"):
            project.add_model(MODEL)
        fill_after(step)
        with pytest.raises(UserError, match="disk is full"):
            project.save_as(tmp_path / "Copy")
        assert project.model_names == ["Old"] and project.folder == saved
        assert contents(saved) == before and not (tmp_path / "Copy").exists()
        monkeypatch.setattr(os, "replace", replace)
        assert project.add_model(MODEL).name == "New"


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_disk_that_fills_in_the_middle_of_a_file(saved):
    import resource

    before, limits = contents(saved), resource.getrlimit(resource.RLIMIT_FSIZE)
    with Project.open(saved) as project:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, limits[1]))
        try:
            with pytest.raises(UserError, match="disk is full"):
                project.put_bytes("figure", bytes(2 << 20))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert contents(saved) == before


def test_stopping_save_as_leaves_nothing(saved, tmp_path):
    progress = Progress()
    progress.cancel()
    with Project.open(saved) as project, pytest.raises(Cancelled):
        project.save_as(tmp_path / "Copy", progress)
    assert not (tmp_path / "Copy").exists()


def test_a_read_only_project_opens_and_new_work_is_kept_elsewhere(saved, tmp_path, monkeypatch):
    before, acquire = contents(saved), FileLock.acquire

    def refuse(lock, *arguments, **options):  # permissions would not stop the administrator
        if str(lock.lock_file).startswith(str(saved)):
            raise OSError(errno.EROFS, "Read-only file system")
        return acquire(lock, *arguments, **options)

    monkeypatch.setattr(FileLock, "acquire", refuse)
    with Project.open(saved) as project:
        project.set("word", "tea")
        assert project.read_only and project.folder == saved and not project.has_unsaved_work
    assert recoverable() == []
    with Project.open(saved) as project:
        project.add_model(MODEL.replace(corpus=project.model("Old").corpus))
        assert project.has_unsaved_work
    with Project.open(recoverable()[0]) as project:
        project.save_as(tmp_path / "Copy")
        assert not project.read_only
    assert contents(saved) == before
    saved.rename(tmp_path / "Gone")
    with Project.open(tmp_path / "Copy") as project:
        assert [project.model(name).corpus.n_tokens for name in ("Old", "New")] == [3, 3]


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def test_a_truncated_manifest_has_a_copy(saved):
    cut(saved / MANIFEST)
    with Project.open(saved) as project:
        assert project.model("Old").corpus.n_tokens == 3
    cut(saved / BACKUP)
    before = contents(saved)
    with pytest.raises(UserError, match="damaged"):
        Project.open(saved)
    assert contents(saved) == before


def test_a_truncated_data_file_spoils_only_itself(saved):
    cut(next(saved.glob("data/texts-*/tokens.bin")))
    with Project.open(saved) as project:
        assert project.model("Old").corpus is None
        with pytest.raises(UserError, match="damaged"):
            project.corpus("Texts")
        assert project.add_corpus(corpus_from_texts(["Tea with milk."])).n_tokens == 3
    cut(next(saved.glob("data/model-*")))
    with Project.open(saved) as project:
        assert "cut short" in project.model_info("Old")["problem"]
        with pytest.raises(UserError, match=r"“Old”.*cut short"):
            project.model("Old")


def test_a_newer_version_is_left_alone(saved):
    (saved / MANIFEST).write_text(json.dumps({"version": 2}))
    before = contents(saved)
    with pytest.raises(UserError, match="newer version"):
        Project.open(saved)
    assert contents(saved) == before


def test_a_manifest_cannot_name_files_outside_the_project(saved):
    for name in (MANIFEST, BACKUP):
        (saved / name).write_text((saved / name).read_text().replace('"file": "', '"file": "../../'))
    with pytest.raises(UserError, match="damaged"):
        Project.open(saved)
