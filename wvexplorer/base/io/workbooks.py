"""The sheets of an xlsx workbook, as rows of text."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from wvexplorer.base.io.archives import DAMAGE, checked_zip
from wvexplorer.base.io.delimited import Row
from wvexplorer.base.io.text_files import BLOCK, BadFile

_MERGED = re.compile(rb'mergeCell\s+ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_PROSE = re.compile(r".{100}|(?:\S+ ){3}.*[.!?]$|.*。", re.DOTALL)


@dataclass(frozen=True)
class Worksheet:
    title: str
    hidden: bool
    rows: Iterator[Row]


def worksheets(stream: IO[bytes], name: str) -> list[Worksheet]:
    import openpyxl

    stream = io.BytesIO(stream.read())  # it may lie in an archive, where seeking is slow or impossible
    with _reading(name), warnings.catch_warnings(action="ignore", category=UserWarning):  # which are about styles
        checked_zip(stream, name)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    return [Worksheet(sheet.title, sheet.sheet_state != "visible", _rows(sheet, name)) for sheet in book.worksheets]


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, KeyError, ValueError, SyntaxError, TypeError, OSError):
        raise BadFile(name, "is damaged, or is not an xlsx workbook; save it again as xlsx or CSV") from None


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    """A label that is merged over several rows stands in each of them. A text does not, or it would count twice."""
    with _reading(name):
        sheet.reset_dimensions()  # some programs state them wrongly
        merged, spanning = _merged(sheet), dict[int, tuple[int, str]]()  # column -> last row and label
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = [_text(value) for value in values]
            spanning = {column: span for column, span in spanning.items() if span[0] >= number}
            for column, (_, label) in spanning.items() if any(cells) else ():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = label
            for column, last in merged.get(number, ()):
                if column < len(cells) and not _PROSE.match(cells[column]):
                    spanning[column] = last, cells[column]
            yield number, cells


def _merged(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """The column and last row of the merged cells that start in each row, which openpyxl omits when it streams."""
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        tail = b""
        while block := xml.read(BLOCK):
            for letters, first, last in _MERGED.findall(tail + block):
                merged.setdefault(int(first), []).append((column_index_from_string(letters.decode()) - 1, int(last)))
            tail = block[-60:]
    return merged


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value!r}".removesuffix(".0")
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()
