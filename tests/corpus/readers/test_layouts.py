"""Annotation and numbering in plain files, whatever they are called."""

import pytest

from wvexplorer.corpus.importing.load import load_corpus
from wvexplorer.corpus.readers.annotation import annotated

ROWS = [("The", "the", "DT"), ("mills", "mill", "NNS"), ("stood", "stand", "VBD"), (".", ".", "SENT")]
LEMMATISED = {
    "TreeTagger": "{w}\t{t}\t{l}\n",
    "with a header": "{w}\t{l}\t{t}\n",
    "lempos": "{w}\t{t}\t{l}-x\n",
    "spaces": "{w} {t} {l}\n",
    "COCA": "7\t{w}\t{l}\t{t}\n",
    "COCA with token numbers": "7\t10{i}\t{w}\t{l}\t{t}\n",
    "CoNLL-X": "{i}\t{w}\t{l}\t{t}\t{t}\t_\t0\tX\t_\t_\n",
    "CoNLL-2009": "{i}\t{w}\t_\t{l}\t{t}\tXX\t_\t_\t0\t0\tX\tX\t_\t_\n",
    "CoNLL-U Plus": "{t}\t{w}\t{l}\n",
    "slashes": "{w}/{t}/{l} ",
}
HEADS = {"with a header": "word\tlemma\tpos\n", "CoNLL-U Plus": "# global.columns = UPOS FORM LEMMA\n"}


def written(layout):
    return "".join(layout.format(i=i, w=word, l=lemma, t=tag) for i, (word, lemma, tag) in enumerate(ROWS, 1)) + "\n"


@pytest.mark.parametrize("kind", LEMMATISED)
@pytest.mark.parametrize(("name", "encoding"), [("a.txt", "utf-8"), ("a", "utf-16"), ("a.tsv", "utf-8-sig")])
def test_columns_are_found_under_any_name(read, kind, name, encoding):
    name = "a.pos" if kind == "slashes" else name
    [document] = read.file(name, (HEADS.get(kind, "") + written(LEMMATISED[kind]) * 2).encode(encoding))
    assert [list(zip(each.forms, each.lemmas, each.tags, strict=True)) for each in document.sentences] == [ROWS] * 2


@pytest.mark.parametrize("layout", ["{w}/{t} ", "{w}_{t} ", "{w}|{t} ", "{w}_{t}\n", "[ {w}/{t} ]\n", "{w} {t} B-NP\n"])
def test_words_with_tags_alone(read, layout):
    [document] = read.file("a.txt", written(layout) * 2)
    assert [list(zip(each.forms, each.tags, strict=True)) for each in document.sentences] == [
        [r[::2] for r in ROWS]
    ] * 2


def test_tagged_words_may_hold_the_separator_and_may_be_wanted_whole(read):
    [document] = read.file("a.txt", r'<text id="x"><s>Half/NN is/VBZ 1\/2/CD -LRB-/-LRB- and/or/CC ./.</s></text>')
    assert (document.name, document.sentences[0].forms) == ("x", ["Half", "is", "1/2", "(", "and/or", "."])
    path = read.write("b.txt", written("{w}_{t} ") * 3)
    assert load_corpus(path, tokeniser="whitespace").counts["mills_nns"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "So much\ndepends ON\nthe red\nwheel barrow\n\nand rain\n",
        "Ann: I said so.\nBob: I know that.\n\nAnn: I thought not.\n",
        "ANN\tYes.\nBOB\tNo.\nANN\tWhy?\nBOB\tBecause.\n",
        "mill\tMühle\nriver\tFluss\nboat\tBoot\nbridge\tBrücke\n",
        "https://a.example/x\nhttps://b.example/y\nhttps://c.example/z\n",
        "@ann_lee @bob_roe @cy_young thanks\n",
        "1 cup of flour\n2 eggs\nStir well and leave to stand.\n",
    ],
)
def test_what_only_resembles_a_layout_is_plain_text(read, text):
    read.file("a.txt", text, if_not_text="keep")
    assert read.account.read[0][1] == "text"


def test_a_table_with_columns_of_codes_stays_a_table(read):
    rows = "".join(f"a{i}\ta{i}.txt\tNEG\tThe mill stood by the river.\n\n" for i in range(9))
    assert read.lines("a.tsv", "id\tfile\tlabel\ttext\n" + rows) == ["The mill stood by the river."] * 9


