import shutil
import threading
import weakref

import numpy as np
import pytest

from wvexplorer.base.errors import UserError
from wvexplorer.corpus.importing.load import corpus_from_texts, load_corpus
from wvexplorer.project.project import Project, is_project, recent_projects
from wvexplorer.vectors.embedding import Embedding

VECTORS = np.float32([[1, 2], [3, 4]])


def model(name="Model", corpus=None):
    return Embedding(["tea", "milk"], VECTORS, provenance={"settings": {"seed": 1}}, name=name, corpus=corpus)


def data_files(project, kind):
    return list((project.folder / "data").glob(f"{kind}-*"))


@pytest.fixture(scope="module")
def corpus():
    return corpus_from_texts({"a": "Tea with milk.", "b": "Tea alone."}, {"year": [1900, 2000]})


@pytest.fixture
def project(tmp_path):
    with Project.scratch() as project:
        project.save_as(tmp_path / "Study")
        yield project


def test_it_reopens_as_left_after_a_move_and_without_its_sources(tmp_path):
    (tmp_path / "letter.txt").write_text("Tea with Milk, please.")
    with Project.scratch() as project:
        texts = project.add_corpus(load_corpus(tmp_path / "letter.txt", name="Letters"))
        project.add_model(model("First", texts))
        project.set_word_lists({"drinks": ["tea"]})
        project.set("map", {"n": np.int64(5)})
        project.put_arrays("layout", {"xy": VECTORS.T, "words": np.array(["é"]), "none": np.empty((0, 2))})
        project.put_bytes("figure", b"<svg/>")
        assert project.is_scratch
        project.save_as(tmp_path / "Study")
        assert (project.name, project.is_scratch) == ("Study", False)
    (tmp_path / "letter.txt").unlink()
    (tmp_path / "Study").rename(tmp_path / "Moved")
    with Project.open(tmp_path / "Moved") as project:
        assert project.model("First").corpus is project.corpus("Letters")
        assert project.corpus("Letters").document_text(0).strip() == "Tea with Milk, please."
        assert np.array_equal(project.model("First").vectors, VECTORS)
        info = project.model_info("First")
        assert (info["words"], info["dim"], info["corpus"]) == (2, 2, "Letters")
        assert info["provenance"] == {"settings": {"seed": 1}}
        assert project.word_lists == {"drinks": ("tea",)} and project.get("map") == {"n": 5}
        arrays = project.get_arrays("layout")
        assert np.array_equal(arrays["xy"], VECTORS.T) and arrays["words"][0] == "é" and arrays["none"].shape == (0, 2)
        assert project.get_bytes("figure") == b"<svg/>" and project.get_arrays("other") is None
    assert recent_projects() == [tmp_path / "Moved"] and not is_project(tmp_path)


def test_rename_duplicate_remove_and_undo(project):
    first = project.add_model(model())
    assert project.add_model(model()).name == "Model 2" and project.model("Model") is first
    project.rename_model("Model", "../<b>")
    assert project.duplicate_model("../<b>").name == "../<b> (copy)"
    with pytest.raises(UserError, match="already a model"):
        project.rename_model("Model 2", "../<b>")
    project.remove_model("../<b>")
    project.remove_model("Model 2")
    assert project.model_names == ["../<b> (copy)"] and len(data_files(project, "model")) == 1
    with pytest.raises(UserError, match="no model called"):
        project.model("Model 2")
    assert project.add_model(first).name == "Model"


def test_views_share_a_store_and_models_follow_their_corpus(project, corpus):
    project.add_model(model("All", corpus))
    project.rename_corpus("Texts", "Letters")
    project.add_model(model("Again", corpus))
    project.add_model(model("Late", corpus.where({"year": [2000]}, "Recent")))
    assert project.corpus_names == ["Letters", "Recent"] and len(data_files(project, "texts")) == 1
    assert project.model("Again").corpus.name == "Letters" and project.model("Late").corpus.document_names == ["b"]
    project.remove_corpus("Letters")
    assert project.model("All").corpus is None
    project.attach_corpus("All", "Recent")
    assert project.model("All").corpus is project.corpus("Recent")


def test_an_import_is_adopted_even_if_the_project_is_saved_meanwhile(tmp_path):
    (tmp_path / "a.txt").write_text("Tea with milk.")
    (tmp_path / "b.txt").write_text("Coffee.")
    with Project.scratch() as project:
        first, second = project.new_store_folder(), project.new_store_folder()
        project.add_corpus(load_corpus(tmp_path / "a.txt", folder=first, name="a"))
        assert project.corpus("a").store.folder == first
        project.save_as(tmp_path / "Study")
        project.add_corpus(load_corpus(tmp_path / "b.txt", folder=second, name="b"))
    assert not first.exists()
    with Project.open(tmp_path / "Study") as project:
        assert project.corpus("a").n_tokens == 3 and project.corpus("b").words == ["coffee"]


def test_only_unneeded_data_of_our_own_is_tidied(project, corpus):
    project.put_bytes("figure", b"old")
    project.put_bytes("figure", b"new")
    assert len(data_files(project, "kept")) == 1 and project.kept_keys("fig") == ["figure"]
    project.drop("figure")
    project.remove_corpus(project.add_corpus(corpus).name)
    project.new_store_folder()
    (project.folder / "data" / "notes.txt").write_text("mine")
    project.discard()
    assert [file.name for file in (project.folder / "data").iterdir()] == ["notes.txt"]


def test_saving_never_overwrites(project, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with Project.scratch() as other:
        for place in (tmp_path, tmp_path / "thesis.txt", project.folder):
            with pytest.raises(UserError, match="already in use"):
                other.save_as(place)


def test_two_windows_lose_nothing(project):
    project.add_model(model("Old"))
    project.set_word_lists({"shared": ["a", "b"], "gone": ["x"]})
    with Project.open(project.folder) as other:
        importing = other.new_store_folder()
        project.remove_model("Old")
        assert np.array_equal(other.model("Old").vectors, VECTORS)
        with pytest.raises(UserError, match="another window"):
            other.rename_model("Old", "New")
        project.set_word_lists({"shared": ["a", "b", "c"], "mine": ["m"]})
        other.set_word_lists({"shared": ["b", "d"], "gone": ["x"], "theirs": ["t"]})
        assert "mine" in other.word_lists
        other.set_word_lists({"shared": ["b", "d"], "gone": ["x"], "theirs": ["t", "u"]})
        assert other.word_lists == {"shared": ("b", "d", "c"), "theirs": ("t", "u"), "mine": ("m",)}
        threads = [threading.Thread(target=each.add_model, args=[model()]) for each in (project, other) * 4]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        project.close()
        assert importing.is_dir()
    with Project.open(project.folder) as again:
        assert len({again.model(name).name for name in again.model_names}) == 8


def test_a_closed_project_holds_no_model_or_corpus(project):
    added = project.add_model(model(corpus=corpus_from_texts(["Tea with milk."])))
    held = [weakref.ref(added), weakref.ref(added.corpus)]
    del added
    project.close()
    assert [each() for each in held] == [None, None]


def test_a_project_deleted_while_open_says_so(project):
    shutil.rmtree(project.folder)
    with pytest.raises(UserError, match="moved or deleted"):
        project.set("word", "tea")
    assert not project.folder.exists()
