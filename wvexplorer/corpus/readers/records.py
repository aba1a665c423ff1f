"""What tables and JSON share: one field of each record is the text, and the others describe it."""

import html
import re
from collections.abc import Iterable, Iterator
from html.entities import html5

from wvexplorer.base.io.table_files import Sheet, column_key
from wvexplorer.base.wording import listed
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.metadata import described
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.text import flowing
from wvexplorer.corpus.readers.wrapping import in_pieces

TEXT_NAMES = ("text", "fulltext", "content", "body", "transcript", "sentence", "texte", "texto", "testo", "tekst")

_ID_NAMES = ("id", "docid", "documentid", "textid", "fileid", "filename", "file")
_LONGEST_METADATA = 2000  # characters; more than that is a second text
_TAG = re.compile(
    r"""</?(?:(?P<block>p|br|hr|div|li|ul|ol|h[1-6]|blockquote)|a|b|i|u|em|strong|span|font|sub|sup|img)"""
    r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]++))*\s*/?>""",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def text_column(sheet: Sheet, source: Source) -> int:
    """The chosen column, or else the one that is named as the text or has by far the most of it."""
    source.columns += [name for name in sheet.names if name not in source.columns]
    if source.options.text_column:
        return sheet.index(source.options.text_column)
    if not sheet.rows:
        raise source.refuse("has a header but no rows; choose a file with texts in it")
    amounts = [sum(map(_words, sheet.column(i))) for i in range(len(sheet.names))]
    most = max(amounts)
    named = [i for i, name in enumerate(sheet.names) if column_key(name) in TEXT_NAMES and amounts[i] >= most / 3]
    full, plain = ([i for i in named if column_key(sheet.names[i]) == key] for key in ("fulltext", "text"))
    full = [i for i in full if all(amounts[i] >= amounts[other] for other in plain)]  # the other is cut short
    likely = full or plain or named or [i for i, amount in enumerate(amounts) if amount > most / 3]
    if not most or (len(amounts) > 1 and not named and most < 1.5 * len(sheet)):
        names = sheet.listed(range(len(amounts)))
        raise source.refuse(f"has no column of running text; choose the text column (--text-column) from {names}")
    if len(likely) > 1:
        names = sheet.listed(likely)
        raise source.refuse(f"has text in several columns; choose the text column (--text-column) from {names}")
    return likely[0]


def _words(cell: str) -> float:
    """Roughly how many words there are, in scripts without spaces too."""
    cell = cell[:5000]
    unspaced = len(re.findall("[\u0e00-\u0eff\u3040-\u9fff]", cell))
    return sum(any(map(str.isalpha, word)) for word in cell.split()) + unspaced / 2


def record_documents(
    records: Iterable[tuple[int, dict[str, str]]], field: str, source: Source, decimal: str | None = None
) -> Iterator[Document]:
    """Documents are named by an id field, or else by the file and their place among its records."""
    empty, marked_up, id_field, long = list[int](), 0, None, set[str]()
    for number, (line, record) in enumerate(records, 1):
        if number == 1:
            id_field = next((name for name in record if name != field and column_key(name) in _ID_NAMES), None)
        written = record.pop(field, "")
        text = without_html(written)
        marked_up += text != written
        if not text.strip():
            empty.append(line)
            continue
        name = record.get(id_field or "") or f"{source.name}:{number}"
        fields = [pair for pair in record.items() if len(pair[1]) <= _LONGEST_METADATA]
        if len(fields) < len(record):
            long |= record.keys() - dict(fields)
        pieces = list(in_pieces([text]))
        yield Document(name, flowing(pieces, source) if "\n" in text else pieces, None, described(fields, decimal))
    if marked_up:
        source.notes.append(f"“{source.name}” has HTML in {marked_up:,} of its rows, which was read as plain text.")
    if long:
        source.notes.append(f"“{source.name}” has further text under {listed(sorted(long))}, which was left out.")
    if empty:
        source.notes.append(
            f"“{source.name}” has nothing under “{field}” in {len(empty):,} of its rows, such as on line {empty[0]}."
        )


def without_html(text: str) -> str:
    """Posts and reviews often keep the web's formatting. Any other angle brackets are text."""
    if "<" in text:
        text = _TAG.sub(lambda tag: "\n\n" if tag["block"] else "", text)
    return unescaped(text)


def unescaped(text: str) -> str:
    """With “&amp;” and the like spelt out; unlike in a browser, “&copy” without its semicolon stays."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[0][1] == "#" else html5.get(entity[0][1:], entity[0])
