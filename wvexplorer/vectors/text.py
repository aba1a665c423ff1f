"""Read vectors as text: word2vec and fastText (with a line "words dimensions"), GloVe (without), and tables."""

import codecs
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.text_files import encoding_of, read_text
from wvexplorer.base.threads import in_parallel
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.rows import Rows
from wvexplorer.vectors.source import BLOCK, HEAD, Source

_NUMBER = re.compile(
    rb"(?:[-+]|\xe2\x88\x92)?(?:(?:\d++[.,]?\d*+|[.,]\d++)(?:e[-+]?\d++)?|nan|inf|infinity)|NA", re.IGNORECASE
)
_FRACTION = re.compile(rb"[-+]?\d*[.,]\d+(?:e[-+]?\d+)?", re.IGNORECASE)
_HEADER = re.compile(rb'\s*"?(\d{1,12})"?[ \t,;]+"?([1-9]\d{0,8})"?[\s,;]*')
_QUOTED = rb'(?:[^"\n]|""){0,200}+'
_BROKEN_WORD = re.compile(rb'\n("%b(?:\n%b){1,4}+")(?=[,;]"?[-+.\d])' % (_QUOTED, _QUOTED))
_OPEN_QUOTE = re.compile(rb'\n"%b(?:\n%b){0,4}+\Z' % (_QUOTED, _QUOTED))
_BREAK = b"\x0b"
_SEPARATORS = (None, b";", b",")  # None is any run of spaces and tabs
_START = 64  # bytes, enough to show how wide the characters are
_TITLE_LINES = 10
_SAMPLE_LINES = 40


@dataclass(frozen=True)
class Layout:
    """How the lines of a file are to be read."""

    separator: bytes | None
    dim: int
    skipped: int  # lines above the first vector
    promised: int | None  # the number of words that the header gives
    title: bytes  # the first skipped line that is neither blank nor that header
    wordless: bool  # numbers only, as in the Embedding Projector's files
    certain: bool  # no ordinary text or table looks like this

    @property
    def quotes(self) -> bool:
        """Whether quotation marks enclose a word, and are not part of it."""
        return bool(self.separator) or self.title.startswith(b'"')

    def split(self, line: bytes) -> tuple[bytes, list[bytes]]:
        """The last `dim` fields are the numbers; the rest is the word."""
        fields = _trimmed(line, self.separator).rsplit(self.separator, self.dim)
        if len(fields) == self.dim and (self.wordless or line[:1] in b" \t"):
            return b"", fields
        word = fields[0].strip()
        if len(fields) <= self.dim or self.wordless:
            raise ValueError
        if len(parts := word.rsplit(self.separator, 1)) > 1 and _FRACTION.fullmatch(parts[1]):
            raise ValueError
        if len(word) > 2 and word[0] == word[-1] == ord('"') and self.quotes:
            word = word[1:-1].replace(b'""', b'"').strip(_BREAK).replace(_BREAK, b" ")
        return word, fields[1:]


def find_layout(head: bytes) -> Layout | None:
    """The layout of a file that begins with `head`, or None if it is not vectors as text."""
    lines = _rejoined(_Plain(head)(head)).split(b"\n", 400)
    if len(lines) > 1 and (len(head) >= HEAD or len(lines) > 400):
        lines.pop()
    layouts = [layout for separator in _SEPARATORS if (layout := _layout(lines, separator))]
    return max(layouts, key=lambda layout: layout.dim, default=None)


