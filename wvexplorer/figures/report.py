"""Write the report to a file. Qt measures its text, draws its figures and lays out its PDF."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wvexplorer.base.compute import process
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import check_destination
from wvexplorer.figures.export import ensure_application, write
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import KEY, Entry, read_snapshot
from wvexplorer.report import html
from wvexplorer.report.document import Block, Document, Picture, compose
from wvexplorer.report.layout import MARGIN_MM, TYPEFACE, Sheet, lay_out

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QFont, QImage, QTextBlock, QTextDocument
    from PySide6.QtSvg import QSvgRenderer

KINDS = {".docx": "Word document", ".pdf": "PDF document", ".html": "Web page", ".bib": "BibTeX references"}
_FOOTER = 30
_PRINT = 300 / 96  # dots a pixel


def write_report(
    project: Project, path: str | Path, entries: Sequence[Entry] | None = None, *, apart: bool = False
) -> None:
    """The suffix picks the format. With `apart`, pages are laid out in another process, because Qt holds the GIL."""
    suffix, entries = Path(path).suffix.lower(), project.get(KEY, []) if entries is None else entries
    if suffix not in KINDS:
        raise UserError(f"A report cannot be saved as “{Path(path).name}”; end the name with {', '.join(KINDS)}.")
    if not entries:
        raise UserError("The report is empty; in the window, choose Export > Add to report on any result.")
    check_destination(Path(path))
    title = "Report" if project.is_scratch else project.name
    document = compose(title, [(entry, read_snapshot(project, entry)) for entry in entries])
    writer = {".docx": _docx, ".pdf": _pdf, ".html": html.web_page, ".bib": _bibtex}[suffix]
    if apart and suffix in (".docx", ".pdf"):
        try:
            write(process.run_in_process(writer, document, worker=KEY), path)
        finally:
            process.shutdown(KEY)
    else:
        write(writer(document), path)


def _bibtex(document: Document) -> bytes:
    if not document.works:
        raise UserError("The methods of these results cite nothing, so there are no references to save.")
    return "\n".join(work.bibtex() for work in document.works).encode()


def _font(size: int, bold: bool = False) -> "QFont":
    from PySide6.QtGui import QFont

    font = QFont([TYPEFACE, "Helvetica"])
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths at every resolution
    return font


def sheets_of(sections: Sequence[Sequence[Block]]) -> list[Sheet]:
    ensure_application()
    from PySide6.QtGui import QFontMetricsF

    metrics = [QFontMetricsF(_font(html.TABLE_TEXT, bold)) for bold in (False, True)]
    return [
        sheet for each in sections for sheet in lay_out(each, lambda text, bold: metrics[bold].horizontalAdvance(text))
    ]


def _drawing(picture: Picture) -> "QSvgRenderer":
    from PySide6.QtSvg import QSvgRenderer

    # Into a PDF, Qt strokes even a path without a stroke, which would thicken every label that is drawn as outlines.
    return QSvgRenderer(
        picture.svg.replace('stroke="none" transform', 'stroke="none" stroke-width="0" transform').encode()
    )


def rasterise(picture: Picture, sharpness: float) -> "QImage":
    """With `sharpness` dots a pixel. Any thread may call it."""
    from PySide6.QtCore import QSizeF, Qt
    from PySide6.QtGui import QImage, QPainter

    image = QImage((QSizeF(*picture.size) * sharpness).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        _drawing(picture).render(painter)
    return image


def _docx(document: Document, progress: object = None) -> bytes:
    sheets = sheets_of(document.sections)
    from PySide6.QtCore import QBuffer

    from wvexplorer.report.word import word_document

    def png(picture: Picture) -> bytes:
        rasterise(picture, _PRINT).save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    return word_document(document.title, sheets, png)


def fill_text(text: "QTextDocument", blocks: Sequence[Block], image: "Callable[[Picture], QImage]") -> None:
    from PySide6.QtCore import QUrl

    def source(picture: Picture) -> str:
        text.addResource(text.ResourceType.ImageResource, QUrl(name := f"figure:{id(picture)}"), image(picture))
        return name

    text.clear()
    text.setDefaultFont(_font(13))
    text.setDefaultStyleSheet(html.STYLE)
    text.setHtml(html.markup(blocks, source))


def _paginate(text: "QTextDocument") -> "list[QRectF]":
    """Keep each caption on one page with its figure or the start of its table. Returns the figures' places."""
    from PySide6.QtGui import QTextCursor, QTextFormat

    def place(block: "QTextBlock") -> "QRectF":
        return text.documentLayout().blockBoundingRect(block)

    block, figures, height = text.begin(), [], text.pageSize().height()
    while (following := block.next()).isValid():
        is_figure = block.length() == 2 and block.begin().fragment().charFormat().isImageFormat()
        if table := QTextCursor(following).currentTable():
            following = table.cellAt(min(2, table.rows() - 1), 0).lastCursorPosition().block()
        if (is_figure or table) and place(block).center().y() // height != place(following).bottom() // height:
            look = block.blockFormat()
            look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(look)
        if is_figure:
            figures.append(block)
        block = table.lastCursorPosition().block().next() if table else following
    return [each.layout().lineAt(0).rect().translated(place(each).topLeft()) for each in figures]


def _pdf(document: Document, progress: object = None) -> bytes:
    sheets = sheets_of(document.sections)
    from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
    from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPalette, QPdfWriter, QTextDocument

    def turn(sheet: Sheet) -> None:
        way = QPageLayout.Orientation.Landscape if sheet.sideways else QPageLayout.Orientation.Portrait
        margins = QMarginsF(MARGIN_MM, MARGIN_MM, MARGIN_MM, 10)
        paper.setPageLayout(QPageLayout(QPageSize(QPageSize.PageSizeId.A4), way, margins, QPageLayout.Unit.Millimeter))

    buffer, blank, number = QBuffer(), QImage(1, 1, QImage.Format.Format_RGB32), 0
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    blank.fill(Qt.GlobalColor.white)  # a text holds only pictures, so the drawings go over these
    paper = QPdfWriter(buffer)
    paper.setTitle(document.title)
    paper.setCreator("wvexplorer")
    paper.setResolution(96)
    turn(sheets[0])
    foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
    with QPainter(paper) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for sheet in sheets:
            turn(sheet)
            page, text = QRectF(0, 0, paper.width(), paper.height() - _FOOTER), QTextDocument()
            text.documentLayout().setPaintDevice(paper)
            text.setDocumentMargin(0)
            text.setPageSize(page.size())
            fill_text(text, sheet.blocks, lambda _: blank)
            pictures = [block for block in sheet.blocks if isinstance(block, Picture)]
            figures = list(zip(pictures, _paginate(text), strict=True))
            context = text.documentLayout().PaintContext()
            context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
            for i in range(text.pageCount()):
                if (number := number + 1) > 1:
                    paper.newPage()
                context.clip = page.translated(0, i * page.height())
                painter.save()
                painter.translate(0, -context.clip.top())
                painter.setClipRect(context.clip)
                text.documentLayout().draw(painter, context)
                for picture, place in figures:
                    if context.clip.contains(place.center()):
                        _drawing(picture).render(painter, QRectF(place.topLeft(), QSizeF(*picture.size)))
                painter.restore()
                painter.setFont(_font(12))
                painter.drawText(QRectF(0, page.bottom(), page.width(), _FOOTER), foot, str(number))
    return bytes(buffer.data().data())
