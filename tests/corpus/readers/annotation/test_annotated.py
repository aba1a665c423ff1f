"""CoNLL-U and vertical files."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError

CONLLU = """# newdoc id = first
# meta::date = 1850-03-04
# text = Zum Fluss.
1-2 Zum _ _ _ _ _ _ _ _
1 Zu zu ADP _ _ 3 case _ _
2 dem der DET _ _ 3 det _ _
3 Fluss _ NOUN _ _ 0 root _ SpaceAfter=No
3.1 geht gehen VERB _ _ _ _ _ _
4 . . PUNCT _ _ 3 punct _ _

# newdoc
1 Ja ja _ ITJ _ 0 root _ _"""
VERTICAL = """<corpus>
<text id="t1" date="4 May 1901" title='Mills &amp; Rivers'>
<s>
Mills\tNNS\tmill
were\tVBD\tbe
turning\tVBG\tturn
<g/>
&lt;\tSYM\t<unknown>
</s>
</text>
<text id="t2">
<s>
Rivers\tNNS\triver
</s>
</text>
</corpus>"""


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu(read, name):
    content = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in CONLLU.split("\n"))
    first, second = read.file(name, content)
    [sentence] = first.sentences
    assert (first.name, first.metadata["year"], second.name) == ("first", 1850, f"{name}:2")
    assert list(sentence.forms) == ["Zu", "dem", "Fluss", "."]
    assert list(sentence.lemmas) == ["zu", "der", "Fluss", "."]
    assert list(sentence.space_after) == [True, True, False, True]
    assert list(second.sentences[0].tags) == ["ITJ"]


def test_what_is_not_conllu_is_named(read):
    with pytest.raises(UserError, match="not CoNLL-U on line 1"):
        read.file("a.conllu", "Just some words here.")


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.xml"])
def test_vertical(read, name):
    first, second = read.file(name, VERTICAL)
    [sentence] = first.sentences
    assert first.metadata == {"id": "t1", "date": "4 May 1901", "title": "Mills & Rivers", "year": 1901}
    assert (sentence.forms, sentence.lemmas) == (["Mills", "were", "turning", "<"], ["mill", "be", "turn", "<"])
    assert (sentence.tags, sentence.space_after) == (["NNS", "VBD", "VBG", "SYM"], [True, True, False, True])
    assert (second.name, second.metadata) == ("t2", {"id": "t2"})


def test_vertical_columns_can_be_named(read):
    sentence = read.file("a.vrt", VERTICAL, vertical_columns="-, pos, word")[1].sentences[0]
    assert (sentence.forms, sentence.lemmas, sentence.tags) == (["river"], None, ["NNS"])
    with pytest.raises(UserError, match="only 3 columns"):
        read.file("a.vrt", VERTICAL, vertical_columns="word - - lemma")


@given(st.lists(st.lists(st.text('ab<>&#"é_.1', min_size=1), min_size=1, max_size=5), min_size=1, max_size=5))
def test_any_tokens_come_back(reused, sentences):
    conllu = "\n".join("".join(f"{i}\t{w}\t_\tX\t_\t_\t_\t_\t_\t_\n" for i, w in enumerate(s, 1)) for s in sentences)
    vertical = "".join("<s>\n" + "".join(f"{html.escape(w)}\tX\n" for w in s) + "</s>\n" for s in sentences)
    for name, content in (("a.conllu", conllu), ("a.vrt", vertical)):
        [document] = reused.file(name, content, encoding="utf-8", vertical_columns="word tag")
        assert [list(sentence.forms) for sentence in document.sentences] == sentences


def test_real_files(read, data):
    assert sum(len(each.sentences) for each in read.all(data / "corpora/conllu")) == 1200
    documents = read.all(data / "corpora/vrt")
    assert (len(documents), sum(len(each.sentences) for each in documents)) == (6, 222)
    sentence = documents[0].sentences[1]
    assert (sentence.forms[3], sentence.lemmas[3], sentence.tags[3]) == ("Veränderungen", "Veränderung", "NOUN")
