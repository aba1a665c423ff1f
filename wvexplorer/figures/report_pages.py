"""The report on paper: Qt measures its text, draws its figures and paints its PDF, a line at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from lxml import etree
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtSvg import QSvgRenderer

from wvexplorer.report.document import Block, Caption, Document, Paragraph, Picture, Tabular
from wvexplorer.report.layout import MARGIN_MM, PADDING, SIZES, TYPEFACE, Sheet, lay_out, stays_with_next
from wvexplorer.report.text import runs_from_right

_FOOTER, _GAP, _HANGING = 30, 9, 24  # pixels
_LEADING = 1.3
_PRINT = 300 / 96  # dots a pixel
_SIDES = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}
_STRIPE = "#f1f2f4"

_Paint = Callable[[QPainter], object]


@dataclass(frozen=True)
class _Strip:
    """What no page break may cut: a line of a paragraph or of a table's row, a figure, or a gap."""

    height: float
    paints: Sequence[_Paint] = ()  # from its top left corner
    stays: bool = False  # with the next
    heads: "Sequence[_Strip]" = ()  # go before it where it starts a page


def typeface(size: int, bold: bool = False) -> QFont:
    font = QFont([TYPEFACE, "Helvetica"])
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths at every resolution
    return font


def sheets_of(sections: Sequence[Sequence[Block]]) -> list[Sheet]:
    widths = [QFontMetricsF(typeface(SIZES["table"], bold)).horizontalAdvance for bold in (False, True)]
    return [sheet for each in sections for sheet in lay_out(each, lambda text, bold: widths[bold](text))]


def _draw(svg: str, size: QSizeF, painter: QPainter) -> None:
    """Qt's reader of SVG needs help with three things that its writer does."""
    root = etree.fromstring(svg.encode(), etree.XMLParser(resolve_entities=False, huge_tree=True))
    scale = size.width() / float(root.get("viewBox").split()[2])
    for each in root.iter(etree.Element):
        if families := each.get("font-family"):  # it takes a list for one name
            names = (name.strip("' ") for name in families.split(","))
            each.set("font-family", next(filter(QFontDatabase.hasFamily, names), TYPEFACE))
        if each.get("stroke") == "none":  # into a PDF it strokes these too, which thickens labels drawn as outlines
            each.set("stroke-width", "0")
        if each.get("vector-effect") == "non-scaling-stroke":  # it counts their width in the device's dots
            each.set("stroke-width", str(scale * (float(each.getparent().get("stroke-width", 1)) or 1)))
    QSvgRenderer(etree.tostring(root)).render(painter, QRectF(QPointF(), size))


