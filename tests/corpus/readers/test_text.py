import textwrap
from itertools import product
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.base.io import text_files
from wvexplorer.corpus.readers import wrapping

PROSE = (
    "The miller's daughter walked to the café by the river, where the ferryman kept his boat under the willows. "
    "She had a basket of eggs on one arm and a naïve hope of selling them before noon, though the market had been "
    "poor since the flood. Nobody in Zürich would have believed how little a dozen fetched that year, and her father, "
    "who kept the accounts in a green book, had stopped writing the figures down at all. It was a long way round by "
    "the bridge, so she waited on the bank and counted the swallows until the old man woke and came across for her."
)
VERSE = """The river runs beneath the hill and mill
And carries down the leaves of every year,
The ferryman is sleeping, sleeping still
While swallows turn above the empty weir
And no one calls him from the farther side
To bring his boat across the morning tide."""


@pytest.mark.parametrize(
    ("encoding", "end"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"], ["\n", "\r\n", "\r"]),
        *[("cp1252", "\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")],
    ],
)
def test_wrapped_prose_is_rejoined_however_it_was_saved(read, encoding, end):
    text = f"Chapter One\n{textwrap.fill(PROSE)}\n\n{textwrap.fill(PROSE)}\n"
    assert read.lines("a.txt", text.replace("\n", end).encode(encoding)) == ["Chapter One", PROSE, PROSE]


@pytest.mark.parametrize(
    "text",
    [
        VERSE,
        PROSE.replace(". ", ".\n"),
        "the cat sat\nthe dog ran\na bird sang",
        "apple\npear\nplum.",
        "\n".join(" ".join(PROSE.lower().split()[i : i + 3 + i * 7 % 23]) for i in range(60)),
    ],
)
def test_meaningful_line_breaks_are_kept(read, text):
    assert read.lines("a.txt", text) == text.split("\n")


def test_verse_within_wrapped_prose_keeps_its_lines(read):
    wrapped = textwrap.fill(PROSE, 50)
    assert read.lines("a.txt", f"{wrapped}\n\n{VERSE}\n\n{wrapped}") == [PROSE, *VERSE.split("\n"), PROSE]


def test_line_breaks_can_be_chosen(read):
    wrapped = textwrap.fill(PROSE)
    assert read.lines("a.txt", wrapped, keep_lines=True) == wrapped.split("\n")
    assert read.lines("a.txt", wrapped, line_breaks="keep") == wrapped.split("\n")
    assert read.lines("a.txt", VERSE, line_breaks="join") == [VERSE.replace("\n", " ")]


def test_divided_words_are_mended_and_compounds_keep_their_hyphen(read):
    text = "It is well that the govern-\nment is known as a well-\nknown friend of the Anglo-\nSaxon poets."
    assert read.lines("a.txt", text) == [
        "It is well that the government is known as a well-known friend of the Anglo-Saxon poets."
    ]


def test_wrapped_chinese_gains_no_spaces(read):
    text = "我们今天在河边散步看见很多小鸟在树上唱歌天气非常好大家都很高兴。" * 9
    assert read.lines("a.txt", textwrap.fill(text, 30)) == [text]


@given(st.integers(40, 100), st.integers(120, 900))
def test_any_width_and_any_size_of_piece_gives_the_paragraphs_back(reused, width, size):
    pieces = wrapping.in_pieces(["\n\n".join([textwrap.fill(PROSE, width)] * 3)])
    with mock.patch.object(wrapping, "PIECE", size):
        assert "".join(wrapping.unwrapped(pieces, width)) == "\n\n".join([PROSE] * 3) + "\n"


def test_one_long_line_comes_in_pieces_and_lazily(read):
    text = "naïve words " * 500_000
    documents = read.lazily(read.write("a.txt", text))
    pieces = iter(next(documents).text)
    first = next(pieces)
    assert read.progress.fraction < 0.7
    pieces = [first, *pieces]
    assert "".join(pieces) == text
    assert all(len(piece) <= wrapping.PIECE and piece[-1].isspace() for piece in pieces)


def test_a_late_accent_is_not_missed(read, monkeypatch):
    monkeypatch.setattr(text_files, "BLOCK", 2000)
    assert read.lines("a.txt", ("Plain words.\n" * 1000 + PROSE).encode("cp1252"))[-1] == PROSE


def test_a_chosen_encoding_is_used_and_a_wrong_one_is_noted(read):
    assert read.lines("a.txt", "мир".encode("koi8-r"), encoding="koi8-r") == ["мир"]
    read.lines("a.txt", PROSE.encode("cp1252"), encoding="utf-8")
    assert "utf-8, “a.txt” has 3 unreadable characters" in read.account.notes[0]
    with pytest.raises(UserError, match="no encoding called"):
        read.lines("a.txt", "x", encoding="base64")


def test_a_document_a_line(read):
    documents = read.file("a.txt", "one two\n\nthree\n", document_unit="line")
    assert [(each.name, each.lines) for each in documents] == [("a.txt:1", ["one two"]), ("a.txt:3", ["three"])]


def test_gutenberg_boilerplate_is_removed_and_its_number_is_no_year(read):
    book = (
        "The Project Gutenberg eBook of The Mill\n\nTitle: The Mill\nAuthor: A. Miller\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK THE\nMILL ***\n\nProduced by Some\nVolunteers\n\n"
        f"{textwrap.fill(PROSE)}\n\nEnd of Project Gutenberg's The Mill\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***\nThe licence.\n"
    )
    [document] = read.file("1342-0.txt", book * 2)
    assert (document.lines, document.metadata) == ([PROSE] * 2, {"title": "The Mill", "author": "A. Miller"})
    assert read.lines("a.txt", book, strip_gutenberg=False)[-1].endswith("The licence.")


def test_real_lines_are_kept_and_real_wrapping_is_found(data):
    for path in sorted(data.glob("corpora/plain/*/*.txt")):
        text = text_files.read_text(path)
        assert wrapping.wrap_width(text) is None, path
        if path.stem != "th":
            assert wrapping.wrap_width("\n\n".join(textwrap.fill(line, 50) for line in text.split("\n"))), path