def test_both_layouts_of_coca_give_its_texts(read):
    texts = {"101": "<h> Mills <p> They stood @ @ @ @ @ @ @ @ @ @ there .", "102": "<p> Boats came ."}
    running = "".join(f"\n@@{key} {text}" for key, text in texts.items())
    columns = "".join(
        f"{key}\t{word}\t{word.lower()}\tnn1\n" for key, text in texts.items() for word in [f"@@{key}", *text.split()]
    )
    read.write("metadata.csv", "textID,year\n101,1995\n102,1996\n")
    for content in (running, columns):
        read.write("news.txt", content)
        corpus = load_corpus(read.folder)
        spelled = " ".join(corpus.words[i] if i >= 0 else "|" for i in corpus.stream())
        assert spelled == "mills | they stood | there | boats came |"
        assert (list(corpus.document_names), corpus.metadata["year"]) == (["101", "102"], [1995, 1996])
    assert read.lines("a.txt", "##7 It did n't turn the miller 's wheel") == [" It didn't turn the miller's wheel"]


def conllu(*sentences):
    return "".join(f"{comments}1\t{word}\t_\tX\t_\t_\t0\t_\t_\t_\n\n" for comments, word in sentences)


def said(documents):
    return [
        (each.metadata.get("speaker"), each.metadata.get("year"), [s.forms[0] for s in each.sentences])
        for each in documents
    ]


def test_each_sentence_goes_to_its_speaker_and_date(read, monkeypatch):
    ann, bob = "# speaker = Ann\n", "# speaker = Bob\n"
    content = conllu((f"# newdoc id = t\n# date = 1990\n{ann}", "a"), (ann, "b"), (bob, "c"), ("", "d"), (ann, "e"))
    content += conllu((f"# date = 2020\n{bob}", "f"))
    read.write("about.csv", "id,place\nt,Bern\n")
    documents = read.file("a.conllu", content, metadata=str(read.folder / "about.csv"))
    assert said(documents) == [("Ann", 1990, [*"abe"]), ("Bob", 1990, ["c"]), (None, 1990, ["d"]), ("Bob", 2020, ["f"])]
    assert {each.metadata["place"] for each in documents} == {"Bern"} and len({each.name for each in documents}) == 4
    by_turn = conllu((ann, "a"), ("", "b"), (bob, "c"), ("", "d"), (ann, "e"))
    assert said(read.file("a.conllu", by_turn)) == [("Ann", None, [*"abe"]), ("Bob", None, [*"cd"])]
    monkeypatch.setattr(annotated, "_MOST_HELD", 2)
    assert [words for *_, words in said(read.file("a.conllu", by_turn))] == [[*"ab"], [*"cd"], ["e"]]


def test_speakers_within_a_vertical_text(read):
    turns = "".join(f'<u speaker="{who}" n="{word}">\n{word}\tX\n</u>\n' for who, word in ["Aa", "Bb", "Ac"])
    documents = read.file("a.vrt", f'<text id="t" year="2001">\n{turns}</text>')
    assert said(documents) == [("A", 2001, [*"ac"]), ("B", 2001, ["b"])]


def test_numbers_of_lines_and_verses_are_no_words(read):
    lines = ["The mill stood.", "A boat came.", "It rained for 40 days."]
    for layout in ("{}\t{}\n", "{} {}\n", "1:{} {}\n"):
        assert read.lines("a.txt", "".join(layout.format(*pair) for pair in enumerate(lines, 1))) == lines


def test_a_wikipedia_extract(read):
    content = (
        '<doc id="1" url="https://example.org/?a=1&b=2" title="Mills & "Millers"">\nMills\n\n'
        'Grain & water, 1 < 2.&lt;templatestyles src="a.css" /&gt;\n</doc>\n'
        '<doc id="2" url="u" title="River">\nIt runs.\n</doc>\n'
    )
    documents = read.file("wiki_00", content)
    assert [(each.name, each.lines) for each in documents] == [
        ('Mills & "Millers"', ["Mills", "Grain & water, 1 < 2."]),
        ("River", ["It runs."]),
    ]
    assert read.lines("wiki_01", '{"id": "1", "title": "River", "text": "It runs."}\n') == ["It runs."]
