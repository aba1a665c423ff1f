"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces

_UNWANTED = re.compile(r'HYPERLINK(?=\s+["\\])|\{(?=[^{}]*\\deleted\b)[^{}]*\}')  # links' addresses; tracked deletions


def read(source: Source) -> Iterator[Document]:
    markup = source.whole_text()
    try:
        text = rtf_to_text(_UNWANTED.sub("", markup), errors="replace")
    except (ValueError, LookupError, TypeError):
        raise source.refuse("is damaged, or is not RTF; save it again as docx") from None
    if "\\footnote" in markup:
        source.remark("footnotes were left out")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF writes an emoji as two halves
    yield Document(source.name, in_pieces([text.replace("|", "\n") if "\\cell" in markup else text]))
