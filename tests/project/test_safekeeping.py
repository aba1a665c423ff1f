"""Nothing is deleted but what the user deletes, and that is gone."""

import json
import shutil
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.base.io import integrity
from wvexplorer.cli.main import main
from wvexplorer.project import project as project_module
from wvexplorer.project.copies import keep_copies, usable_paths
from wvexplorer.project.folder import BACKUP, MANIFEST
from wvexplorer.project.project import Project, recoverable
from wvexplorer.project.storage import Incomplete
from wvexplorer.vectors.formats import container

SPEECH = {"yes.txt": "Tea with milk. Milk with tea.", "Zelda.txt": "Xanadu is private.", "also.txt": "Tea alone."}


def model(name, corpus=None):
    provenance = {"corpus": {"name": corpus.name, "hash": corpus.hash}} if corpus else {}
    return wv.Embedding(["tea", "milk"], np.float32([[1, 2], [3, 4]]), provenance=provenance, name=name, corpus=corpus)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"}


def holds(folder, *secrets):
    return [
        file.name for file, data in contents(folder).items() if any(s.lower().encode() in data.lower() for s in secrets)
    ]


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in SPEECH.items():
        (tmp_path / "texts" / name).write_text(text)
    (tmp_path / "about.csv").write_text("file,speaker,consent\nyes,Ann,yes\nZelda,Quentin,no\nalso,Bob,yes\n")
    with Project.scratch() as project:
        project.add_model(model("Old", wv.load_corpus(tmp_path / "texts", name="All", metadata=tmp_path / "about.csv")))
        project.save_as(tmp_path / "Study")
    return tmp_path / "Study"


def add_newer_work(folder):
    """Returns the earlier manifest."""
    earlier = (folder / MANIFEST).read_bytes()
    with Project.open(folder) as project:
        project.add_model(model("New", wv.corpus_from_texts(["Milk alone."], name="Later")))
        project.put_bytes("figure", b"<svg/>")
    return earlier


@pytest.mark.parametrize("accident", ["put back", "truncated", "lost"])
def test_what_a_manifest_lacks_is_never_deleted_and_is_offered_back(saved, capsys, accident):
    earlier = add_newer_work(saved)
    for name, content in ((MANIFEST, earlier if accident == "put back" else earlier[:50]), (BACKUP, earlier)):
        (saved / name).unlink() if accident == "lost" else (saved / name).write_bytes(content)
    before = contents(saved)
    main(["neighbours", f"{saved}::Old", "tea"])
    told = capsys.readouterr().err
    assert "“Later”" in told and "“New”" in told
    copy = shutil.copytree(saved, saved.with_name("Copy"))  # the command keeps its project open until Python ends
    with Project.scratch() as other, pytest.raises(wv.UserError, match="already in use"):
        other.save_as(copy)
    with Project.open(copy) as project:
        project.set("word", "tea")
    assert contents(saved) == before
    with Project.open(copy) as project:
        project.restore_unlisted()
        assert project.model_corpora == {"Old": "All", "New": "Later"} and not project.unlisted()
        assert project.model("New").corpus.n_tokens == 2 and project.get_bytes("figure") == b"<svg/>"


def test_the_newer_of_the_manifest_and_its_copy_counts(saved):
    (saved / MANIFEST).write_bytes(add_newer_work(saved))
    with Project.open(saved) as project:
        assert project.model_names == ["Old", "New"]


def test_a_correction_that_the_manifest_lacks_takes_the_place_of_its_corpus(saved):
    earlier = (saved / MANIFEST).read_bytes()
    with Project.open(saved) as project:
        project.replace_corpus("All", wv.remove_documents(project.corpus("All"), "Zelda.txt"))
    for name in (MANIFEST, BACKUP):
        (saved / name).write_bytes(earlier)
    with Project.open(saved) as project:
        project.restore_unlisted()
        assert project.model("Old").corpus.n_documents == 2 and project.model_info("Old")["outdated"]


def test_unlisted_data_goes_only_when_asked(saved):
    earlier = add_newer_work(saved)
    for name in (MANIFEST, BACKUP):
        (saved / name).write_bytes(earlier)
    with Project.open(saved) as project:
        project.delete_unlisted()
        assert len(list((saved / "data").iterdir())) == 3 and project.model("Old").corpus.n_documents == 3


def test_an_open_project_mends_a_manifest_that_was_put_back(saved):
    earlier = add_newer_work(saved)
    with Project.open(saved) as project:
        for name in (MANIFEST, BACKUP):
            (saved / name).write_bytes(earlier)
        project.save()
    assert len(json.loads((saved / MANIFEST).read_bytes())["models"]) == 2


