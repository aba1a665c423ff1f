"""One reader for CSV, TSV and xlsx tables, as people really save them."""

import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from wvexplorer.base.delimited import SAMPLE, Row, delimited_rows
from wvexplorer.base.numbers import NO_VALUE, decimal_mark, is_number, parse_number
from wvexplorer.base.text_files import BadFile, TextStream, lines_of, open_file
from wvexplorer.base.wording import listed

_HEADINGS = re.compile(
    r"(words?|terms?|text|label|class|category|score|rating|similarity|sentence|id|file(name)?|date|year|title|author"
    r"|variant|standard|spelling|lemma|question|answer|content|column|wort|mot)[\dab]?"
)
_SPOILT_NUMBER = re.compile(r"\d[.,]\d|^#[A-Z/0]+[!?]$|^-?inf$")
_GUARDED = re.compile(r"'[-=+@]")  # an apostrophe that keeps a spreadsheet from taking text for a formula
_OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")


def column_key(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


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
        return _numeric(self.column(column)[:1000])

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
    return whole_table(*_laid_out(name, *delimited_rows(text.split("\n"), name, spaces=spaces), header, expect, []))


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
) -> tuple[Sheet, Iterator[Row]]:
    """A `Sheet` that has no rows yet, and the rows as they are read. `text` is the text of `stream`."""
    name, notes = text.name, list[str]()
    if stream.peek(4).startswith(b"\xd0\xcf\x11\xe0") or (
        name.lower().endswith(_OTHER_WORKBOOKS) and is_workbook(stream)
    ):
        raise BadFile(name, "is a kind of workbook that cannot be read, or has a password; save it as xlsx or CSV")
    if is_workbook(stream):
        from wvexplorer.base.workbooks import workbook_rows

        separator, rows = "", workbook_rows(stream, name, notes)
    else:
        separator, rows = delimited_rows(lines_of(text, name), name, spaces=spaces)
    return _laid_out(name, separator, rows, header, expect, notes)


def _laid_out(
    name: str, separator: str, rows: Iterator[Row], header: bool | None, expect: Iterable[str], notes: list[str]
) -> tuple[Sheet, Iterator[Row]]:
    rows = (row for row in rows if any(row[1]))
    sample = list(islice(rows, SAMPLE))
    if not sample:
        raise BadFile(name, "is empty; choose a file with rows in it")
    expected = {column_key(each) for each in expect}
    sample = sample[_title_rows(sample, expected) :]
    margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in sample)  # empty columns on the left
    first, *body = (cells[margin:] for _, cells in sample)
    if header is None:
        header = _is_header(first, body, expected)
    width = max(_reach(cells) for cells in [first, *body])
    if header and separator:  # a longer row than the header then shows a stray separator
        width = min(width, len(first)) if body else _reach(first)
    if header and len(body) > 1 and all(re.fullmatch(r"(\(.*\)|\[.*\]|-+)?", cell) for cell in body[0]):
        del sample[1]  # units, or a rule
    names = _names(first if header else [], width)
    rows = ((line, cells[margin:]) for line, cells in chain(sample[header:], rows))
    if header and width > 1:  # tables that were joined repeat it
        rows = (row for row in rows if row[1] != first)
    unguarded = ((line, [c[1:] if c[:1] == "'" and _GUARDED.match(c) else c for c in cells]) for line, cells in rows)
    return Sheet(name, names, header, separator, notes=notes), unguarded


def _reach(cells: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def _title_rows(sample: list[Row], expected: set[str]) -> int:
    """How many rows stand above the table: comments, and rows that are much emptier than the table's."""
    filled = [sum(map(bool, cells)) for _, cells in sample]
    usual = max(Counter(filled[1:] or filled).items(), key=lambda pair: (pair[1] * min(pair[0], 2) ** 2, pair[0]))[0]
    named = next((i for i, (_, cells) in enumerate(sample[:6]) if _named(cells, expected) == filled[i]), None)
    if named and filled[named] >= usual:
        apart = sample[named][0] > sample[named - 1][0] + 1
        if usual > 1 or apart or (named == 1 and " " in "".join(sample[0][1])):
            return named
    if len(sample) > 3 and filled[1] >= usual and _named(sample[1][1], expected) > _named(sample[0][1], expected):
        upper, lower, below = ([is_number(cell) for cell in cells] for _, cells in sample[:3])
        if any(below) and not any(upper + lower) and not any(re.search(r"\d|^$", cell) for cell in sample[1][1]):
            return 1  # the upper row of a header in two
    for i, (line, cells) in enumerate(sample[:-1][:30]):
        apart = any(sample[j + 1][0] > sample[j][0] + 1 for j in range(i, min(i + 4, len(sample) - 1)))
        short = filled[i] < usual and (filled[i] == 1 or apart or len(cells) < usual or 2 * filled[i] < usual)
        comment = cells[0].startswith("# ") and (filled[i] == 1 or line == 1) and filled[i] <= usual
        heading = _named(cells, expected) > 1 and (i == named or not (apart or comment))
        if not (short or comment) or heading or (cells[0] == "" and _reach(cells) == usual):
            return i
    return min(len(sample) - 1, 30)


def _named(cells: list[str], expected: set[str]) -> int:
    keys = [column_key(cell) for cell in cells if 0 < len(cell) < 60]
    return sum(key in expected or bool(_HEADINGS.fullmatch(key)) for key in keys)


def _numeric(cells: Iterable[str]) -> bool:
    numbers = [is_number(cell) for cell in cells if cell.casefold() not in NO_VALUE]
    return sum(numbers) > 0.6 * len(numbers)


def _is_header(first: list[str], body: list[list[str]], expected: set[str]) -> bool:
    columns = [[cells[i] for cells in body if i < len(cells) and cells[i]] for i in range(len(first))]
    tops = [
        top for top, cells in zip(first, columns, strict=True) if _numeric(cells) and top.casefold() not in NO_VALUE
    ]
    if not tops and any(top and _numeric(cells) for top, cells in zip(first, columns, strict=True)):
        return False  # “n/a” above numbers
    if any(column_key(cell) in expected for cell in first if cell) and not tops:
        return True
    if tops:
        years = len(tops) > 1 and all(re.fullmatch(r"(1[5-9]|20)\d\d", top) for top in tops)
        labelled = not all(is_number(top) or _SPOILT_NUMBER.search(top) for top in tops)
        return labelled or (years and not any(top in body[0] for top in tops) and _rising(tops))
    if 2 * _named(first, expected) > sum(map(bool, first)):
        return True
    if any(top in cells for top, cells in zip(first, columns, strict=True)) or any(len(top) > 60 for top in first):
        return False
    for top, cells in zip(first, columns, strict=True):  # a word or two above sentences, or letters above dates
        if cells and len(top.split()) <= 2 and 3 * len(top) < sum(map(len, cells)) / len(cells) > 20:
            return True
        if cells and re.fullmatch(r"\w+", top) and all(cell.count(" ") >= 2 for cell in cells):
            return True
        if cells and all(re.search(r"\d", cell) for cell in cells) and top and not re.search(r"\d", top):
            return True
    return len(first) > 2 and _named(first, expected) > 1


def _rising(cells: list[str]) -> bool:
    return cells == sorted(set(cells))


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
