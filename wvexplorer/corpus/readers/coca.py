"""The running text of COHA, COCA and their kin, in which a number such as @@101 heads each text."""

import re
from collections.abc import Iterator

from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation.annotated import Heading, Turn, documents_of
from wvexplorer.corpus.readers.records import unescaped
from wvexplorer.corpus.readers.source import Source

_NEW_TEXT = re.compile(r"\s*(?:@@|##)(\d+)(?!\S)")
_PARAGRAPH = re.compile(r"<[phPH]>| # ")
_SPEAKER = re.compile(r"@![^\s]+")  # in the spoken texts
_CLITIC = re.compile(r" (?=(?:n['’]t|['’](?:s|m|re|ve|ll|d))(?!\S))", re.IGNORECASE)


def read(source: Source) -> Iterator[Document]:
    return documents_of(_lines(source))


def _lines(source: Source) -> Iterator[Turn]:
    heading = Heading(source.name)
    for line in lines_of(source.text, source.name):
        if new := _NEW_TEXT.match(line):
            own_file = re.search(rf"_{new[1]}\.\w+$", source.name)
            heading, line = Heading(source.name if own_file else new[1], {"id": new[1]}), line[new.end() :]
        text = unescaped(_SPEAKER.sub("\n", _PARAGRAPH.sub("\n", line)))
        yield heading, (), (text if source.keep_lines else _CLITIC.sub("", text)) + "\n"
