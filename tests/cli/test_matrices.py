import pytest


@pytest.mark.parametrize(
    ("kind", "column"), [("counts", "text 0.txt"), ("tfidf", "text 0.txt"), ("cooccurrence", "the"), ("ppmi", "the")]
)
def test_matrix_has_a_row_for_each_word(cli, toy_folder, kind, column):
    rows = cli("matrix", toy_folder, "--kind", kind, "--words", "river,Tax", "--format", "csv").rows
    assert [row["word"] for row in rows] == ["river", "tax"]
    assert next(iter(rows[0])) == "word" and column in rows[0]
    assert max(map(float, list(rows[0].values())[1:])) > 0


def test_counts_are_whole_numbers_and_can_be_grouped(cli, toy, toy_folder):
    (row,) = cli("matrix", toy_folder, "--words", "river", "--by", "party", "--format", "csv").rows
    assert int(row["Left"]) == toy.where({"party": ["Left"]}).counts["river"]


def test_a_single_file_is_cut_with_a_notice(cli, toy_folder):
    outcome = cli("matrix", toy_folder / "text 0.txt", "--kind", "tfidf", "--format", "csv")
    assert "passages" in outcome.err and len(outcome.rows[0]) > 10


def test_an_unknown_word_is_one_sentence(cli, toy_folder):
    outcome = cli("matrix", toy_folder, "--words", "rivre")
    assert outcome.status and not outcome.out and "did you mean “river”" in outcome.err


@pytest.mark.parametrize(
    ("words", "first"),
    [
        (["two-axes", "river", "tax"], "document"),
        (["ratios", "river", "tax"], "context"),
        (["keywords", "text 3"], "word"),
        (["similar-documents", "text 3"], "document"),
        (["search", "river boat"], "document"),
        (["topics", "--topics", "3"], "topic"),
    ],
)
def test_the_other_commands(cli, toy_folder, words, first):
    rows = cli(words[0], toy_folder, *words[1:], "--format", "csv").rows
    assert len(rows) > 1 and next(iter(rows[0])) == first
