import csv
import io
import math
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.numbers import parse_number
from wvexplorer.base.io.table_files import read_table, table_from_text

CLEAN = "Word 1,Word 2,Score\ntiger,cat,7.35\nbook,paper,1234.5\nnull,NA,10\n"
FORMS = {
    "clean": CLEAN,
    "bare CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "declared separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "titles": "Ratings,,\nCollected in May, 2020\n\n" + CLEAN,
    "comment": "# ratings, first round\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},\n,,,,\n" for line in CLEAN.splitlines()),
    "repeated header": CLEAN.replace("book", "Word 1,Word 2,Score\nbook"),
    "units": CLEAN.replace("tiger", ",,(points)\ntiger"),
    "Markdown": "".join(
        f"| {line} |\n" for line in CLEAN.replace("tiger", "--,--,--:\ntiger").split("\n")[:-1]
    ).replace(",", " | "),
    "lined up": CLEAN.replace(",", "\t").replace("tiger", "tiger\t"),
    "totals": CLEAN + "Total,,1251.85\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_tables_as_people_save_them(tmp_path, form):
    (tmp_path / "a.csv").write_bytes(FORMS[form].encode("utf-8-sig"))
    sheet = read_table(tmp_path / "a.csv")
    assert sheet.names == ["Word 1", "Word 2", "Score"]
    assert sheet.column("word_1") == ["tiger", "book", "null"]
    assert sheet.numbers("SCORE") == [7.35, 1234.5, 10]
    assert bool(sheet.notes) == (form in ("titles", "comment", "repeated header", "units", "Markdown", "totals"))


def test_r_writes_no_name_above_the_names_of_the_rows():
    sheet = table_from_text('"word"\t"score"\n"a"\t"cat"\t1.5\n"b"\t"dog"\t2.5', "a.tsv")
    assert (sheet.column("word"), sheet.numbers("score"), sheet.notes) == (["cat", "dog"], [1.5, 2.5], [])


@given(st.lists(st.lists(st.sampled_from(["", "", "(x)", "1850", "Whig", "text", "a b c d"]), min_size=3, max_size=3)))
def test_every_row_is_read_or_named(rows):
    if not (rows := [row for row in rows if any(row)]):
        return
    sheet = table_from_text("\n".join(map("\t".join, rows)), "a.tsv")
    left_out = [re.match(r"Left out (\d+)?", note)[1] or 1 for note in sheet.notes]
    assert len(sheet) + sheet.has_header + sum(map(int, left_out)) == len(rows)


@pytest.mark.parametrize("text", ["a,b,1.5\nc,d,2", "a;b;1,5\nc;d;2,0", "a b 1.5\nc  d 2", "a b 1,5\nc d 2,0"])
def test_without_a_header(text):
    sheet = table_from_text(text, "a.txt")
    assert (sheet.has_header, sheet.column(1), sheet.numbers(2)) == (False, ["b", "d"], [1.5, 2])


def test_a_header_of_years():
    assert table_from_text("job,1950,1960\nnurse,0.9,0.8\njudge,0.1,0.2", "a").names == ["job", "1950", "1960"]


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About these ratings"])
    ratings = book.create_sheet("Ratings")
    for row in [["Ratings"], [], [None, "word", "score"], [None, "cat", 7.35], [None, 1984, 2]]:
        ratings.append(row)
    book.save(tmp_path / "a.xlsx")
    sheet = read_table(tmp_path / "a.xlsx")
    assert (sheet.column("word"), sheet.numbers("score"), sheet.lines) == (["cat", "1984"], [7.35, 2], [4, 5])
    assert "a title above the table: “Ratings”" in sheet.notes[0]
    assert "only “Ratings” was read, and not “Sheet”" in sheet.notes[1]


def test_stray_quotation_marks_in_tsv_swallow_no_rows():
    sheet = table_from_text('label\ttext\na\t"Open only\nb\tclosed later"\nc\t"Both" ends\n', "a.tsv")
    assert sheet.column("text") == ['"Open only', 'closed later"', '"Both" ends']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,score\na,1\nb,high\nc,2\nd,3", "“high” on line 3"),
        ("word;score\na;1,234\nb;2", "“1,234” on line 2, which may be decimals or thousands"),
        ("word;score\na;1,5\nb;2.5", "“2.5” on line 3"),
        ('word,score\na,1\n"b\nc,2', "quotation mark on line 3"),
        ("word,score\na,1\nb,2,5\nc,3", "more cells on line 3"),
        ("word,rating\na,1", "no column “score”; choose one of “word”, “rating”"),
        ("\n \n", "is empty"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    with pytest.raises(UserError, match=message):
        table_from_text(text, "a.csv").numbers("score")


def test_missing_numbers():
    values = table_from_text("word,score\na,\nb,n/a\nc,−2\nd,50%", "a").numbers("score")
    assert math.isnan(values[0]) and math.isnan(values[1]) and values[2:] == [-2, 0.5]


@given(st.floats(-1e12, 1e12))
def test_numbers_in_either_convention(value):
    english = f"{value:,.2f}"
    assert parse_number(repr(value)) == value
    assert parse_number(english) == parse_number(english.translate({44: 46, 46: 44}), ",") == round(value, 2)


CELL = st.text('ab ,;"\né|', max_size=12).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELL, CELL, CELL).map(list), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_is_read_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([["id", "label", "text"], *rows])
    assert table_from_text(text.getvalue(), "a.csv").rows == rows


@given(st.text('a1 ,;\t"\n#.', max_size=60))
def test_any_text_gives_a_rectangle_or_a_message(text):
    try:
        sheet = table_from_text(text, "a.csv")
    except UserError as error:
        assert str(error).startswith("“a.csv” ")
    else:
        assert all(len(row) == len(sheet.names) for row in sheet.rows)


def test_published_tables_lose_no_row(data):
    for pattern in ("eval/similarity/*", "eval/*/*.?sv", "lexicons/garg/*percentages*"):
        for path in data.glob(pattern):
            sheet = read_table(path)
            assert len(sheet) + sheet.has_header == len(path.read_bytes().splitlines()), path
            assert path.parent.name != "similarity" or (len(sheet.names) == 3 and sum(sheet.numbers(2)) > 0)


def test_long_cells_of_many_paragraphs_stay_cells_wherever_the_sample_ends():
    speech = "Fellow citizens, we meet again, in peace, and in hope.\n\nWe have, as you know, much to do.\n\n" * 400
    table = table_from_text("year,text\n" + "".join(f'{year},"{speech}"\n' for year in range(1800, 1805)), "a.csv")
    assert (table.names, table.rows[4]) == (["year", "text"], ["1804", speech.strip()])
