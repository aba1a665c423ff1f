"""What a TEI header says of its text: title, author, language, and when it was written."""

import re
from collections.abc import Iterable
from typing import Any

from wvexplorer.corpus.metadata import year_of
from wvexplorer.corpus.readers.markup import XML, find_all, plain, tag_of, text_of

_WRITTEN = (  # the first of these that gives a year counts
    "teiHeader/profileDesc/creation//date",
    "teiHeader/profileDesc/creation",
    "teiHeader/profileDesc/correspDesc/correspAction[@type='sent']/date",
    "teiHeader//origDate",
    "teiHeader//history/origin",
    "teiHeader//history/origin//date",
    "teiHeader/profileDesc/settingDesc//date",
    "teiHeader//recording//date",
    "teiHeader//recording[@date]",
    "standOff//event[@type='written']",
)
_FIRST_PUBLIC = re.compile(r"first|premiere|written|composition|creation|^print$|^original$", re.IGNORECASE)
_DIGITAL_KIND = re.compile(r"digit|electronic|online|web|access|download|retriev|encod", re.IGNORECASE)
_DIGITAL_WORDS = re.compile(
    r"gutenberg|wikisource|internet archive|\be-?(?:book|text)"
    r"|\b(?:digital|electronic|web)\w* (?:edition|librar|text|ver)",
    re.IGNORECASE,
)
_FIRST_DIGITAL_YEAR = 1970
_SOURCES = ("bibl", "biblFull", "biblStruct", "msDesc", "sourceDesc")
_NOT_OF_THE_TEXT = {"author", "editor", "persName", "respStmt", "title", "provenance", "acquisition", "additional"}
_AUTHORS = (
    "teiHeader/fileDesc/titleStmt/author",
    "teiHeader/profileDesc/correspDesc/correspAction[@type='sent']/persName",
    "teiHeader/fileDesc/sourceDesc//author",
)


def fields(document: Any) -> tuple[dict[str, str], bool]:
    """Also whether the date is only that of the edition that was transcribed."""
    authors = next(filter(None, (find_all(document, path) for path in _AUTHORS)), [])
    titles = find_all(document, "teiHeader/fileDesc/titleStmt/title")
    languages = [language.get("ident", "") for language in find_all(document, "teiHeader//langUsage/language")]
    date, of_edition = _date(document)
    return {
        "title": plain(titles[0]) if titles else "",
        "author": "; ".join(map(name_of, authors)),
        "date": date,
        "language": document.get(XML + "lang") or next(iter(languages), ""),
    }, of_edition


def name_of(person: Any) -> str:
    name = next(iter(find_all(person, "persName")), person)
    return text_of(name, lambda element: None if tag_of(element) in ("idno", "note") else ("", None, " "))


def _date(document: Any) -> tuple[str, bool]:
    for path in _WRITTEN:
        if dated := _dated(find_all(document, path)):
            return dated[0][1], False
    cited = [date for date in find_all(document, "teiHeader/fileDesc/sourceDesc//date") if _of_a_source(date)]
    events = find_all(document, "standOff//event")
    first = [each for each in cited + events if any(map(_FIRST_PUBLIC.search, _kinds(each)))]
    if dated := _dated(first):
        return min(dated)[1], False
    own = _dated(find_all(document, "teiHeader/fileDesc/editionStmt//date"))
    own += _dated(find_all(document, "teiHeader/fileDesc/publicationStmt//date"))
    printed = _dated(cited + find_all(document, "text/front//docDate"))
    if dated := printed + [pair for pair in own if pair[0] < _FIRST_DIGITAL_YEAR and not printed]:
        return min(dated)[1], True
    datelines = _dated(find_all(document, "text/body//dateline/date"))
    return datelines[0][1] if len(datelines) == 1 else "", False


def _kinds(date: Any) -> list[str]:
    """The type of the date, and of the source that it belongs to."""
    source = next((above for above in date.iterancestors() if tag_of(above) in _SOURCES), date)
    return [date.get("type", ""), source.get("type", "")]


def _of_a_source(date: Any) -> bool:
    """False for a digital edition's date, and for those of a person's life or a manuscript's later owners."""
    above = list(date.iterancestors())
    if _NOT_OF_THE_TEXT.intersection(map(tag_of, above)):
        return False
    if (year_of(_written(date)) or 0) < _FIRST_DIGITAL_YEAR or any(map(_FIRST_PUBLIC.search, _kinds(date))):
        return True
    source = next(each for each in above if tag_of(each) in _SOURCES)
    return not any(map(_DIGITAL_KIND.search, _kinds(date))) and not _DIGITAL_WORDS.search(plain(source))


def _dated(elements: Iterable[Any]) -> list[tuple[int, str]]:
    return [(year, date) for date in map(_written, elements) if (year := year_of(date)) is not None]


def _written(element: Any) -> str:
    names = ("when", "when-iso", "value", "date", "from", "from-iso", "notBefore", "notBefore-iso", "to", "notAfter")
    return next(filter(None, map(element.get, names)), None) or plain(element)[:200]