def test_unsaved_work_is_offered_even_without_its_manifest():
    with Project.scratch() as project:
        project.add_model(model("Lost"))
    for name in (MANIFEST, BACKUP):
        (project.folder / name).unlink()
    with Project.open(*recoverable()) as project:
        assert project.unlisted().names == ["Lost"]


@pytest.mark.skipif(sys.platform == "win32", reason="an open folder cannot be moved there")
@pytest.mark.parametrize("target", ["Copy", "Study"])
def test_a_project_moved_while_open_is_saved_whole(saved, target):
    add_newer_work(saved)
    with Project.open(saved) as project:
        moved = saved.rename(saved.with_name("Moved"))
        before = contents(moved)
        project.save_as(saved.with_name(target))
    assert contents(moved) == before
    shutil.rmtree(moved)
    with Project.open(saved.with_name(target)) as project:
        assert [project.model(name).corpus.n_documents for name in ("Old", "New")] == [3, 1]
        assert project.get_bytes("figure") == b"<svg/>"


def test_a_project_deleted_while_open_saves_what_is_in_memory_and_names_the_rest(saved):
    add_newer_work(saved)
    with Project.open(saved) as project:
        project.model("Old")
        shutil.rmtree(saved / "data")
        with pytest.raises(Incomplete, match="“Later”, “New” and 1 kept result"):
            project.save_as(copy := saved.with_name("Copy"))
        assert not copy.exists()
        project.save_as(copy, missing_ok=True)
    with Project.open(copy) as project:
        assert project.model("Old").corpus.counts["xanadu"] == 1 and "missing" in project.model_info("New")["problem"]


def zero_half(file, second):
    data = bytearray(whole := file.read_bytes())
    start = data.index(b"\n") + 1 if file.suffix == ".npy" else 0  # with its header whole, it still loads
    middle = (start + len(data)) // 2
    part = slice(middle, len(data)) if second else slice(start, middle)
    data[part] = bytes(part.stop - part.start)
    file.write_bytes(data)
    return whole, data != whole


@pytest.mark.parametrize("release", ["now", "1.0"])
def test_half_of_any_file_of_a_store_zeroed(tmp_path, toy, release):
    if release == "now":
        toy.save_store(store := tmp_path / "store")
    else:
        shutil.unpack_archive(Path(__file__).with_name("version-1.zip"), tmp_path)
        store = max(tmp_path.glob("data/texts-*"), key=lambda each: (each / "text.bin").stat().st_size)
    for file in sorted(store.iterdir()):
        for second in (False, True):
            whole, changed = zero_half(file, second)
            if changed:
                with pytest.raises(wv.UserError, match="damaged"):
                    wv.Corpus.open(store).metadata  # noqa: B018
            file.write_bytes(whole)


def test_a_large_model_is_checked_once_for_each_state_of_its_file(tmp_path, toy_model, monkeypatch):
    monkeypatch.setattr(container, "MAPPED_FROM", 1000)
    monkeypatch.setattr(integrity, "ALWAYS_BELOW", 1000)
    toy_model.save(tmp_path / "a.wvx")
    sizes, crc32 = [], zlib.crc32
    monkeypatch.setattr(zlib, "crc32", lambda data: (sizes.append(data), crc32(data))[1])
    wv.load_vectors(tmp_path / "a.wvx")
    assert len(sizes) == 1  # the header
    data = (tmp_path / "a.wvx").read_bytes()
    (tmp_path / "b.wvx").write_bytes(data[:-2000] + bytes(8) + data[-1992:])
    for _ in range(2):
        with pytest.raises(wv.UserError, match="damaged"):
            wv.load_vectors(tmp_path / "b.wvx")


PRIVATE = "Xanadu", "Zelda", "Quentin"


def test_a_deleted_corpus_is_gone_at_once_and_its_subcorpus_keeps_its_model(saved):
    with Project.open(saved) as project:
        whole = project.corpus("All")
        kept = whole.where({"consent": "yes"}, "Consenting")
        project.add_model(wv.train(kept, "svd", dim=2, min_count=1, name="Fair"))
        assert holds(saved, *PRIVATE)
        project.remove_corpus("All")
        assert project.add_model(model("Late", whole)).corpus is None
        assert not holds(saved, *PRIVATE, str(saved.parent))
    with Project.open(saved) as project:
        fair = project.model("Fair")
        assert fair.corpus.hash == fair.provenance["corpus"]["hash"] and not project.outdated_models()
        assert fair.corpus.metadata == kept.metadata and fair.corpus.counts == kept.counts
        assert len(wv.stability(fair.corpus, "tea", runs=2, min_count=1, dim=2, algorithm="svd").table)


def test_a_subcorpus_brings_only_its_own_text(saved, tmp_path):
    with Project.open(saved) as source, Project.scratch() as project:
        for name in ("A", "B"):
            project.add_model(model(name, source.corpus("All").where({"consent": "yes"})))
        assert project.corpus_names == ["All"] and not holds(project.folder, *PRIVATE)


