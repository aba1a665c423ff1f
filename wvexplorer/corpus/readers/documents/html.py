"""A web page, without its scripts and navigation."""

from collections.abc import Iterable, Iterator
from typing import Any

from lxml import etree

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.metadata import described
from wvexplorer.corpus.readers.gutenberg import without_boilerplate
from wvexplorer.corpus.readers.markup import BREAK, text_of
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.text import flowing
from wvexplorer.corpus.readers.wrapping import in_pieces

_LEFT_OUT = {"head", "title", "script", "style", "noscript", "template", "nav", "svg", "select", "button", "rt", "rp"}
_BLOCKS = {
    *"address article aside blockquote caption center dd details div dl dt figcaption figure footer form".split(),
    *"h1 h2 h3 h4 h5 h6 header hr li main ol p section summary table td th tr ul".split(),
}
_APPARATUS = {*"toc landmarks page-list pagebreak noteref imprint colophon copyright-page uncopyright".split()}
_NOTES = {*"footnote footnotes endnote endnotes rearnote rearnotes".split()}
_META = {
    "author": ("author", "dc.creator", "citation_author"),
    "date": ("date", "dc.date", "dcterms.date", "article:published_time", "citation_date", "citation_publication_date"),
}


def read(source: Source) -> Iterator[Document]:
    if (page := parsed_page(source.text, source)) is None:
        return
    meta = {(m.get("name") or m.get("property") or "").lower(): m.get("content", "").strip() for m in page.iter("meta")}
    fields = {"title": " ".join(page.findtext("head/title", "").split())}
    fields |= {field: meta[name] for field, names in _META.items() for name in reversed(names) if name in meta}
    pieces, header = without_boilerplate(in_pieces([page_text(page, source)]), source)
    if header:  # the page's date is that of the e-book
        fields.pop("date", None)
    yield Document(source.name, pieces, metadata=described(fields.items()) | header)


def parsed_page(blocks: Iterable[str], source: Source) -> Any:
    parser, size = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True), 0
    for block in blocks:
        source.check_size(size := size + len(block))
        parser.feed(block.encode())
    return parser.close() if size else None


def page_text(page: Any, source: Source) -> str:
    def lines(text: str) -> str:
        return "".join(flowing([text + "\n"], source))

    def rule(element: Any) -> tuple[str, list[str] | None, str] | None:
        tag = element.tag
        if tag in _LEFT_OUT or element.get("hidden") is not None or element.get("role") == "navigation":
            return None
        if kinds := (element.get("epub:type") or element.get("role") or "").replace("doc-", "").split():
            if not _NOTES.isdisjoint(kinds):
                source.remark("footnotes were left out")
            if not (_NOTES | _APPARATUS).isdisjoint(kinds):
                return None
        if tag == "footer" and element.getparent().tag == "body":
            return None
        if tag == "pre":
            return BREAK, [lines("".join(element.itertext())).replace("\n", BREAK)], BREAK
        mark = BREAK if tag in _BLOCKS or tag == "br" else ""
        return mark, None, mark

    return text_of(page, rule, source.progress)
