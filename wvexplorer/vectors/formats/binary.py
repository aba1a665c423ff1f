"""Read word2vec's binary format: a line "words dimensions", then each word, a space and its float32 numbers."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.container import damaged
from wvexplorer.vectors.formats.rows import Rows
from wvexplorer.vectors.formats.source import BLOCK, Source

_HEADER = re.compile(rb" *(\d{1,12}) +([1-9]\d{0,8}) *\r?\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SHIFTED = re.compile(rb"[^ ]\r\n")  # a line end that does not follow its vector directly


def is_binary(head: bytes) -> bool:
    """Whether the first bytes of a file that is not vectors as text are this format."""
    header = _HEADER.match(head)
    if not header:
        return False
    numbers = head[header.end() :].partition(b" ")[2]
    if len(head) < 2000 and int(header[1]) * int(header[2]) < 200:  # too few numbers to be sure of a control byte
        return not numbers.isascii() or bool(_CONTROL.search(numbers))
    return len(_CONTROL.findall(numbers[:4000])) > len(numbers[:4000]) // 200


def read_binary(source: Source, limit: int | None, encoding: str | None) -> Embedding:
    header = _HEADER.match(source.head)
    assert header
    source.exactly(header.end())
    promised, dim = int(header[1]), int(header[2])
    width = 4 * dim
    rows = Rows(source, dim, promised if source.packed else min(promised, source.size // width), limit)
    record = re.compile(rb"([^ ]*+ ).{%d}|.+" % width, re.DOTALL)  # the second branch takes an unfinished record
    data = b""
    while rows.count < promised and not rows.full and (block := source.read()):
        data += block
        words = b"".join(record.findall(data)[: promised - rows.count])
        if not words:
            if len(data) > 2 * BLOCK:
                raise damaged(source.path)
            continue
        if header[0].endswith(b"\r\n") and _SHIFTED.search(words):
            raise damaged(source.path, "damaged (its line ends were converted as if it were text)")
        spaces = np.flatnonzero(np.frombuffer(words, np.uint8) == ord(" "))
        starts = spaces + 1 + width * np.arange(len(spaces))
        vectors = sliding_window_view(np.frombuffer(data, np.uint8), width)[starts].view("<f4")
        rows.add(words.translate(None, b"\r\n").replace(b" ", b"\n"), vectors)
        data = data[starts[-1] + width :]
    rows.require(promised)
    if not rows.full and (data + source.read()).strip():
        raise damaged(source.path, f"damaged: it goes on after the {promised:,} words that its first line promises")
    return rows.model(rows.decode(encoding))
