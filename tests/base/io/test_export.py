import csv
import json

import numpy as np
import openpyxl
import pytest

from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.io.export import format_table, write_table
from wvexplorer.base.io.table_files import read_table
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table

WORDS = ["=1+1", 'a, "b"\nc', "自由"]
TABLE = Table(
    Column("word", WORDS, "word"),
    Column("cosine", np.array([-0.123456, np.nan, 1], np.float32), "number"),
    Column("count", np.array([1200.0, 2, 3]), "count"),
    Column("significant", np.array([True, False, True]), "flag"),
)


@pytest.mark.parametrize(("suffix", "separator"), [("csv", ","), ("TSV", "\t")])
def test_delimited_files(tmp_path, suffix, separator):
    write_table(TABLE, path := tmp_path / f"a.{suffix}")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=separator))
    assert rows[:3] == [TABLE.names, ["'=1+1", "-0.123456", "1200", "true"], [WORDS[1], "", "2", "false"]]
    assert read_table(path).column("word") == WORDS


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    write_table(TABLE, tmp_path / "a.xlsx")
    row = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in row] == [("=1+1", "s"), (-0.123456, "n"), (1200, "n"), (True, "b")]


def test_json(tmp_path):
    write_table(TABLE, tmp_path / "a.json")
    records = json.loads((tmp_path / "a.json").read_bytes())
    assert records[1] == {"word": WORDS[1], "cosine": None, "count": 2, "significant": False}
    assert json.loads("".join(format_table(Table(Column("word", [])), "json"))) == []
    twice = Table(Column("word", ["a"]), Column("word", [float("inf")], "number"))
    assert json.loads("".join(format_table(twice, "json"))) == [{"word": "a", "word (2)": None}]


def test_text_is_aligned_around_wide_and_combining_characters():
    table = Table(Column("word", ["自由", "e\u0301", "a\nb"]), Column("n", [1200, 5, None], "count"))
    assert list(format_table(table)) == ["word        n", "自由    1,200", "e\u0301           5", "a b   no data"]


@pytest.mark.parametrize(
    ("name", "table", "message"),
    [
        ("a.xlsx", Table(Column("n", range(1_048_576), "count")), "1,048,576 rows"),
        ("a.xlsx", Table(Column("text", ["x" * 40_000])), "40,000 characters"),
        ("a.doc", TABLE, "end the name with"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, table, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(UserError, match=message):
        write_table(table, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_stopping_leaves_no_file(tmp_path, name):
    class Stopping(Progress):
        def changed(self):
            if self.done:
                self.cancel()

    with pytest.raises(Cancelled):
        write_table(TABLE, tmp_path / name, progress=Stopping())
    assert not list(tmp_path.iterdir())
