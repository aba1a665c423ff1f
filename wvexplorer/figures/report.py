"""The report as one self-contained HTML file, or as a PDF."""

import base64
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from wvexplorer.base.compute import process
from wvexplorer.base.errors import UserError
from wvexplorer.base.wording import joined
from wvexplorer.figures.export import ensure_application, write
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import KEY, ON_RESULTS, PARTS, Entry, Excerpt, Snapshot, read_snapshot
from wvexplorer.report.references import with_references

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF, QSizeF
    from PySide6.QtGui import QImage, QTextDocument
    from PySide6.QtSvg import QSvgRenderer

SUFFIXES = (".html", ".pdf")
Parts = Sequence[tuple[Entry, Snapshot]]
_STYLE = """
th { border-bottom: 1px solid #999; font-weight: 600 }
td, th { padding: 0 6px; font-size: small }
.even { background-color: #f4f5f7 }
table { margin-top: 12px }
.remark { color: #5f6975; font-size: small }
.kwic td { vertical-align: bottom }
.whole { white-space: nowrap }
"""
_BROWSER_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2329; background: #fff }
body { max-width: 860px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em } img { max-width: 100% } table { border-collapse: collapse; margin: 1em 0 }
td, th { padding: 2px 8px; unicode-bidi: plaintext }
"""
_NEW_PAGE = '<h2 style="page-break-before: always">'
_PAGE_WIDTH = 640  # of the text on A4, in pixels of 1/96 inch
_FOOTER = 30
_UNBROKEN = 24  # characters in a first cell


def write_report(
    project: Project, path: str | Path, entries: Sequence[Entry] | None = None, *, apart: bool = False
) -> None:
    """The suffix picks HTML or PDF. With `apart`, a PDF is laid out in another process, because Qt holds the GIL."""
    suffix, entries = Path(path).suffix.lower(), project.get(KEY, []) if entries is None else entries
    if suffix not in SUFFIXES:
        raise UserError(f"A report cannot be saved as “{Path(path).name}”; end the name with .html or .pdf.")
    if not entries:
        raise UserError("The report is empty; in the window, choose Export > Add to report on any result.")
    title = "Report" if project.is_scratch else project.name
    parts = [(entry, read_snapshot(project, entry)) for entry in entries]
    if suffix == ".html":
        write(_html(title, parts), path)
    elif apart:
        try:
            write(process.run_in_process(_pdf, title, parts, worker=KEY), path)
        finally:
            process.shutdown(KEY)
    else:
        write(_pdf(title, parts), path)


def _paragraph(text: str, remark: bool = False) -> str:
    opening = '<p class="remark">' if remark else "<p>"
    return f"{opening}{escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def _table(excerpt: Excerpt) -> str:
    sides = [escape(side.replace("centre", "center")) for side in excerpt.alignments]

    def line(tag: str, cells: Sequence[str], even: bool = False) -> str:
        opening = '<tr class="even">' if even else "<tr>"
        kinds = [' class="whole"' * (i == 0 and len(cell) <= _UNBROKEN) for i, cell in enumerate(cells)]
        parts = zip(sides, kinds, map(escape, cells), strict=True)
        return opening + "".join(f'<{tag} align="{side}"{kind}>{text}</{tag}>' for side, kind, text in parts) + "</tr>"

    rows = "\n".join(line("td", cells, bool(i % 2)) for i, cells in enumerate(excerpt.rows))
    head = line("th", excerpt.headings)
    kind = ' class="kwic"' * ("center" in sides)  # a left context that wraps must still end beside its word
    return f'<table cellspacing="0"{kind}><thead>{head}</thead>{rows}</table>{_paragraph(excerpt.caption, True)}'


def _section(number: str, entry: Entry, snapshot: Snapshot, picture: Callable[[str], str]) -> str:
    opening = "<h2>" if number in ("", "1. ") else _NEW_PAGE
    parts = [
        f"{opening}{number}{escape(entry['title'])}</h2>",
        _paragraph(snapshot.summary),
        _paragraph(" ".join(snapshot.notes), True),
        _paragraph(entry["note"]),
    ]
    parts += [*(f"<p>{picture(figure)}</p>" for figure in snapshot.figures), *map(_table, snapshot.tables)]
    return "\n".join([*parts, *(_paragraph(line, True) for line in snapshot.inputs)])


def _methods(snapshots: Sequence[Snapshot]) -> str:
    """A paragraph for each part, with each sentence once."""
    paragraphs = []
    for part in PARTS:
        numbers: dict[str, list[str]] = {}  # of the results that have each sentence
        for number, snapshot in enumerate(snapshots, 1):
            for sentence in snapshot.methods[part]:
                numbers.setdefault(sentence, []).append(str(number))
        subjects = [
            f"Result{'s' * (len(each) > 1)} {joined(each)} " if len(snapshots) > 1 else "The result "
            for each in numbers.values()
        ]
        paragraphs.append(" ".join(a * (part in ON_RESULTS) + b for a, b in zip(subjects, numbers, strict=True)))
    text, references = ("".join(map(_paragraph, each)) for each in with_references(paragraphs))
    return f"{_NEW_PAGE}Methods</h2>{text}{'<h2>References</h2>' * bool(references)}{references}"


def _body(title: str, parts: Parts, picture: Callable[[str], str]) -> str:
    sections = [_section(f"{i}. " * (len(parts) > 1), *part, picture) for i, part in enumerate(parts, 1)]
    return "\n".join([f"<h1>{escape(title)}</h1>" * bool(title), *sections, _methods([each for _, each in parts])])


def _html(title: str, parts: Parts) -> bytes:
    def picture(svg: str) -> str:
        return f'<img alt="Figure" src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'

    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}{_BROWSER_STYLE}</style>'
    body = _body(title, parts, picture)
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'.encode()


def _drawing(svg: str, width: int) -> "tuple[QSvgRenderer, QSizeF]":
    """A figure, and a size for it that is at most `width` wide."""
    from PySide6.QtCore import Qt
    from PySide6.QtSvg import QSvgRenderer

    # Into a PDF, Qt strokes even a path without a stroke, which would thicken every label that is drawn as outlines.
    drawing = QSvgRenderer(svg.replace('stroke="none" transform', 'stroke="none" stroke-width="0" transform').encode())
    size = drawing.viewBoxF().size()
    size.scale(min(width, size.width()), 1.3 * width, Qt.AspectRatioMode.KeepAspectRatio)
    return drawing, size


def rasterise(svg: str, width: int, sharpness: float) -> "QImage":
    """A figure as a picture that shows at most `width` wide. Any thread may call it."""
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter

    drawing, size = _drawing(svg, width)
    image = QImage((size * sharpness).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        drawing.render(painter)
    image.setDevicePixelRatio(sharpness)
    return image


def fill_document(document: "QTextDocument", title: str, parts: Parts, image: "Callable[[str], QImage]") -> None:
    """Lay the report out for Qt; `image` gives each figure's picture."""
    from PySide6.QtCore import QUrl

    pictures: list[QImage] = []

    def picture(svg: str) -> str:
        pictures.append(image(svg))
        size = pictures[-1].deviceIndependentSize()
        return f'<img src="figure:{len(pictures) - 1}" width="{size.width():.0f}" height="{size.height():.0f}">'

    body = _body(title, parts, picture)
    document.clear()
    for number, each in enumerate(pictures):
        document.addResource(document.ResourceType.ImageResource, QUrl(f"figure:{number}"), each)
    document.setDefaultStyleSheet(_STYLE)
    document.setHtml(body)


