"""A report as a Word document whose look comes from styles, so that a co-author can change it in one place."""

import io
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Emu, Mm, Pt, RGBColor

from wvexplorer.report.document import Caption, Paragraph, Picture, Tabular
from wvexplorer.report.layout import MARGIN_MM, PADDING, SIZES, TYPEFACE, Sheet, stays_with_next
from wvexplorer.report.text import directed, runs_from_right

_PIXEL = 9525  # in Word's units
_STYLES = {"title": "Title", "heading": "Heading 1", "text": "Normal", "remark": "Remark", "reference": "Bibliography"}
_LOOKS = {  # which size it has, and the points of space before and after
    "Normal": ("text", 0, 6),
    "Title": ("title", 0, 12),
    "Heading 1": ("heading", 18, 6),
    "Caption": ("caption", 9, 6),
    "Remark": ("remark", 6, 6),
    "Bibliography": ("reference", 0, 3),
    "Figure": ("text", 6, 0),
    "Table Text": ("table", 1, 1),
    "Table Heading": ("table", 2, 2),
}
_RULE = 'w:val="single" w:sz="6" w:space="0" w:color="000000"'
_TABLE_STYLE = f"""
<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="ReportTable">
<w:name w:val="Report Table"/><w:basedOn w:val="TableNormal"/>
<w:tblPr><w:tblBorders><w:top {_RULE}/><w:bottom {_RULE}/></w:tblBorders><w:tblCellMar>
<w:left w:w="{15 * PADDING}" w:type="dxa"/><w:right w:w="{15 * PADDING}" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders><w:bottom {_RULE}/></w:tcBorders></w:tcPr></w:tblStylePr>
</w:style>"""


def word_document(title: str, sheets: Sequence[Sheet], png: Callable[[Picture], bytes]) -> bytes:
    document = _blank(title)
    _turn(document.sections[0], sideways := sheets[0].sideways)
    for sheet in sheets:
        if sheet.sideways != sideways:
            _turn(document.add_section(), sideways := sheet.sideways)
            document.paragraphs[-1].style = "Table Text"  # the empty one that holds the break
        opening = next((i for i, block in enumerate(sheet.blocks) if not isinstance(block, Paragraph)), 0)
        for i, block in enumerate(sheet.blocks):
            if isinstance(block, Paragraph):
                paragraph = document.add_paragraph(style=_STYLES[block.style])
                paragraph.paragraph_format.keep_with_next = i < opening or None  # with its figure or table
                _write(paragraph, *block.pieces)
            elif isinstance(block, Picture):
                _add_picture(document, block, png(block))
            else:
                _add_table(document, block)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _element(name: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _blank(title: str) -> Any:
    document = docx.Document()
    facts, styles = document.core_properties, document.styles
    facts.title, facts.author, facts.comments = title[:255], "", ""
    facts.created = facts.modified = datetime.now(UTC)
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")  # or Word opens it as a document of 2010
    for name, (kind, before, after) in _LOOKS.items():
        size = int(1.5 * SIZES[kind]) / 2  # Word counts in half points
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name == "Bibliography").base_style = styles[
                "Normal"
            ]
        style = styles[name]
        style.element.remove_all("w:rPr")
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.color.rgb = TYPEFACE, Pt(size), RGBColor(0, 0, 0)
        font.bold = font.cs_bold = name in ("Title", "Heading 1", "Table Heading")
        style.element.rPr.append(_element("szCs", val=f"{2 * size:.0f}"))  # for Arabic, Hebrew, Hindi and Thai
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    styles["Title"].element.pPr.remove_all("w:pBdr")
    styles["Figure"].paragraph_format.keep_with_next = True
    hanging = styles["Bibliography"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Mm(6), Mm(-6)
    styles.element.append(parse_xml(_TABLE_STYLE))
    footer = document.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    _add_field(footer, "PAGE", "1")
    return document


def _turn(section: Any, sideways: bool) -> None:
    section.orientation = WD_ORIENT.LANDSCAPE if sideways else WD_ORIENT.PORTRAIT
    section.page_width, section.page_height = sorted((Mm(210), Mm(297)), reverse=sideways)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(MARGIN_MM)
    section.footer_distance = Mm(MARGIN_MM / 2)


def _write(paragraph: Any, *pieces: str, side: str = "") -> None:
    """Word takes no direction from the letters. In a paragraph that runs from the right, its left is the right."""
    if from_right := runs_from_right(pieces[0]):
        paragraph._p.get_or_add_pPr().append(_element("bidi"))
    if side == "centre":
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    elif side == ("left" if from_right else "right"):
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    for i, piece in enumerate(pieces):
        _add_runs(paragraph, piece, from_right, italic=bool(i % 2))


def _add_runs(paragraph: Any, text: str, from_right: bool = False, italic: bool = False) -> None:
    for stretch, backwards in directed(text, from_right):
        run = paragraph.add_run()
        run._r.add_t(stretch)
        if italic or backwards:
            run.font.italic, run.font.rtl = italic or None, backwards or None


def _add_field(paragraph: Any, instruction: str, value: str) -> None:
    """Word works a field out again, so that numbers stay right when a co-author adds or moves something."""
    code, shown = _element("instrText"), _element("t")
    code.text, shown.text = instruction, value
    begin, separate, end = (_element("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end"))
    for each in (begin, code, separate, shown, end):
        paragraph.add_run()._r.append(each)


def _add_caption(document: Any, caption: Caption) -> Any:
    paragraph = document.add_paragraph(f"{caption.kind} ", "Caption")
    same = r" \c" if caption.continued else ""
    _add_field(paragraph, rf"SEQ {caption.kind}{same} \* ARABIC", str(caption.number))
    for run in paragraph.runs:
        run.bold = True
    _add_runs(paragraph, caption.ending)
    return paragraph


def _add_picture(document: Any, picture: Picture, png: bytes) -> None:
    width, height = (Emu(round(length * _PIXEL)) for length in picture.size)
    shape = document.add_paragraph(style="Figure").add_run().add_picture(io.BytesIO(png), width, height)
    shape._inline.docPr.set("descr", picture.alternative)
    _add_caption(document, picture.caption)


def _add_table(document: Any, tabular: Tabular) -> None:
    _add_caption(document, tabular.caption).paragraph_format.keep_with_next = True
    table = document.add_table(0, len(tabular.headings), "Report Table")
    table.autofit = False
    for column, width in zip(table.columns, tabular.widths, strict=True):
        column.width = Emu(width * _PIXEL)
    for i, texts in enumerate([tabular.headings, *tabular.rows]):
        row = table.add_row()
        row._tr.get_or_add_trPr().extend(map(_element, ["cantSplit"] if i else ["cantSplit", "tblHeader"]))
        low = not i or tabular.sits_low(texts)
        for cell, text, side in zip(row.cells, texts, tabular.alignments, strict=True):
            if low:
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            (paragraph,) = cell.paragraphs
            paragraph._p.style = "TableText" if i else "TableHeading"  # by its name, each would be searched for
            if stays_with_next(i, len(tabular.rows)):
                paragraph.paragraph_format.keep_with_next = True
            _write(paragraph, text, side=side)
