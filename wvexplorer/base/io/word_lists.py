"""Lists of words and of word pairs, typed, pasted or in a file. Letter case is left as it is."""

import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wvexplorer.base.io.numbers import is_number
from wvexplorer.base.io.table_files import Sheet, is_workbook, read_table, table_from_text
from wvexplorer.base.io.text_files import BadFile, open_file, read_text
from wvexplorer.base.wording import listed

_WORD_HEADINGS = ("word", "words", "term", "terms", "lemma", "token", "stopword", "stopwords", "wordlist")
_SECOND_HEADINGS = ("standard", "normalised", "normalized", "modern", "replacement")
_PAIR_HEADINGS = ("variant", "original", "spelling", *_SECOND_HEADINGS)
_SEPARATOR = re.compile(r"[;\t，、；،]|,(?!(?<=\d,)(?<!\d{4},)\d)")  # not within 1,000 or 3,5, but after a year
_MARKER = re.compile(r"^\s*(?:[-*•–·]|\d{1,4}[.)])\s+")
_ARROW = re.compile(r" *(?:-+>|=+>|→) *| +[=>] +|(?<=\w)[=>](?=\w)|(?<=\w): +")
_QUOTED = re.compile(r"""^(?:"(.*)"|'(.+)'|[“„](.+)[”“]|‘(.+)’|«(.+)»)$""")
_CODE = re.compile(
    r"(?:[\w.]+ *(?:=|<-) *)?(?:c|set|frozenset)?[(\[{]+\s*([\"'].*[\"']|[^][(){}]*),?\s*[)\]}]+", re.DOTALL
)
_BARS = re.compile(r"[^|\s]+(?:\s*\|\s*[^|\s]+){2,}")
_SNOWBALL = re.compile(r"\s*\|[^|\w]*\w[^|]*|[^\s|\d]+(?:\s{2,}\|[^|]*|\s\|\s*[^\s|]+ [^|]+)")  # a line with a comment
_COMMENT = re.compile(r"^\s*(?:#+\s|#[^\s#,;]+ [^\s#,;]+ |##|//\s).*|\s(?:#|//)\s.*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad"))


def parse_words(text: str) -> tuple[str, ...]:
    """The distinct words of a list, in order. Commas, semicolons, tabs and line ends separate them.

    Spaces do too, unless the list is laid out so that “new york” is plainly one entry. Bullets, numbering, quotation
    marks and comments are left out.
    """
    lines = [_MARKER.sub("", line).strip() for line in _without_comments(_from_snowball(text))]
    text = "\n".join(filter(None, lines))
    if (code := _CODE.fullmatch(text)) and _SEPARATOR.search(text):
        text = code[1]  # as Python or R writes a list
    elif _BARS.fullmatch(text):
        text = text.replace("|", ",")
    entries = [entry for line in text.split("\n") for part in _SEPARATOR.split(line) if (entry := part.strip())]
    spaced = sum(len(entry.split()) > 1 for entry in entries)
    if not _SEPARATOR.search(text) and (spaced > len(entries) / 2):
        entries = re.findall(r'"[^"\n]+"|“[^”\n]+”|\S+', text)
    return _distinct(map(_word, entries))


def list_entries(text: str) -> tuple[str, ...]:
    """What is typed in a box for one word or phrase: its entries if it has commas, and otherwise itself."""
    return (parse_words(text) if _SEPARATOR.search(text) else ()) or (text,)


def read_words(path: str | Path) -> tuple[str, ...]:
    """A list as `parse_words` takes it, a JSON array, or the column of words in a table."""
    name = Path(path).name
    text = _text(path)
    if text is not None and (items := _json_list(text, name)) is not None:
        words = _distinct(_word(str(item[0] if isinstance(item, list) and item else item)) for item in items)
    elif text is not None and not text.strip():
        words = ()
    else:
        words = _table_words(path, text and _from_snowball(text))
    if not words:
        raise BadFile(name, "has no words in it; write one word on each line")
    return words


