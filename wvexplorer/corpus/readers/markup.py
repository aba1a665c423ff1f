"""The running text of an XML or HTML element."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from lxml import etree

from wvexplorer.base.io.text_files import BadFile
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.readers.wrapping import Mender

# Marks among the gathered text, in characters that XML does not allow.
BREAK, LINE, JOIN = "\x01", "\x02", "\x03"  # a sentence ends; a printed line ends; the word goes on

XML = "{http://www.w3.org/XML/1998/namespace}"
SAFE_PARSING: dict[str, Any] = {  # nothing outside the file is opened
    "resolve_entities": "internal",
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
    "huge_tree": True,
}

Rule = Callable[[Any], tuple[str, Iterable[Any] | None, str] | None]

_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_JOINED = re.compile(rf"[-\u2010\u00ad¬⸗]?[ {LINE}]*{JOIN}[ {LINE}{JOIN}]*|[\u00ad¬⸗∣¦][ {LINE}]*")
_DIVIDED = re.compile(rf"(?<=[^\W\d])[-\u2010] ?{LINE}[ {LINE}]*(?=([^\s{LINE}{BREAK}]+))")
_BREAKS = re.compile(f"{BREAK}[ {BREAK}]*")


def parsed_xml(data: bytes, name: str) -> Any:
    try:
        return etree.fromstring(data, etree.XMLParser(**SAFE_PARSING))
    except etree.XMLSyntaxError as error:
        raise BadFile(name, f"is not well-formed XML on line {error.lineno}; save it again") from None


def find_all(element: Any, path: str) -> list[Any]:
    """Like `findall`, in any namespace."""
    return element.findall("/".join(step if step in ("", ".") else "{*}" + step for step in path.split("/")))


def tag_of(element: Any) -> str:
    """The name without its namespace; empty for a comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def text_of(element: Any, rule: Rule, progress: Progress | None = None) -> str:
    """`rule` gives None to leave an element out, or what stands before it, in it (None: all it has) and after it."""
    parts: list[str] = []
    stack = [element]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            parts.append(item)
        elif isinstance(item.tag, str) and (found := rule(item)):
            before, inside, after = found
            if progress:
                progress.check()
            if inside is None:
                inside = [item.text or "", *(part for child in item for part in (child, child.tail or ""))]
            stack += [after, *reversed(list(inside)), before]
    text = _SPACE.sub(" ", "".join(parts).replace("-\n", "-" + LINE))
    if JOIN in text or not text.isascii():
        text = _JOINED.sub("", text)
    if LINE in text:
        mender = Mender(text.replace(LINE, " ").replace(BREAK, " "))

        def mend(hyphen: re.Match[str]) -> str:
            line = text[max(0, hyphen.start() - 60) : hyphen.start() + 1].replace(BREAK, " ").replace(LINE, " ")
            return mender.before(line, hyphen[1])[len(line) - 1 :]

        text = _DIVIDED.sub(mend, text).replace(LINE, " ")
    return _BREAKS.sub("\n", _SPACE.sub(" ", text)).replace(" \n", "\n").strip()


def plain(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())
