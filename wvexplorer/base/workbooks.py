"""The rows of an xlsx workbook, as text."""

import datetime
import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import IO, Any

from wvexplorer.base.archives import DAMAGE, checked_zip
from wvexplorer.base.delimited import SAMPLE, Row
from wvexplorer.base.text_files import BadFile


def workbook_rows(stream: IO[bytes], name: str, notes: list[str]) -> Iterator[Row]:
    """The rows of the fullest visible sheet, which passes over a cover sheet."""
    import openpyxl

    stream = io.BytesIO(stream.read())  # it may lie in an archive, where seeking is slow or impossible
    try:
        checked_zip(stream, name)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles, which are not needed
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            filled = [sum(any(cells) for _, cells in islice(_rows(sheet), SAMPLE)) for sheet in sheets]
            sheet = sheets[filled.index(max(filled))]
            if sum(map(bool, filled)) > 1:
                notes.append(f"“{name}” has several sheets; only “{sheet.title}” was read.")
            yield from _rows(sheet)
    except (*DAMAGE, KeyError, ValueError, SyntaxError, TypeError, OSError):
        raise BadFile(name, "is damaged, or is not an xlsx workbook; save it again as xlsx or CSV") from None


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, [_text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value!r}".removesuffix(".0")
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()
