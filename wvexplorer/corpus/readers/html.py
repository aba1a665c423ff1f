"""A web page, without its scripts and navigation."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.metadata import described
from wvexplorer.corpus.readers.gutenberg import without_boilerplate
from wvexplorer.corpus.readers.markup import BREAK, plain, text_of
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.text import flowing
from wvexplorer.corpus.readers.wrapping import in_pieces

_LEFT_OUT = {"head", "title", "script", "style", "noscript", "template", "nav", "svg", "select", "button", "rt", "rp"}
_BLOCKS = {
    *"address article aside blockquote caption center dd details div dl dt figcaption figure footer form".split(),
    *"h1 h2 h3 h4 h5 h6 header hr li main ol p section summary table td th tr ul".split(),
}
_META = {
    "author": ("author", "dc.creator", "citation_author"),
    "date": ("date", "dc.date", "dcterms.date", "article:published_time", "citation_date", "citation_publication_date"),
}


def read(source: Source) -> Iterator[Document]:
    parser, size = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True), 0
    for block in source.text:
        source.check_size(size := size + len(block))
        parser.feed(block.encode())
    if not size or (page := parser.close()) is None:
        return

    def lines(text: str) -> str:
        return "".join(flowing([text + "\n"], source))

    def rule(element: Any) -> tuple[str, list[str] | None, str] | None:
        tag = element.tag
        if tag in _LEFT_OUT or element.get("hidden") is not None or element.get("role") == "navigation":
            return None
        if tag == "footer" and element.getparent().tag == "body":
            return None
        if tag == "pre":
            return BREAK, [lines("".join(element.itertext())).replace("\n", BREAK)], BREAK
        mark = BREAK if tag in _BLOCKS or tag == "br" else ""
        return mark, None, mark

    meta = {(m.get("name") or m.get("property") or "").lower(): m.get("content", "").strip() for m in page.iter("meta")}
    fields = [("title", plain(title)) for title in page.findall("head/title")]
    fields += [(field, meta[name]) for field, names in _META.items() for name in reversed(names) if name in meta]
    pieces, header = without_boilerplate(in_pieces([text_of(page, rule, source.progress)]), source)
    yield Document(source.name, pieces, metadata=described(fields) | header)
