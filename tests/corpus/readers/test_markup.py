"""TEI, other XML, HTML, Word and PDF."""

import ctypes
import io

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from wvexplorer.base.errors import UserError

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Of Queens</title><author><forename>Anne</forename><surname>Lee</surname><idno>7</idno></author>
</titleStmt><publicationStmt><date>2019</date></publicationStmt>
<sourceDesc><bibl><date when="1611-03-14">Lady Day</date></bibl></sourceDesc></fileDesc></teiHeader>
<text><body><head>The first part</head>
<p>The <choice>
  <orig>queene</orig> <reg>queen</reg>
</choice> did go<lb break="no"/>
   vern<note>An editor's remark.</note> the <hi>c</hi>ommon-<lb/>
   wealth<pb/><fw>Catchword</fw> <subst><del>ill</del><add>well</add></subst>
   and <app><rdg>lang</rdg><lem>long</lem></app>.</p>
<sp><speaker>Anne</speaker><l>One line</l><l>And an<g ref="char:EOLhyphen"/>other</l></sp>
<s><w>Two</w><w>words</w><pc>.</pc></s></body></text></TEI>"""


def test_tei(read):
    [document] = read.file("a.xml", TEI)
    sentence = "The queen did govern the commonwealth well and long."
    assert document.lines == ["The first part", sentence, "One line", "And another", "Two words."]
    assert document.metadata == {"title": "Of Queens", "author": "Anne Lee", "date": "1611-03-14", "year": 1611}
    assert read.lines("a.xml", TEI, tei_reading="original")[1] == sentence.replace("queen", "queene")


def test_a_tei_corpus_has_a_document_for_each_text(read):
    texts = "".join(TEI.replace("1611", year) for year in ("1611", "1650", "1688"))
    documents = read.file("a.xml", f"<teiCorpus><teiHeader>About</teiHeader>{texts}</teiCorpus>")
    assert [each.metadata["year"] for each in documents] == [1611, 1650, 1688]


def test_real_tei(read, data):
    documents = read.all(data / "corpora/tei")
    assert [(each.metadata["title"], each.metadata["year"]) for each in documents] == [
        ("Woyzeck", 1836),
        ("Faust", 1797),
        ("Emilia Galotti", 1772),
    ]
    assert not any("DraCor" in line for each in documents for line in each.lines)


def test_other_xml_has_records_or_is_one_document(read):
    records = (
        '<all place="Bern"><sitting date="1901-02-03"><p>A <b>b</b>old caf&eacute;.</p><p>Next.</p></sitting>'
        "<doc><title>Second</title><year>1902</year><text>More.</text></doc></all>"
    )
    first, second = read.file("a.xml", records)
    assert (first.lines, first.metadata["year"]) == (["A bold café.", "Next."], 1901)
    assert (second.lines, second.metadata) == (["More."], {"place": "Bern", "title": "Second", "year": 1902})
    [book] = read.file("a.xml", "<book><p>Buy:</p><list><item>eggs</item><item>milk</item></list></book>")
    assert book.lines == ["Buy:", "eggs", "milk"]


def test_entities_are_resolved_only_within_the_file_and_within_a_limit(read):
    assert read.lines("a.xml", '<!DOCTYPE a [<!ENTITY who "Anne">]><a>By &who;.</a>') == ["By Anne."]
    outside = read.write("outside.txt", "private").as_uri()
    with pytest.raises(UserError, match="outside the file"):
        read.file("a.xml", f'<!DOCTYPE a [<!ENTITY x SYSTEM "{outside}">]><a>See &x;</a>')
    levels = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(7))
    with pytest.raises(UserError, match="expand past the limit"):
        read.file("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "word ">{levels}]><a>&e7;</a>')


@pytest.mark.parametrize("name", ["a.html", "saved.txt"])
def test_html(read, name):
    page = """<!DOCTYPE html><html><head><title>The Mill</title><meta name="date" content="2004-05-06">
    <style>p {}</style></head><body><nav>Home</nav><h1>Mills</h1><p>A <i>wa</i>ter<!-- x -->
    mill &amp; caf&eacute;<script>go()</script>.<p>Second<table><tr><td>a<td>b</table>"""
    [document] = read.file(name, page)
    assert document.lines == ["Mills", "A water mill & café.", "Second", "a", "b"]
    assert document.metadata == {"title": "The Mill", "date": "2004-05-06", "year": 2004}


def test_word_with_a_table_and_tracked_changes(read):
    document, data = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("The wa")
    paragraph.add_run("ter\t").bold = True
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>wheel</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>mill</w:t></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.add_paragraph("After")
    document.save(data)
    assert read.lines("a.docx", data.getvalue()) == ["The water mill", "In a cell", "After"]


def pdf(pages):
    document, data, raw = pypdfium2.PdfDocument.new(), io.BytesIO(), pypdfium2.raw
    for lines in pages:
        page = document.new_page(600, 800)
        for i, line in enumerate(lines):
            text = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 12)
            raw.FPDFText_SetText(text, (ctypes.c_ushort * (len(line) + 1))(*map(ord, line)))
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 50, 750 - 15 * i)
            raw.FPDFPage_InsertObject(page, text)
        page.gen_content()
    document.save(data)
    document.close()
    return data.getvalue()


def test_pdf_runs_on_across_pages_without_heads_and_numbers(read):
    bodies = [
        ["The miller wrote to the govern-", "ment about the state of the"],
        ["river, which had been rising", "since the first days of"],
        ["spring, and he was given", "no answer at all."],
    ]
    content = pdf([["A History of Mills", *body, str(number)] for number, body in enumerate(bodies, 1)])
    assert read.lines("a.pdf", content) == [" ".join(line for body in bodies for line in body).replace("- ", "")]
    with pytest.raises(UserError, match="OCR"):
        read.file("scan.pdf", pdf([[]]))


def test_documents_without_a_root(read):
    documents = read.file("a.xml", '<doc id="a">A com-\n  mon one.</doc>\n<doc id="b">Two.</doc>')
    assert [(each.name, each.lines) for each in documents] == [("a", ["A common one."]), ("b", ["Two."])]
