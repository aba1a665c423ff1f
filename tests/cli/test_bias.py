import pytest

import wvexplorer as wv

LISTS = ["water river lake sea", "money coin tax debt", "boat fish rain", "loan price trade"]
COMMAS = [each.replace(" ", ",") for each in LISTS]


def test_weat_takes_four_files(cli, toy_file, toy_model, tmp_path):
    for name, words in zip("xyab", LISTS, strict=True):
        (tmp_path / f"{name}.txt").write_text(words.title().replace(" ", "\r\n") + "\r\nnix" * (name == "x"))
    outcome = cli("weat", toy_file, *(tmp_path / f"{name}.txt" for name in "xyab"), "--format", "csv")
    (row,) = outcome.rows
    assert list(row)[:2] == ["effect_size", "p_value"]
    assert float(row["effect_size"]) == pytest.approx(wv.weat(toy_model, *LISTS).effect_size)
    assert float(row["p_value"]) == pytest.approx(1 / 70)
    assert "nix" in outcome.err


def test_the_other_questions_print_and_draw(cli, toy_file, toy_folder, tmp_path):
    x, y, a, b = COMMAS
    for command, first, rows in (
        (("bias-axis", toy_file, a, b, "--words", x), "word", 4),
        (("weat-all", toy_file), "test", 10),
        (("bias-by", toy_folder, a, b, "--words", x, "--periods", 3), "period", 3),
        (("weat-by", toy_folder, x, y, a, b, "--by", "party"), "period", 2),
        (("bias-left", toy_file, "--words", x), "word", 4),
        (("connotation", toy_file, "--pleasant", a, "--unpleasant", b), "word", 43),
    ):
        figure = tmp_path / f"{command[0]}.svg"
        table = cli(*command, "--format", "csv", "-o", figure).rows
        assert (next(iter(table[0])), len(table)) == (first, rows)
        assert "<svg" in figure.read_text(encoding="utf-8")


def test_debias_writes_a_model_and_says_what_remains(cli, toy_file, tmp_path):
    (tmp_path / "pairs.csv").write_text("boat,loan\nfish,price\n")
    outcome = cli("debias", toy_file, "--pairs", tmp_path / "pairs.csv", "-o", tmp_path / "new.wvx")
    made = wv.load_vectors(tmp_path / "new.wvx")
    assert made.similarity("river", "boat") == pytest.approx(made.similarity("river", "loan"), abs=1e-5)
    assert "Neighbours give away" in outcome.err
    rows = cli("bias-left", toy_file, "--after", tmp_path / "new.wvx", "--format", "csv").rows
    assert {float(row["after"]) for row in rows} == {0}
    original = toy_file.read_bytes()
    assert cli("debias", toy_file, "--pairs", "boat/loan", "-o", toy_file).status == 1
    assert toy_file.read_bytes() == original


def test_debias_retrains_with_swaps(cli, toy_folder, tmp_path):
    old, new = tmp_path / "old.wvx", tmp_path / "new.wvx"
    cli("train", toy_folder, "-o", old, "--dim", 8, "--epochs", 2, "--sample", 0)
    assert cli("debias", old, "--pairs", "boat/loan", "--retrain", toy_folder, "-o", new).status == 0
    assert wv.load_vectors(new).similarity("boat", "loan") > 0.5 + wv.load_vectors(old).similarity("boat", "loan")
