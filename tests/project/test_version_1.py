"""version-1.zip is a project as the first release saves it, made in the window from the toy texts. Never replace it.

tests/gui/test_stored_project.py opens what only the pages read.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.toy import toy_texts
from wvexplorer import remove_documents, set_metadata
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.project.project import Project


@pytest.fixture
def project(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("version-1.zip"), tmp_path / "Old")
    with Project.open(tmp_path / "Old") as project:
        yield project


def test_corpora(project):
    assert project.corpus_names == ["Toy", "Left", "Passages", "Tagged"]
    toy, left, passages, tagged = map(project.corpus, project.corpus_names)
    texts = toy_texts(12, 16)
    assert {name: toy.document_text(i) for i, name in enumerate(toy.document_names)} == texts
    assert toy.stream().tolist() == corpus_from_texts(texts).stream().tolist()
    assert toy.hash == project.model("Trained").provenance["corpus"]["hash"]
    assert left.metadata == {"year": list(range(1900, 1912, 2)), "party": ["Left"] * 6}
    assert (passages.n_documents, passages.n_tokens, passages.document_name(1)) == (36, 1920, "text 0 (2)")
    assert dict(tagged.counts) == {"café_NOUN": 3, "green_ADJ_tea_NOUN": 3, "in_ADP": 3}
    assert tagged.with_options(toy.options).words == ["cafés", "green", "in", "teas"]
    assert tagged.metadata["year"] == [1850] and tagged.account.read == [("a.conllu", "conllu", "utf-8")]


def test_models(project):
    assert project.model_names == ["Imported", "Debiased", "Trained"]
    imported, debiased, trained = map(project.model, project.model_names)
    assert imported.words == ["tea", "café"] and imported.vectors.tolist() == [[1.5, 2], [3, 3]]
    assert (imported.subwords.shortest, imported.subwords.longest) == (3, 4) and imported["teas"].any()
    assert trained.corpus is debiased.corpus is project.corpus("Toy") and imported.corpus is None
    assert trained.counts.tolist() == trained.corpus.frequencies.tolist() and trained.provenance["settings"]["dim"] == 8
    assert trained.with_vectors("concatenate").dim == 16
    assert trained.similarity("river", "lake") > trained.similarity("river", "tax")
    assert debiased.provenance["derived"][0]["pairs"] == [["she", "he"], ["her", "his"]]
    assert np.isclose(debiased.similarity("river", "she"), debiased.similarity("river", "he"), atol=1e-5)


def test_lists_and_kept_results(project):
    assert project.word_lists == {"Waters": ("river", "lake")}
    kinds = {key.split("/")[0] for key in project.kept_keys() if project.get_arrays(key)}
    assert kinds == {"stability", "map", "change", "report", "evaluation set", "copies", "senses"}


def test_upgrading_erases_what_was_deleted_and_changes_no_token(project, tmp_path):
    left = project.corpus("Left")
    project.close()
    for file in project.folder.glob("*.json"):  # as release 1.0 left it after deleting two corpora
        manifest = json.loads(file.read_bytes())
        gone = [key for key, entry in manifest["corpora"].items() if entry["name"] in ("Toy", "Passages")]
        for key in gone:
            (project.folder / "data" / manifest["corpora"].pop(key)["file"]).unlink(missing_ok=True)
        manifest["settings"]["encoders/files"] = [str(tmp_path / "dev.data.txt")]
        file.write_text(json.dumps(manifest))
    with Project.open(project.folder) as project:
        assert project.needs_upgrade
        project.upgrade()
    stored = b"".join(file.read_bytes() for file in project.folder.rglob("*") if file.is_file())
    assert toy_texts(12, 16)["text 1"][:200].encode() not in stored and tmp_path.name.encode() not in stored
    with Project.open(project.folder) as project:
        now = project.corpus("Left")
        assert (now.hash, now.words, now.metadata) == (left.hash, left.words, left.metadata)
        assert now.stream().tolist() == left.stream().tolist() and not project.needs_upgrade
        assert now.store.lineage == left.store.id  # which names its sorted senses


def test_upgrading_a_whole_project_rewrites_no_data(project):
    before = sorted(project.folder.glob("data/*"))
    project.upgrade()
    assert sorted(project.folder.glob("data/*")) == before


def test_it_can_be_corrected(project):
    toy = project.corpus("Toy")
    project.replace_corpus("Toy", set_metadata(toy, "year", 1800, [0]))
    assert project.corpus("Left").metadata["year"][0] == project.corpus("Passages").metadata["year"][2] == 1800
    assert project.model("Trained").corpus.hash == toy.hash and not project.outdated_models()
    project.replace_corpus("Toy", remove_documents(project.corpus("Toy"), [1]))
    assert [info["name"] for info in project.outdated_models()] == ["Debiased", "Trained"]
    old, new = project.model("Trained"), project.train_again("Trained")
    assert new.provenance["settings"].items() >= old.provenance["settings"].items()
