"""Subtitles, CHAT, TextGrid and ELAN: the speech alone, by speaker."""

import pytest

from wvexplorer.base.errors import UserError

SUBTITLES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The mill</i>\nstood [creaking]\n\n"
    "2\n00:00:02,100 --> 00:00:03,000\nby the river.\n\n3\n00:01:00,000 --> 00:01:01,000\nBoats &amp; 2\n",
    "a.vtt": "WEBVTT\n\nNOTE made by hand\n\nfirst\n00:01.000 --> 00:02.000 align:start\n"
    "The<00:01.500><c> mill</c> stood\n\n"
    "second\n00:02.000 --> 00:03.000\nThe mill stood\nby the river.\n\nNOTE later\n\n"
    "01:00.000 --> 01:01.000\nBoats &amp; 2\n",
    "a.ass": "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,{\\i1}The mill stood\\Nby the river.\n"
    "Comment: 0,0:00:04.00,0:00:05.00,Default,,0,0,0,,To be checked\n"
    "Dialogue: 0,0:01:00.00,0:01:01.00,Default,,0,0,0,,Boats & 2\n",
}


@pytest.mark.parametrize("name", SUBTITLES)
def test_subtitles(read, name):
    for each in (name, "a.txt"):
        assert [line.strip() for line in read.lines(each, SUBTITLES[name])] == [
            "The mill stood by the river.",
            "Boats & 2",
        ]


def test_voices_in_subtitles(read):
    content = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann Lee>Hello.</v>\n\n00:02.000 --> 00:03.000\n<v Bob>Yes.</v>\n"
    assert [(each.metadata["speaker"], each.lines) for each in read.file("a.vtt", content)] == [
        ("Ann Lee", [" Hello."]),
        ("Bob", [" Yes."]),
    ]


CHAT = """@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Target_Child, MOT Mother
@ID:\teng|test|CHI|2;06.00|female|||Target_Child|||
@ID:\teng|test|MOT|||||Mother|||
@Date:\t15-OCT-1962
*CHI:\t&-um <the bo> [/] the boats
\tuntied xxx . \x1510_200\x15
%mor:\tdet|the n|boat-PL un#v|tie-PAST .
%com:\tpoints at the river
*MOT:\t(be)cause it's he:re &=laughs ?
%mor:\tconj|because ?
*CHI:\tdoggie@c !
@End
"""


@pytest.mark.parametrize("name", ["a.cha", "a.txt"])
def test_chat(read, name):
    child, mother = read.file(name, CHAT)
    assert [each.forms for each in child.sentences] == [["the", "boats", "untied", "."], ["doggie", "!"]]
    assert (child.sentences[0].lemmas[:3], child.sentences[0].tags[:3]) == (["the", "boat", "untie"], ["det", "n", "v"])
    assert child.metadata.items() >= {"speaker": "CHI", "age in months": 30, "sex": "female", "year": 1962}.items()
    assert (mother.metadata["role"], mother.sentences[0].forms) == ("Mother", ["because", "it's", "here", "?"])


def textgrid(tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 9, "<exists>", len(tiers)]
    for name, labels in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 9, len(labels)]
        lines += [cell for i, label in enumerate(labels) for cell in (i, i + 1, f'"{label}"')]
    return "\n".join(map(str, lines))


def test_textgrid(read):
    tiers = {
        "Ann - words": ["the", "mill", "stood", "there"],
        "Ann": ["the mill stood <laugh>", "there"],
        "Ann - phones": ["ð", "ə"],
        "Bob - words": ["so", "it", "sil", "did"],
    }
    path = read.write("a.TextGrid", textgrid(tiers).encode("utf-16"))
    assert [(each.metadata["tier"], each.lines) for each in read.all(path)] == [
        ("Ann", ["the mill stood", "there"]),
        ("Bob - words", ["so it", "did"]),
    ]
    assert read.account.notes == ["In “a.TextGrid”, these tiers were left out: “Ann - words”, “Ann - phones”."]
    assert [each.lines for each in read.all(path, tiers="*Phones")] == [["ð ə"]]
    with pytest.raises(UserError, match="no tier “Cy”; choose its tiers"):
        read.all(path, tiers="Cy")


def test_elan_reads_the_transcription_below_a_tier_of_references(read):
    def tier(name, parent, value, kind="plain"):
        label = f"<REF_ANNOTATION><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></REF_ANNOTATION>"
        about = f'TIER_ID="{name}" PARENT_REF="{parent}" PARTICIPANT="Ann" LINGUISTIC_TYPE_REF="{kind}"'
        return f"<TIER {about}><ANNOTATION>{label}</ANNOTATION></TIER>"

    tiers = tier("ref@A", "", "story.001") + tier("tx@A", "ref@A", "die Mühle steht") + tier("w@A", "tx@A", "die")
    tiers += tier("ft@A", "ref@A", "the mill stands") + tier("hands", "", "stroke", "listed")
    listed = '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="listed" CONTROLLED_VOCABULARY_REF="moves"/>'
    [document] = read.file("a.eaf", f'<ANNOTATION_DOCUMENT DATE="2020-01-01">{tiers}{listed}</ANNOTATION_DOCUMENT>')
    assert document.lines == ["die Mühle steht"]
    assert document.metadata == {"tier": "tx@A", "speaker": "Ann", "part of": "a.eaf"}


@pytest.mark.parametrize("name", ["a.srt", "a.cha", "a.TextGrid", "a.eaf", "a.epub", "a.odt"])
def test_a_file_that_is_not_what_its_name_says_is_refused(read, name):
    with pytest.raises(UserError, match=f"“{name}” "):
        read.file(name, "Just some words.")
