import json
import subprocess
import sys

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.api.questions import QUESTIONS
from wvexplorer.cli.main import OWN_MODULES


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


def test_the_encoding_of_a_mixed_file_of_vectors_can_be_chosen(cli, tmp_path):
    (tmp_path / "v").write_bytes(b"tea 0.5 1.5 2.5\ncaf\xc3\xa9 0.5 1.5 2.0\nna\xefve 2.5 0.5 0.5\n")
    rows = cli("neighbours", tmp_path / "v", "tea", "--vector-encoding", "utf-8", "--format", "csv").rows
    assert [row["word"] for row in rows] == ["café", "na�ve"]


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
        ("vocab {model}", "holds word vectors"),
        ("vocab {folder} --only party=Left,Rihgt", "No document has “Rihgt”"),
        ("vocab {folder} --only year=1900 --only Year=1901", "named twice"),
        ("vocab {folder} --stop-list {folder}/stop", "does not exist"),
        ("vocab {folder} -o {folder}", "is a folder"),
        ("train {folder} -o {out} --sample 0,001", "like 0.05"),
        ("analogy {model} king - man", "quotation marks"),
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
    "words",
    [
        "vocab texts/a.csv -o texts/a.csv",
        "vocab texts/a.csv -otexts/../texts/a.csv",
        "vocab texts --output=texts/a.csv",
        "train texts/b.txt -o texts/b.txt",
        "vocab texts/b.txt --stop-list=texts/a.csv -o texts/a.csv",
    ],
)
def test_an_output_never_replaces_an_input(cli, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    files, text = [tmp_path / "texts/a.csv", tmp_path / "texts/b.txt"], "text\n" + "one two three\n" * 9
    for file in files:
        file.write_text(text)
    assert "replace" in cli(*words.split()).err
    assert [file.read_text() for file in files] == [text, text]
    assert [cli("vocab", "texts", "-o", "elsewhere.csv").status for _ in range(2)] == [0, 0]


def test_json_gives_words_exactly_and_csv_suits_a_spreadsheet(cli, tmp_path):
    words = ["=1+1", "-ing", "@home", 'a"b,c', "café"]
    (tmp_path / "a.txt").write_text(" ".join(words), "utf-8")
    command = ("vocab", tmp_path / "a.txt", "--tokeniser", "whitespace")
    assert {row["word"] for row in cli(*command, "--format", "csv").rows} == {"'=1+1", "'-ing", "'@home", *words[3:]}
    assert {row["word"] for row in json.loads(cli(*command, "--format", "json").out)} == set(words)
    cli(*command, "-o", tmp_path / "a.csv")
    assert "\n'=1+1," in (tmp_path / "a.csv").read_text("utf-8")


def test_labels_that_look_alike_are_one(cli, tmp_path):
    authors = ["Zoë O'Neil", "Zoe\u0308 O'Neil", "Zoë\xa0O’Neil"]
    (tmp_path / "a.csv").write_text("author,text\n" + "".join(f"{each},one two three\n" for each in authors), "utf-8")
    rows = cli("documents", tmp_path / "a.csv", "--only", f"author={authors[2]}", "--format", "csv").rows
    assert [row["author"] for row in rows] == [authors[0]] * 3


def test_flags_without_effect_are_named_and_choices_go_by_their_labels(cli, toy_folder):
    outcome = cli("vocab", toy_folder, "--pattern", "*ness", "--language", "english")
    assert outcome.status == 0 and "no effect without --tokeniser pattern" in outcome.err


def test_an_empty_name_is_not_the_current_folder(cli):
    assert "name of the texts is empty" in cli("vocab", "").err


def test_help_lists_every_command_once_under_a_topic(cli, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli("help")
    listing = capsys.readouterr().out.partition("\nTexts:\n")[2]
    names = [line.split()[0] for line in listing.splitlines() if line.startswith("  ")]
    assert sorted(names) == sorted([*OWN_MODULES, *(question.command for question in QUESTIONS)])


def test_python_takes_a_string_of_words_and_a_vector_but_no_path_for_a_model(toy_model, toy_file):
    assert wv.map_words(toy_model, "king,queen,river").table["word"] == ["king", "queen", "river"]
    assert toy_model.most_similar(toy_model["king"], topn=3)[1:] == toy_model.most_similar("king", topn=2)
    with pytest.raises(wv.UserError, match="load_vectors"):
        wv.neighbours(toy_file, "king")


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
