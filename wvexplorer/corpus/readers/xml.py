"""XML of any kind, a document at a time. Nothing outside the file is ever opened."""

import html.entities
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lxml import etree

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.metadata import Metadata, described
from wvexplorer.corpus.readers import tei
from wvexplorer.corpus.readers.markup import BREAK, LINE, plain, tag_of, text_of
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces

_TEI = {"TEI", "TEI.2"}
_DOCUMENTS = {*"text doc document article page item entry letter speech post record row".split()}
_HEADERS = {"teiheader", "header", "meta", "metadata", "siteinfo", "script", "style"}
_FIELDS = {"title", "author", "date", "year", "pubdate", "id", "url", "link", "genre", "source", "party", "language"}
_TOKENS = {"w", "c", "pc", "tok", "token", "word", "mw"}
_BLOCKS = {"p", "s", "l", "u", "div", "head", "para", "paragraph", "sentence", "li", "item", "title", "br"}
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_ROOTLESS = re.compile(r"\s*<(doc|text)\b.*?</\1>\s*<\1\b", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,32};)")
_BLURB = 500  # characters outside the documents; more than that is a text of its own
_SLICE = 1 << 16  # characters parsed between looks for finished documents


def read(source: Source) -> Iterator[Document]:
    """Each TEI text is a document, as is each child of the root that is dated or named like one; or else the file."""
    parser = etree.XMLPullParser(
        ("end",),
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
        huge_tree=True,
    )
    count = size = 0
    done = None
    try:
        for text in _slices(source):
            source.check_size(size := size + len(text))
            parser.feed(text)
            for _, element in parser.read_events():
                if element.getparent() is not None and _is_document(element):
                    count, size = count + 1, 0
                    own = element.get("id") or element.get(tei.XML + "id")
                    yield _document(element, own or f"{source.name}:{count}", source)
                    element.clear()
                    if done is not None and done.getparent() is not None:
                        done.getparent().remove(done)
                    done = element
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise source.refuse(_reason(error)) from None
    if not count or (source.format != "TEI" and len(_generic(root, source)[0]) > _BLURB):
        yield _document(root, source.name, source)


def _slices(source: Source) -> Iterator[str]:
    """The text, with HTML's named characters spelt out, since the DTD that would declare them is not opened."""

    def character(entity: re.Match[str]) -> str:
        known = html.entities.html5.get(entity[1])
        return "".join(f"&#{ord(char)};" for char in known) if known and entity[1] not in own else entity[0]

    pieces = in_pieces(source.text)
    first = _DECLARATION.sub("", next(pieces, ""))
    own = {f"{name};" for name in re.findall(r"<!ENTITY\s+(\w+)", first)}
    rootless = _ROOTLESS.match(first)  # one <doc> after another, as extraction tools write them
    for piece in chain(["<all>", first], pieces, ["</all>"]) if rootless else chain([first], pieces):
        piece = _ENTITY.sub(character, piece)
        yield from (piece[at : at + _SLICE] for at in range(0, len(piece), _SLICE))


def _reason(error: Any) -> str:
    message = re.sub(r",? line \d+, column \d+$", "", error.msg or "").strip().rstrip(".")
    if "amplification" in message or "entity reference loop" in message:
        return "has entities that expand past the limit of five times its size; remove them"
    if missing := re.match(r"Entity '(.+)' not defined", message):
        return f"uses the entity “{missing[1]}” from outside the file, which is never opened; put its text in its place"
    return f"is not well-formed XML on line {error.lineno} ({message}); correct it, or read it as HTML"


def _is_document(element: Any) -> bool:
    tag = tag_of(element)
    if tag in _TEI:
        return element.find("{*}text") is not None
    if tag.lower() not in _DOCUMENTS and not _is_dated_record(element):
        return False
    above = [tag_of(ancestor) for ancestor in element.iterancestors()]
    if _TEI & set(above) or "teiCorpus" in above or any(each.lower() in _DOCUMENTS for each in above):
        return False
    only_text = tag.lower() == "text" and any(
        tag_of(other).lower() in _FIELDS | _HEADERS for other in element.itersiblings(preceding=True)
    )
    return len(above) <= 2 and not only_text and not _in_running_text(element)


def _is_dated_record(element: Any) -> bool:
    if element.getparent().getparent() is not None or tag_of(element).lower() in _BLOCKS | _HEADERS | _FIELDS:
        return False
    return any(name.lower() in ("date", "year") for name in chain(element.keys(), map(tag_of, element)))


def _in_running_text(element: Any) -> bool:
    """Whether it is a part of some longer text, as an item among paragraphs is."""
    previous = element.getprevious()
    blocks = previous is not None and tag_of(previous).lower() in _BLOCKS - _DOCUMENTS - _FIELDS
    return blocks or _mixed(element.getparent()) or tag_of(element.getparent()).lower() in _BLOCKS | {"list"}


def _mixed(element: Any) -> bool:
    return bool((element.text or "").strip())


def _document(element: Any, name: str, source: Source) -> Document:
    if tag_of(element) in _TEI:
        source.format = "TEI"
        text, metadata = tei.text(element, source), tei.metadata(element)
    else:
        text, metadata = _generic(element, source)
    return Document(name, in_pieces([text]), metadata=metadata)


def _generic(document: Any, source: Source) -> tuple[str, Metadata]:
    """Attributes, and short elements with names such as title and date, describe the rest."""
    attributes = (pair for each in [*document.iterancestors(), document] for pair in each.items())
    fields = [(key.rpartition("}")[2], value) for key, value in attributes if "XMLSchema" not in key]
    headers = [child for child in document if tag_of(child).lower() in _HEADERS]
    labels = [
        child
        for child in chain(() if _mixed(document) else document, *(header.iter() for header in headers))
        if tag_of(child).lower() in _FIELDS and len(plain(child)) < 300
    ]
    fields += [(tag_of(label), plain(label)) for label in reversed(labels)]
    left_out = {*labels, *headers}
    running: dict[Any, bool] = {}

    def rule(element: Any) -> tuple[str, None, str] | None:
        tag, parent = tag_of(element).lower(), element.getparent()
        if element in left_out or tag == "note":
            return None
        if tag in _TOKENS:
            return "", None, " "
        if tag in ("lb", "pb"):
            return LINE, None, ""
        if element is not document and parent not in running:
            within = tag_of(parent).lower() in _BLOCKS - {"div"}
            running[parent] = within or _mixed(parent) or any((child.tail or "").strip() for child in parent)
        mark = "" if running.get(parent) and tag not in _BLOCKS else BREAK
        return mark, None, mark

    return text_of(document, rule, source.progress), described(fields)
