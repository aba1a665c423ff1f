"""Which rows of a table are its title, its header and its body: one judgement for every kind of table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from wvexplorer.base.io.delimited import Row
from wvexplorer.base.io.numbers import NO_VALUE, is_number, parse_number

_HEADINGS = re.compile(
    r"(words?|terms?|text|label|class|category|score|rating|similarity|sentence|id|file(name)?|date|year|title|author"
    r"|variant|standard|spelling|lemma|question|answer|content|column|wort|mot)[\dab]?"
)
_SPOILT_NUMBER = re.compile(r"\d[.,]\d|^#[A-Z/0]+[!?]$|^-?inf$")
_RULE = re.compile(r"(:?-+:?|<[a-z]{3,4}>)?")  # under a header in Markdown, or R's types
_UNIT = re.compile(r"(\(.*\)|\[.*\])?")
_ORANGE_TYPES = {"continuous", "discrete", "string", "time", "text", "c", "d", "s", "t"}
_ORANGE_ROLES = re.compile(r"((class|meta|weight|ignore|[cmwi]|[\w-]+=\S+)( |$))*")


@dataclass(frozen=True)
class TableLayout:
    titles: list[Row]
    header: list[str] | None
    subheadings: list[Row]  # units, types or a rule, between the header and the body
    body: list[Row]
    margin: int  # empty columns on the left, which these rows no longer have


def column_key(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


def table_layout(sample: list[Row], separator: str, header: bool | None, expect: Iterable[str]) -> TableLayout:
    """Of the first rows, none of them empty. Unless `header` says so, the cells show whether there is one."""
    expected = {column_key(each) for each in expect}
    if separator in ("\t", " ") and _lacks_a_corner(sample):
        sample = [(sample[0][0], ["", *sample[0][1]]), *sample[1:]]
    start = _title_rows(sample, expected)
    margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in sample[start:])
    rows = [(line, cells[margin:]) for line, cells in sample]
    first, *body = (cells for _, cells in rows[start:])
    if header is None:
        header = _is_header(first, body, expected)
    if header:
        end = start + 1 + _subheadings(body)
        return TableLayout(sample[:start], first, rows[start + 1 : end], rows[end:], margin)
    while start and not any(sample[start - 1][1][:margin]) and _is_like(rows[start - 1][1], [first, *body]):
        start -= 1  # without a header, a row that merely has empty cells is no title
    return TableLayout(sample[:start], None, [], rows[start:], margin)


def reach(cells: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def mostly_numbers(cells: Iterable[str]) -> bool:
    numbers = [is_number(cell) for cell in cells if cell.casefold() not in NO_VALUE]
    return sum(numbers) > 0.6 * len(numbers)


def named(cells: list[str], expected: set[str]) -> int:
    """How many of the cells are usual names of columns."""
    keys = [column_key(cell) for cell in cells if 0 < len(cell) < 60]
    return sum(key in expected or bool(_HEADINGS.fullmatch(key)) for key in keys)


def _column(rows: list[list[str]], i: int) -> list[str]:
    return [cells[i] for cells in rows if i < len(cells) and cells[i]]


def _title_rows(sample: list[Row], expected: set[str]) -> int:
    """How many rows may stand above the table: comments, and rows that are much emptier than the table's."""
    filled = [sum(map(bool, cells)) for _, cells in sample]
    usual = max(Counter(filled[1:] or filled).items(), key=lambda pair: (pair[1] * min(pair[0], 2) ** 2, pair[0]))[0]
    known = next((i for i, (_, cells) in enumerate(sample[:6]) if named(cells, expected) == filled[i]), None)
    if known and filled[known] >= usual:
        apart = sample[known][0] > sample[known - 1][0] + 1
        if usual > 1 or apart or (known == 1 and " " in "".join(sample[0][1])):
            return known
    if len(sample) > 3 and filled[1] >= usual and named(sample[1][1], expected) > named(sample[0][1], expected):
        upper, lower, below = ([is_number(cell) for cell in cells] for _, cells in sample[:3])
        if any(below) and not any(upper + lower) and not any(re.search(r"\d|^$", cell) for cell in sample[1][1]):
            return 1  # the upper row of a header in two
    for i, (line, cells) in enumerate(sample[:-1][:30]):
        apart = any(sample[j + 1][0] > sample[j][0] + 1 for j in range(i, min(i + 4, len(sample) - 1)))
        short = filled[i] < usual and (filled[i] == 1 or apart or len(cells) < usual or 2 * filled[i] < usual)
        comment = cells[0].startswith("# ") and (filled[i] == 1 or line == 1) and filled[i] <= usual
        heading = named(cells, expected) > 1 and (i == known or not (apart or comment))
        if not (short or comment) or heading or (cells[0] == "" and reach(cells) == usual):
            return i
    return min(len(sample) - 1, 30)


