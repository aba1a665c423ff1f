"""Articles as WikiExtractor writes them. The files look like XML, but their text is often not escaped."""

import re
from collections.abc import Iterator

from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation.annotated import Heading, Turn, documents_of
from wvexplorer.corpus.readers.records import unescaped
from wvexplorer.corpus.readers.source import Source

_FIELD = re.compile(r'(\w+)="(.*?)"(?=\s+\w+="|\s*>\s*$)')
_LEFTOVERS = re.compile(r"</?[a-z]+\b[^<>]*>|__[A-Z]+__|\bformula_\d+|\[\[[^\[\]|]*\||Section::::|BULLET::::")


def read(source: Source) -> Iterator[Document]:
    return documents_of(_lines(source))


def _lines(source: Source) -> Iterator[Turn]:
    heading = Heading(source.name)
    for line in lines_of(source.text, source.name):
        if line.startswith("<doc "):
            fields = {name: unescaped(value) for name, value in _FIELD.findall(line[:2000])}
            heading = Heading(fields.get("title") or fields.get("id") or source.name, fields)
        else:
            yield heading, (), _LEFTOVERS.sub("", unescaped(line).replace("<br>", "\n")) + "\n"
