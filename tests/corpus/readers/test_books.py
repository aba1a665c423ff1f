"""EPUB, OpenDocument, RTF, scans, and what is left out of them."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from wvexplorer.base.errors import UserError


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def page(body):
    return f'<?xml version="1.0"?><html xmlns:epub="e"><head><title/><script src="a"/></head><body>{body}</body></html>'


EPUB = {
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>',
    "book/a.opf": """<package xmlns="p" xmlns:dc="d"><metadata><dc:title>Mills</dc:title><dc:creator>Lee</dc:creator>
        <dc:date>2015-01-01</dc:date></metadata><manifest><item id="n" href="nav.xhtml" properties="nav"/>
        <item id="a" href="a.xhtml"/><item id="z" href="z%20z.xhtml"/></manifest>
        <spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>""",
    "book/nav.xhtml": page("<p>Contents</p>"),
    "book/z z.xhtml": page('<p>The café<a epub:type="noteref">1</a> o<span epub:type="pagebreak"/>pened.</p>'),
    "book/a.xhtml": page('<p>It closed.</p><aside epub:type="footnote">A note.</aside>'),
}


def test_epub_in_reading_order_without_the_date_of_its_making(read):
    [document] = read.file("a.epub", zipped(EPUB))
    assert (document.lines, document.metadata) == (
        ["The café opened.", "It closed."],
        {"title": "Mills", "author": "Lee"},
    )
    assert read.account.notes == ["In “a.epub”, footnotes were left out."]
    with pytest.raises(UserError, match="copy-protected"):
        read.file("a.epub", zipped({**EPUB, "META-INF/encryption.xml": '<e><c URI="book/a.xhtml"/></e>'}))


def test_opendocument(read):
    content = """<document-content><automatic-styles>x</automatic-styles><body><text>
        <tracked-changes><p>Gone</p></tracked-changes><h>Mills</h>
        <p>The<s/>wa<span>ter</span><note><note-body><p>A note.</p></note-body></note> ran.</p>
        </text></body></document-content>"""
    assert read.lines("a.odt", zipped({"content.xml": content})) == ["Mills", "The water ran."]
    assert read.account.notes == ["In “a.odt”, footnotes were left out."]


@pytest.mark.parametrize("name", ["a.rtf", "a.doc"])
def test_rtf(read, name):
    content = (
        r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Times;}}\'ec\'e8\'f0 caf\u233? \u-10179?\u-8704?{\footnote A note.}\par "
        r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt A link}}{\deleted\revauthdel1 gone}\par}'
    )
    assert read.lines(name, content) == ["мир café 😀", "A link"]


def test_the_account_names_the_word_documents_with_footnotes(read):
    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph("Mills.")._p.append(parse_xml(f'<w:r {nsdecls("w")}><w:footnoteReference w:id="1"/></w:r>'))
    document.save(data)
    for name in "abc":
        read.write(f"{name}.docx", data.getvalue())
    read.all(read.folder)
    assert read.account.notes == ["In “a.docx”, “b.docx” and 1 more, footnotes were left out."]


@pytest.mark.parametrize(
    "content",
    [
        "<alto><Description><softwareName>Engine</softwareName></Description>"
        '<Page><TextBlock><TextLine><String CONTENT="A"/>'
        '<SP/><String CONTENT="mill"/><HYP CONTENT="-"/></TextLine>'
        '<TextLine><String CONTENT="stone"/></TextLine></TextBlock></Page></alto>',
        "<PcGts><Metadata><Creator>Engine</Creator></Metadata>"
        "<Page><TextRegion><TextLine><Word><TextEquiv><Unicode>A</Unicode>"
        "</TextEquiv></Word><TextEquiv><Unicode>A mill¬</Unicode></TextEquiv></TextLine>"
        "<TextLine><TextEquiv><Unicode>stone"
        "</Unicode></TextEquiv></TextLine><TextEquiv><Unicode>A mill stone</Unicode></TextEquiv>"
        "</TextRegion></Page></PcGts>",
    ],
)
def test_recognised_scans(read, content):
    assert read.lines("a.xml", content) == ["A millstone"]


def test_html_within_xml(read):
    assert read.lines("a.xml", "<post><![CDATA[<p>A caf&eacute; by the <b>river</b>.</p>]]></post>") == [
        "A café by the river."
    ]
