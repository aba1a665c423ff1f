"""XML of any kind, a document at a time. Nothing outside the file is ever opened."""

import html.entities
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lxml import etree

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers import tei, tei_header
from wvexplorer.corpus.readers.annotation.annotated import Heading, documents_of
from wvexplorer.corpus.readers.markup import BREAK, JOIN, LINE, SAFE_PARSING, XML, plain, tag_of, text_of
from wvexplorer.corpus.readers.records import without_html
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.token_elements import TokenMarker
from wvexplorer.corpus.readers.wrapping import in_pieces

_TEI = {"TEI", "TEI.2", "bncDoc"}
_TEI_LISTS = re.compile(r"list[A-Z]\w+|taxonomy|particDesc|teiHeader|teiCorpus|standOff")
_DOCUMENTS = {*"text doc document article page item entry letter speech post record row".split()}
_HEADERS = {"teiheader", "header", "meta", "metadata", "siteinfo", "script", "style"}
_FIELDS = {"title", "author", "date", "year", "pubdate", "id", "url", "link", "genre", "source", "party", "language"}
_TOKENS = {"w", "c", "pc", "tok", "token", "word", "mw", "wf"}
_BLOCKS = {"p", "s", "l", "u", "div", "head", "para", "paragraph", "sentence", "li", "item", "title", "br"}
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_ROOTLESS = re.compile(r"\s*<(doc|text)\b.*?</\1>\s*<\1\b", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,32};)")
_BLURB = 500  # characters outside the documents; more than that is a text of its own
_SLICE = 1 << 16  # characters parsed between looks for finished documents


def read(source: Source) -> Iterator[Document]:
    """Each TEI text is a document, as is each child of the root that is dated or named like one; or else the file."""
    parser = etree.XMLPullParser(("end",), **SAFE_PARSING)
    count = size = 0
    done = None
    try:
        for text in _slices(source):
            source.check_size(size := size + len(text))
            parser.feed(text)
            for _, element in parser.read_events():
                if element.getparent() is not None and _is_document(element):
                    count, size = count + 1, 0
                    own = element.get("id") or element.get(XML + "id")
                    yield from _documents(element, own or f"{source.name}:{count}", source)
                    element.clear()
                    if done is not None and done.getparent() is not None:
                        done.getparent().remove(done)
                    done = element
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise source.refuse(_reason(error)) from None
    if not count and _TEI_LISTS.fullmatch(tag_of(root)):
        raise source.refuse(f"describes the corpus ({tag_of(root)}) and holds no text; open the texts beside it")
    if not count or (source.format != "TEI" and len(_generic_text(root, TokenMarker(), source)) > _BLURB):
        yield from _documents(root, source.name, source)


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
        return element.find("{*}text") is not None or element.find("{*}sourceDoc") is not None
    if tag == "Page" or (tag.lower() not in _DOCUMENTS and not _is_dated_record(element)):  # a scan is one text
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


def _documents(element: Any, name: str, source: Source) -> Iterator[Document]:
    if tag_of(element) in _TEI:
        source.format = "TEI"
        fields, of_edition = tei_header.fields(element)
        if of_edition:
            source.remark("the date is that of the edition that was transcribed, which may not be the first")
        return tei.documents(element, Heading(name, fields), source)
    attributes = (pair for each in [*element.iterancestors(), element] for pair in each.items())
    fields = {key.rpartition("}")[2]: value for key, value in attributes if "XMLSchema" not in key}
    heading = Heading(name, fields | {tag_of(label): plain(label) for label in reversed(_labels(element))})
    if element.find(".//{*}u[@who]") is not None:  # a conversation in TEI's manner, as in the Spoken BNC2014
        return tei.documents(element, heading, source)
    tokens = TokenMarker()
    text = without_html(_generic_text(element, tokens, source))
    [parts] = tokens.resolved([text], any(True for _ in element.iter("{*}s", "{*}sentence")))
    return documents_of((heading, (), part) for part in parts)


def _headers(document: Any) -> list[Any]:
    return [child for child in document if tag_of(child).lower() in _HEADERS]


def _labels(document: Any) -> list[Any]:
    """Short elements with names such as title and date describe the rest."""
    children = chain(() if _mixed(document) else document, *(header.iter() for header in _headers(document)))
    return [child for child in children if tag_of(child).lower() in _FIELDS and len(plain(child)) < 300]


def _generic_text(document: Any, tokens: TokenMarker, source: Source) -> str:
    if tag_of(document) in ("alto", "PcGts"):
        return text_of(document, _of_a_scan, source.progress)
    left_out = {*_labels(document), *_headers(document)}
    running: dict[Any, bool] = {}

    def rule(element: Any) -> tuple[str, None, str] | None:
        tag, parent = tag_of(element).lower(), element.getparent()
        if element in left_out or tag == "note":
            return None
        if tag in _TOKENS:
            before, after = ("", "") if len(element) else tokens.marks(element, True)
            return before, None, after + " "
        if tag in ("lb", "pb"):
            return LINE, None, ""
        if element is not document and parent not in running:
            within = tag_of(parent).lower() in _BLOCKS - {"div"}
            running[parent] = within or _mixed(parent) or any((child.tail or "").strip() for child in parent)
        mark = "" if running.get(parent) and tag not in _BLOCKS else BREAK
        return mark, None, mark

    return text_of(document, rule, source.progress)


def _of_a_scan(element: Any) -> tuple[str, list[Any], str]:
    """ALTO and PAGE, which text recognition writes. PAGE gives a line's text again for its words and its region."""
    tag = tag_of(element)
    if tag == "String":
        return element.get("CONTENT", ""), [], " "
    if tag == "HYP":
        return JOIN, [], ""
    if tag == "TextLine" and (line := element.findtext("{*}TextEquiv/{*}Unicode")):
        return line, [], LINE
    return "", list(element), {"TextLine": LINE, "TextBlock": BREAK, "TextRegion": BREAK}.get(tag, "")
