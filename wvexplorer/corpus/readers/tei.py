"""The text of a TEI document as its author wrote it, and what its header says."""

from typing import Any

from wvexplorer.corpus.metadata import Metadata, described, year_of
from wvexplorer.corpus.readers.markup import BREAK, JOIN, LINE, plain, tag_of, text_of
from wvexplorer.corpus.readers.source import Source

XML = "{http://www.w3.org/XML/1998/namespace}"

_LEFT_OUT = {"teiHeader", "note", "fw", "figDesc", "desc", "del", "surplus", "speaker", "castList", "index", "metamark"}
_BLOCKS = {
    *("p", "ab", "l", "lg", "s", "u", "sp", "stage", "head", "item", "label", "cell", "row", "list", "table", "figure"),
    *("div", "front", "body", "back", "text", "opener", "closer", "salute", "signed", "dateline", "byline", "trailer"),
    *("argument", "epigraph", "postscript", "titlePart", "docImprint", "docAuthor", "addrLine", "entry"),
    *(f"div{level}" for level in range(8)),
}
_EDITED = {"corr", "reg", "expan"}
_DATES = (  # when it was written or first printed, and only then when its source was published
    "teiHeader/profileDesc/creation//date",
    "teiHeader/profileDesc/correspDesc/correspAction[@type='sent']/date",
    "teiHeader//origDate",
    "teiHeader/profileDesc/settingDesc//date",
    "standOff//event[@type='written']",
    "standOff//event[@type='print']",
    "teiHeader/fileDesc/sourceDesc//bibl[@type='firstEdition']//date",
    "teiHeader/fileDesc/sourceDesc//date",
    "text/front//docDate",
    "teiHeader/fileDesc/editionStmt//date",
    "teiHeader/fileDesc/publicationStmt//date",
)
_AUTHORS = (
    "teiHeader/fileDesc/titleStmt/author",
    "teiHeader/profileDesc/correspDesc/correspAction[@type='sent']/persName",
    "teiHeader/fileDesc/sourceDesc//author",
)


def text(document: Any, source: Source) -> str:
    edited = source.options.tei_reading == "edited"

    def rule(element: Any) -> tuple[str, list[Any] | None, str] | None:
        tag = tag_of(element)
        if tag in _LEFT_OUT or (tag in ("rdg", "rdgGrp") and tag_of(element.getparent()) != "app"):
            return None
        if tag == "choice":
            return "", sorted(element, key=lambda child: (tag_of(child) in _EDITED) != edited)[:1], ""
        if tag == "app":
            return "", _all(element, ".//lem")[:1] or _all(element, ".//rdg")[:1], ""
        if tag == "subst":
            return "", _all(element, "add"), ""
        if tag in ("lb", "pb", "cb"):
            return JOIN if element.get("break") == "no" or element.get("type") == "inWord" else LINE, [], ""
        if tag == "g" and "EOL" in element.get("ref", ""):  # the Text Creation Partnership's hyphens
            return JOIN, [], ""
        if tag in ("w", "pc"):
            joined = element.get("join") in ("right", "both") or element.get("part") in ("I", "M")
            following = element.getnext()
            apart = not element.tail and following is not None and tag_of(following) == "w" and not joined
            return "", None, " " if apart else ""
        if tag == "space":
            return " ", [], ""
        if tag == "gap" and not element.get("extent", "").endswith(("letter", "letters")):
            return (BREAK, [], "") if element.get("unit") not in ("char", "chars", "character") else None
        mark = BREAK if tag in _BLOCKS else ""
        return mark, None, mark

    return "\n".join(text_of(part, rule, source.progress) for part in _all(document, "text"))


def metadata(document: Any) -> Metadata:
    dates = (_date(element) for path in _DATES for element in _all(document, path))
    authors = next(filter(None, (_all(document, path) for path in _AUTHORS)), [])
    titles = _all(document, "teiHeader/fileDesc/titleStmt/title")
    languages = [language.get("ident", "") for language in _all(document, "teiHeader//langUsage/language")]
    return described(
        [
            ("title", plain(titles[0]) if titles else ""),
            ("author", "; ".join(map(_name, authors))),
            ("date", next((date for date in dates if year_of(date) is not None), "")),
            ("language", document.get(XML + "lang") or next(iter(languages), "")),
        ]
    )


def _all(element: Any, path: str) -> list[Any]:
    return element.findall("/".join(step if step in ("", ".") else "{*}" + step for step in path.split("/")))


def _date(element: Any) -> str:
    names = ("when", "when-iso", "value", "from", "notBefore", "to", "notAfter")
    return next(filter(None, map(element.get, names)), None) or plain(element)


def _name(author: Any) -> str:
    name = next(iter(_all(author, "persName")), author)
    return text_of(name, lambda element: None if tag_of(element) in ("idno", "note") else ("", None, " "))
