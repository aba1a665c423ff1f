"""TEI: dates, transcription and apparatus, annotated words, and speeches."""

import shutil
from pathlib import Path

import pytest

from wvexplorer.base.errors import UserError
from wvexplorer.base.io import archives
from wvexplorer.corpus.importing.load import load_corpus

NS = 'xmlns="http://www.tei-c.org/ns/1.0"'


def tei(body="<p>Words.</p>", source="", profile="", after="", issued="2019"):
    return (
        f"<TEI {NS}><teiHeader><fileDesc><titleStmt><title>T</title></titleStmt><publicationStmt><date>{issued}</date>"
        f"</publicationStmt><sourceDesc>{source}</sourceDesc></fileDesc><profileDesc>{profile}</profileDesc>"
        f"</teiHeader>{after}<text><body>{body}</body></text></TEI>"
    )


@pytest.mark.parametrize(
    ("parts", "year"),
    [
        ({}, None),
        ({"issued": "1822"}, 1822),
        ({"source": '<bibl type="digitalSource"><date>2015</date></bibl>'}, None),
        ({"source": "<bibl><publisher>Project Gutenberg</publisher><date>2004</date></bibl>"}, None),
        ({"source": "<bibl><title>A blog</title><date>2004</date></bibl>"}, 2004),
        ({"source": '<bibl type="digitalSource"><date>2015</date><bibl><date>1890</date></bibl></bibl>'}, 1890),
        ({"source": "<bibl><date>1950</date></bibl><bibl><date>1871</date></bibl>"}, 1871),
        ({"source": "<bibl><author>Lee, <date>1801-1870</date></author><date>1850</date></bibl>"}, 1850),
        (
            {"source": '<bibl><date>1974</date><date type="firstPublication">1781</date></bibl>'},
            1781,
        ),
        ({"source": '<msDesc><history><origin notBefore="1410" notAfter="1420"/></history></msDesc>'}, 1410),
        ({"source": "<bibl><date>1991</date></bibl>", "profile": '<creation date="1985"/>'}, 1985),
        ({"source": "<bibl><date>1991</date></bibl>", "profile": '<creation date="0000">Unknown</creation>'}, 1991),
        ({"after": '<standOff><event type="print" when="1804"/><event type="premiere" when="1801"/></standOff>'}, 1801),
        ({"after": '<standOff><event type="premiere" notBefore="-0207" notAfter="-0186"/></standOff>'}, -207),
        ({"body": '<opener><dateline><date when="1790-05-01">May Day</date></dateline></opener>'}, 1790),
    ],
)
def test_the_date_is_the_texts_own(read, parts, year):
    assert read.file("a.xml", tei(**parts))[0].metadata.get("year") == year


@pytest.mark.parametrize(
    ("markup", "edited", "original"),
    [
        ("fro<choice><am>~</am><ex>m</ex></choice>", "from", "fro~"),
        ("<expan>S<am>.</am><ex>aint</ex></expan> Anne", "Saint Anne", "S. Anne"),
        ('mill<milestone unit="line" break="no"/>\n stone', "millstone", None),
        ("a <restore><del>kept</del></restore> <del>lost</del> word", "a kept word", None),
        ('a <del xml:id="d">kept</del><undo target="#d"/> word', "a kept word", None),
        ('one <delSpan spanTo="#e"/>two <hi>three</hi><anchor xml:id="e"/>four', "one four", None),
        (
            'the <anchor xml:id="a"/>river<app from="#a"><lem>river</lem><rdg>brook</rdg></app> ran',
            "the river ran",
            None,
        ),
        ('the river<app loc="1"><rdg>brook</rdg></app> ran', "the river ran", None),
        ("<app><rdgGrp><rdg>river</rdg><rdg>ryver</rdg></rdgGrp><rdg>brook</rdg><wit>A</wit></app>", "river", None),
        ("<app><rdg>a <app><lem>b</lem></app></rdg><rdgGrp><lem>c</lem></rdgGrp></app>", "c", None),
        ("<ruby>\n<rb>川</rb>\n<rt>かわ</rt></ruby>へ", "川へ", None),
        ("<w>We</w><name><w>New</w><w>York</w></name><pc>,</pc><w>now</w><pause/>then", "We New York, now then", None),
        ('mi<gap extent="2 letters">\n<desc>••</desc>\n</gap>er <gap quantity="1" unit="char"/>an', "miˍˍer ˍan", None),
        ('ri<gap reason="illegible"/>er', "riˍer", None),
        ('before <gap extent="3 words"/> after <gap/> last', "before|after|last", None),
    ],
)
def test_transcription_and_apparatus(read, markup, edited, original):
    content = tei(f"<p>{markup}</p>")
    assert "|".join(read.lines("a.xml", content)) == edited
    assert "|".join(read.lines("a.xml", content, tei_reading="original")) == (original or edited)