def rasterise(picture: Picture, sharpness: float) -> QImage:
    """With `sharpness` dots a pixel. Any thread may call it."""
    image = QImage((QSizeF(*picture.size) * sharpness).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        _draw(picture.svg, QSizeF(image.size()), painter)
    return image


def png(picture: Picture) -> bytes:
    rasterise(picture, _PRINT).save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _lines(
    pieces: Sequence[str], font: QFont, left: float, width: float, side: str = "", strong: bool = False, hang: float = 0
) -> list[_Paint]:
    """Every second piece is in italics, or else `strong`. Lines after the first `hang` further in."""
    text, stressed, option = QTextLayout("".join(pieces), font), QTextCharFormat(), QTextOption()
    stressed.setFont(typeface(font.pixelSize(), strong))
    stressed.setFontItalic(not strong)
    ends, spans = list(accumulate(len(each.encode("utf-16-le")) // 2 for each in pieces)), []
    for start, end in zip(ends[::2], ends[1::2], strict=False):
        spans.append(span := QTextLayout.FormatRange())
        span.start, span.length, span.format = start, end - start, stressed
    from_right = runs_from_right(pieces[0])
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if from_right else Qt.LayoutDirection.LeftToRight)
    option.setAlignment(_SIDES[side or ("right" if from_right else "left")] | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    text.setFormats(spans)
    text.setTextOption(option)
    text.setCacheEnabled(True)
    text.beginLayout()
    while (line := text.createLine()).isValid():
        indent = hang if line.lineNumber() else 0
        line.setLineWidth(width - indent)
        line.setPosition(QPointF(left + indent, font.pixelSize() - line.ascent()))  # one baseline for all scripts
    text.endLayout()
    return [partial(lambda i, painter: text.lineAt(i).draw(painter, QPointF()), i) for i in range(text.lineCount())]


def _paragraph(paragraph: Paragraph, width: float) -> list[_Strip]:
    heading, size = paragraph.style in ("title", "heading"), SIZES[paragraph.style]
    hang = _HANGING if paragraph.style == "reference" else 0
    lines = _lines(paragraph.pieces, typeface(size, heading), 0, width, hang=hang)
    strips = [_Strip(_LEADING * size, [line], heading or i in (0, len(lines) - 2)) for i, line in enumerate(lines)]
    return [_Strip(_GAP if heading else 0, stays=True), *strips, _Strip(_GAP, stays=heading)]


def _caption(caption: Caption, width: float) -> list[_Strip]:
    lines = _lines(("", caption.label, caption.ending), typeface(SIZES["caption"]), 0, width, strong=True)
    return [_Strip(4, stays=True), *(_Strip(_LEADING * SIZES["caption"], [line], True) for line in lines)]


def _table(table: Tabular, width: float) -> Iterator[_Strip]:
    lefts, height = list(accumulate(table.widths, initial=0)), _LEADING * SIZES["table"]

    def fill(rect: QRectF, colour: str) -> _Paint:
        return lambda painter: painter.fillRect(rect, QColor(colour))

    def row(number: int, texts: list[str], heads: Sequence[_Strip] = ()) -> Iterator[_Strip]:
        font = typeface(SIZES["table"], not number)
        places = zip(texts, lefts, table.widths, table.alignments, strict=False)
        cells = [_lines([text], font, left + PADDING, room - 2 * PADDING, side) for text, left, room, side in places]
        count = max(map(len, cells))
        low = not number or table.sits_low(texts)
        for i in range(count):
            paints = [fill(QRectF(0, 0, lefts[-1], height), _STRIPE)] if number and number % 2 == 0 else []
            paints += [cell[at] for cell in cells if 0 <= (at := i + len(cell) - count if low else i) < len(cell)]
            yield _Strip(height, paints, i < count - 1 or stays_with_next(number, len(table.rows) + 1), heads)

    rule = _Strip(5, [fill(QRectF(0, 2, lefts[-1], 0.7), "black")], True)
    headings = [rule, *row(0, table.headings), rule]
    heads = [*_caption(Caption("Table", table.caption.number, "", True), width), *headings]
    yield from (*_caption(table.caption, width), *headings)
    for number, texts in enumerate(table.rows, 1):
        yield from row(number, texts, heads)
    yield _Strip(_GAP, rule.paints, True)  # with the key to its columns


def _strips(blocks: Sequence[Block], width: float) -> Iterator[_Strip]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from _paragraph(block, width)
        elif isinstance(block, Picture):
            yield _Strip(block.size[1], [partial(_draw, block.svg, QSizeF(*block.size))], True)
            yield from (*_caption(block.caption, width), _Strip(_GAP))
        else:
            yield from _table(block, width)


def _pages(strips: Iterator[_Strip], height: float) -> Iterator[list[_Strip]]:
    """A page ends after the last strip that need not stay with the next, or else where it is full."""
    page: list[_Strip] = []
    for strip in strips:
        if strip.height > _GAP and sum(each.height for each in page) + strip.height > height:  # a gap may hang over
            end = next((i for i in range(len(page), 0, -1) if not page[i - 1].stays), len(page))
            moved = [*page[end:], strip]
            if sum(each.height for each in (*moved[0].heads, *moved)) > height:
                end = len(page)
            yield page[:end]
            page = [*(*page[end:], strip)[0].heads, *page[end:]]
        page.append(strip)
    yield page


def pdf(document: Document) -> bytes:
    def turn(sheet: Sheet) -> None:
        way = QPageLayout.Orientation.Landscape if sheet.sideways else QPageLayout.Orientation.Portrait
        margins = QMarginsF(MARGIN_MM, MARGIN_MM, MARGIN_MM, 10)
        paper.setPageLayout(QPageLayout(QPageSize(QPageSize.PageSizeId.A4), way, margins, QPageLayout.Unit.Millimeter))

    buffer, sheets, number = QBuffer(), sheets_of(document.sections), 0
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    paper = QPdfWriter(buffer)
    paper.setTitle(document.title)
    paper.setCreator("wvexplorer")
    paper.setResolution(96)
    turn(sheets[0])
    with QPainter(paper) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for sheet in sheets:
            turn(sheet)
            width, height = paper.width(), paper.height() - _FOOTER
            for page in _pages(_strips(sheet.blocks, width), height):
                if (number := number + 1) > 1:
                    paper.newPage()
                foot = _Strip(0, _lines([str(number)], typeface(SIZES["caption"]), 0, width, "centre"))
                tops = accumulate((strip.height for strip in page), initial=0)
                for strip, top in (*zip(page, tops, strict=False), (foot, height + _FOOTER / 2)):
                    painter.resetTransform()
                    painter.translate(0, top)
                    for paint in strip.paints:
                        paint(painter)
    return bytes(buffer.data().data())
