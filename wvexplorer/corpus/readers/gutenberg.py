"""Project Gutenberg's header and licence, which are no part of a book."""

import re
from collections.abc import Iterator
from itertools import chain

from wvexplorer.corpus.metadata import Metadata, year_of
from wvexplorer.corpus.readers.source import Source

_HEADER = 40_000  # characters within which a book starts
_START = re.compile(
    r"(?:\*\*\* ?START OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*)?"
    r"|\*END\*? ?THE SMALL PRINT).*"
    r"(?:\s*(?:Produced by|E-?text prepared by|This e-?(?:text|book) was (?:produced|prepared))"
    r"(?:.+\n){1,6}(?=\s*\n))?",
    re.IGNORECASE,
)
_END = re.compile(r"^[ *]{0,8}END OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG", re.IGNORECASE | re.MULTILINE)
_PRINTED = re.compile(r"^Original publication: *(.*)", re.MULTILINE)
_FIELD = re.compile(r"^(Title|Author|Language) ?: *(\S.*)", re.MULTILINE)


def without_boilerplate(pieces: Iterator[str], source: Source) -> tuple[Iterator[str], Metadata]:
    """The text between the marks, and what the header says. Other texts pass unchanged."""
    first = next(pieces, "")
    marked = source.options.strip_gutenberg and ("Gutenberg" in first or "GUTENBERG" in first)
    start = _START.search(first, 0, _HEADER) if marked else None
    if not start and not (marked and _END.search(first)):
        return chain([first], pieces), {}
    source.format += " (Project Gutenberg)"
    header, book = (first[: start.start()], first[start.end() :]) if start else ("", first)
    fields: Metadata = {name.lower(): value.strip() for name, value in _FIELD.findall(header)}
    if (printed := _PRINTED.search(header)) and (year := year_of(printed[1])):
        fields["year"] = year
    return _books(chain([book], pieces)), fields


def _books(pieces: Iterator[str]) -> Iterator[str]:
    """A file may hold several books, one after the other."""
    inside = True
    for piece in pieces:
        at = 0
        while mark := (_END if inside else _START).search(piece, at):
            if inside:
                yield piece[at : mark.start()] + "\n"
            inside, at = not inside, mark.end()
        if inside:
            yield piece[at:]
