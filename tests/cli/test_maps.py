from tests.toy import TOPICS


def test_map(cli, toy_file, tmp_path):
    rows = cli("map", toy_file, "-n", 20, "--format", "csv", "-o", tmp_path / "map.svg").rows
    assert (len(rows), list(rows[0])) == (20, ["word", "x", "y", "cluster"])
    assert f">{rows[0]['word']}<" in (tmp_path / "map.svg").read_text()
    assert "occur" in cli("map", toy_file, "--around", "unheard").err


def test_tree_and_kmeans(cli, toy_file, tmp_path):
    words = ",".join(TOPICS["water"] + TOPICS["money"])
    for command in (["kmeans"], ["tree", "-o", tmp_path / "tree.pdf"]):
        rows = cli(*command, toy_file, "--words", words, "--clusters", 2, "--format", "csv").rows
        assert {row["word"] for row in rows if row["cluster"] == "1"} in (set(TOPICS["water"]), set(TOPICS["money"]))
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")


def test_inside_the_model(cli, toy_file):
    step = cli("step", toy_file, "--sentence", "The king of gold.", "--word", "king", "--format", "csv")
    assert [row["context"] for row in step.rows if row["pair"] == "true"] == ["the", "of", "gold"]
    assert round(sum(float(row["chance"]) for row in cli("noise", toy_file, "--format", "csv").rows), 6) == 1
    assert float(cli("weighting", "--x-max", 10, "--format", "csv").rows[-1]["weight"]) == 1
