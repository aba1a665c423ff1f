"""CoNLL-U: forms, lemmas and universal parts of speech."""

import re
from collections.abc import Iterator
from itertools import chain

from wvexplorer.base.text_files import lines_of
from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.readers.annotated import LONGEST_SENTENCE, Heading, annotated_documents
from wvexplorer.corpus.readers.source import Source

_COMMENT = re.compile(r"#\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?")
_FIELD = re.compile(r"(?:meta::|newdoc[ _.]|doc[_.])(.+)|(title|author|date|year|genre|speaker|source|party)")
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")  # the span of a contraction, whose words follow, or an empty node


def read(source: Source) -> Iterator[Document]:
    return annotated_documents(_sentences(source))


def _sentences(source: Source) -> Iterator[tuple[Heading, Sentence]]:
    heading, count, begun = Heading(source.name), 0, False
    rows: list[list[str]] = []
    for number, line in enumerate(chain(lines_of(source.text, source.name), [""]), 1):
        cells = line.split("\t") if "\t" in line else line.split()
        is_word = len(cells) >= 4 and cells[0].isdecimal()
        if rows and (not line.strip() or line[0] == "#" or cells[0] == "1" or len(rows) >= LONGEST_SENTENCE):
            yield heading, _sentence(rows)
            rows, begun = [], True
        if is_word:
            rows.append(cells)
        elif comment := _COMMENT.fullmatch(line):
            key, value = comment[1], comment[2] or ""
            if key in ("newdoc", "newdoc id", "newdoc_id"):
                count, begun = count + 1, False
                heading = Heading(value or f"{source.name}:{count}")
            elif not begun and (field := _FIELD.fullmatch(key)):
                heading.fields[field[1] or field[2]] = value
        elif line.strip() and not _NOT_A_WORD.fullmatch(cells[0]):
            raise source.refuse(f"is not CoNLL-U on line {number}; correct it, or read it as a vertical file")


def _sentence(rows: list[list[str]]) -> Sentence:
    _, forms, lemmas, tags = list(zip(*rows, strict=False))[:4]
    if "_" in tags:
        tags = tuple(row[4] if row[3] == "_" and len(row) > 4 else row[3] for row in rows)
    annotated = set(lemmas) != {"_"}
    if "_" in lemmas:
        lemmas = tuple(form if lemma == "_" else lemma for form, lemma in zip(forms, lemmas, strict=True))
    spaces = ["SpaceAfter=No" not in row[-1] for row in rows]
    return Sentence(forms, lemmas if annotated else None, tags if set(tags) != {"_"} else None, spaces)
