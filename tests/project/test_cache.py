"""Costly results are made once, whether the window, a command or Python asks."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.analysis import slices
from wvexplorer.analysis.change.periods import SLICE_SETTINGS, period_models, period_texts
from wvexplorer.analysis.maps import projection
from wvexplorer.base.cache import NotCached
from wvexplorer.base.progress import Progress
from wvexplorer.cli.main import main
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.project import budget
from wvexplorer.project.folder import CannotSave


@pytest.fixture
def old(tmp_path, monkeypatch):
    """A project of release 1.0, where nothing can be trained."""
    shutil.unpack_archive(Path(__file__).with_name("version-1.zip"), tmp_path / "Old")
    monkeypatch.setattr(slices, "train", None)
    return tmp_path / "Old"


def test_python_and_commands_find_what_release_1_0_kept(old, capsys, monkeypatch):
    with wv.Project.open(old) as project:
        words = wv.change(project.corpus("Toy"), shuffles=12).table["word"]
        assert wv.resampled_runs(project.model("Trained"), 2).vectors(1).any()
        assert "ELMo" in wv.word_senses(project.corpus("Toy"), "bank", encoder="elmo").summary
        monkeypatch.setattr(projection, "arrange", None)
        assert len(wv.map_words(project.model("Trained"), method="tsne").words) == 43
        with pytest.raises(TypeError, match="not callable"):
            wv.change(project.corpus("Toy"), shuffles=13)
    assert main(["change", f"{old}::Toy", "--shuffles", "12", "--format", "csv"]) == 0
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()[1:]] == words


def test_period_models_come_back_as_they_were_trained_and_hold_no_words(toy, tmp_path, monkeypatch):
    groups = GroupOptions(periods=3, equal_size=True)
    expected = [slices.train_slice(part, SLICE_SETTINGS, Progress()) for part in period_texts(toy, groups).values()]
    with wv.Project.scratch() as project:
        wv.word_change(project.add_corpus(toy), "river", groups, algorithm="svd")
        assert not project.kept_keys()
        wv.word_change(project.corpus("Toy"), "river", groups, algorithm="svd", cache=project.cache)
        project.save_as(tmp_path / "p")
    monkeypatch.setattr(slices, "train", None)
    with wv.Project.open(tmp_path / "p") as project:
        models = period_models(project.corpus("Toy"), groups, cache=project.cache)
    for model, trained in zip(models.values(), expected, strict=True):
        assert list(model.words) == list(trained.words) and model.tokeniser == trained.tokeniser
        assert np.array_equal(model.vectors, trained.vectors) and np.array_equal(model.counts, trained.counts)
    (file,) = (tmp_path / "p" / "data").glob("kept-*")
    assert b"river" not in file.read_bytes()


def test_the_largest_goes_first_but_never_the_newest_nor_a_models_runs(toy_model, monkeypatch):
    monkeypatch.setattr(budget, "BUDGET", 6_000_000)
    with wv.Project.scratch() as project:
        wv.resampled_runs(project.add_model(toy_model), 1, cache=project.cache)
        runs = project.kept_keys()
        for key, size in {"senses/a": 9, "stability/gone/0": 4, "change/a": 0, "periods/a": 3, "periods/b": 8}.items():
            project.keep_result(key, {"a": np.zeros(size * 10**6, np.uint8)})
        assert project.kept_keys() == [*runs, "senses/a", "change/a", "periods/a", "periods/b"]
        project.keep_result("change/b", {"a": np.zeros(1)})
        assert project.kept_keys() == [*runs, "senses/a", "change/a", "periods/a", "change/b"]


def test_a_result_that_the_disk_refuses_is_used_and_saved_later(monkeypatch):
    def refuse(*_):
        raise CannotSave("The disk is full.")

    progress, said = Progress(), []
    progress.notice = said.append
    with wv.Project.scratch() as project:
        with pytest.raises(NotCached):
            project.cache.without_making().get(progress, "change/a", None, progress)
        with monkeypatch.context() as patch:
            patch.setattr(project, "put_arrays", refuse)
            project.cache.get(progress, "change/a", lambda: {"a": np.ones(2)}, progress)
        assert "disk is full" in said[0] and not project.kept_keys()
        assert project.cache.without_making().get(progress, "change/a", None, progress)["a"].sum() == 2
        assert project.kept_keys() == ["change/a"]
