"""Tables to files, the terminal and the clipboard."""

import json
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import check_destination, replacing
from wvexplorer.base.io.table_files import distinct_names
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Table

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json")
XLSX_ROWS, XLSX_COLUMNS, XLSX_CELL = 1_048_575, 16_384, 32_767  # below the header; across; characters

_FORMULA = re.compile(r"\s*(?![-+]\d+(?:\.\d+)?\Z)[-=+@]\s*\S")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_HALVES = {"left": 0, "centre": 1, "right": 2}  # of the spare room, before a cell


def write_table(table: Table, path: str | Path, *, progress: Progress | None = None) -> None:
    """Write CSV, TSV, xlsx or JSON, by the suffix. An existing file is replaced only by a complete one."""
    path, progress = Path(path), progress or Progress()
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(f"A table cannot be saved as “{path.name}”; end the name with {', '.join(SUFFIXES)}.")
    check_destination(path)
    progress.stage(f"Writing {path.name}", len(table))
    with replacing(path) as scratch:
        if suffix == ".xlsx":
            _write_workbook(table, scratch, progress)
            return
        # Without the byte-order mark, Excel takes UTF-8 for the local code page.
        encoding, end = ("utf-8", "\n") if suffix == ".json" else ("utf-8-sig", "\r\n")
        with open(scratch, "w", encoding=encoding, errors="replace", newline="") as file:
            for line in format_table(table, suffix[1:]):
                file.write(line + end)
                progress.advance()


def format_table(table: Table, format: str = "text") -> Iterator[str]:
    """Lines without their ends. "text" is aligned and rounded for reading; the others keep full precision.

    CSV and TSV may end in a spreadsheet, so they have an apostrophe before text like =1+1. JSON is exact.
    """
    if format == "text":
        return _aligned(table)
    if format == "json":
        return _json(table)
    if format in ("csv", "tsv"):
        return _delimited(table, "," if format == "csv" else "\t")
    raise UserError(f"There is no table format called “{format}”; choose text, csv, tsv or json.")


def display_width(text: str) -> int:
    """How many cells of a terminal the text fills."""
    if text.isascii():
        return len(text)
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


def _rows(table: Table) -> Iterator[list[Any]]:
    whole = [i for i, column in enumerate(table.formats()) if column.kind in ("count", "year")]
    flags = [i for i, column in enumerate(table.formats()) if column.kind == "flag"]
    for values in table.rows():
        row = list(values)
        for i in whole:
            if isinstance(row[i], float) and row[i].is_integer():
                row[i] = int(row[i])
        for i in flags:
            row[i] = None if row[i] is None else bool(row[i])
        yield row


def _aligned(table: Table) -> Iterator[str]:
    lines = [_printable(cells) for cells in chain([table.names], table.text_rows())] if table.columns else []
    widest = [max(map(display_width, cells)) for cells in zip(*lines, strict=True)]
    halves = [_HALVES[column.alignment] for column in table.formats()]
    return ("  ".join(map(_padded, cells, widest, halves)).rstrip() for cells in lines)


def _printable(cells: Sequence[str]) -> Sequence[str]:
    return cells if "".join(cells).isprintable() else [_CONTROL.sub(" ", each) for each in cells]


def _padded(cell: str, width: int, halves_before: int) -> str:
    spare = width - display_width(cell)
    before = spare * halves_before // 2
    return " " * before + cell + " " * (spare - before)


def _delimited(table: Table, separator: str) -> Iterator[str]:
    needs_quotes = re.compile(f'["\r\n\t;{separator}]').search  # a spreadsheet may split at semicolons too

    def cell(value: Any) -> str:
        if value is None or isinstance(value, int | float):
            return "" if value is None else str(value).lower()
        text = "'" + str(value) if _FORMULA.match(str(value)) else str(value)
        return '"' + text.replace('"', '""') + '"' if needs_quotes(text) else text

    yield separator.join(map(cell, table.names))
    for row in _rows(table):
        yield separator.join(map(cell, row)) or '""'


def _json(table: Table) -> Iterator[str]:
    names, last = distinct_names(table.names), len(table) - 1
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    yield "["
    for i, row in enumerate(_rows(table)):
        values = (None if isinstance(value, float) and math.isinf(value) else value for value in row)
        yield "  " + encode(dict(zip(names, values, strict=True))) + ("," if i < last else "")
    yield "]"


def _write_workbook(table: Table, path: Path, progress: Progress) -> None:
    for count, limit, what in ((len(table), XLSX_ROWS, "rows"), (len(table.columns), XLSX_COLUMNS, "columns")):
        if count > limit:
            raise UserError(f"The table has {count:,} {what} and xlsx holds {limit:,}; save it as CSV instead.")
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Table")
    sheet.freeze_panes = "A2"
    for i, column in enumerate(table.columns, 1):
        progress.check()
        texts = [column.name, *(column.text(row) for row in range(min(len(table), 30)))]
        sheet.column_dimensions[get_column_letter(i)].width = min(60, max(8, *map(display_width, texts)) + 2)

    def cell(value: Any) -> Any:
        if value is None or (isinstance(value, int | float) and math.isfinite(value)):
            return value
        if len(text := _NOT_XML.sub("\ufffd", str(value))) > XLSX_CELL:
            raise UserError(
                f"A cell has {len(text):,} characters and xlsx holds {XLSX_CELL:,}; save it as CSV instead."
            )
        written = WriteOnlyCell(sheet, text)
        written.data_type = "s"  # or else =1+1 would be a formula
        return written

    try:
        header, bold = [cell(name) for name in table.names], Font(bold=True)
        for each in header:
            each.font = bold
        sheet.append(header)
        for row in _rows(table):
            sheet.append([cell(value) for value in row])
            progress.advance()
    finally:
        book.save(path)  # after a failure too, since only this removes openpyxl's own scratch file
