from tests.toy import TOPICS


def test_stability_lists_intervals_and_shares(cli, toy_folder, tmp_path):
    settings = "--runs", 4, "--dim", 16, "--epochs", 5, "--sample", 0, "-n", 5
    rows = cli("stability", toy_folder, "river", *settings, "--format", "csv", "-o", tmp_path / "a.svg").rows
    assert list(rows[0])[:5] == ["word", "cosine", "low", "high", "share"]
    assert len(rows) == 5
    for row in rows:
        assert row["word"] in TOPICS["water"]
        assert float(row["low"]) <= float(row["median"]) <= float(row["high"])
        assert float(row["share"]) * 4 in range(5)
    assert "river" in (tmp_path / "a.svg").read_text()


def test_an_unknown_word_is_explained(cli, toy_folder):
    outcome = cli("stability", toy_folder, "rivr", "--epochs", 1)
    assert outcome.status
    assert "“river”" in outcome.err