def _layout(lines: list[bytes], separator: bytes | None) -> Layout | None:
    sample = [(at, _trimmed(line, separator)) for at, line in enumerate(lines) if not _blank(line)][:_SAMPLE_LINES]
    promised, dim, skipped, title = None, 0, 0, b""
    for place, (at, line) in enumerate(sample[:_TITLE_LINES]):
        if header := _HEADER.fullmatch(line):
            promised, dim, skipped = int(header[1]), int(header[2]), at + 1
            title, sample = sample[0][1] if place else b"", sample[place + 1 :]
            break
        if _numbers_at_end(line.split(separator)) > 1:
            break
    table = [line.split(separator) for _, line in sample]
    widths = [_numbers_at_end(fields) for fields in table]
    if not any(widths):
        return None
    usual, times = Counter(width for width in widths if width).most_common(1)[0]
    if promised is not None:
        if dim not in widths[:3] and (usual < 2 or 2 * times <= len(widths)):
            return None
        return Layout(separator, dim, skipped, promised, title, False, dim in widths)

    first = next(
        place
        for place, (fields, width) in enumerate(zip(table, widths, strict=True))
        if width >= usual or width > max(2, usual // 2) or (len(fields) == usual + 1 and _mostly_fractions(fields[1:]))
    )
    names = [field.strip(b' "') for field in table[first][-usual:]]
    if usual > 2 and any(names == [b"%d" % (start + n) for n in range(usual)] for start in (0, 1)):
        first += 1  # a row that numbers the columns
    body = [fields for fields, width in zip(table[first:], widths[first:], strict=True) if width == usual]
    if usual < 2 or first > _TITLE_LINES or 2 * len(body) <= len(table) - first:
        return None
    wordless = all(len(fields) == usual + 1 and _NUMBER.fullmatch(fields[0]) for fields in body)
    wordless = wordless and any(_FRACTION.fullmatch(fields[0]) for fields in body)
    numbers = [field for fields in body for field in fields[-usual:]]
    fractions = sum(bool(_FRACTION.fullmatch(field.strip(b' "'))) for field in numbers[:400]) / len(numbers[:400])
    single = 2 * sum(len(fields) == usual + 1 and len(fields[0].split()) <= 1 for fields in body) > len(body)
    vectorlike = fractions > 0.8 or any(field.startswith(b"-") for field in numbers)
    certain = single and vectorlike and usual >= (10 if first or separator else 3)
    title = sample[0][1] if first else b""
    return Layout(separator, usual + wordless, sample[first][0], None, title, wordless, certain)


def _numbers_at_end(fields: list[bytes]) -> int:
    """How many numbers end a line, not counting its first field."""
    for count, field in enumerate(fields[:0:-1]):
        if not _NUMBER.fullmatch(field.strip(b' "')):
            return count
    return max(0, len(fields) - 1)


def _mostly_fractions(fields: list[bytes]) -> bool:
    """True of a vector with a spoilt cell, which must not pass for a heading."""
    return 2 * sum(bool(_FRACTION.fullmatch(field.strip(b' "'))) for field in fields) > len(fields)


def _trimmed(line: bytes, separator: bytes | None) -> bytes:
    return line.rstrip(b" \t\r\x1a" + (separator or b""))


def _blank(line: bytes) -> bool:
    return not line.strip(b" \t\r\x1a,;")


class _Plain:
    """Turns the blocks of a file into bytes without a byte order mark, in which line feeds end the lines."""

    def __init__(self, head: bytes) -> None:
        found = encoding_of(head[:_START]) or ""
        self.wide = found.startswith(("utf-16", "utf-32"))  # in any other encoding, only the words need decoding
        self._decoder = codecs.getincrementaldecoder(found if self.wide else "utf-8")("replace")
        self._returns = "\n" not in head.decode(found if self.wide else "latin-1", "replace")
        self._begun = False

    def __call__(self, block: bytes) -> bytes:
        if self.wide:
            block = self._decoder.decode(block).encode()
        if not self._begun:
            block = block.removeprefix(codecs.BOM_UTF8)
        self._begun = True
        return block.replace(b"\r", b"\n") if self._returns else block


_BadLine = tuple[int, bytes]  # its place in the block, and its text


def read_lines(source: Source, limit: int | None, encoding: str | None) -> Embedding:
    layout = find_layout(source.head)
    assert layout
    plain = _Plain(source.head)
    guess = int(1.2 * source.size * (3 if source.packed else 1) / len(source.head) * (source.head.count(b"\n") + 1))
    guess = min(guess, source.size // layout.dim + 1)
    rows = Rows(source, layout.dim, min(layout.promised or guess, 2 * guess), limit)
    if layout.title and not layout.title.startswith(b"#"):
        rows.notes.append(f"The heading “{_shown(layout.title)}” was left out.")
    # Loading the compiled parser takes about as long as reading 16 MB without it.
    work = min(source.size * (3 if source.packed else 1), 9 * layout.dim * (limit or source.size))
    compiled = work > (HEAD if "numba" in sys.modules else 16 << 20)

    def parse(block: bytes) -> tuple[bytes, np.ndarray, int, _BadLine | None]:
        return _parse_block(block, layout, compiled)

    line_number = layout.skipped + 1
    for words, vectors, lines, bad in in_parallel(parse, _blocks(source, plain, layout), None if compiled else 1):
        rows.add(words, vectors)
        if rows.full:
            break
        if bad:
            raise UserError(
                f"Line {line_number + bad[0]:,} of “{source.name}” (“{_shown(bad[1])}”) is not a word and "
                f"{layout.dim} numbers; correct or remove that line, or download the file again."
            )
        line_number += lines
    if layout.promised is None and not layout.wordless:
        rows.drop_totals()
    if layout.promised is not None:
        rows.require(layout.promised)
        if rows.count > layout.promised:
            rows.notes.append(f"The first line gives {layout.promised:,} as the number of words; there are more.")
    if layout.wordless:
        return rows.model(_projector_words(source.path, rows))
    return rows.model(rows.decode("utf-8" if plain.wide else encoding))


def _blocks(source: Source, plain: _Plain, layout: Layout) -> Iterator[bytes]:
    """Whole lines, from the first vector on."""
    mend = _rejoined if layout.quotes else bytes
    rest = mend(plain(source.read())).split(b"\n", layout.skipped)[-1]
    while block := source.read():
        lines, end, rest = mend(rest + plain(block)).rpartition(b"\n")
        if layout.quotes and (opened := _OPEN_QUOTE.search(lines, max(0, len(lines) - 1000))):
            lines, rest = lines[: opened.start()], lines[opened.start() + 1 :] + end + rest
        if end:
            yield lines + end
        if len(rest) > 2 * BLOCK:
            break
    if rest:
        yield rest if rest.endswith(b"\n") else rest + b"\n"


def _rejoined(text: bytes) -> bytes:
    """With `_BREAK` for each line break inside a word that a spreadsheet has put in quotation marks."""
    if b'"' not in text:
        return text
    return _BROKEN_WORD.sub(lambda word: b"\n" + re.sub(rb"\r?\n", _BREAK, word[1]), b"\n" + text)[1:]


def _parse_block(block: bytes, layout: Layout, compiled: bool) -> tuple[bytes, np.ndarray, int, _BadLine | None]:
    """The words and vectors up to the first bad line, the number of lines, and that bad line."""
    ordinary = not layout.wordless and not layout.title.startswith(b'"')
    if ordinary and not compiled and not layout.separator:
        with suppress(ValueError):
            return _parse_regular(block, layout.dim)
    data = np.frombuffer(block, np.uint8)
    ends = np.flatnonzero(data == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1])
    room = min(len(ends), len(block) // (2 * layout.dim) + 1)
    vectors, words = np.empty((room + 1, layout.dim), np.float32), np.empty(len(block), np.uint8)
    line = row = used = 0
    bad = None
    if compiled := compiled and ordinary:
        from wvexplorer.vectors.text_kernel import POWERS, parse_lines
    with np.errstate(over="ignore"):
        while line < len(ends):
            if compiled:  # takes the regular lines, and stops at any other
                separator = ord(layout.separator or b" ")
                line, row, used = parse_lines(data, starts, separator, POWERS, vectors, words, line, row, used)
                if line == len(ends):
                    break
            text = block[starts[line] : ends[line]]
            if not _blank(text):
                try:
                    word, fields = layout.split(text)
                    vectors[row] = _numbers(fields)
                except ValueError:
                    bad = (line + layout.quotes * block.count(_BREAK, 0, starts[line]), text)
                    break
                words[used : used + len(word) + 1] = np.frombuffer(word + b"\n", np.uint8)
                row, used = row + 1, used + len(word) + 1
            line += 1
    return words[:used].tobytes(), vectors[:row], len(ends) + (layout.quotes and block.count(_BREAK)), bad


def _parse_regular(block: bytes, dim: int) -> tuple[bytes, np.ndarray, int, None]:
    """Raises ValueError unless every line is one word and its numbers."""
    words, numbers = zip(*[line.split(None, 1) for line in block.split(b"\n")[:-1]], strict=True)
    vectors = np.loadtxt(numbers, np.float32, comments=None, encoding="ascii", ndmin=2)
    if vectors.shape != (len(words), dim):
        raise ValueError
    return b"\n".join(words) + b"\n", vectors, len(words), None


def _numbers(fields: list[bytes]) -> list[float]:
    try:
        return list(map(float, fields))
    except ValueError:
        fields = [field.strip(b' "').replace(b",", b".").replace("−".encode(), b"-") for field in fields]
        return [float(b"nan" if field == b"NA" else field) for field in fields]


def _shown(line: bytes) -> str:
    text = " ".join(line[:200].decode(errors="replace").split())
    return text if len(text) <= 30 else text[:30] + "…"


def projector_metadata(path: Path) -> Path:
    """Where the words of an Embedding Projector file are."""
    return path.with_name(f"{path.stem}_metadata.tsv")


def _projector_words(path: Path, rows: Rows) -> list[str]:
    beside = [projector_metadata(path), path.with_name("metadata.tsv")]
    if metadata := next((file for file in beside if file.is_file()), None):
        lines = read_text(metadata).rstrip("\n").split("\n")
        words = [line.split("\t")[0] for line in lines["\t" in lines[0] :]]  # only several columns have a heading
        if len(words[: rows.limit]) == rows.count:
            return words[: rows.limit]
    raise UserError(
        f"“{path.name}” has numbers but no words; put its {rows.count:,} words, one a line, "
        f"in “{beside[0].name}” beside it."
    )
