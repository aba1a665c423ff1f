"""What is known about a document from its dates, its file's name and a table that lies beside it."""

import datetime
import functools
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.archives import without_packing
from wvexplorer.base.io.numbers import decimal_mark, parse_number
from wvexplorer.base.io.table_files import Sheet, column_key
from wvexplorer.corpus.document import MetadataValue

Metadata = dict[str, MetadataValue]
PART_OF = "part of"  # names the text that a document is one speaker's share of

_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:\d{4}|\d{6})?)?(?!\d)")
_BEFORE_CHRIST = re.compile(
    r"^[-−](\d{1,4})(?:-\d\d){0,2}$|(?<![\d.])(\d{1,4})(?:[-–/]\d{1,4})?[ _]?"
    r"(?:B\.? ?C\.?(?:E\.?)?|v\. ?Chr|v\. ?u\. ?Z|av\.? ?J\.?-?C|a\. ?(?:de )?C|до н)(?![^\W_])",
    re.IGNORECASE,
)
_EARLY = re.compile(r"(0\d{3})-\d\d(?:-\d\d)?|(?:c\.? ?)?0?(\d{3})|A\.?D\.? (\d{1,3})|(\d{1,3}) ?(?:A\.?D|C\.?E)\.?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[-+]\d\d:?\d\d)?")
_YEAR_NAMES = {"year", "yr", "jahr", "année", "annee", "año", "ano", "anno", "jaar", "år", "rok", "год"}
_DATE_NAMES = re.compile(
    r".*(?<!candi)(?<!man)(?<!up)date|date.*|.*year|datum|fecha|data|дата|time(stamp)?|when|created(at|utc|on)?"
    r"|published(at|on)?|posted(at|on)?"
)
_OTHER_DATES = re.compile(r"birth|born|death|died|access|modif|retriev|digiti[sz]|load|scrap|crawl|harvest")
_WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ].*)?|\d\d?[./-]\d\d?[./-]\d{4}")
_NUMBER = re.compile(r"[-−]?(?:0(?=[.,]|$)|[1-9１-９])[\d.,．\u00a0\u202f]{0,20}(?<=\d)(?:[eE][-+]\d\d?)?|0")
_NUMBERED_END = re.compile(r"\.(?!mp[34]$)[^\W\d]*\d+")
_MISSING = {"", "-", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "#N/A", "#DIV/0!", "#VALUE!", "#REF!"}


@functools.lru_cache(4096, typed=True)
def year_of(value: MetadataValue) -> int | None:
    """The year of a date in any usual spelling. A year of two digits is not guessed at."""
    text = _TIME.sub(" ", str(value))
    if re.fullmatch(r"\d{5}(\.\d+)?", text):  # a spreadsheet's count of days
        return (datetime.date(1899, 12, 30) + datetime.timedelta(float(text))).year
    if re.fullmatch(r"\d{9,10}(\d{3}|\.\d+)?", text):  # Unix time, in seconds or milliseconds
        seconds = float(text) / (1000 if float(text) > 1e11 else 1)
        return (datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds)).year
    if found := _BEFORE_CHRIST.search(text):
        return -int(found[1] or found[2]) or None
    if found := _YEAR.search(text) or _EARLY.fullmatch(text):
        return int(found[found.lastindex or 0]) or None
    if re.fullmatch(r"[12][,. \u00a0\u202f']\d{3}(?:[.,]0+)?", text):  # formatted as a quantity
        return int(text[0] + text[2:5])
    return None


def tidied(text: str) -> str:
    """One spelling for labels that look alike, so that an author or a party is never counted as two."""
    return " ".join((text if text.isascii() else unicodedata.normalize("NFC", text).replace("’", "'")).split())


@functools.lru_cache(4096)
def typed(text: str, decimal: str | None = None) -> MetadataValue:
    """A number where the text is plainly one. Codes such as 007 stay text."""
    if not _NUMBER.fullmatch(text):
        return tidied(text)
    if text.removeprefix("-").isdecimal():
        return int(text) if len(text) < 16 else text
    mark = decimal_mark([text]) or decimal or ("." if "," not in text else None)
    if mark is None or (value := parse_number(text, mark)) is None:
        return text
    return int(value) if value.is_integer() and mark not in text else value


@functools.lru_cache(256)
def _date_fields(names: tuple[str, ...]) -> list[str]:
    keys = {name: column_key(name) for name in names}
    dates = [name for name, key in keys.items() if _DATE_NAMES.fullmatch(key) and not _OTHER_DATES.search(key)]
    years = [name for name, key in keys.items() if key in _YEAR_NAMES]
    dates.sort(key=lambda name: (keys[name] != "date", "collect" in keys[name]))
    return years + [name for name in dates if name not in years]


