import pytest
from scipy.stats import spearmanr

PAIRS = [("river", "lake", 9), ("tax", "debt", 8), ("king", "fish", 2), ("gold", "son", 1), ("sea", "bank", 5)]


@pytest.fixture
def pairs(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("\n".join(f"{a};{b};{rating}" for a, b, rating in [*PAIRS, ("zebra", "horse", 7)]))
    return path


def test_evaluate_prints_set_score_and_coverage_as_fractions(cli, toy_file, toy_model, pairs):
    (row,) = cli("evaluate", toy_file, pairs, "--format", "csv").rows
    assert list(row)[:3] == ["set", "score", "coverage"]
    rho = spearmanr([each[2] for each in PAIRS], [toy_model.similarity(a, b) for a, b, _ in PAIRS])[0]
    assert (row["set"], float(row["score"]), float(row["coverage"])) == ("mine", pytest.approx(rho), 5 / 6)


def test_without_files_the_included_sets_are_used_for_each_model(cli, toy_file):
    rows = cli("evaluate", toy_file, "--against", toy_file, "--format", "csv").rows
    assert [row["set"] for row in rows[::2]] == ["WordSim-353", "MEN", "Google analogies"]


def test_errors_lists_and_draws_the_pairs(cli, toy_file, pairs, tmp_path, qapp):
    rows = cli("errors", toy_file, pairs, "--format", "csv", "-o", tmp_path / "pairs.svg").rows
    assert {row["first"] for row in rows} == {each[0] for each in PAIRS}
    assert "Cosine" in (tmp_path / "pairs.svg").read_text()


def test_classify_has_its_baselines(cli, toy_file, toy_folder):
    rows = cli("classify", toy_file, toy_folder, "--label", "party", "--format", "csv").rows
    assert [row["model"] for row in rows[1:]] == ["TF-IDF baseline", "Majority baseline"]
    assert float(rows[2]["score"]) == 0.5


def test_a_missing_file_is_one_sentence(cli, toy_file, tmp_path):
    outcome = cli("evaluate", toy_file, tmp_path / "gone.txt")
    assert outcome.status != 0 and "does not exist" in outcome.err and "Traceback" not in outcome.err
