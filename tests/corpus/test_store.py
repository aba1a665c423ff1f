import gc
import json
import shutil
from pathlib import Path

import pytest

from wvexplorer.base.errors import UserError
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions

TEXTS = ["Élan vital wins. Élan vital loses. It ends.", "Another text"]


@pytest.fixture
def saved(tmp_path):
    corpus_from_texts(TEXTS, {"year": [1, None]}).save_store(tmp_path / "store")
    return tmp_path / "store"


@pytest.mark.parametrize("phrases", [False, True])
def test_a_view_reopens_as_it_was_after_a_move(tmp_path, phrases):
    corpus = corpus_from_texts(TEXTS, {"year": [1, None]}, phrases=phrases, phrase_min_count=2)
    views = [corpus, corpus.passages(3).select([2, 0, 0], "part"), corpus.with_options(TokeniserOptions(unit="lemma"))]
    corpus.save_store(tmp_path / "a")
    (tmp_path / "a").rename(tmp_path / "b")
    for view in views:
        opened = Corpus.open(tmp_path / "b", json.loads(json.dumps(view.describe())))
        for name in ("name", "hash", "store", "options", "words", "metadata", "document_names"):
            assert getattr(opened, name) == getattr(view, name)
        assert opened.stream().tolist() == view.stream().tolist()
        assert opened.document_text(1) == view.document_text(1)


def test_the_scratch_folder_lasts_as_long_as_any_view():
    view = corpus_from_texts(TEXTS).select([1])
    folder = view.store.folder
    gc.collect()
    assert folder.exists()
    del view
    gc.collect()
    assert not folder.exists()


def test_an_open_corpus_outlives_its_folder(saved, tmp_path):
    corpus = Corpus.open(saved)
    shutil.rmtree(saved)
    corpus.save_store(tmp_path / "again")
    assert Corpus.open(tmp_path / "again").words == corpus.words


def test_any_truncated_file_is_reported(saved):
    for file in [file for file in saved.iterdir() if file.stat().st_size]:
        content = file.read_bytes()
        file.write_bytes(content[:-1])
        with pytest.raises(UserError, match="damaged"):
            Corpus.open(saved)
        file.write_bytes(content)


def test_newer_missing_and_other_stores_are_reported(saved, tmp_path):
    other = corpus_from_texts(["other"])
    with pytest.raises(UserError, match="other texts"):
        Corpus.open(saved, other.describe())
    with pytest.raises(UserError, match="another corpus"):
        other.save_store(saved)
    with pytest.raises(UserError, match="no stored corpus"):
        Corpus.open(tmp_path / "nowhere")
    manifest = saved / "store.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "version": 99}))
    with pytest.raises(UserError, match="newer"):
        Corpus.open(saved)


def test_a_store_of_format_version_1_opens(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("store-1.zip"), tmp_path)
    corpus, fresh = Corpus.open(tmp_path), corpus_from_texts(TEXTS, {"year": [1, None]})
    assert (corpus.words, corpus.metadata, corpus.document_text(0)) == (fresh.words, fresh.metadata, TEXTS[0])
    assert corpus.stream().tolist() == fresh.stream().tolist()
    assert corpus.with_options(TokeniserOptions(lowercase=False)).counts["Élan"] == 2
