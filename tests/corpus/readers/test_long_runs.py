import pytest

import wvexplorer as wv
from wvexplorer.corpus.readers import wrapping


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(wrapping, "PIECE", 100)
    monkeypatch.setattr(wrapping, "LONGEST_RUN", 1000)


def test_a_run_within_the_limit_gives_the_same_words_as_a_short_one(tmp_path):
    (tmp_path / "a.txt").write_text("a b " + "liberty," * 100 + " c " + "x" * 900)
    assert dict(wv.load_corpus(tmp_path / "a.txt").counts) == {"liberty": 100, "a": 1, "b": 1, "c": 1, "x" * 900: 1}


@pytest.mark.parametrize("text", ["x" * 1300, "Some words first. " * 20 + "я" * 800], ids=["alone", "late"])
def test_a_longer_run_is_refused(tmp_path, text):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    with pytest.raises(wv.UserError, match=r"a\.txt” runs for over 64 MB without a space"):
        wv.load_corpus(tmp_path / "a.txt")


def test_the_other_texts_of_its_folder_are_read(tmp_path):
    (tmp_path / "a.txt").write_text("x" * 1300)
    (tmp_path / "b.txt").write_text("Good words.")
    corpus = wv.load_corpus(tmp_path)
    assert (corpus.words, corpus.account.skipped[0][0]) == (["good", "words"], "a.txt")