def test_corrected_metadata_reaches_subcorpora_and_the_old_value_is_gone(saved):
    with Project.open(saved) as project:
        before = project.corpus("All")
        project.add_corpus(before.where({"consent": "no"}, "Part"))
        project.replace_corpus("All", wv.merge_labels(before, "speaker", ["Quentin"], "P1"))
        stores = set(saved.glob("data/texts-*"))
        project.replace_corpus("Part", wv.rename_column(project.corpus("Part"), "speaker", "who"))
        assert set(saved.glob("data/texts-*")) == stores and len(stores) == 1 and not holds(saved, "Quentin")
    with Project.open(saved) as project:
        assert project.model("Old").corpus.metadata["who"] == ["Bob", "Ann", "P1"] and not project.outdated_models()
        project.replace_corpus("All", before)
        assert project.corpus("Part").metadata == {"speaker": ["Quentin"], "consent": ["no"]}


def test_removed_documents_are_gone_until_undone_and_models_are_marked(saved):
    with Project.open(saved) as project:
        before = project.corpus("All")
        project.add_model(wv.train(before, "svd", dim=2, min_count=1, name="Counts"))
        project.replace_corpus("All", wv.remove_documents(before, "Zelda.txt"))
        project.add_model(model("Late", before))
        assert [info["name"] for info in project.outdated_models()] == ["Old", "Counts", "Late"]
        assert "xanadu" not in project.train_again("Counts")
        project.remove_model("Counts")
        assert not holds(saved, *PRIVATE)
        project.replace_corpus("All", before)
    with Project.open(saved) as project:
        assert project.corpus("All").counts["xanadu"] == 1 and project.corpus_names == ["All"]
        assert [info["name"] for info in project.outdated_models()] == ["Counts (trained again)"]


def test_one_window_does_not_overwrite_the_correction_of_another(saved):
    with Project.open(saved) as first, Project.open(saved) as second:
        seen = second.corpus("All")
        first.replace_corpus("All", wv.add_column(first.corpus("All"), "a"))
        with pytest.raises(wv.UserError, match="another window"):
            second.replace_corpus("All", wv.add_column(seen, "b"))
        assert "a" in second.corpus("All").metadata


def test_the_folders_of_the_users_files_stay_on_this_computer(saved, tmp_path, monkeypatch):
    file, note = tmp_path / "about.csv", "/s/ and /z/ merge"
    with Project.open(saved) as project:
        project.set("page", {"file": str(file), "others": ["C:\\Users\\Ann Lee\\x.csv"], "note": note})
        keep_copies(project, "page", [file])
    assert not holds(saved, tmp_path.name, "Ann Lee")
    with Project.open(saved) as project:
        assert project.get("page") == {"file": str(file), "others": ["C:\\Users\\Ann Lee\\x.csv"], "note": note}
    monkeypatch.setenv("WVEXPLORER_HOME", str(tmp_path / "another computer"))
    with Project.open(saved) as project:
        (copy,) = usable_paths(project, "page", [Path(project.get("page")["file"])])
        assert (copy.name, copy.read_bytes(), project.get("page")["note"]) == (file.name, file.read_bytes(), note)


def test_two_windows_edits_of_one_setting_are_merged(saved):
    with Project.open(saved) as first, Project.open(saved) as second:
        for project, name in ((first, "a"), (second, "b")):
            project.set("report", [*project.get("report", []), {"id": name, "note": ""}])
        assert [entry["id"] for entry in second.get("report")] == ["b", "a"]


def test_a_model_that_the_command_cannot_write_is_kept(saved, tmp_path, monkeypatch, capsys):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("wvexplorer.cli.train.save_vectors", full)
    assert main(["train", str(tmp_path / "texts"), "-o", str(tmp_path / "a.wvx"), "--algorithm=svd", "--min-count=1"])
    with Project.open(*recoverable()) as project:
        assert "xanadu" in project.model(*project.model_names) and str(project.folder) in capsys.readouterr().err


def test_a_model_finished_as_its_project_closes_stays_for_the_next_window(tmp_path, toy_model, monkeypatch):
    first = Project.scratch()
    first.save_as(tmp_path / "Study")
    write = project_module.write_wvx

    def overtaken(*arguments, **keywords):
        first.close()
        write(*arguments, **keywords)
        with Project.open(tmp_path / "Study") as second:
            second.restore_unlisted()

    monkeypatch.setattr(project_module, "write_wvx", overtaken)
    with pytest.raises(wv.UserError, match="closed"):
        first.add_model(toy_model)
    with Project.open(tmp_path / "Study") as project:
        assert (project.model(toy_model.name).vectors == toy_model.vectors).all()