def described(fields: Iterable[tuple[str, str]], decimal: str | None = None) -> Metadata:
    """Fields as metadata: empty ones dropped, numbers as numbers, and a whole number "year" from any date."""
    metadata = {name: typed(value, decimal) for name, value in fields if value not in _MISSING}
    dates = [metadata[name] for name in _date_fields(tuple(metadata))] or [
        value
        for name, value in metadata.items()
        if isinstance(value, str) and _WHOLE_DATE.fullmatch(value) and not _OTHER_DATES.search(name.lower())
    ]
    year = next(filter(None, map(year_of, dates)), None)
    for name in [name for name in metadata if name.lower() == "year"]:
        written = metadata.pop(name)
        if year is None:
            metadata["year as written"] = written
    if year is not None:
        metadata["year"] = year
    return metadata


def unread_date(metadata: Mapping[str, MetadataValue]) -> MetadataValue | None:
    """A date that gave no year."""
    if "year" in metadata:
        return None
    names = [*_date_fields(tuple(metadata)), "year as written"]
    return next((metadata[name] for name in names if re.search(r"\d", str(metadata.get(name, "")))), None)


def names_hold_years(names: Sequence[str]) -> bool:
    """False where files are simply numbered, so that 1850.txt follows 999.txt or comes before 3000.txt."""
    numbered = [name for name in names if re.search(r"\d{3}", name)]
    return sum(bool(_YEAR.search(name)) for name in numbered) >= 0.8 * len(numbered)


def from_name(name: str, years: bool) -> Metadata:
    """The folders of a file, and the year in its name or else in theirs."""
    parts = name.split("/")
    metadata: Metadata = dict(zip(("folder", "subfolder"), map(tidied, parts[:-1]), strict=False))
    for part in reversed(parts if years else []):
        if "BC" in part and (year := re.search(r"(?<![^\W_])(\d{1,3}) ?BCE?(?![^\W_])", part)):
            return metadata | {"year": -int(year[1])}
        if year := _YEAR.search(part):
            return metadata | {"year": int(year[1])}
    return metadata


def _spellings(name: str) -> list[str]:
    """The ways in which a table may name a file, most exact first."""
    parts = without_packing(_key(name)).split("/")
    tails = ["/".join(parts[i:]) for i in range(len(parts))]
    stem = _stem(parts[-1])
    spellings = [spelling for tail in tails for spelling in (tail, _stem(tail))]
    return [*spellings, stem.lstrip("0")] if stem.isdigit() else spellings  # spreadsheets drop leading zeros


def _stem(name: str) -> str:
    """Without a file's suffix. The end of an identifier such as day1.u2 is none."""
    stem, suffix = os.path.splitext(name)
    return name if _NUMBERED_END.fullmatch(suffix) else stem


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


class Sidecar:
    """A table with a row for each file. The column that names the files is the one that matches most of them."""

    def __init__(self, sheet: Sheet, names: Sequence[str]) -> None:
        self.sheet, self.missed, self._decimal = sheet, list[str](), sheet.decimal_mark()
        known = {spelling for name in names for spelling in _spellings(name)}

        def matching(cell: str) -> str | None:
            if len(cell) > 1000:
                return None
            if (key := _key(cell)) in known:
                return key
            ends = _spellings(key) if "/" in key or "." in key else []  # a fuller path, or another suffix
            return next((end for end in ends if end in known), None)

        matches = [{matching(cell) for cell in sheet.column(i) if cell} - {None} for i in range(len(sheet.names))]
        named = sheet.find("file", "filename", "fileid", "path", "document", "doc_id", "id", "textid")
        self.column = max(range(len(matches)), key=lambda i: (len(matches[i]), i == named))
        self.matched = len(matches[self.column])
        if not self.matched:
            self.column = named or 0
        self._rows: dict[str, int] = {}
        self._conflict: tuple[int, int] | None = None
        for i, cell in enumerate(sheet.column(self.column)):
            earlier = self._rows.setdefault(matching(cell) or _key(cell), i)
            if cell and sheet.rows[earlier] != sheet.rows[i] and matching(cell):
                self._conflict = self._conflict or (earlier, i)
        for key, i in self._rows.items():  # once with its suffix and once without
            stem = _stem(key)
            if key in known and stem != key and stem in self._rows:
                self._conflict = self._conflict or (min(i, self._rows[stem]), max(i, self._rows[stem]))

    def check(self) -> None:
        """Refuse a table that says two things about one file."""
        if self._conflict:
            file, lines = self.sheet.rows[self._conflict[0]][self.column], [self.sheet.lines[i] for i in self._conflict]
            reason = f"describes “{file}” twice, on lines {lines[0]} and {lines[1]}; keep one row for each file"
            raise UserError(f"“{self.sheet.name}” {reason}.")

    def describe(self, name: str) -> Metadata | None:
        row = next((self._rows[spelling] for spelling in _spellings(name) if spelling in self._rows), None)
        if row is None:
            return None
        fields = zip(self.sheet.names, self.sheet.rows[row], strict=True)
        metadata = described((field for i, field in enumerate(fields) if i != self.column), self._decimal)
        if self.sheet.names[self.column].lower() in ("year", "date", "title"):  # more than a file's name
            return described([(self.sheet.names[self.column], self.sheet.rows[row][self.column])]) | metadata
        return metadata
