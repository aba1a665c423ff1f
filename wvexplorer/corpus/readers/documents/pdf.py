"""The text layer of a PDF, without running heads and page numbers."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pypdfium2

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces, unwrapped, wrap_width

_PDFIUM = threading.RLock()  # it is not thread-safe
_SAMPLE = 12  # pages from which running heads are learnt
_PAGE_NUMBER = re.compile(r"(?i:page )?[-–— ]*(?:\d+|[ivx]+)(?: ?(?:/|of) ?\d+)?[-–— ]*")
_CHARACTERS = str.maketrans(
    {"\x02": "-\n", "\ufffe": "-\n", "\r": "", "\0": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


def read(source: Source) -> Iterator[Document]:
    pages = _pages(source)
    sample = list(islice(filter(None, pages), _SAMPLE))
    if not sample:
        raise source.refuse("has no text layer, as in a scan; run text recognition (OCR) on it first")
    edges = Counter(shape for lines in sample for shape in {_shape(lines[0]), _shape(lines[-1])} if len(lines) > 2)
    heads = {shape for shape, count in edges.items() if count >= max(3, len(sample) / 3)}

    def body(lines: list[str]) -> str:
        for edge in (0, -1, 0, -1):
            if len(lines) > 1 and (_shape(lines[edge]) in heads or _PAGE_NUMBER.fullmatch(lines[edge])):
                del lines[edge]
        return "".join(line + "\n" for line in lines)

    def text() -> Iterator[str]:
        yield start
        yield from map(body, pages)

    start = "".join(map(body, sample))
    if source.keep_lines or source.options.line_breaks == "keep":
        yield Document(source.name, in_pieces(text()))
    else:  # lines in a PDF are nearly always the typesetter's, whatever their lengths in characters
        width = wrap_width(start) or max(map(len, start.split("\n")))
        yield Document(source.name, in_pieces(unwrapped(in_pieces(text()), width)))


def _pages(source: Source) -> Iterator[list[str]]:
    data, document = source.whole(), None
    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
            count = len(document)
        for number in range(count):
            source.progress.check()
            with _PDFIUM:
                page = document[number]
                text = page.get_textpage().get_text_range()
                page.close()
            yield [line for line in map(str.strip, text.translate(_CHARACTERS).split("\n")) if line]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise source.refuse("is protected by a password; save a copy without it") from None
        raise source.refuse("is damaged, or is not a PDF; copy or download it again") from None
    finally:
        if document is not None:
            with _PDFIUM:
                document.close()


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line)
