import subprocess
import sys

import pytest

from tests.toy import TOPICS


def test_neighbours_begin_with_word_and_cosine(cli, toy_file, toy_model):
    rows = cli("neighbours", toy_file, "River", "-n", 3, "--format", "csv").rows
    assert list(rows[0])[:2] == ["word", "cosine"]
    expected = toy_model.most_similar("river", topn=3)
    assert [(row["word"], float(row["cosine"])) for row in rows] == [(w, pytest.approx(c)) for w, c in expected]


def test_neighbours_load_no_heavy_library(toy_file):
    script = (
        "import sys; from wvexplorer.cli.main import main; main(['neighbours', sys.argv[1], 'river']);"
        "print('heavy:', *sorted({'numba', 'scipy', 'pandas', 'sklearn', 'PySide6'} & set(sys.modules)))"
    )
    lines = subprocess.run([sys.executable, "-c", script, toy_file], capture_output=True, text=True, check=True)
    assert lines.stdout.splitlines()[11:] == ["heavy:"]


def test_an_unknown_word_is_one_sentence(cli, toy_file):
    outcome = cli("neighbours", toy_file, "rivr")
    assert outcome.status and not outcome.out and "river" in outcome.err and "Traceback" not in outcome.err


def test_the_other_questions(cli, toy_file, toy_folder, toy_model):
    def rows(*words):
        return cli(*words, "--format", "csv").rows

    assert rows("associates", toy_file, toy_folder, "tax")[0]["associate"] in TOPICS["money"]
    assert (
        rows("compare-neighbours", toy_file, "tax", "--corpus", toy_folder, "--rows", "ppmi")[0]["PPMI"]
        in TOPICS["money"]
    )
    (row,) = rows("similarity", toy_file, "tax", "debt")
    assert float(row["cosine"]) == pytest.approx(toy_model.similarity("tax", "debt"))
    assert rows("why-close", toy_file, toy_folder, "tax", "debt")[0]["context"] in TOPICS["money"]
    suggested = {row["word"] for row in rows("suggest", toy_file, "tax,debt", "--rejected", "gold", "-n", 9)}
    assert suggested == set(TOPICS["money"]) - {"tax", "debt", "gold"}


def test_the_graph_as_a_figure(cli, toy_file, tmp_path, qapp):
    assert cli("neighbours", toy_file, "river", "-o", tmp_path / "graph.svg").status == 0
    assert "river" in (tmp_path / "graph.svg").read_text("utf-8")