def read_pairs(path: str | Path) -> tuple[tuple[str, str], ...]:
    """Pairs such as variant and standard spelling: two columns, “queene -> queen”, or a JSON array or object."""
    name = Path(path).name
    text = _text(path)
    rows: list[tuple[str, Any]]
    if text is not None and (items := _json_list(text, name, pairs=True)) is not None:
        rows = [(f"as item {number}", item) for number, item in enumerate(items, 1)]
    else:
        if text is None:
            sheet = read_table(path, expect=_PAIR_HEADINGS)
        else:
            arrows = len(_ARROW.findall(text)) > text.strip().count("\n") / 2
            text = "\n".join(_without_comments(_ARROW.sub("\t", text) if arrows else text))
            sheet = table_from_text(text, name, expect=_PAIR_HEADINGS, spaces=True)
        columns = _word_columns(sheet)[:2]
        if columns and sheet.find(*_SECOND_HEADINGS) == columns[0]:
            columns.reverse()
        rows = [
            (f"on line {line}", [row[i] for i in columns]) for line, row in zip(sheet.lines, sheet.rows, strict=True)
        ]
        if rows and [cell.lower() for cell in rows[0][1]] in (["from", "to"], ["old", "new"], ["source", "target"]):
            del rows[0]
    for where, row in rows:
        if not (isinstance(row, list) and len(row) >= 2 and all(isinstance(w, str) and w.strip() for w in row[:2])):
            raise BadFile(name, f"has no pair {where}; write two words on each line, with a comma or a tab between")
    if not rows:
        raise BadFile(name, "has no pairs in it; write two words on each line")
    return tuple(dict.fromkeys((_word(row[0]), _word(row[1])) for _, row in rows))


def _table_words(path: str | Path, text: str | None) -> tuple[str, ...]:
    if text is None:
        sheet = read_table(path, expect=_WORD_HEADINGS)
    else:
        try:
            sheet = table_from_text("\n".join(_without_comments(text)), Path(path).name)
        except BadFile:
            return parse_words(text)
    columns = _word_columns(sheet)
    tabular = (
        Path(path).suffix.lower() in (".csv", ".tsv") or sheet.separator == "\t" or len(columns) < len(sheet.names)
    )
    if text is not None and not tabular:
        return parse_words(text)
    named = sheet.find(*_WORD_HEADINGS) if sheet.has_header else None
    if named is None and len(columns) > 1 and sheet.has_header:
        raise BadFile(sheet.name, "has several columns of text; head the one to be read with “word”")
    if named is not None or (len(columns) == 1 and (len(sheet.names) > 1 or text is None)):
        return _distinct(map(_word, sheet.column(columns[0] if named is None else named)))
    return parse_words("\n".join("\t".join(row) for row in sheet.rows) if text is None else text)


def _word_columns(sheet: Sheet) -> list[int]:
    filled = [(i, cells) for i in range(len(sheet.names)) if (cells := list(filter(None, sheet.column(i))))]
    return [i for i, cells in filled if not all(map(is_number, cells))] or [i for i, _ in filled]


def _text(path: str | Path) -> str | None:
    """None for a workbook."""
    name, suffix = Path(path).name, Path(path).suffix.lower()
    with open_file(path) as file:
        if suffix in (".docx", ".doc", ".odt", ".pages") or file.peek(5).startswith(b"%PDF-"):
            raise BadFile(name, "is a document, not a list; save it as plain text, or paste the words")
        if is_workbook(file) or suffix == ".xls":
            return None
    text = read_text(path)
    if text.lstrip().startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text

        return rtf_to_text(text, errors="replace")
    if re.match(r"\s*<(?:\?xml|!doctype|html)", text, re.IGNORECASE):
        raise BadFile(name, "is a web page or XML, not a list; save the words as plain text")
    return text


def _json_list(text: str, name: str, pairs: bool = False) -> list[Any] | None:
    if not name.lower().endswith(".json"):
        return None
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise BadFile(name, "is not valid JSON; correct it, or save the words as plain text") from None
    if pairs and isinstance(value, dict):
        return [list(pair) for pair in value.items()]
    if isinstance(value, dict) and len(lists := [key for key in value if isinstance(value[key], list)]) > 1:
        raise BadFile(name, f"holds several lists ({listed(lists, 3)}); save the one to be read as plain text")
    if isinstance(value, dict) and lists:
        value = value[lists[0]]
    if not isinstance(value, list) or not all(isinstance(item, str | list) for item in value):
        raise BadFile(name, "is JSON, but not an array of words; save the words as plain text")
    return value


def _without_comments(text: str) -> list[str]:
    lines = text.translate(_INVISIBLE).splitlines()
    if re.match(r";+ |;{20}", text):  # elsewhere, a semicolon that begins a line follows an empty cell
        lines = ["" if line.startswith(";") else line for line in lines]
    return [_COMMENT.sub("", line) for line in lines]


def _from_snowball(text: str) -> str:
    """In Snowball's lists a bar begins a comment, and spaces part the words. Any other text stays as it is."""
    lines = text.splitlines()
    if not any(map(_SNOWBALL.fullmatch, lines)):
        return text
    return "\n".join(word for line in _without_comments(text) for word in line.partition("|")[0].split())


def _word(entry: str) -> str:
    entry = " ".join(entry.translate(_INVISIBLE).split())
    quoted = _QUOTED.match(entry)
    return unicodedata.normalize("NFC", quoted[quoted.lastindex or 0].strip() if quoted else entry)


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, words)))
