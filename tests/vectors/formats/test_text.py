import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.vectors.formats import text
from wvexplorer.vectors.formats.files import load_vectors

BODY = "the 0.5 -1.25 3e-2\ncafé 1.0 2.0 -3.5\nnaïve -0.125 0.0 7.0\n"
WORDS, VECTORS = ["the", "café", "naïve"], np.float32([[0.5, -1.25, 0.03], [1, 2, -3.5], [-0.125, 0, 7]])


@pytest.fixture(params=[False, True], ids=["plain", "compiled"])
def load(request, tmp_path, monkeypatch):
    parse = text._parse_block
    monkeypatch.setattr(text, "_parse_block", lambda block, layout, _: parse(block, layout, request.param))

    def load(content, **options):
        (tmp_path / "v").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_vectors(tmp_path / "v", **options)

    return load


FORMS = {
    "clean": lambda s: s,
    "crlf": lambda s: s.replace("\n", "\r\n"),
    "cr": lambda s: s.replace("\n", "\r"),
    "bom": lambda s: s.encode("utf-8-sig"),
    "utf-16": lambda s: s.encode("utf-16"),
    "no last line end": str.rstrip,
    "empty rows": lambda s: "\n" + s.replace("\n", "\n \n"),
    "trailing spaces": lambda s: s.replace("\n", " \n"),
    "aligned": lambda s: s.replace(" ", "   "),
    "tabs": lambda s: s.replace(" ", "\t"),
    "commas": lambda s: s.replace(" ", ","),
    "decimal commas": lambda s: s.replace(".", ","),
    "semicolons": lambda s: s.replace(" ", ";").replace(".", ","),
    "minus signs": lambda s: s.replace(" -", " −"),
    "title": lambda s: "My vectors\n\n" + s,
}


@pytest.mark.parametrize("header", ["", "3 3\n"])
@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_gives_the_same(load, header, form):
    model = load(FORMS[form](header + BODY))
    assert model.words == WORDS and np.array_equal(model.vectors, VECTORS)


@pytest.mark.parametrize(
    "content",
    [
        ",0,1,2\n" + BODY.replace(" ", ","),
        '"","V1","V2","V3"\n"the",0.5,-1.25,0.03\n"café",1,2,-3.5\n"naïve",-0.125,0,7\n',
        '"V1" "V2" "V3"\n"the" 0.5 -1.25 0.03\n"café" 1 2 -3.5\n"naïve" -0.125 0 7\n',
    ],
)
def test_tables_of_pandas_and_r(load, content):
    model = load(content)
    assert model.words == WORDS and np.array_equal(model.vectors, VECTORS)


@pytest.mark.parametrize("word", ["1\xa01/2", ". . .", "at a@b.c", "route 66", "\x85", "#", '"', "2.5", "nan", "a,b"])
def test_the_last_fields_are_the_numbers_and_the_rest_is_the_word(load, word):
    assert load(f"{word} 1.5 2 3\n{BODY}").words == [word, *WORDS]
    assert load(f"{BODY}{word} 1.5 2 3\n").words == [*WORDS, word]


@pytest.mark.parametrize("line", ["bad 0.1 0.2", "bad 0.1 0.2 0.3 0.4", "bad 0.1 x 0.3", "bad 0.1 0.2 0.3e", "bad"])
def test_a_bad_line_is_named_unless_it_is_past_the_limit(load, line):
    with pytest.raises(UserError, match=r"Line 5 .*bad.* 3 numbers"):
        load(f"4 3\n{BODY}{line}\n")
    assert load(f"4 3\n{BODY}{line}\n", limit=3).words == WORDS


def test_a_wrong_header_is_not_believed(load):
    with pytest.raises(UserError, match="should have 9 words but has 3"):
        load("9 3\n" + BODY)
    with pytest.raises(UserError, match=r"Line 2 .* 2 numbers"):
        load("3 2\n" + BODY)
    model = load("2 3\n" + BODY)
    assert model.words == WORDS and "there are more" in model.provenance["notes"][0]


def test_faulty_rows_are_repaired_and_reported(load):
    model = load(BODY.encode() + b"the 9 9 9\nlost nan 1 1e99\n 1 2 3\ncut\xd0 4 5 6\n", encoding="utf-8")
    assert model.words == [*WORDS, "lost", "cut�"]
    assert model.vectors.tolist() == [*VECTORS.tolist(), [0, 0, 0], [4, 5, 6]]
    notes = " ".join(model.provenance["notes"])
    assert all(part in notes for part in ("“the”", "“lost”", "“cut�”", "without a word"))


def test_a_chosen_encoding_stands(load):
    content = BODY.encode("cp1252")
    assert load(content, encoding="cp1251").words == ["the", "cafй", "naпve"]
    with pytest.raises(UserError, match="no encoding"):
        load(content, encoding="klingon")


def test_lines_across_blocks(load):
    vectors = np.random.default_rng(1).integers(-99, 99, (3000, 3)) / 4
    lines = [f"{'é' * 500}{row} {a} {b} {c}\n" for row, (a, b, c) in enumerate(vectors)]
    assert np.array_equal(load("".join(lines)).vectors, vectors)
    with pytest.raises(UserError, match="Line 3,001"):
        load("".join(lines) + "cut 0.5")


