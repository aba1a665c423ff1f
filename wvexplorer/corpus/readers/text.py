"""Plain text: a document a file or a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.gutenberg import without_boilerplate
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces, unwrapped, wrap_width

_VERSE = re.compile(r"(?<!\S)\d{1,3}:\d{1,3}[ \n]")
_FIRST_VERSES = re.compile(r"^1:1 (?s:.){1,1000}?\s1:2\s(?s:.){1,1000}?\s1:3\s", re.MULTILINE)


def read(source: Source) -> Iterator[Document]:
    pieces, metadata = without_boilerplate(in_pieces(source.text), source)
    first = next(pieces, "")
    pieces = chain([first], pieces)
    if "1:1 " in first and _FIRST_VERSES.search(first) and source.options.if_not_text != "keep":
        source.remark("the numbers of chapter and verse were left out")
        pieces = (_VERSE.sub("", piece) for piece in pieces)
    if source.options.document_unit == "line":
        for number, line in enumerate(lines_of(pieces, source.name), 1):
            if line.strip():
                yield Document(f"{source.name}:{number}", in_pieces([line]), metadata=metadata)
    else:
        yield Document(source.name, flowing(pieces, source), metadata=metadata)


def flowing(pieces: Iterable[str], source: Source) -> Iterator[str]:
    """The text with only those line breaks that end a sentence."""
    pieces = iter(pieces)
    first = next(pieces, "")
    choice = "keep" if source.keep_lines else source.options.line_breaks
    width = wrap_width(first) if choice == "auto" else {"keep": None, "join": 0}[choice]
    pieces = chain([first], pieces)
    return pieces if width is None else in_pieces(unwrapped(pieces, width))
