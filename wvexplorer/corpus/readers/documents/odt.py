"""The paragraphs and tables of an OpenDocument text, with tracked changes accepted."""

import io
from collections.abc import Iterator
from typing import Any

from wvexplorer.base.io.archives import DAMAGE, checked_zip
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.markup import BREAK, parsed_xml, tag_of, text_of
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces

_LEFT_OUT = {"tracked-changes", "ruby-text", "table-of-content", "binary-data", "desc", "title", "forms"}
_REMARKED = {"note": "footnotes", "annotation": "comments"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": BREAK, "p": BREAK, "h": BREAK}


def read(source: Source) -> Iterator[Document]:
    try:
        content = checked_zip(io.BytesIO(source.whole()), source.name).read("content.xml")
    except (*DAMAGE, KeyError, ValueError, RuntimeError):
        raise source.refuse("is damaged, or is not an OpenDocument text; save it again as odt or docx") from None
    source.check_size(len(content))
    if not content.lstrip().startswith(b"<"):
        raise source.refuse("is protected by a password; save a copy without it")

    def rule(element: Any) -> tuple[str, None, str] | None:
        tag = tag_of(element)
        if tag in _REMARKED:
            source.remark(f"{_REMARKED[tag]} were left out")
        mark = _CHARACTERS.get(tag, "")
        return None if tag in _LEFT_OUT or tag in _REMARKED else (mark, None, mark)

    for body in parsed_xml(content, source.name).iterfind("{*}body"):
        yield Document(source.name, in_pieces([text_of(body, rule, source.progress)]))
