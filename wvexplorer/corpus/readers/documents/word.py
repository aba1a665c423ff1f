"""A Word document's paragraphs and tables, with tracked changes accepted."""

import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError

from wvexplorer.base.io.archives import DAMAGE, checked_zip
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.markup import BREAK, tag_of, text_of
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces

_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_REMARKED = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-", "br": BREAK, "cr": BREAK}


def read(source: Source) -> Iterator[Document]:
    data = io.BytesIO(source.whole())
    try:
        checked_zip(data, source.name)
        body = docx.Document(data).element.body
    except (*DAMAGE, OpcError, KeyError, ValueError, SyntaxError):
        raise source.refuse("is damaged, has a password or is not a Word document; save it again as docx") from None
    for reference in body.iter(*(f"{{*}}{tag}" for tag in _REMARKED)):
        source.remark(f"{_REMARKED[tag_of(reference)]} were left out")
    yield Document(source.name, in_pieces([text_of(body, _rule, source.progress)]))


def _rule(element: Any) -> tuple[str, list[Any], str] | None:
    tag = tag_of(element)
    if tag in _LEFT_OUT:
        return None
    if tag == "t":
        return element.text or "", [], ""
    mark = BREAK if tag == "p" else ""
    return _CHARACTERS.get(tag, mark), list(element), mark
