"""One reader for CSV, TSV and xlsx tables, as people really save them."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from wvexplorer.base.io.delimited import SAMPLE, Row, delimited_rows
from wvexplorer.base.io.numbers import NO_VALUE, decimal_mark, parse_number
from wvexplorer.base.io.table_layout import column_key, mostly_numbers, reach, table_layout
from wvexplorer.base.io.text_files import BadFile, TextStream, lines_of, open_file
from wvexplorer.base.wording import listed

_GUARDED = re.compile(r"'[-=+@]")  # an apostrophe that keeps a spreadsheet from taking text for a formula
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")


@dataclass
class Sheet:
    """A table of text cells. Every row is as long as `names`. Columns are given by name or by index from 0."""

    name: str  # of the file
    names: list[str]  # "column 1" and so on where there is no header
    has_header: bool
    separator: str  # empty for a workbook
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each row starts in the file
    notes: list[str] = field(default_factory=list)
    title: str = ""  # in a workbook
    margin: int = 0  # empty columns before the first

    def __len__(self) -> int:
        return len(self.rows)

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that there is, regardless of case, spacing and punctuation."""
        keys = [column_key(name) for name in self.names]
        for name in names:
            if name in self.names:
                return self.names.index(name)
            if column_key(name) in keys:
                return keys.index(column_key(name))
        return None

    def index(self, column: str | int) -> int:
        """Like `find`, but a missing column is a `UserError`. Text such as "2" may count the columns from 1."""
        found = column if isinstance(column, int) else self.find(column)
        if found is None and str(column).isdecimal():
            found = int(column) - 1
        if found is None or not 0 <= found < len(self.names):
            wanted = column + 1 if isinstance(column, int) else f"“{column}”"
            raise BadFile(self.name, f"has no column {wanted}; choose one of {self.listed(range(len(self.names)))}")
        return found

    def listed(self, columns: Sequence[int]) -> str:
        return listed([self.names[i] for i in columns], 20)

    def column(self, column: str | int) -> list[str]:
        index = self.index(column)
        return [row[index] for row in self.rows]

    def is_numeric(self, column: str | int) -> bool:
        """Whether most of what the column holds are numbers; `numbers` names any cell that is not."""
        return mostly_numbers(self.column(column)[:1000])

    def numbers(self, column: str | int) -> list[float]:
        """The column's values, with NaN for empty cells and for “NA” and the like."""
        cells, values = self.column(column), []
        mark = decimal_mark(cells) or self.decimal_mark()
        for line, cell in zip(self.lines, cells, strict=True):
            value = parse_number(cell, mark or ".")
            where = f"has “{cell[:40]}” on line {line}" if value is None or mark is None else ""
            if value is None and cell.casefold() not in NO_VALUE:
                heading = self.names[self.index(column)]
                raise BadFile(self.name, f"{where}, where “{heading}” needs a number like the others; correct it")
            if mark is None and value is not None and self._either_way(cell):
                raise BadFile(self.name, f"{where}, which may be decimals or thousands; write thousands unmarked")
            values.append(math.nan if value is None else value)
        return values

    def decimal_mark(self) -> str | None:
        """The mark that the first rows show, or that the separator implies."""
        return decimal_mark(chain.from_iterable(self.rows[:SAMPLE])) or ("." if self.separator == "," else None)

    def _either_way(self, cell: str) -> bool:
        return "," in cell or ("." in cell and self.separator == ";")

    def fitted(self, row: Row) -> list[str]:
        """The cells of a row, one for each column."""
        line, cells = row
        width = len(self.names)
        if any(cells[width:]):
            raise BadFile(self.name, f"has more cells on line {line} than columns; put text in quotation marks")
        return cells if len(cells) == width else (cells + [""] * width)[:width]


OpenTable = tuple[Sheet, Iterator[Row]]  # a sheet that has no rows yet, and the rows as they are read


def read_table(
    path: str | Path,
    *,
    header: bool | None = None,
    expect: Iterable[str] = (),
    spaces: bool = False,
    encoding: str | None = None,
) -> Sheet:
    """Read a whole table, without its titles and empty rows.

    Unless `header` says so, the cells show whether there is one; `expect` adds names by which to know it.
    `spaces` allows columns of words that are separated by spaces alone.
    """
    with open_file(path) as file:
        text = TextStream(file, Path(path).name, encoding)
        return whole_table(*open_table(file, text, header=header, expect=expect, spaces=spaces))


def table_from_text(
    text: str, name: str, *, header: bool | None = None, expect: Iterable[str] = (), spaces: bool = False
) -> Sheet:
    """Like `read_table`, for text that is already at hand."""
    return whole_table(*open_rows(name, *delimited_rows(text.split("\n"), name, spaces=spaces), header, expect, []))


def whole_table(sheet: Sheet, rows: Iterable[Row]) -> Sheet:
    for row in rows:
        sheet.lines.append(row[0])
        sheet.rows.append(sheet.fitted(row))
    if len(sheet) > 2 and _is_total(sheet):
        sheet.rows.pop()
        sheet.notes.append(f"The totals on line {sheet.lines.pop()} of “{sheet.name}” were left out.")
    return sheet


