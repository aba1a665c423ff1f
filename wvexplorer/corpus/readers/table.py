"""CSV, TSV and xlsx: a document a row."""

from collections.abc import Iterator
from itertools import chain, islice

from wvexplorer.base.delimited import SAMPLE
from wvexplorer.base.table_files import open_table
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.records import TEXT_NAMES, record_documents, text_column
from wvexplorer.corpus.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    chosen = source.options.text_column
    expected = [*TEXT_NAMES, *([chosen] if chosen and not chosen.isdecimal() else [])]
    sheet, rows = open_table(source.stream, source.text, expect=expected)
    source.decoded = bool(sheet.separator)
    source.notes += sheet.notes
    sample = list(islice(rows, SAMPLE))
    width = len(sheet.names)
    regular = [row for row in sample if not any(row[1][width:])] or sample
    sheet.rows = [sheet.fitted((line, cells[:width])) for line, cells in regular]
    column = text_column(sheet, source)

    def records() -> Iterator[tuple[int, dict[str, str]]]:
        for line, cells in chain(sample, rows):
            if column == width - 1 < len(cells) - 1 and sheet.separator:  # text that was left unquoted
                cells = [*cells[:column], f"{sheet.separator} ".join(filter(None, cells[column:]))]
            yield line, dict(zip(sheet.names, sheet.fitted((line, cells)), strict=True))

    yield from record_documents(records(), sheet.names[column], source, sheet.decimal_mark())
