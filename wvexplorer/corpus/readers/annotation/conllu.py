"""CoNLL-U, CoNLL-U Plus, CoNLL-X and CoNLL-2009: forms, lemmas, parts of speech and dependencies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat

from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.readers.annotation.annotated import LONGEST_SENTENCE, OF_THE_SPEAKER, Heading, Turn, documents_of
from wvexplorer.corpus.readers.source import Source

_COMMENT = re.compile(r"#\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?")
_FIELD = re.compile(r"(?:meta::|newdoc[ _.]|doc[_.])(.+)|(source)")
_CHANGING = {"title", "author", "date", "year", "genre"}  # each holds until it is given again
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")  # the span of a contraction, whose words follow, or an empty node
_STANDARD = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL".split()
_OF_2009 = "ID FORM LEMMA PLEMMA POS PPOS FEAT PFEAT HEAD PHEAD DEPREL PDEPREL".split()


def read(source: Source) -> Iterator[Document]:
    return documents_of(_sentences(source))


class _Comments:
    """What the comments so far say of the present sentence."""

    def __init__(self, name: str) -> None:
        self.heading, self._begun = Heading(name), False
        self._changing: dict[str, str] = {}
        self._speaker: dict[str, str] = {}
        self._named: dict[str, str] = {}  # since the last sentence
        self._always_named = False  # the file names the speaker of every sentence that has one, not once a turn

    def add(self, key: str, value: str) -> None:
        if key.lower() in _CHANGING:
            self._changing[key.lower()] = value
        elif OF_THE_SPEAKER.fullmatch(key.lower()):
            self._named[key.lower()] = value
        elif not self._begun and (field := _FIELD.fullmatch(key)):
            self.heading.fields[field[1] or field[2]] = value

    def turn(self, sentence: Sentence) -> Turn:
        if self._named or self._always_named:
            self._always_named |= self._named == self._speaker
            self._speaker, self._named = self._named, {}
        self._begun = True
        return self.heading, (*self._speaker.items(), *self._changing.items()), sentence


def _sentences(source: Source) -> Iterator[Turn]:
    comments, count = _Comments(source.name), 0
    declared: list[str] = []
    rows: list[list[str]] = []
    width, numbered = 4, True
    for number, line in enumerate(chain(lines_of(source.text, source.name), [""]), 1):
        cells = line.split("\t") if "\t" in line else line.split()
        if len(cells) >= width and (cells[0].isdecimal() if numbered else line.strip() and line[:2] != "# "):
            if rows and ((numbered and cells[0] == "1") or len(rows) >= LONGEST_SENTENCE):
                yield comments.turn(_sentence(rows, declared))
                rows = []
            rows.append(cells)
            continue
        blank = not line.strip()
        if rows and (blank or line[0] == "#"):
            yield comments.turn(_sentence(rows, declared))
            rows = []
        if comment := _COMMENT.fullmatch(line):
            key, value = comment[1], comment[2] or ""
            if key in ("newdoc", "newdoc id", "newdoc_id"):
                count += 1
                comments = _Comments(value or f"{source.name}:{count}")
            elif key == "global.columns":
                declared = value.upper().split()
                width, numbered = len(declared), declared[:1] == ["ID"]
                if "FORM" not in declared:
                    raise source.refuse("declares no FORM column; open a copy that includes the words")
            else:
                comments.add(key, value)
        elif not blank and not _NOT_A_WORD.fullmatch(cells[0]):
            raise source.refuse(f"is not CoNLL-U on line {number}; correct it, or read it as a vertical file")


def _sentence(rows: list[list[str]], declared: list[str]) -> Sentence:
    of_2009 = len(rows[0]) >= 12 and not rows[0][6].isdecimal()  # there, the head comes two columns later
    columns = dict(zip(declared or (_OF_2009 if of_2009 else _STANDARD), zip(*rows, strict=False), strict=False))
    forms = columns["FORM"]
    lemmas = _first_given(columns, "LEMMA", "PLEMMA")
    if lemmas and "_" in lemmas:
        lemmas = tuple(form if lemma == "_" else lemma for form, lemma in zip(forms, lemmas, strict=True))
    misc = declared.index("MISC") if "MISC" in declared else -1
    spaces = ["SpaceAfter=No" not in row[misc] for row in rows]
    return Sentence(forms, lemmas, _first_given(columns, "UPOS", "XPOS", "POS", "PPOS"), spaces, *_parse(columns))


def _parse(columns: Mapping[str, Sequence[str]]) -> tuple[Sequence[int] | None, Sequence[str] | None]:
    """Heads and relations. A head is named by its ID, and one that the sentence lacks counts as none."""
    heads, relations = _first_given(columns, "HEAD", "PHEAD"), _first_given(columns, "DEPREL", "PDEPREL")
    if not (heads and relations and any(map(str.isdecimal, heads))):
        return None, None
    numbers = range(1, len(heads) + 1)
    places = dict(zip(columns.get("ID") or map(str, numbers), numbers, strict=True))
    return list(map(places.get, heads, repeat(0))), relations


def _first_given(columns: Mapping[str, Sequence[str]], *names: str) -> Sequence[str] | None:
    """For each token, the first of these columns that is filled in; None if none is for any."""
    if (first := columns.get(names[0])) and "_" not in first:
        return first
    given = [columns[name] for name in names if name in columns and set(columns[name]) != {"_"}]
    if len(given) > 1 and "_" in given[0]:
        return [next((cell for cell in cells if cell != "_"), "_") for cells in zip(*given, strict=True)]
    return given[0] if given else None