def _is_total(sheet: Sheet) -> bool:
    """Whether the last row sums up the others, and is not about the word “total”."""
    *body, last = sheet.rows
    if not any(cell.rstrip(":") in ("Total", "TOTAL", "Totals", "Sum", "Grand Total") for cell in last[:2]):
        return False
    for i, cell in enumerate(last):
        mark = decimal_mark(row[i] for row in sheet.rows) or "."
        total = parse_number(cell, mark)
        if total and math.isclose(total, sum(parse_number(row[i], mark) or 0 for row in body), rel_tol=1e-3):
            return True
    return any(not cell and all(row[i] for row in body) for i, cell in enumerate(last))


def is_workbook(stream: io.BufferedReader) -> bool:
    return stream.peek(4).startswith(b"PK\x03\x04")


def open_table(
    stream: io.BufferedReader,
    text: TextStream,
    *,
    header: bool | None = None,
    expect: Iterable[str] = (),
    spaces: bool = False,
) -> OpenTable:
    """`text` is the text of `stream`. Of a workbook, one sheet is read."""
    return open_tables(stream, text, [], header=header, expect=expect, spaces=spaces)[0]


def open_tables(
    stream: io.BufferedReader,
    text: TextStream,
    notes: list[str],
    *,
    header: bool | None = None,
    expect: Iterable[str] = (),
    spaces: bool = False,
    joined: bool = False,
) -> list[OpenTable]:
    """A workbook's main sheet and, with `joined`, those that have the same header. `notes` gets what is left out.

    The main sheet is the fullest visible one. With `joined`, one with an expected column comes first.
    """
    name, expect = text.name, tuple(expect)
    if stream.peek(4).startswith(b"\xd0\xcf\x11\xe0") or (
        name.lower().endswith(_OTHER_WORKBOOKS) and is_workbook(stream)
    ):
        raise BadFile(name, "is a kind of workbook that cannot be read, or has a password; save it as xlsx or CSV")
    if not is_workbook(stream):
        return [open_rows(name, *delimited_rows(lines_of(text, name), name, spaces=spaces), header, expect, notes)]
    from wvexplorer.base.io.workbooks import worksheets

    filled = [(each, sample) for each in worksheets(stream, name) if (sample := _first_rows(each.rows))]
    if not filled:
        raise _empty(name)
    heads = [open_rows(name, "", iter(sample), header, expect, [])[0] for _, sample in filled]
    fitness = [
        (not each.hidden, *(joined and head.find(*names) is not None for names in (expect[:1], expect)), len(sample))
        for (each, sample), head in zip(filled, heads, strict=True)
    ]
    main = heads[fitness.index(max(fitness))]
    tables, others = [], []
    for (each, sample), head in zip(filled, heads, strict=True):
        if head is main or (joined and not each.hidden and main.has_header and head.names == main.names):
            tables.append(open_rows(name, "", chain(sample, each.rows), header, expect, notes, each.title))
        else:
            others.append(each.title)
    if others:
        read = listed([sheet.title for sheet, _ in tables], 20)
        notes.append(f"Of the sheets of “{name}”, only {read} was read, and not {listed(others, 20)}.")
    return tables


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    return list(islice((row for row in rows if any(row[1])), SAMPLE))


def _empty(name: str) -> BadFile:
    return BadFile(name, "is empty; choose a file with rows in it")


def open_rows(
    name: str,
    separator: str,
    rows: Iterator[Row],
    header: bool | None,
    expect: Iterable[str],
    notes: list[str],
    title: str = "",
) -> OpenTable:
    """The table in some rows. Each row that is neither its header nor in its body is named in `notes`."""
    if not (sample := _first_rows(rows)):
        raise _empty(name)
    layout = table_layout(sample, separator, header, expect)
    first, margin = layout.header, layout.margin
    width = max(reach(cells) for cells in [first or [], *(cells for _, cells in layout.body)])
    if first and separator:  # a longer row than the header then shows a stray separator
        width = min(width, len(first))

    def note(left: list[Row], why: str) -> None:
        if left:
            lines = f"line {left[0][0]}" if len(left) == 1 else f"{len(left):,} lines, from line {left[0][0]},"
            place = f"“{name}”" + (f", sheet “{title}”" if title else "")
            shown = listed([" ".join(filter(None, cells)) for _, cells in left], 3)
            notes.append(f"Left out {lines} of {place}, as {why}: {shown}.")

    def rest() -> Iterator[Row]:
        for line, cells in rows:
            if any(cells[:margin]):
                raise BadFile(name, f"has a cell to the left of the table on line {line}; move or remove it")
            if any(cells):
                yield line, cells[margin:]

    def body() -> Iterator[Row]:
        repeats: list[Row] = []
        for line, cells in chain(layout.body, rest()):
            if width > 1 and cells == first:  # as in tables that were joined
                repeats.append((line, cells))
            else:
                yield line, [cell[1:] if cell[:1] == "'" and _GUARDED.match(cell) else cell for cell in cells]
        note(repeats, "a repeat of the header")

    note(layout.titles, "a title above the table")
    note(layout.subheadings, "part of the header")
    names = _names(first or [], width)
    return Sheet(name, names, first is not None, separator, notes=notes, title=title, margin=margin), body()


def _names(header: list[str], width: int) -> list[str]:
    given = (header + [""] * width)[:width]
    return distinct_names(" ".join(name.split()) or f"column {i}" for i, name in enumerate(given, 1))


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, with a number after any that is repeated."""
    found: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in found:
            found[name] += 1
            unique = f"{name} ({found[name]})"
        found[unique] = 1
    return list(found)