def _fill_around_figures(document: "QTextDocument", title: str, parts: Parts) -> "list[tuple[QSvgRenderer, QRectF]]":
    """A text document holds only pictures, so leave blanks, and return each drawing with its place."""
    from PySide6.QtCore import QRectF, Qt
    from PySide6.QtGui import QImage

    drawings, places = [], []

    def blank(svg: str) -> QImage:
        drawings.append(_drawing(svg, _PAGE_WIDTH))
        image = QImage(drawings[-1][1].toSize(), QImage.Format.Format_Grayscale8)
        image.fill(Qt.GlobalColor.white)
        return image

    fill_document(document, title, parts, blank)
    block = document.begin()
    while block.isValid():
        if block.length() == 2 and block.begin().fragment().charFormat().isImageFormat():
            corner = document.documentLayout().blockBoundingRect(block).topLeft()
            places.append(corner + block.layout().lineAt(0).position())
        block = block.next()
    return [(drawing, QRectF(place, size)) for (drawing, size), place in zip(drawings, places, strict=True)]


def _pdf(title: str, parts: Parts, progress: object = None) -> bytes:
    ensure_application()
    from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
    from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPalette, QPdfWriter, QTextDocument

    buffer, document, font = QBuffer(), QTextDocument(), QFont()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    paper = QPdfWriter(buffer)
    paper.setTitle(title)
    paper.setCreator("wvexplorer")
    paper.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    paper.setPageMargins(QMarginsF(18, 18, 18, 10), QPageLayout.Unit.Millimeter)
    paper.setResolution(96)
    font.setPixelSize(13)
    document.setDefaultFont(font)
    document.documentLayout().setPaintDevice(paper)
    page = QRectF(0, 0, paper.width(), paper.height() - _FOOTER)
    document.setPageSize(page.size())
    figures = _fill_around_figures(document, title, parts)
    context = document.documentLayout().PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
    foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
    with QPainter(paper) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number in range(document.pageCount()):
            if number:
                paper.newPage()
            context.clip = page.translated(0, number * page.height())
            painter.save()
            painter.translate(0, -context.clip.top())
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
            for drawing, place in figures:
                if context.clip.contains(place.center()):
                    drawing.render(painter, place)
            painter.restore()
            painter.setFont(font)
            painter.drawText(QRectF(0, page.bottom(), page.width(), _FOOTER), foot, str(number + 1))
    return bytes(buffer.data().data())