NUMBERS = st.builds(
    lambda value, style: style % value,
    st.floats(-(2.0**50), 2.0**50, width=32),
    st.sampled_from(["%r", "%.5g", "%f", "%.18e", "%+.3E", "%.30f", "%d"]),
)


@given(st.lists(st.lists(NUMBERS, min_size=3, max_size=3), min_size=1, max_size=8))
def test_the_compiled_parser_reads_numbers_as_python_does(rows):
    block = "".join(f"w {' '.join(row)}\n" for row in rows).encode()
    _, vectors, _, bad = text._parse_block(block, text.find_layout(BODY.encode()), True)
    assert bad is None and np.array_equal(vectors, np.float32([list(map(float, row)) for row in rows]))


@given(st.lists(st.lists(st.text('0123456789.-+e \t\rx"', max_size=4), max_size=5), min_size=1, max_size=5))
def test_the_two_parsers_agree_on_any_lines(rows):
    block, layout = "".join(" ".join(row) + "\n" for row in rows).encode(), text.find_layout(BODY.encode())
    plain, compiled = (text._parse_block(block, layout, choice) for choice in (False, True))
    assert np.array_equal(plain[1], compiled[1]) and plain[0] == compiled[0] and plain[2:] == compiled[2:]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_row_of_totals_is_left_out_but_the_word_total_stays(load, separator):
    model = load((BODY + "Total 1.375 0.75 3.53\n\n").replace(" ", separator))
    assert list(model.words) == WORDS and np.array_equal(model.vectors, VECTORS)
    assert "sums up the others" in model.provenance["notes"][0]
    assert load((BODY + "Total 1.375 -0.75 3.53\n").replace(" ", separator)).words[-1] == "Total"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_line_break_in_a_quoted_word_is_a_space(load, end, place):
    lines = BODY.replace(" ", ",").splitlines()
    lines.insert(place, '"new\n""york"", city\n",1.5,2.5,3.5')
    content = "\n".join([*lines, ""]).replace("\n", end)
    model = load(content)
    assert list(model.words) == [*WORDS[:place], 'new "york", city', *WORDS[place:]]
    assert model.vectors[place].tolist() == [1.5, 2.5, 3.5]
    with pytest.raises(UserError, match="Line 7 "):
        load(content + "short,1.0\n")


def test_a_quoted_word_may_be_broken_where_a_block_ends():
    class Pieces:
        def __init__(self, *pieces):
            self.pieces = list(pieces)

        def read(self):
            return self.pieces.pop(0) if self.pieces else b""

    content = b'a,0.5,1.5\nb,0.5,2.5\n"new\nyork",0.5,3.5\n"c",0.5,4.5\n'
    layout = text.find_layout(content)
    for cut in range(11, len(content)):
        blocks = text._blocks(Pieces(content[:10], content[10:cut], content[cut:]), text._Plain(content), layout)
        assert b"".join(text._parse_block(block, layout, False)[0] for block in blocks) == b"a\nb\nnew york\nc\n"


@pytest.mark.parametrize("cell", ["", "n/a", "#DIV/0!"])
def test_a_spoilt_first_row_does_not_pass_for_a_heading(load, cell):
    with pytest.raises(UserError, match="Line 2 "):
        load(f"word,a,b,c\nfirst,{cell},0.5,1.5\n" + BODY.replace(" ", ","))


MATRIX = np.random.default_rng(1).integers(-99, 99, (6, 4)) / 8 + 0.0625
NAMES = ["the", "river", "mill", "boat", "lake", "1850"]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("word,freq,V1,V2,V3,V4", "{word},{count},{numbers}"),
        (",word,0,1,2,3", "{i},{word},{numbers}"),
        ('"","token","pos","X1","X2","X3","X4","n"', '"{i}","{word}","NOUN",{numbers},{count}'),
        ("0,1,2,3,word", "{numbers},{word}"),
        ("", "{word},{count},{numbers}"),
        ("", ",{word},{numbers}"),
    ],
)
def test_other_columns_are_neither_words_nor_dimensions(load, separator, header, row):
    rows = [
        row.format(i=i, word=word, count=900 // (i + 1), numbers=",".join(map(str, MATRIX[i])))
        for i, word in enumerate(NAMES)
    ]
    model = load("\n".join([header, *rows]).replace(",", separator))
    assert model.words == NAMES and np.array_equal(model.vectors, MATRIX)
    assert bool(model.provenance["notes"]) == ("{count}" in row or "{i}" in row)


@pytest.mark.parametrize(("vectors", "words"), [("m_tensor.tsv", "m_metadata.tsv"), ("vecs.tsv", "meta.tsv")])
def test_the_words_of_the_projector_lie_beside_its_numbers(tmp_path, vectors, words):
    np.savetxt(tmp_path / vectors, MATRIX, delimiter="\t")
    for lines in (NAMES, ["Word", *NAMES], ["Count\tWord", *(f"7\t{word}" for word in NAMES)]):
        (tmp_path / words).write_text("\n".join(lines))
        assert load_vectors(tmp_path / vectors).words == NAMES
    (tmp_path / words).write_text("\n".join(NAMES[1:]))
    with pytest.raises(UserError, match="5 words for the 6 vectors"):
        load_vectors(tmp_path / vectors)
