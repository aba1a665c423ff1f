"""A token a line, as from CWB, Sketch Engine, TreeTagger, the CoNLL tasks of 2000-2003, COHA and COCA."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.readers.annotation.annotated import (
    LONGEST_SENTENCE,
    OF_THE_SPEAKER,
    STOPS,
    Heading,
    Turn,
    Voice,
    documents_of,
)
from wvexplorer.corpus.readers.annotation.columns import TAG_LINE, Columns, detected, named, token_rows
from wvexplorer.corpus.readers.records import unescaped
from wvexplorer.corpus.readers.source import Source

_SAMPLE = 5000  # lines from which the columns are judged
_ATTRIBUTE = re.compile(r"""([\w.:-]{1,100})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_DECLARED = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_DOCUMENTS = {"text", "doc", "document", "article", "file", "speech"}
_BREAKS = {"s", "sentence", "p", "paragraph", "u", "sp", "turn", "head", "h", "l", "posting", "div"}
_NO_LEMMA = {"", "_", "<unknown>", "@card@", "@ord@"}
_NEW_TEXT = re.compile(r"(?:@@|##)([1-9]\d*)|-DOCSTART-")  # as COHA, COCA and CoNLL-2003 have it
_PARAGRAPH_TOKENS = {"<p>", "<h>", "<P>", "q!", "EOS"}  # of COHA, COCA and the Japanese taggers


def read(source: Source) -> Iterator[Document]:
    return documents_of(turns(lines_of(source.text, source.name), source))


class _Structure:
    """The tags that are open, and what their attributes say of the text and the speaker."""

    def __init__(self, file: str) -> None:
        self._file, self._count = file, 0
        self._texts = {"": Heading(file)}
        self._voices: dict[str, dict[str, str]] = {}

    def begin_text(self, tag: str, fields: dict[str, str]) -> None:
        self._texts.pop(tag, None)
        self._count += 1
        name = fields.get("id") or f"{self._file}:{self._count}"
        self._texts[tag] = Heading(name, self.heading.fields | fields)

    def follow(self, tag: str, closing: bool, attributes: str) -> None:
        self._voices.pop(tag, None)
        if closing:
            self._texts.pop(tag, None)
            return
        fields = {m[1]: unescaped(m[m.lastindex or 0]) for m in _ATTRIBUTE.finditer(attributes)}
        if tag in _DOCUMENTS:
            self.begin_text(tag, fields)
        elif voice := {k: v for k, v in fields.items() if OF_THE_SPEAKER.fullmatch(k) or k in ("date", "year")}:
            self._voices[tag] = voice

    @property
    def heading(self) -> Heading:
        return next(reversed(self._texts.values()))

    @property
    def voice(self) -> Voice:
        return tuple(pair for fields in self._voices.values() for pair in fields.items())


def turns(lines: Iterator[str], source: Source) -> Iterator[Turn]:
    sample = list(islice(lines, _SAMPLE))
    columns = _columns(sample, source)
    places = ", ".join(f"{role} in column {i + 1}" for role, i in columns.places.items())
    source.format += f" ({places})"
    tags = {(tag[2] or "").lower() for line in sample if (tag := TAG_LINE.fullmatch(line))}
    tagged = bool(tags & {"s", "sentence"})
    word, structure = columns.places["word"], _Structure(source.name)
    cut = (line.split(columns.separator) for line in sample)
    stops = sum(not STOPS.isdisjoint(cells[word : word + 1]) for cells in cut)
    blank = sum(not line.strip() and bool(following.strip()) for line, following in pairwise(sample))
    marked = tagged or (not tags and blank > 0 and 2 * blank >= stops)
    rows: list[list[str]] = []
    glued: set[int] = set()
    for line in chain(sample, lines, ["</s>"]):
        tag = TAG_LINE.fullmatch(line) if "<" in line else None
        name, new_text = (tag[2] or "").lower() if tag else "", None
        if tag:
            ends = name in _BREAKS or name in _DOCUMENTS
            if name == "g":
                glued.add(len(rows) - 1)
        elif line.strip():
            cells = unescaped(line).split(columns.separator)
            if len(cells) <= word or not (form := cells[word].strip()) or line == columns.header:
                continue
            if line[:2] == "# " and columns.separator and len(cells) == 1:  # a comment
                continue
            new_text = _NEW_TEXT.fullmatch(form) if form[0] in "@#-" else None
            if not (ends := bool(new_text) or (form in _PARAGRAPH_TOKENS and not tagged)):
                rows.append(cells)
                ends = len(rows) >= LONGEST_SENTENCE or (not marked and form in STOPS)
        else:
            ends = not tagged
        if ends and rows:
            yield structure.heading, structure.voice, _sentence(rows, columns, glued)
            rows, glued = [], set()
        if tag and ends:
            structure.follow(name, bool(tag[1]), tag[3] or "")
        elif new_text:
            structure.begin_text("text", {"id": new_text[1]} if new_text[1] else {})


def _sentence(rows: list[list[str]], columns: Columns, glued: set[int]) -> Sentence:
    found = {role: [row[i].strip() if i < len(row) else "" for row in rows] for role, i in columns.places.items()}
    forms, lemmas = found["word"], found.get("lemma")
    if "lempos" in found and not lemmas:
        lemmas = [lempos.rpartition("-")[0] or lempos for lempos in found["lempos"]]
    if lemmas:
        lemmas = [form if lemma in _NO_LEMMA else lemma for form, lemma in zip(forms, lemmas, strict=True)]
    return Sentence(forms, lemmas, found.get("tag"), [i not in glued for i in range(len(rows))] if glued else None)


def _columns(sample: list[str], source: Source) -> Columns:
    """As chosen, as the file declares, or as its cells suggest."""
    rows, separator = token_rows(sample)
    declared = next((found[1] for line in sample[:10] if (found := _DECLARED.match(line))), "")
    chosen = source.options.vertical_columns
    places = named(re.findall(r"[^\s,;/]+", chosen or declared))
    if chosen and "word" not in places:
        raise UserError(f"The vertical columns “{chosen}” lack “word”; name them in order, as in “word, tag, lemma”.")
    if chosen and rows and max(places.values()) >= (width := max(map(len, rows))):
        raise source.refuse(f"has only {width} columns; name no more than that as its vertical columns")
    heads = named(sample[0].split(separator)) if sample else {}
    header = sample[0] if "word" in heads and "tag" in heads else None
    return Columns(places if "word" in places else heads if header else detected(rows), separator, header)
