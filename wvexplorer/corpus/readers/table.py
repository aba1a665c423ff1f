"""CSV, TSV and xlsx: a document a row."""

from collections.abc import Iterator
from itertools import chain, islice

from wvexplorer.base.io.delimited import SAMPLE, Row
from wvexplorer.base.io.table_files import Sheet, open_tables
from wvexplorer.base.io.table_layout import named
from wvexplorer.base.wording import listed
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.records import TEXT_NAMES, record_documents, text_column
from wvexplorer.corpus.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    """The sheets of a workbook that have the same columns are one table, with a column for the sheet."""
    chosen = source.options.text_column
    expected = [*([chosen] if chosen and not chosen.isdecimal() else []), *TEXT_NAMES]
    tables = open_tables(source.stream, source.text, source.notes, expect=expected, joined=True)
    sheet, rows = tables[0]
    source.decoded = bool(sheet.separator)
    sample = list(islice(rows, SAMPLE))
    tables[0] = sheet, chain(sample, rows)
    width = len(sheet.names)
    regular = [row for row in sample if not any(row[1][width:])] or sample
    sheet.rows = [sheet.fitted((line, cells[:width])) for line, cells in regular]
    column = text_column(sheet, source)
    if sheet.has_header and not chosen and not named(sheet.names, set(TEXT_NAMES)):
        source.notes.append(f"In “{source.name}”, {listed(sheet.names, 3)} was taken for the names of the columns.")

    def records(sheet: Sheet, rows: Iterator[Row]) -> Iterator[tuple[int, dict[str, str]]]:
        place = {"sheet": sheet.title} if len(tables) > 1 else {}
        for line, cells in rows:
            if column == width - 1 < len(cells) - 1 and sheet.separator:  # text that was left unquoted
                cells = [*cells[:column], f"{sheet.separator} ".join(filter(None, cells[column:]))]
            yield line, place | dict(zip(sheet.names, sheet.fitted((line, cells)), strict=True))

    everything = chain.from_iterable(records(*table) for table in tables)
    yield from record_documents(everything, sheet.names[column], source, sheet.decimal_mark())
