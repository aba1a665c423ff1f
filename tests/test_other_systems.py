"""What differs on Windows and macOS, by imitation."""

import errno
import io
import os
import sys
from types import SimpleNamespace

import psutil
import pytest

from wvexplorer.base.compute.memory import free_memory
from wvexplorer.base.errors import UserError, explain
from wvexplorer.base.progress import Progress
from wvexplorer.cli.main import main
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.importing.load import load_corpus
from wvexplorer.corpus.writing import building
from wvexplorer.gui.widgets.dialogs import file_stem
from wvexplorer.project import folder
from wvexplorer.project.project import Project


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1251", "cp932"])
def test_help_and_errors_print_in_any_encoding(monkeypatch, encoding):
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "stderr", console)
    for words in ([], ["keyness"], ["train"]):
        with pytest.raises(SystemExit, match="0"):
            main([*words, "--help"])
    printed = console.buffer.getvalue().decode(encoding)
    assert "usage: wvexplorer train" in printed and "\\u20" not in printed  # quotation marks and dashes
    assert main(["ก"]) == 1
    assert "\\u0e01" in console.buffer.getvalue().decode(encoding).splitlines()[-1]


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "texts.txt").write_text("the -ing form -- costs $5 now")
    return str(tmp_path / "texts.txt")


def test_a_command_runs_without_a_console(monkeypatch, texts):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["vocab", texts]) == 0
    sys.stdout.close()
    sys.stderr.close()


def test_words_that_look_like_flags_or_are_escaped_arrive(texts, capsys):
    flags = ["--tokeniser=whitespace", "--punctuation", "--format=json"]
    for word, line in (
        ("-ing", ["concordance", *flags, "--", texts, "-ing"]),
        ("--", ["concordance", texts, *flags, "--", "--"]),
        ("$5", ["--escaped", "concordance", texts, "{U+0024}5", *flags]),
    ):
        assert main(line) == 0
        assert f'"word": "{word}"' in capsys.readouterr().out
    assert main(["concordance", texts, "-ing"]) == 1
    assert "“-- -ing”" in capsys.readouterr().err


@pytest.mark.parametrize("left", [[], ["locks"]])
def test_an_interrupted_save_as_does_not_block_its_folder(tmp_path, monkeypatch, toy_model, left):
    """Windows deletes a lock's file, but not a link to a file that is mapped, nor does it replace that."""
    target = tmp_path / "work"
    with Project.scratch() as project, Project.scratch() as other:
        name = project.add_model(toy_model).name
        for source in (project.folder / "data").iterdir():
            folder.Folder(target).take(source, Progress(), link=True)
        for each in left:
            (target / each).mkdir()
        with pytest.raises(UserError, match="already in use"):
            other.save_as(target)
        with monkeypatch.context() as patch:
            patch.setattr(folder, "remove", lambda _: None)
            project.save_as(target)
        assert all(os.stat(file).st_nlink == 2 for file in (target / "data").glob("model-*"))
    with Project.open(target) as saved:
        assert (saved.model(name).vectors == toy_model.vectors).all()


@pytest.mark.parametrize(("platform", "expected"), [("linux", 1e9), ("darwin", 6e9), ("win32", 6e9)])
def test_memory_that_the_system_can_free_counts(monkeypatch, platform, expected):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1e9, total=9e9))
    monkeypatch.setattr(sys, "platform", platform)
    assert free_memory() == expected


def test_windowss_refusals_name_their_causes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "open in a program" in explain(OSError(errno.EACCES, "Access is denied", "table.xlsx"))
    assert "too long" in explain(OSError(errno.ENOENT, "Not found", "C:" + "\\folder" * 40))
    assert "too long" not in explain(OSError(errno.ENOENT, "Not found", "C:\\folder"))


def test_the_systems_own_files_are_neither_texts_nor_part_of_a_store(tmp_path, monkeypatch):
    for name in ("kept.txt", "._kept.txt", "$RECYCLE.BIN/S-1/$R1.txt", "System Volume Information/log.txt"):
        (tmp_path / "drive" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "drive" / name).write_text("some words")
    write = building._write_tokens

    def write_on_a_usb_stick(store, *rest):
        (store / "._text.bin").touch()
        return write(store, *rest)

    monkeypatch.setattr(building, "_write_tokens", write_on_a_usb_stick)
    corpus = load_corpus(tmp_path / "drive")
    (corpus.store.folder / "._text.bin").unlink()
    assert Corpus.open(corpus.store.folder).n_tokens == 2


def test_no_export_is_named_like_a_device():
    assert [file_stem(title) for title in ("con", "Aux.", "com1", "contra")] == ["con_", "Aux_", "com1_", "contra"]
