"""Lines that each begin with a number or an identifier, which is no word of the text."""

import re
from collections.abc import Iterator

from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation.annotated import Heading, Turn, documents_of
from wvexplorer.corpus.readers.source import Source

_NUMBER = re.compile(r"\s*\[?(\d+(?:[.:]\d+)*)[.:)\]]?(?:\s+|$)")
_IDENTIFIER = re.compile(r"(?=[^\t]*\d)([^\t]{1,200})\t")
_COMMENT = re.compile(r"\[\[[^\[\]]*\]\]")  # a transcriber's, in ParlaMint


def read(source: Source) -> Iterator[Document]:
    """Numbered lines make one document. Lines with identifiers are one each, which a metadata table can describe."""
    return documents_of(_lines(source))


def _lines(source: Source) -> Iterator[Turn]:
    heading = Heading(source.name)
    for line in lines_of(source.text, source.name):
        if number := _NUMBER.match(line):
            if source.options.document_unit == "line":
                heading = Heading(f"{source.name}:{number[1]}", {"id": number[1]})
            line = line[number.end() :]
        elif identifier := _IDENTIFIER.match(line):
            heading, line = Heading(identifier[1]), _COMMENT.sub("\n", line[identifier.end() :])
        yield heading, (), line + "\n"
