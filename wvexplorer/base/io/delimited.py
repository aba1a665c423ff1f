"""Lines of CSV or TSV to rows of cells, with the separator found from the lines themselves."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wvexplorer.base.io.text_files import LONGEST_LINE, BadFile

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

SAMPLE = 200  # rows from which a table's layout is judged
_LONGEST_QUOTATION = 20_000_000  # characters in a cell of several lines
_ENDS = (".", "!", "?", "。")
_NO_SEPARATOR = "\0"


def has_columns(lines: list[str], *, spaces: bool = False) -> bool:
    """Whether these first lines are a table's, and not running text."""
    return _separator(lines[:SAMPLE], spaces) != _NO_SEPARATOR


def delimited_rows(lines: Iterable[str], name: str, *, spaces: bool = False) -> tuple[str, Iterator[Row]]:
    """The separator and the rows. With `spaces`, white space separates the cells if nothing else does."""
    csv.field_size_limit(LONGEST_LINE)
    lines = iter(lines)
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        size += len(line)
        if size > 2_000_000 or (len(sample) >= SAMPLE and size > 100_000):
            break
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*', sample[0], re.IGNORECASE)):
        separator, sample[0] = declared[1], ""
    else:
        separator = _separator(sample, spaces)
    lines = chain(sample, lines)
    if separator == "\t" and _lined_up(sample):
        lines = (re.sub("\t+", "\t", line) for line in lines)
    return separator, _rows(lines, separator, name)


def _lined_up(sample: list[str]) -> bool:
    """Whether runs of tabs only line up the columns: all rows have as many cells, but not as many tabs."""
    rows = [line.strip("\t").split("\t") for line in sample if line.strip()]
    return len({len(cells) for cells in rows}) > 1 == len({sum(map(bool, cells)) for cells in rows}) and not any(
        line[0] == "\t" or line[-1] == "\t" for line in sample if line.strip()
    )


def _separator(sample: list[str], spaces: bool) -> str:
    shares: dict[str, float] = {}
    for separator in "\t;,| ":
        rows = [cells for _, cells in islice(_rows(sample, separator, None), SAMPLE) if any(cells)]
        widths = [len(cells) for cells in rows]
        start = next((i for i, width in enumerate(widths[:10]) if width > 1), None)
        if start is None:
            continue
        body = widths[start:]
        width, count = max(Counter(width for width in body if width > 1).items(), key=lambda pair: pair[::-1])
        share, split = count / len(body), sum(width > 1 for width in body) / len(body)
        if separator == " ":
            scored = sum(bool(re.fullmatch(r"[-+]?[\d.,]*\d", cells[-1])) for cells in rows) >= 0.7 * len(rows)
            only_decimals = list(shares) == [","] and scored and width > 2 and _decimals(sample)
            words = spaces and width <= 6 and 2 * sum(cells[-1].endswith(_ENDS) for cells in rows) <= len(rows)
            if share >= 0.7 and (words or scored) and (not shares or only_decimals):
                return separator
        elif separator in ",;" and _is_punctuation(separator, sample, bool(start), rows):
            continue
        elif (share >= 0.6 and count > start / 4 and (count > 1 or len(body) == 1)) or (split >= 0.9 and not start):
            shares[separator] = share + (0.25 if separator == "\t" else 0) - 0.02 * start
    best = max(shares.values(), default=0)
    if ";" in shares and shares[";"] >= best - 0.1 * _decimals(sample) and shares.get("\t") != best:
        return ";"
    return next((separator for separator, share in shares.items() if share == best), _NO_SEPARATOR)


def _is_punctuation(mark: str, sample: list[str], late: bool, rows: list[list[str]]) -> bool:
    """As in one column of sentences, where a space follows each comma, and lines have any number of them."""
    spaced = [f"{mark} " in line for line in sample if mark in line]
    long = sum(cells[0].count(" ") for cells in rows) > 2 * len(rows) and len(set(map(len, rows))) > 2
    return sum(spaced) >= 0.95 * len(spaced) if long else all(spaced) and (late or rows[0][-1].endswith(_ENDS))


def _decimals(sample: list[str]) -> bool:
    """Whether the commas stand between digits, title lines apart."""
    text = "\n".join(sample[:SAMPLE])
    return len(re.findall(r"\d,\d", text)) >= 0.7 * text.count(",")


def _rows(lines: Iterable[str], separator: str, name: str | None) -> Iterator[Row]:
    """Quotation marks that do not follow the rules of CSV are text. With a `name`, one left open is refused.

    Without one, the lines are a sample, which may end within a cell of many lines.
    """
    source = enumerate(lines, 1)
    again: deque[tuple[int, str]] = deque()

    def take() -> tuple[int, str] | None:
        return again.popleft() if again else next(source, None)

    def continued(first: str, taken: list[tuple[int, str]]) -> Iterator[str]:
        yield first + "\n"
        size = 0
        while size < _LONGEST_QUOTATION and (following := take()):
            taken.append(following)
            size += len(following[1])
            yield following[1] + "\n"

    width, spanning = 0, False
    while numbered := take():
        number, line = numbered
        if line.startswith("```") and re.fullmatch(r"```\w*", line):  # the fence of a table copied from Markdown
            continue
        cells = line.split() if separator == " " else line.split(separator)
        if '"' in line and separator != " ":
            taken: list[tuple[int, str]] = []
            try:
                quoted = next(
                    csv.reader(continued(line, taken), delimiter=separator, skipinitialspace=True, strict=True)
                )
            except csv.Error as error:
                if not name and width > 1 and (spanning or number == 2) and "end of data" in str(error):
                    return
                quoted = None
            if quoted and not (separator == "\t" and _whole_rows([line, *(text for _, text in taken)], width)):
                cells, spanning = quoted, spanning or bool(taken)
            else:
                again.extendleft(reversed(taken))
                if separator in ",;" and not taken:
                    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                elif separator in ",;" and name and len(cells) != width:
                    raise BadFile(name, f"has a quotation mark on line {number} that is never closed; close it")
        width = len(cells) if len(cells) > 1 else width
        yield number, [cell.strip() for cell in cells]


def _whole_rows(lines: list[str], width: int) -> bool:
    """Whether lines that quotation marks seem to tie together are each a row, as in TSV without quoting."""
    return len(lines) > 1 and width > 1 and all(line.count("\t") + 1 == width for line in lines)
