"""Where the words and the numbers stand in vectors as text: word2vec's and GloVe's lines, or the rows of a table."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from wvexplorer.base.io.delimited import Row, delimited_rows
from wvexplorer.base.io.table_files import Sheet, open_rows
from wvexplorer.base.io.table_layout import column_key, reach
from wvexplorer.base.io.text_files import BadFile
from wvexplorer.base.wording import listed

BREAK = b"\x0b"  # stands for a line break inside a quoted word
WORD_HEADINGS = ("word", "token", "term", "lemma", "words", "key", "label")

_NUMBER = re.compile(r'"?(?:[-+−]?(?:(?:\d++[.,]?\d*+|[.,]\d++)(?:e[-+]?\d++)?|nan|inf|infinity)|NA)"?', re.IGNORECASE)
_FRACTION = re.compile(r'"?[-+−]?\d*[.,]\d+(?:e[-+]?\d+)?"?', re.IGNORECASE)
_ANY_FRACTION = re.compile(r"\d[.,]\d")
_SIZES = re.compile(r'\s*"?(\d{1,12})"?[ \t,;]+"?([1-9]\d{0,8})"?[\s,;]*')  # word2vec's first line
_NO_DIMENSION = re.compile(r"(word|token)?(freq(uency)?|counts?|rank|id|index|n)|unnamed0", re.IGNORECASE)
_OTHER_SPACE = re.compile(r"[^\S \t]")  # which may be a word, or part of one
_TITLE_LINES = 10
_SAMPLE_LINES = 40


@dataclass(frozen=True)
class Layout:
    """How the lines of a file are to be read."""

    separator: bytes | None  # None is any run of spaces and tabs
    dim: int
    skipped: int  # lines above the first vector
    promised: int | None  # the number of words that word2vec's first line gives
    quotes: bool  # quotation marks enclose a word, and are not part of it
    wordless: bool  # numbers only, as in the Embedding Projector's files
    certain: bool  # no ordinary text or table looks like this
    notes: tuple[str, ...] = ()
    columns: tuple[int, int, int] | None = None  # of the word and the first number, and how many, if there are others

    def split(self, line: bytes) -> tuple[bytes, list[bytes]]:
        """The word and its numbers. Raises ValueError."""
        if self.columns:
            return self._picked(line.decode("latin-1"), *self.columns)
        fields = line.rstrip(b" \t\r\x1a" + (self.separator or b"")).rsplit(self.separator, self.dim)
        if len(fields) == self.dim and (self.wordless or line[:1] in b" \t"):
            return b"", fields
        word = fields[0].strip()
        if len(fields) <= self.dim or self.wordless:
            raise ValueError
        if len(parts := word.rsplit(self.separator, 1)) > 1 and _FRACTION.fullmatch(parts[1].decode("latin-1")):
            raise ValueError
        if len(word) > 2 and word[0] == word[-1] == ord('"') and self.quotes:
            word = word[1:-1].replace(b'""', b'"').strip(BREAK).replace(BREAK, b" ")
        return word, fields[1:]

    def _picked(self, line: str, word: int, first: int, width: int) -> tuple[bytes, list[bytes]]:
        separator = self.separator.decode() if self.separator else "\t" if "\t" in line else " "
        quote = '"' if self.quotes else None
        try:
            cells = next(csv.reader([line], delimiter=separator, quotechar=quote, skipinitialspace=True))
        except csv.Error:
            raise ValueError from None
        if len(cells) < max(word + 1, first + self.dim) or any(cells[width:]):
            raise ValueError
        fields = [cell.encode("latin-1") for cell in (cells[word], *cells[first : first + self.dim])]
        return fields[0].strip().replace(BREAK, b" "), fields[1:]


def is_blank(line: bytes) -> bool:
    return line.strip(b" \t\r\x1a,;") in (b"", b"```", b"```csv")  # or the fence of a table from Markdown


def layout_of(start: list[bytes], name: str) -> Layout | None:
    """The layout of a file that begins with these lines, or None if it is not vectors as text."""
    filled = islice(((number, line) for number, line in enumerate(start, 1) if not is_blank(line)), _SAMPLE_LINES)
    lines = {n: _OTHER_SPACE.sub("_", line.rstrip(b" \t\r\x1a").decode(errors="replace")) for n, line in filled}
    sizes, notes = None, list[str]()
    for number, line in islice(lines.items(), _TITLE_LINES):
        if sizes := _SIZES.fullmatch(line):
            above = [text for at, text in lines.items() if at < number]
            notes += [f"The heading {listed(above, 3)} was left out."] if above else []
            lines, skipped = {at: text for at, text in lines.items() if at > number}, number
            break
        if _numbers_at_end(re.split(r"[\s,;]+", line)) > 1:
            break
    try:
        separator, rows = _rows(lines, name)
        if sizes:
            return _promised(rows, separator, int(sizes[1]), int(sizes[2]), skipped, notes)
        sheet, body = open_rows(name, separator, iter(rows), None, WORD_HEADINGS, notes)
        sheet.lines, sheet.rows = map(list, zip(*body, strict=True))
    except (BadFile, csv.Error, ValueError):  # the last for no rows
        return None
    quotes = separator in ",;|" or all(line.startswith('"') for line in lines.values() if len(line) > 2)
    return _tabled(sheet, separator, quotes or (sheet.has_header and next(iter(lines.values())).startswith('"')))


def _rows(lines: dict[int, str], name: str) -> tuple[str, list[Row]]:
    """In word2vec's and GloVe's lines, the last fields are the numbers and the rest is the word, spaces and all."""
    spaced = [line for line in lines.values() if " " in line and line.count("\t") < 2]
    widths = Counter(width for line in spaced if (width := _numbers_at_end(line.split())))
    dim = max(widths, key=widths.__getitem__, default=0)
    if 2 * widths.total() >= len(lines) and (dim > 1 or not any("," in line or ";" in line for line in spaced)):
        if all(line.startswith('"') for line in lines.values()):  # as R writes them
            return " ", list(zip(lines, csv.reader(lines.values(), delimiter=" "), strict=True))
        return " ", [(number, line.rsplit(None, dim)) for number, line in lines.items()]
    separator, rows = delimited_rows([lines.get(number, "") for number in range(1, max(lines, default=0) + 1)], name)
    return separator, [row for row in rows if any(row[1])]


def _numbers_at_end(fields: list[str]) -> int:
    """How many numbers end a line, not counting its first field."""
    for count, field in enumerate(fields[:0:-1]):
        if not _NUMBER.fullmatch(field):
            return count
    return max(0, len(fields) - 1)


def _bytes(separator: str) -> bytes | None:
    return None if separator in " \t" else separator.encode()


def _promised(rows: list[Row], separator: str, words: int, dim: int, skipped: int, notes: list[str]) -> Layout | None:
    widths = [_numbers_at_end(cells[: reach(cells)]) for _, cells in rows]
    usual, times = Counter(widths).most_common(1)[0] if rows else (0, 0)
    if dim not in widths[:3] and (usual < 2 or 2 * times <= len(widths)):
        return None
    return Layout(_bytes(separator), dim, skipped, words, separator in ",;|", False, dim in widths, tuple(notes))


def _tabled(sheet: Sheet, separator: str, quotes: bool) -> Layout | None:
    width = Counter(map(reach, sheet.rows)).most_common(1)[0][0]
    rows = [cells for cells in sheet.rows if reach(cells) == width]
    columns = list(zip(*rows, strict=False))[:width]
    names = (sheet.names + [""] * width)[:width]
    word, dims = _roles(columns, names)
    others = [i for i in range(width) if i != word and i not in dims]
    spoilt = any(_share(_ANY_FRACTION.search, columns[i]) > 0.5 for i in others)
    if len(dims) < 2 or 2 * len(rows) <= len(sheet) or spoilt or (others and word is None):
        return None
    notes = list(sheet.notes)
    if others:
        notes.append(f"Left out as neither word nor dimension: {listed([names[i] for i in others])}.")
    numbers = [cell for i in dims[:20] for cell in columns[i]]
    vectorlike = _share(_FRACTION.fullmatch, numbers) > 0.8 or any(cell.startswith("-") for cell in numbers)
    single = all(_share(lambda cell: " " in cell, cells) < 0.5 for cells in columns)
    plain = separator in " \t" and not (sheet.has_header or notes)
    picked = None
    if word is not None and (others or word or sheet.margin):
        picked = sheet.margin + word, sheet.margin + dims[0], sheet.margin + max(width, len(sheet.names))
    certain = single and vectorlike and len(others) <= 3 and len(dims) >= (3 if plain else 10)
    skipped = sheet.lines[0] - 1
    return Layout(_bytes(separator), len(dims), skipped, None, quotes, word is None, certain, tuple(notes), picked)


def _roles(columns: list[tuple[str, ...]], names: list[str]) -> tuple[int | None, list[int]]:
    """The column of the words, and the dimensions: the longest run of numbers, less counts and ranks at its ends."""
    places, keys = range(len(columns)), list(map(column_key, names))
    numeric = [_share(_NUMBER.fullmatch, cells) > 0.5 for cells in columns]
    dims = max((list(run) for number, run in groupby(places, numeric.__getitem__) if number), key=len, default=[])
    headed = [keys.index(name) for name in WORD_HEADINGS if name in keys]
    word = next(iter(headed + [i for i in places if not numeric[i]]), None)
    if word is None and not any(map(_FRACTION.fullmatch, columns[0])) and not keys[0].startswith(("freq", "count")):
        word = 0  # the words are numbers, as the nodes of a graph are
    fractions = _share(_FRACTION.fullmatch, [cell for i in dims[:20] for cell in columns[i]]) > 0.6

    def is_aside(i: int) -> bool:
        counts = fractions and len(set(columns[i])) > 4 and all(map(str.isdecimal, columns[i]))
        return i == word or counts or bool(_NO_DIMENSION.fullmatch(keys[i]))

    for end in (0, -1):
        while dims and is_aside(dims[end]):
            del dims[end]
    return word, dims


def _share(test: Callable[[str], object], cells: Sequence[str]) -> float:
    return sum(1 for cell in cells if test(cell)) / max(1, len(cells))
