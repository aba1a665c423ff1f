import sys
from pathlib import Path

import pytest

import wvexplorer as wv
from tests.toy import toy_texts

TRAIN = "--algorithm svd --dim 4"


@pytest.fixture
def study(tmp_path, monkeypatch, toy_model):
    monkeypatch.chdir(tmp_path)
    Path("letters/more").mkdir(parents=True)
    texts = list(toy_texts(2).values())
    for name, text in zip(("letters/a.txt", "letters/b.txt", "run-window-2.txt"), (*texts, texts[0]), strict=True):
        Path(name).write_text(text)
    for name in ("metadata.csv", "letters_metadata.tsv", "run-window-2-meta.tsv"):
        Path(name).write_text("file,year\na.txt,1900\nb.txt,1950\n".replace(",", "\t" if "tsv" in name else ","))
    toy_model.save("model.tsv")
    with wv.Project.scratch() as project:
        project.add_model(toy_model.replace(name="Mine"))
        project.save_as("project")
    if sys.platform != "win32":
        Path("outside.txt").write_text(texts[0])
        Path("letters/linked.txt").symlink_to("../outside.txt")
        Path("shortcut.csv").symlink_to("letters/new.csv")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and "project" not in path.parts}


@pytest.mark.usefixtures("study")
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("vocab letters -o metadata.csv", "would replace the metadata"),
        ("vocab letters -o metadata.xlsx", "taken for the metadata"),
        ("vocab letters -o letters/words.csv", "read with them next time"),
        ("vocab letters -o letters/more/words.json", "read with them next time"),
        ("train letters -o letters/model.vec", "read with them next time"),
        ("train letters -o letters.tsv", "would replace your “letters_metadata.tsv”"),
        ("train run-window-2.txt -o run.txt --window 2,3", "is an input"),
        ("vocab run-window-2.txt -o run-window-2-meta.tsv", "is an input"),
        ("debias model.tsv -o letters.tsv", "would replace your “letters_metadata.tsv”"),
        ("neighbours model.tsv river -o model_metadata.tsv", "is an input"),
        ("neighbours project::Mine river -o project/wvexplorer-project.json", "project's own files"),
        ("debias project::Mine -o project/data/new.wvx", "project's own files"),
        *[("train letters -o outside.txt", "is an input"), ("vocab letters -o shortcut.csv", "among the texts")]
        * (sys.platform != "win32"),
    ],
)
def test_an_output_that_would_harm_an_input_is_refused_before_any_work(cli, words, cause):
    before, outcome = contents(), cli(*words.split())
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert cause in outcome.err
    assert contents() == before


@pytest.mark.usefixtures("study")
def test_harmless_outputs_can_be_written_again_and_leave_the_texts_as_they_were(cli):
    tokens = wv.load_corpus("letters").n_tokens
    Path("plain.txt").write_text(Path("letters/a.txt").read_text())
    for words in 2 * [
        f"train letters -o letters/model.wvx {TRAIN}",
        f"train letters -o letters/model.bin {TRAIN}",
        f"train plain.txt -o plain.tsv {TRAIN}",
        "neighbours project river -o project/river.csv",
    ]:
        assert cli(*words.split()).status == 0
    assert wv.load_corpus("letters").n_tokens == tokens
    Path("river").mkdir()
    assert cli("concordance", "letters", "river", "-o", "river/lines.csv").status == 0


@pytest.mark.usefixtures("study")
def test_saving_from_python_spares_a_table_that_was_not_named(toy_model):
    Path("letters.tsv").write_text("file\ttext\n")
    with pytest.raises(wv.UserError, match="would replace your"):
        toy_model.save("letters.tsv")
