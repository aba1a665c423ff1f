"""Vertical files of CWB, Sketch Engine and TreeTagger: a token a line, between lines of tags."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from wvexplorer.base.errors import UserError
from wvexplorer.base.text_files import lines_of
from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.readers.annotated import LONGEST_SENTENCE, Heading, annotated_documents
from wvexplorer.corpus.readers.records import unescaped
from wvexplorer.corpus.readers.source import Source

_SAMPLE = 5000  # lines from which the columns are judged
_TAG = re.compile(r"\s*<(/?)([A-Za-z_][\w.:-]*)(\s[^\t]*)?/?>\s*|\s*<[?!].*>\s*")
_ATTRIBUTE = re.compile(r"""([\w.:-]{1,100})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_DECLARED = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_DOCUMENTS = ("text", "doc", "document", "article", "file")
_BREAKS = {"s", "sentence", "p", "paragraph", "u", "head", "l", "posting", "div"}
_ROLES = {"word": "word", "form": "word", "token": "word", "lemma": "lemma", "tag": "tag", "pos": "tag", "upos": "tag"}
_UNIVERSAL = {*"ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()}
_NO_LEMMA = {"", "_", "<unknown>", "@card@", "@ord@"}


def read(source: Source) -> Iterator[Document]:
    return annotated_documents(_sentences(source))


def _sentences(source: Source) -> Iterator[tuple[Heading, Sentence]]:
    lines = lines_of(source.text, source.name)
    sample = list(islice(lines, _SAMPLE))
    columns = _columns(sample, source)
    source.format = "vertical (" + ", ".join(f"{role} in column {i + 1}" for role, i in columns.items()) + ")"
    tags = {tag[2] for line in sample if (tag := _TAG.fullmatch(line))}
    marked = bool(tags & {"s", "sentence"}) or (not tags and "" in sample[1:-1])
    word = columns["word"]
    heading, count = Heading(source.name), 0
    around: list[dict[str, str]] = []  # the attributes of the documents that are open
    rows: list[list[str]] = []
    glued: set[int] = set()
    for line in chain(sample, lines, ["</s>"]):
        tag = _TAG.fullmatch(line) if "<" in line else None
        name = (tag[2] or "").lower() if tag else ""
        if tag:
            ends = name in _BREAKS or name in _DOCUMENTS
            if name == "g":
                glued.add(len(rows) - 1)
        elif line.strip():
            cells = unescaped(line).split("\t")
            if len(cells) <= word or not cells[word].strip():
                continue
            rows.append(cells)
            ends = len(rows) >= LONGEST_SENTENCE or (not marked and cells[word] in (".", "!", "?", "。"))
        else:
            ends = not tags & {"s", "sentence"}
        if ends and rows:
            yield heading, _sentence(rows, columns, glued)
            rows, glued = [], set()
        if tag and name in _DOCUMENTS:
            if tag[1]:
                del around[-1:]
            else:
                own = {m[1]: unescaped(m[m.lastindex or 0]) for m in _ATTRIBUTE.finditer(tag[3] or "")}
                around = [*(fields for fields in around if fields[""] != name), {**own, "": name}]
                count += 1
                fields = {key: value for each in around for key, value in each.items() if key}
                heading = Heading(own.get("id") or f"{source.name}:{count}", fields)


def _sentence(rows: list[list[str]], columns: dict[str, int], glued: set[int]) -> Sentence:
    found = {role: [row[i].strip() if i < len(row) else "" for row in rows] for role, i in columns.items()}
    forms, lemmas = found["word"], found.get("lemma")
    if lemmas:
        lemmas = [form if lemma in _NO_LEMMA else lemma for form, lemma in zip(forms, lemmas, strict=True)]
    return Sentence(forms, lemmas, found.get("tag"), [i not in glued for i in range(len(rows))] if glued else None)


def _columns(sample: list[str], source: Source) -> dict[str, int]:
    """The places of word, lemma and tag: as chosen, as the file declares, or as its cells suggest."""
    rows = [line.split("\t") for line in sample if line.strip() and not _TAG.fullmatch(line)]
    declared = next((found[1] for line in sample[:10] if (found := _DECLARED.match(line))), "")
    chosen = source.options.vertical_columns
    names = re.findall(r"[^\s,;/]+", (chosen or declared).lower())
    columns = {_ROLES[name]: i for i, name in reversed(list(enumerate(names))) if name in _ROLES}
    if chosen and "word" not in columns:
        raise UserError(f"The vertical columns “{chosen}” lack “word”; name them in order, as in “word, tag, lemma”.")
    if chosen and rows and max(columns.values()) >= (width := max(map(len, rows))):
        raise source.refuse(f"has only {width} columns; name no more than that as its vertical columns")
    if "word" in columns:
        return dict(sorted(columns.items(), key=lambda pair: pair[1]))
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 1
    rows = [row for row in rows if len(row) >= width]
    word = int(width > 1 and all(row[0].isdecimal() for row in rows))
    others = range(word + 1, width)
    words = [row for row in rows if row[word].isalpha()] or rows
    alike = {i: sum(row[i][:2].lower() == row[word][:2].lower() for row in words) / len(words) for i in others}
    changed = {i: sum(row[i].lower() != row[word].lower() for row in words) for i in others}
    columns = {"word": word}
    if lemmas := [i for i in others if alike[i] > 0.5]:  # of those like the word, a lemma departs from it most
        columns["lemma"] = max(lemmas, key=lambda i: (not all(re.search(r"-\w$", r[i]) for r in words), changed[i]))
    values = {i: {row[i].strip() for row in rows} for i in others if i not in lemmas}
    if tags := [i for i, seen in values.items() if any(any(map(str.isalpha, value)) for value in seen)]:
        columns["tag"] = next((i for i in tags if values[i] <= _UNIVERSAL), tags[0])
    return columns