def test_a_damaged_word_is_counted_whole(read):
    corpus = load_corpus(read.write("a.xml", tei('<p>The <gap extent="1 letter"/>il<gap extent="1 letter"/>er.</p>')))
    assert sorted(corpus.words) == ["the", "ˍilˍer"]


def test_a_transcribed_manuscript_without_a_text_element(read):
    lines = "<line>The mill stood</line><line>by the river.</line>"
    content = f"<TEI {NS}><teiHeader/><sourceDoc><surface><zone>{lines}</zone></surface></sourceDoc></TEI>"
    assert read.lines("a.xml", content) == ["The mill stood by the river."]


def test_annotated_words_keep_their_lemmas_and_tags(read):
    body = """<head>One</head><p><s><w lemma="saw" pos="NN" msd="UPosTag=NOUN|Number=Plur">Saws</w>
        <w lemma="leave" pos="VERB" part="I">le</w><lb/><w part="F">ft</w>
        <w>del<w norm="de" lemma="de" pos="ADP"/><w norm="el" lemma="el" pos="DET"/></w>
        <w lemma="mill" pos="NOUN" join="right"><choice><sic>nill</sic><corr>mill</corr></choice></w>
        <pc pos="PUNCT">.</pc></s></p>"""
    [document] = read.file("a.xml", tei(body))
    head, sentence = document.sentences
    assert (head.forms, head.lemmas) == (("One",), None)
    assert sentence.forms == ("Saws", "left", "de", "el", "mill", ".")
    assert sentence.lemmas[:5] == ("saw", "leave", "de", "el", "mill")
    assert sentence.tags == ("NOUN", "VERB", "ADP", "DET", "NOUN", "PUNCT")
    assert sentence.space_after[3:5] == (True, False)


def test_a_few_annotated_words_leave_the_text_a_text(read):
    content = tei('<p>Mr. Lee saw the <w lemma="mill">mills</w> by the river.</p>')
    assert read.lines("a.xml", content) == ["Mr. Lee saw the mills by the river."]


@pytest.mark.parametrize(
    "content",
    [
        '<bncDoc><teiHeader/><wtext><s><w hw="mill" pos="N">mills </w><w hw="stand" pos="V">stood</w></s>'
        "</wtext></bncDoc>",
        '<text><u who="S1"><w lemma="mill" pos="N">mills</w><w lemma="stand" pos="V">stood</w></u></text>',
        '<story><token lemma="mill" pos="N">mills</token><token lemma="stand" pos="V">stood</token></story>',
        tei(
            '<annotationBlock><u><w xml:id="a">mills</w><w xml:id="b">stood</w></u>'
            '<spanGrp type="pos"><span from="#a">N</span><span from="#b">V</span></spanGrp>'
            '<spanGrp type="lemma"><span from="#a">mill</span><span from="#b">stand</span></spanGrp></annotationBlock>'
        ),
    ],
)
def test_other_ways_to_annotate(read, content):
    corpus = load_corpus(read.write("a.xml", content), unit="lemma_pos")
    assert sorted(corpus.words) == ["mill_N", "stand_V"]


PERSONS = f"""<listPerson {NS}><head>Speakers</head>
<person xml:id="Lee"><persName><forename>Ann</forename><surname>Lee</surname></persName><sex value="F"/>
  <affiliation ref="#house" role="member"/><affiliation ref="#g" from="2010" to="2018-06-30"/>
  <affiliation ref="#b" from="2018-07-01"/></person>
<person xml:id="Roe"><persName>Bob Roe</persName><affiliation ref="#party.Red"/></person></listPerson>"""
ORGANISATIONS = f"""<listOrg {NS}><org xml:id="house" role="parliament"><orgName>The House</orgName></org>
<org xml:id="g" role="politicalParty"><orgName full="yes">The Greens</orgName><orgName full="abb">Green</orgName></org>
<org xml:id="b" role="parliamentaryGroup"><orgName>Blue</orgName></org></listOrg>"""


def sitting(year):
    body = f"""<div><head>Mills</head><note>Applause</note>
        <u xml:id="day{year}.u1" who="#Lee" ana="#chair"><seg>We want mills</seg><seg>Now</seg></u>
        <u xml:id="day{year}.u2" who="#Roe"><seg>No<vocal><desc>laughter</desc></vocal>never.</seg></u></div>"""
    return tei(body, profile=f'<settingDesc><setting><date when="{year}-03-01"/></setting></settingDesc>')


@pytest.fixture
def parliament(read):
    for year in (2017, 2019):
        read.write(f"{year}/day{year}.xml", sitting(year))
    read.write("P-listPerson.xml", PERSONS)
    read.write("P-listOrg.xml", ORGANISATIONS)
    return read.folder