def _is_like(row: list[str], body: list[list[str]]) -> bool:
    """Whether each filled cell is of the kind that its column has: a number, a word or two, or running text."""

    def kind(cell: str) -> str:
        return "number" if is_number(cell) else "text" if cell.count(" ") > 1 or len(cell) > 20 else "word"

    kinds = {i: kind(cell) for i, cell in enumerate(row) if cell}
    columns = {i: list(map(kind, _column(body, i))) for i in kinds}
    fits = all(columns[i] and 3 * columns[i].count(kinds[i]) >= len(columns[i]) for i in kinds)
    return fits and not row[0].startswith("# ") and (len(row) >= len(body[0]) or "text" in kinds.values())


def _lacks_a_corner(sample: list[Row]) -> bool:
    """R writes no name above the names of the rows."""
    (line, names), *rows = sample
    shorter = {reach(cells) for _, cells in rows} == {len(names) + 1} and rows[0][0] == line + 1
    return shorter and len(names) > 1 and all(names) and not any(map(is_number, names))


def _is_header(first: list[str], body: list[list[str]], expected: set[str]) -> bool:
    columns = [_column(body, i) for i in range(len(first))]
    above_numbers = [top for top, cells in zip(first, columns, strict=True) if mostly_numbers(cells)]
    tops = [top for top in above_numbers if top.casefold() not in NO_VALUE]
    if not tops and any(above_numbers):
        return False  # “n/a” above numbers
    if any(column_key(cell) in expected for cell in first if cell) and not tops:
        return True
    if tops:
        labelled = not all(is_number(top) or _SPOILT_NUMBER.search(top) for top in tops)
        numbering = len(tops) > 2 and list(map(parse_number, tops)) in ([*range(at, at + len(tops))] for at in (0, 1))
        years = len(tops) > 1 and all(re.fullmatch(r"(1[5-9]|20)\d\d", top) for top in tops)
        years = years and not any(top in body[0] for top in tops) and tops == sorted(set(tops))
        return labelled or years or (numbering and (len(tops) > 5 or not first[0] or named(first, expected) > 0))
    if 2 * named(first, expected) > sum(map(bool, first)):
        return True
    if any(top in cells for top, cells in zip(first, columns, strict=True)) or any(len(top) > 60 for top in first):
        return False
    for top, cells in zip(first, columns, strict=True):  # a word or two above sentences, or letters above dates
        brief = top and len(top.split()) <= 2 and not top.endswith((".", "!", "。"))
        if cells and brief and 3 * len(top) < sum(map(len, cells)) / len(cells) > 20:
            return True
        if cells and re.fullmatch(r"\w+", top) and all(cell.count(" ") >= 2 for cell in cells):
            return True
        if cells and all(re.search(r"\d", cell) for cell in cells) and top and not re.search(r"\d", top):
            return True
    return len(first) > 2 and named(first, expected) > 1


def _subheadings(body: list[list[str]]) -> int:
    """How many rows under a header still describe the columns."""
    if len(body) < 2:
        return 0
    top, second = body[:2]
    for count, cells in enumerate((top, second), 1):
        if cells[0].startswith('{"ImportId"'):  # Qualtrics, which gives the questions first
            return count
    if 2 * sum(cell in _ORANGE_TYPES for cell in top) > len(top) > 1 and any(len(cell) > 1 for cell in top):
        return 1 + all(map(_ORANGE_ROLES.fullmatch, second))
    units = all(map(_UNIT.fullmatch, top)) and any(
        cell and mostly_numbers(_column(body[1:], i)) for i, cell in enumerate(top)
    )
    return int(units or all(map(_RULE.fullmatch, top)))
