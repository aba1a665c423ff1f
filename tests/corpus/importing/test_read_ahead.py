import gzip
import multiprocessing
import zipfile

import pytest

from wvexplorer.base.errors import Cancelled
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.importing import read_ahead
from wvexplorer.corpus.importing.load import load_corpus


@pytest.fixture
def folder(tmp_path):
    for i in range(12):
        (tmp_path / f"letter {1800 + i}.txt").write_text(f"Letter number {i} has come.\nIt is short.")
    (tmp_path / "french.txt").write_bytes("Le cœur a ses raisons, même en été, à côté de l’âme.".encode("cp1252"))
    (tmp_path / "rows.csv").write_text("text,party\nOne row of text here.,Whig\n,Tory\nAnd one more row.,Tory\n")
    (tmp_path / "packed.txt.gz").write_bytes(gzip.compress(b"Packed words."))
    (tmp_path / "blank.txt").write_text("  \n")
    (tmp_path / "broken.xml").write_text("<?xml version='1.0'?><a><b>")
    (tmp_path / "tagged.conllu").write_text("1\tCats\tcat\tNOUN\t_\t_\t0\troot\t_\t_\n\n")
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("inner.txt", "Zipped words.")
    return tmp_path


def in_processes(monkeypatch):
    made, ready = [], read_ahead.Ready
    monkeypatch.setattr(read_ahead, "FEWEST", 1)
    monkeypatch.setattr(read_ahead, "_BATCH", 4)
    monkeypatch.setattr(read_ahead, "cores", lambda: 2)
    monkeypatch.setattr(read_ahead, "Ready", lambda *parts: made.append(parts) or ready(*parts))
    return made


def readers():
    return [each for each in multiprocessing.active_children() if "reading" in each.name]


def test_other_processes_give_the_same_corpus_and_account(folder, monkeypatch):
    alone = load_corpus(folder)
    made = in_processes(monkeypatch)
    shared = load_corpus(folder)
    assert len(made) >= 14 and alone.account.skipped and alone.account.notes
    assert (shared.hash, shared.account, shared.metadata) == (alone.hash, alone.account, alone.metadata)
    assert not readers()


def test_stopping_ends_the_processes(folder, monkeypatch):
    made, progress = in_processes(monkeypatch), Progress()
    progress.changed = lambda: made and progress.cancel()
    with pytest.raises(Cancelled):
        load_corpus(folder, progress=progress)
    assert not readers()