def test_speeches_have_the_party_of_their_day(read, parliament):
    documents = read.all(parliament)
    assert [(each.name, each.metadata["party"], each.metadata["year"]) for each in documents] == [
        ("day2017.u1", "Green", 2017),
        ("day2017.u2", "Red", 2017),
        ("day2019.u1", "Blue", 2019),
        ("day2019.u2", "Red", 2019),
    ]
    assert [each.lines for each in documents[:2]] == [["We want mills", "Now"], ["No never."]]
    assert documents[0].metadata.items() >= {"speaker name": "Ann Lee", "sex": "F", "role": "chair"}.items()
    assert [name for name, _ in read.account.skipped] == ["P-listOrg.xml", "P-listPerson.xml"]
    assert "headings between the speeches" in read.account.notes[0]
    assert read.all(parliament / "2019/day2019.xml")[0].metadata["party"] == "Blue"


def test_a_packed_parliament_is_read_right_or_not_at_all(read, parliament, tmp_path, monkeypatch):
    packed = Path(shutil.make_archive(tmp_path / "all", "gztar", parliament))
    assert [each.metadata["party"] for each in read.all(packed)] == ["Green", "Red", "Blue", "Red"]
    monkeypatch.setattr(archives, "TAR_LOOK_AHEAD", 600)
    with pytest.raises(UserError, match="unpack it first"):
        read.all(packed)


def test_every_edition_gives_the_parties_and_a_speech_counts_once(read):
    speeches = {"d.u1": ("Green", "mills"), "d.u2": ("Blue", "bridges"), "d.u3": ("Green", "boats")}
    editions = {
        "d.txt": "{id}\tWant [[Applause]] {word}\n",
        "d.conllu": "# newdoc id = {id}\n1\tWant\t_\tVERB\t_\t_\t0\t_\t_\t_\n2\t{word}\t_\tNOUN\t_\t_\t1\t_\t_\t_\n\n",
        "d.vert": '<speech id="{id}">\n<s>\nWant\tVERB\n{word}\tNOUN\n</s>\n</speech>\n',
    }
    rows = "".join(f"d\t{name}\t2020-01-01\t{party}\t-\n" for name, (party, _) in speeches.items())
    for name in ("d-meta.tsv", "d-meta-en.tsv"):
        read.write(name, "Text_ID\tID\tDate\tSpeaker_party\tSpeaker_birth\n" + rows)
    files = [
        read.write(name, "".join(layout.format(id=key, word=word) for key, (_, word) in speeches.items()))
        for name, layout in editions.items()
    ]
    for path in [*files, read.folder]:
        corpus = load_corpus(path)
        assert dict(corpus.counts) == {"want": 3, "mills": 1, "bridges": 1, "boats": 1}
        assert corpus.metadata["Speaker_party"] == ["Green", "Blue", "Green"] and "Speaker_birth" not in corpus.metadata
    assert ["another edition" in why for _, why in corpus.account.skipped] == [True, True]


def test_a_conversation_has_a_document_for_each_speaker_and_a_play_has_one(read):
    turns = [("A", "Hello."), ("B", "Good day."), ("A", "Goodbye.")]
    documents = read.file("a.xml", tei("".join(f'<u who="#{who}">{text}</u>' for who, text in turns)))
    assert [(each.name, each.lines) for each in documents] == [
        ("a.xml:A", ["Hello.", "Goodbye."]),
        ("a.xml:B", ["Good day."]),
    ]
    assert len(read.file("a.xml", tei("".join(f'<sp who="#{who}"><p>{text}</p></sp>' for who, text in turns)))) == 1


def test_the_printers_matter_is_left_out_but_not_the_authors_preface(tmp_path):
    front = (
        "<front><titlePage><titlePart>Le Cid</titlePart></titlePage><docImprint>Tous droits réservés</docImprint>"
        '<div type="Privilège"><p>Défenses de vendre.</p></div><div type="preface"><p>Au lecteur.</p></div></front>'
    )
    text = tei('<div type="table"><p>Rodrigue.</p></div>').replace("<body>", front + "<body>")
    (path := tmp_path / "a.xml").write_text(
        text.replace("</body>", '</body><back><div type="errata">Lisez</div></back>'), "utf-8"
    )
    corpus = load_corpus(path)
    assert set(corpus.words) == {"au", "lecteur", "rodrigue"}
    assert any("printer's matter" in note for note in corpus.account.notes)


def test_a_scenes_list_of_speakers_is_left_out(read):
    scene = "<div><head>Scene I. Anne, Guards</head><stage>Night.</stage><sp><l>Who goes?</l></sp></div>"
    (document,) = read.file("a.xml", tei(f"<div><head>The Watch</head>{scene}</div>"))
    assert document.lines == ["The Watch", "Night.", "Who goes?"]
