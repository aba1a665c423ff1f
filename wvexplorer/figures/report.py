"""Write the report to a file. Qt is loaded only for the formats that have pages."""

from collections.abc import Sequence
from pathlib import Path

from wvexplorer.base.compute import process
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import check_destination
from wvexplorer.figures.export import ensure_application, write
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import KEY, Entry, read_snapshot
from wvexplorer.report import html
from wvexplorer.report.document import Document, compose

KINDS = {".docx": "Word document", ".pdf": "PDF document", ".html": "Web page", ".bib": "BibTeX references"}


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


def _pdf(document: Document, progress: object = None) -> bytes:
    ensure_application()
    from wvexplorer.figures.report_pages import pdf

    return pdf(document)


def _docx(document: Document, progress: object = None) -> bytes:
    ensure_application()
    from wvexplorer.figures.report_pages import png, sheets_of
    from wvexplorer.report.word import word_document

    return word_document(document.title, sheets_of(document.sections), png)
