"""Tables and JSON as corpora."""

import csv
import datetime
import io
import json
from unittest import mock

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.base.io import text_files

ROWS = [
    ["id", "date", "party", "speech"],
    ["a1", "1998-03-14", "Red", 'She said, "no more"; and she left the café.'],
    ["a2", "2001-11-02", "Green", "Rivers matter to all of us.\n\nSo do the forests."],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def delimited(separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Speeches"], [], *ROWS, [""] * 4])
    return text.getvalue()


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [["Speeches"], [], ROWS[0], *([a, datetime.date.fromisoformat(b), *rest] for a, b, *rest in ROWS[1:])]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


FILES = {
    "comma.csv": delimited(","),
    "semicolon.csv": delimited(";"),
    "a.tsv": delimited("\t"),
    "a.xlsx": workbook(),
    "a.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"version": 1, "speeches": RECORDS}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_documents(read, name):
    first, second = read.file(name, FILES[name])
    assert (first.name, first.lines) == ("a1", [ROWS[1][3]])
    assert second.lines == ["Rivers matter to all of us.", "So do the forests."]
    assert second.metadata == {"id": "a2", "date": "2001-11-02", "party": "Green", "year": 2001}


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("A <b>fine</b> film.<br /><br />Tom &amp; Jo&#39;s", ["A fine film.", "Tom & Jo's"]),
        ('<p class="x">See <a href=a.html>this</a> &lt;b&gt;</p>', ["See this <b>"]),
        ("\x1b[32mGreen\x1b[0m text", ["Green text"]),
        ("If a <b or c> d, <unk> &c; R&D &copy &notes;", ["If a <b or c> d, <unk> &c; R&D &copy &notes;"]),
    ],
)
def test_formatting_that_is_left_in_a_record_gives_no_words(read, written, lines):
    assert read.lines("a.jsonl", json.dumps({"text": written})) == lines
    assert any("HTML" in note for note in read.account.notes) == ("</" in written)


def test_an_unclear_text_column_is_asked_for(read):
    table = "Query,Reply\nWhere is the old mill?,It is down by the river.\n"
    with pytest.raises(UserError, match=r"several columns.*“Query”, “Reply”"):
        read.file("a.csv", table)
    for choice in ("reply", "2"):
        assert read.lines("a.csv", table, text_column=choice) == ["It is down by the river."]
    with pytest.raises(UserError, match="no column “3”"):
        read.file("a.csv", table, text_column="3")


def test_unquoted_commas_in_the_last_column_lose_nothing(read):
    assert read.lines("a.csv", "id,text\n1,Well, well, well.\n2,No more.\n") == ["Well, well, well.", "No more."]
    assert read.lines("a.csv", "text\nWell, I never.\nNo, no more.\n") == ["Well, I never.", "No, no more."]


def test_rows_without_text_and_broken_lines_are_noted(read):
    lines = '{"text": "One \\ud83d"}\n{"text": "cut\n{"text": null}\n{"text": "Two", "user": {"name": "x"}}'
    first, second = read.file("a.jsonl", lines)
    assert (first.lines, second.metadata) == (["One \ufffd"], {"user.name": "x"})
    assert "1 of its lines, such as 2" in read.account.notes[0]
    assert "such as on line 3" in read.account.notes[1]


@given(
    st.lists(st.text('ab {}[],:"\\é', max_size=30), min_size=1), st.sampled_from([None, 1, "lines"]), st.integers(1, 40)
)
def test_json_is_read_alike_wherever_its_blocks_end(reused, texts, layout, block):
    records = [{"n": i, "ok": True, "text": f"x{text}x"} for i, text in enumerate(texts)]
    content = "\n".join(map(json.dumps, records)) if layout == "lines" else json.dumps(records, indent=layout)
    with mock.patch.object(text_files, "BLOCK", block):
        assert reused.lines("a.json", content, encoding="utf-8") == [record["text"] for record in records]


@pytest.mark.parametrize(
    "table",
    [
        "speaker,utterance\nAnn,Yes it is so.\nBob,No it is not.",
        "Our sentences\ntext\nYes it is so.\nNo it is not.",
        "Yes, it is so.\nNo, it is not.",
        "pos\tYes it is so.\nneg\tNo it is not.",
    ],
)
def test_headers_are_not_texts_and_texts_are_not_headers(read, table):
    assert [line.replace(",", "") for line in read.lines("a.csv", table)] == ["Yes it is so.", "No it is not."]


def test_the_table_shows_what_a_point_in_a_number_means(read):
    documents = read.file("a.csv", "votes;text\n15.000;One text.\n2,5;Another text.")
    assert [each.metadata["votes"] for each in documents] == [15000, 2.5]


def test_an_unquoted_comma_before_other_columns_is_refused(read):
    with pytest.raises(UserError, match="more cells on line 2"):
        read.file("a.csv", "id,text,party\n1,Well, it is so,R\n2,No more of it,D\n")


SPEECHES = [f"We spoke of the mill for {n} days on end" for n in range(8)]


@pytest.mark.parametrize("first", ["(Laughter in the hall)", "Yes, it was so", "Hear hear."])
@pytest.mark.parametrize("header", ["", "text;party;year\n"])
def test_first_rows_that_lack_metadata_are_texts(read, header, first):
    texts = [first, *SPEECHES] if header or first.count(" ") > 1 else SPEECHES
    rows = [f"{text};;" if i < 3 else f"{text};Whig;185{i}" for i, text in enumerate(texts)]
    assert read.lines("a.csv", header + "\n".join(rows)) == texts
    assert not read.account.notes


@pytest.mark.parametrize(
    "between", ["string,continuous,string\nmeta,,", 'Name,Born,Say what you think\n"{""ImportId"":""QID1""}",{},{}']
)
def test_further_rows_of_a_header_are_named_and_are_no_texts(read, between):
    table = f"who,year,text\n{between}\nAnn,1850,{SPEECHES[0]}\nBob,1851,{SPEECHES[1]}"
    assert read.lines("a.csv", table) == SPEECHES[:2]
    assert "2 lines, from line 2" in read.account.notes[0]


def test_merged_cells_and_several_sheets(read):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [["code", "meaning"], *([n, "a code"] for n in range(20))]:
        book.active.append(row)
    for title, texts in (("Commons", SPEECHES[:2]), ("Lords", [SPEECHES[2] + ".", None]), ("Draft", SPEECHES[4:])):
        sheet = book.create_sheet(title)
        for row in [["author", "text", "code"], [title[0], texts[0], 1], [None, texts[1], 2]]:
            sheet.append(row)
        sheet.merge_cells("A2:A3")
    book["Lords"].merge_cells("B2:B3")
    book["Draft"].sheet_state = "hidden"
    book.save(data)
    documents = read.file("a.xlsx", data.getvalue())
    assert [(each.metadata["sheet"], each.metadata["author"]) for each in documents] == [
        ("Commons", "C"),
        ("Commons", "C"),
        ("Lords", "L"),
    ]
    assert "and not “Sheet”, “Draft”" in read.account.notes[0]


@pytest.mark.parametrize(
    ("tweet", "start"),
    [
        ({"text": "We spoke…", "extended_tweet": {"full_text": SPEECHES[0]}}, ""),
        ({"text": "We spoke…", "note_tweet": {"text": SPEECHES[0]}}, ""),
        ({"tweet": {"id": 1, "full_text": SPEECHES[0]}}, ""),
        ({"full_text": "RT @ann: We…", "retweeted_status": {"full_text": SPEECHES[0]}}, "RT @ann: "),
    ],
)
def test_a_tweet_is_read_whole(read, tweet, start):
    lines = [json.dumps({"text": "Short and sweet"}), json.dumps(tweet)]
    assert read.lines("a.jsonl", "\n".join(lines)) == ["Short and sweet", start + SPEECHES[0]]


def test_commas_in_every_text_do_not_hide_the_columns(read):
    rows = [f'{n},"Well, it is so"' for n in range(40)]
    assert read.lines("a.csv", "\n".join(["id,What do you think?", *rows])) == ["Well, it is so"] * 40
