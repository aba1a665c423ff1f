import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.word_lists import parse_words, read_pairs, read_words

WORDS = ("she", "o'clock", "Mädchen")
LISTS = [
    "she o'clock  Mädchen",
    "she, o'clock; Mädchen, she,",
    "# my list\r\nshe\r\n\r\no'clock \r\nMa\u0308dchen",
    "1. she\n2. o'clock\n3. Mädchen",
    "• she\n• o'clock\n• “Mädchen”",
    '["she", "o\'clock", "Mädchen"]',
    "she, o'clock\nMädchen",
    " | pronouns\nshe    | as in she, too\n\no'clock Mädchen| two words\n| he",
    "#my own list\nshe # a pronoun\n// time\no'clock\nMädchen",
    "; a lexicon\n;\nshe\no'clock\nMädchen",
    'words <- c("she", "o\'clock",\n  "Mädchen")',
    "she|o'clock|Mädchen",
]


@pytest.mark.parametrize("text", LISTS)
def test_typed_lists(text, tmp_path):
    (tmp_path / "a.txt").write_bytes(text.encode("utf-16"))
    assert parse_words(text) == read_words(tmp_path / "a.txt") == WORDS


def test_phrases_stay_whole_where_the_layout_shows_them():
    assert parse_words("new york, paris") == parse_words("new york\nparis") == ("new york", "paris")
    assert parse_words('"new york" paris') == ("new york", "paris")
    assert parse_words("[laughs], [noise]") == ("[laughs]", "[noise]")
    assert parse_words("#metoo 1,000") == ("#metoo", "1,000")
    assert parse_words("1790–1902,1903–2026") == ("1790–1902", "1903–2026")


@given(
    st.lists(st.text("abé-#", min_size=1).map("x{}".format), unique=True),
    st.sampled_from([" ", ",", ";\n", "\t", "\r"]),
)
def test_any_separator(words, separator):
    assert parse_words(separator.join(words)) == tuple(words)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Word\nshe\no'clock\nMädchen"),
        ("a.csv", "rank;Word;note\n1;she;x\n2;o'clock;y\n3;Mädchen;z"),
        ("a.txt", "she\t12\no'clock\t7\nMädchen\t3"),
        ("a.json", '{"name": "mine", "words": ["she", "o\'clock", "Mädchen"]}'),
        ("a.txt", r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0 Times;}\f0 she\par o'clock\par M\'e4dchen}"),
        ("a.json", '[["she", 0.5], ["o\'clock", 1], "Mädchen"]'),
    ],
)
def test_words_in_tables(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_words(tmp_path / name) == WORDS


@pytest.mark.parametrize("text", ["word\ntext\nbook", "time, year, date\nday, week, month"])
def test_words_that_could_be_headings_are_kept_in_a_plain_list(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert read_words(tmp_path / "a.txt") == tuple(text.replace(",", "").split())


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for word in ("words", *WORDS):
        book.active.append([word])
    book.save(tmp_path / "a.xlsx")
    assert read_words(tmp_path / "a.xlsx") == WORDS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "variant;standard\nqueene;queen\nloue;love"),
        ("a.csv", "Standard,Variant\nqueen,queene\nlove,loue"),
        ("a.txt", "queene queen\nloue  love\n"),
        ("a.txt", "# spellings\nqueene -> queen\nloue=love"),
        ("a.json", '{"queene": "queen", "loue": "love"}'),
        ("a.json", '[["queene", "queen"], ["loue", "love"]]'),
    ],
)
def test_pairs(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_pairs(tmp_path / name) == (("queene", "queen"), ("loue", "love"))


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_words, "\n", "no words"),
        (read_words, "%PDF-1.4 of the", "is a document, not a list"),
        (read_words, "<html><p>of</p></html>", "is a web page"),
        (read_pairs, "a,b\nc,\nd,e", "no pair on line 2"),
    ],
)
def test_faults_are_named(tmp_path, reader, text, message):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(UserError, match=message):
        reader(tmp_path / "a.txt")
