import re

from tests.toy import toy_texts


def uses(word, texts):
    return sum(len(re.findall(rf"\b{word}\b", text.lower())) for text in texts)


def test_concordance_collocates_and_frequency_agree_with_the_texts(cli, toy_folder, tmp_path):
    texts = list(toy_texts().values())
    lines = cli("concordance", toy_folder, "river", "--only", "party=Left", "--format", "csv").rows
    assert list(lines[0]) == ["document", "left", "word", "right"]
    assert len(lines) == uses("river", texts[::2])

    best = cli("collocates", toy_folder, "river", "--format", "csv").rows[0]
    near = cli("concordance", toy_folder, "river", "--near", best["word"], "--format", "csv").rows
    assert len(near) == int(best["count"])

    rows = cli("frequency", toy_folder, "river", "--by", "party", "--format", "csv").rows
    assert [int(row["count"]) for row in rows] == [uses("river", texts[::2]), uses("river", texts[1::2])]


def test_documents_and_account(cli, toy_folder):
    first = cli("documents", toy_folder, "--format", "csv").rows[0]
    assert first == {"document": "text 0.txt", "tokens": "400", "party": "Left", "year": "1900"}
    assert [row["outcome"] for row in cli("account", toy_folder, "--format", "csv").rows] == ["read"] * 61


def test_variants_come_from_a_file(cli, tmp_path):
    (tmp_path / "play.txt").write_text("The Queene and the queen.")
    (tmp_path / "variants.csv").write_text("variant;standard\r\nqueene;queen\r\n")
    rows = cli("vocab", tmp_path / "play.txt", "--variants", tmp_path / "variants.csv", "--format", "csv").rows
    assert {row["word"]: row["count"] for row in rows} == {"queen": "2", "the": "2", "and": "1"}
