"""Read vectors as text: word2vec and fastText (with a line "words dimensions"), GloVe (without), and tables."""

import codecs
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import Sheet
from wvexplorer.base.io.text_files import encoding_of, read_text
from wvexplorer.base.wording import counted
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.export import projector_metadata
from wvexplorer.vectors.formats.layout import BREAK, WORD_HEADINGS, Layout, is_blank, layout_of
from wvexplorer.vectors.formats.rows import Rows
from wvexplorer.vectors.formats.source import BLOCK, HEAD, Source

_QUOTED = rb'(?:[^"\n]|""){0,200}+'
_BROKEN_WORD = re.compile(rb'\n("%b(?:\n%b){1,4}+")(?=[,;]"?[-+.\d])' % (_QUOTED, _QUOTED))
_OPEN_QUOTE = re.compile(rb'\n"%b(?:\n%b){0,4}+\Z' % (_QUOTED, _QUOTED))
_START = 64  # bytes, enough to show how wide the characters are
_WORD_FILES = ("metadata", "meta", "labels", "words", "vocab")


def find_layout(head: bytes, name: str = "") -> Layout | None:
    """The layout of a file that begins with `head`, or None if it is not vectors as text."""
    lines = _rejoined(_Plain(head)(head)).split(b"\n", 400)
    if len(lines) > 1 and (len(head) >= HEAD or len(lines) > 400):
        lines.pop()
    return layout_of(lines, name)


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
    layout = find_layout(source.head, source.name)
    assert layout
    plain = _Plain(source.head)
    guess = int(1.2 * source.size * (3 if source.packed else 1) / len(source.head) * (source.head.count(b"\n") + 1))
    guess = min(guess, source.size // layout.dim + 1)
    rows = Rows(source, layout.dim, min(layout.promised or guess, 2 * guess), limit)
    rows.notes += layout.notes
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
    """With `BREAK` for each line break inside a word that a spreadsheet has put in quotation marks."""
    if b'"' not in text:
        return text
    return _BROKEN_WORD.sub(lambda word: b"\n" + re.sub(rb"\r?\n", BREAK, word[1]), b"\n" + text)[1:]


def _parse_block(block: bytes, layout: Layout, compiled: bool) -> tuple[bytes, np.ndarray, int, _BadLine | None]:
    """The words and vectors up to the first bad line, the number of lines, and that bad line."""
    ordinary = not (layout.wordless or layout.columns or (layout.quotes and not layout.separator))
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
        from wvexplorer.vectors.formats.text_kernel import POWERS, parse_lines
    with np.errstate(over="ignore"):
        while line < len(ends):
            if compiled:  # takes the regular lines, and stops at any other
                separator = ord(layout.separator or b" ")
                line, row, used = parse_lines(data, starts, separator, POWERS, vectors, words, line, row, used)
                if line == len(ends):
                    break
            text = block[starts[line] : ends[line]]
            if not is_blank(text):
                try:
                    word, fields = layout.split(text)
                    vectors[row] = _numbers(fields)
                except ValueError:
                    bad = (line + layout.quotes * block.count(BREAK, 0, starts[line]), text)
                    break
                words[used : used + len(word) + 1] = np.frombuffer(word + b"\n", np.uint8)
                row, used = row + 1, used + len(word) + 1
            line += 1
    return words[:used].tobytes(), vectors[:row], len(ends) + (layout.quotes and block.count(BREAK)), bad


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


def _projector_words(path: Path, rows: Rows) -> list[str]:
    """From the file beside it: gensim pairs m_tensor.tsv with m_metadata.tsv, and TensorFlow vecs.tsv with meta.tsv."""
    prefix = re.sub(r"(?i)(tensors?|vectors?|vecs?|embeddings?)$", "", path.stem)
    names = [f"{start}{kind}.{suffix}" for start in (prefix, "") for kind in _WORD_FILES for suffix in ("tsv", "txt")]
    beside = [projector_metadata(path), *map(path.with_name, names)]
    if not (metadata := next((file for file in beside if file.is_file() and file != path), None)):
        raise UserError(
            f"“{path.name}” has numbers but no words; put its {rows.count:,} words, one a line, "
            f"in “{beside[0].name}” beside it."
        )
    table = [line.split("\t") for line in read_text(metadata).rstrip("\n").split("\n")]
    column = Sheet(metadata.name, table[0], True, "\t").find(*WORD_HEADINGS)
    spare = len(table) == rows.count + 1 and not rows.full and column is not None
    if len(table[0]) > 1 or spare:  # by the Projector's rule, only several columns have a heading
        del table[0]
    words = [cells[min(column or 0, len(cells) - 1)] for cells in table][: rows.limit]
    if len(words) != rows.count:
        raise UserError(
            f"“{metadata.name}” has {counted(len(table), 'word')} for the {counted(rows.count, 'vector')} "
            f"in “{path.name}”; give it one word a line for each."
        )
    return words
