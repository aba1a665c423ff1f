import json
import subprocess
import sys

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.cli.main import OWN_MODULES
from wvexplorer.project.questions import QUESTIONS


@pytest.mark.parametrize("command", [*OWN_MODULES, *(question.command for question in QUESTIONS)])
def test_every_command_has_help(cli, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        cli(command, "--help")
    assert f"usage: wvexplorer {command}" in capsys.readouterr().out


def test_vocab_counts_words_and_takes_a_subcorpus(cli, toy_folder, toy):
    rows = cli("vocab", toy_folder, "--format", "csv").rows
    assert list(rows[0])[:3] == ["word", "count", "documents"]
    assert {row["word"]: int(row["count"]) for row in rows} == dict(toy.counts)
    rows = cli("vocab", toy_folder, "--only", "year=1900..1909", "--only", "party=left", "--format", "csv").rows
    assert sum(int(row["count"]) for row in rows) == 5 * 400


@pytest.mark.parametrize("suffix", [".wvx", ".vec", ".bin"])
def test_train_gives_the_same_vectors_as_python(cli, toy_folder, tmp_path, suffix):
    outcome = cli("train", toy_folder, "-o", tmp_path / f"m{suffix}", "--algorithm", "cbow", "--dim", 8, "--epochs", 2)
    assert (outcome.status, outcome.out) == (0, "")
    expected = wv.train(wv.load_corpus(toy_folder), "cbow", dim=8, epochs=2)
    assert np.array_equal(wv.load_vectors(tmp_path / f"m{suffix}").vectors, expected.vectors)


def test_several_values_give_a_file_each(cli, toy_folder, tmp_path):
    cli("train", toy_folder, "-o", tmp_path / "m.wvx", "--window", "2,5", "--epochs", 1)
    windows = {path.name: wv.load_vectors(path).provenance["settings"]["window"] for path in tmp_path.iterdir()}
    assert windows == {"m-window-2.wvx": 2, "m-window-5.wvx": 5}


def test_a_model_inside_a_project_is_named_after_two_colons(cli, toy_model, tmp_path):
    project = wv.Project.scratch()
    project.add_model(toy_model.replace(name="Mine"))
    project.save_as(tmp_path / "p")
    project.close()
    answers = json.loads(cli("analogy", f"{tmp_path / 'p'}::Mine", "king - man + woman", "--format", "json").out)
    assert [answer["word"] for answer in answers] == wv.analogy(toy_model, "king - man + woman").table["word"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("vocab {empty}", "empty"),
        ("vocab {binary}", "binary"),
        ("vocab {folder}/nowhere", "nowhere"),
        ("vocab {folder} --only colour=red", "no column called"),
        ("train {folder} -o {out} --min-count 100000", "No word occurs"),
        ("train {folder} -o {out} --dim 0", "from 2 to 1,000"),
        ("train {folder} -o {out} --dim many", "whole number"),
        ("train {folder} -o {out}.doc", ".wvx"),
        ("train {folder}", "--output"),
        ("analogy {model} rivr", "did you mean “river”"),
        ("analogy {model} river -o {out}", ".csv"),
        ("vocabb", "did you mean “vocab”"),
    ],
)
def test_a_mistake_gives_one_sentence_and_no_file(cli, toy_folder, toy_file, tmp_path, words, message):
    (tmp_path / "a.txt").write_text("")
    (tmp_path / "b.txt").write_bytes(np.random.default_rng(0).bytes(5000))
    places = {"empty": tmp_path / "a.txt", "binary": tmp_path / "b.txt", "out": tmp_path / "m.wvx"}
    outcome = cli(*(word.format(folder=toy_folder, model=toy_file, **places) for word in words.split()))
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err
    assert not places["out"].exists()


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [("--help", "numpy"), ("analogy {model} king", "PySide6 numba scipy pandas"), ("vocab {folder}", "PySide6")],
)
def test_commands_load_only_what_they_need(toy_file, toy_folder, words, unwanted):
    words = [word.format(model=toy_file, folder=toy_folder) for word in words.split()]
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wvexplorer", *words], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0 and "wvexplorer" in loaded
    assert not loaded & set(unwanted.split())
