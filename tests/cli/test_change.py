from wvexplorer import change, load_corpus
from wvexplorer.analysis.change.ranking_options import ChangeOptions


def test_change_gives_what_python_gives(cli, toy_folder, tmp_path):
    rows = cli("change", toy_folder, "--by", "Party", "--shuffles", 5, "--format", "csv", "-o", tmp_path / "a.svg").rows
    assert list(rows[0])[:3] == ["word", "score", "significant"]
    assert {row["significant"] for row in rows} <= {"true", "false"}
    assert [row["word"] for row in rows] == change(load_corpus(toy_folder), by="party", shuffles=5).table["word"]
    assert "above the control" in (tmp_path / "a.svg").read_text()


def test_naming_the_usual_method_ranks_by_aligned_models():
    usual = ChangeOptions(measure="cosine").resolved()
    assert ChangeOptions(algorithm="svd").resolved() == ChangeOptions(shuffles=24).resolved() == usual


def test_a_word_and_the_sizes_by_period(cli, toy_folder):
    for command in (("word-change", toy_folder, "river"), ("groups", toy_folder)):
        rows = cli(*command, "--breaks", "1910,1950", "--format", "csv").rows
        assert [row["tokens"] for row in rows] == ["4000", "16000", "4000"]


def test_a_model_does_not_differ_from_itself(cli, toy_file):
    assert max(float(row["score"]) for row in cli("model-change", toy_file, toy_file, "--format", "csv").rows) < 1e-5


def test_an_unknown_column_is_explained(cli, toy_folder):
    outcome = cli("change", toy_folder, "--by", "colour")
    assert outcome.status
    assert "party" in outcome.err
