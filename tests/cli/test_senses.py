from tests.analysis.senses.test_scoring import write_wic
from tests.analysis.senses.tiny import tiny_elmo


def test_senses_by_a_model_a_quick_model_or_an_encoder(cli, toy_folder, toy_file, tmp_path):
    tiny_elmo(tmp_path / "elmo")
    for how, named in ((["--model", toy_file], "averaged"), ([], "Quick"), (["--encoder", tmp_path / "elmo"], "ELMo")):
        outcome = cli("senses", toy_folder, "bank", *how, "--uses", 30, "--senses", 2, "--format", "csv")
        assert list(outcome.rows[0])[:5] == ["document", "sense", "left", "word", "right"]
        assert len(outcome.rows) == 30
        assert {row["sense"] for row in outcome.rows} == {"Sense 1", "Sense 2"}
        assert named in outcome.err
    wrong = cli("senses", toy_folder, "bank", "--encoder", tmp_path)
    assert wrong.status and "holds no encoder" in wrong.err


def test_shares_comparison_and_scores(cli, toy_folder, toy_file, tmp_path):
    common = "--model", toy_file, "--format", "csv"
    shares = cli("sense-shares", toy_folder, "bank", "--by", "party", "--uses", 60, *common).rows
    assert sum(int(row["uses"]) for row in shares) == 60
    assert cli("two-sentences", "bank", "river bank", "bank loan", *common).rows[0]["layer"] == "Static vector"
    assert float(cli("score-encoder", write_wic(tmp_path, "dev"), *common).rows[0]["score"]) == 1
