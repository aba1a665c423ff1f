"""Whether lines hold a token each, and which of their columns are word, lemma and tag."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

TAG_LINE = re.compile(r"\s*<(/?)([A-Za-z_][\w.:-]*)(\s[^\t]*)?/?>\s*|\s*<[?!].*>\s*")

_ROLES = {
    **dict.fromkeys(("word", "form", "token"), "word"),
    **dict.fromkeys(("tag", "pos", "upos"), "tag"),
    **{name: name for name in ("lemma", "lempos")},
}
UNIVERSAL = {*"ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()}
_CODE = re.compile(r"[A-Z][A-Z\d$+|:_.-]*|[a-z]{1,4}\d\w*|[$]?[.,:]")  # such as NNS, B-LOC or nn2
_MARKS = {*".,!?;:。、，।"}


@dataclass(frozen=True)
class Columns:
    places: dict[str, int]  # of word, lemma or lempos (as in river-n), and tag
    separator: str | None  # None for spaces
    header: str | None  # the line that names them


def named(names: Sequence[str]) -> dict[str, int]:
    roles = [_ROLES.get(name.strip().lower()) for name in names]
    return {role: roles.index(role) for role in roles if role}


def token_rows(lines: Sequence[str]) -> tuple[list[list[str]], str | None]:
    """The cells of the lines that are neither tags nor comments, and what parts them."""
    lines = [
        line for line in lines if line.strip() not in ("", "EOS") and line[:2] != "# " and not TAG_LINE.fullmatch(line)
    ]
    spaced = sum("\t" not in line and " " in line.strip() for line in lines) > 0.9 * len(lines)
    separator = None if spaced else "\t"
    return [line.split() if spaced else list(map(str.strip, line.split("\t"))) for line in lines], separator


def _usual_width(rows: list[list[str]]) -> int:
    return sorted(map(len, rows))[len(rows) // 5] if rows else 1


def detected(rows: list[list[str]]) -> dict[str, int]:
    width = _usual_width(rows)
    rows = [row for row in rows if len(row) >= width]
    word = next((i for i in range(width - 1) if not all(row[i].isdecimal() for row in rows)), width - 1)
    others = range(word + 1, width)
    words = [row for row in rows if row[word].isalpha()] or rows
    alike = {i: sum(row[i][:2].lower() == row[word][:2].lower() for row in words) / len(words) for i in others}
    changed = {i: sum(row[i].lower() != row[word].lower() for row in words) for i in others}
    places = {"word": word}
    if lemmas := [i for i in others if alike[i] > 0.5]:  # of those like the word, a lemma departs from it most
        suffixed = [i for i in lemmas if all(re.search(r".-\w$", row[i]) for row in words)]
        best = max(lemmas, key=lambda i: (i not in suffixed and changed[i] > 0, changed[i]))
        places["lempos" if best in suffixed else "lemma"] = best
    values = {i: {row[i] for row in rows} for i in others if i not in lemmas}
    if tags := [i for i, seen in values.items() if any(any(map(str.isalpha, value)) for value in seen)]:
        kinds = len({row[word] for row in rows})  # a column with as many values is a reading or a translation
        places["tag"] = max(tags, key=lambda i: (values[i] <= UNIVERSAL, len(values[i]) < max(200, kinds / 2)))
    return places


def is_vertical(lines: Sequence[str]) -> bool:
    """Short verse, dialogue, glossaries and tables also have few words a line, so two signs must agree."""
    rows, separator = token_rows(lines)
    width = _usual_width(rows)
    regular = [row[:width] for row in rows if len(row) == width or (separator and len(row) > width)]
    if len(regular) < max(3, 0.9 * len(rows)):
        return False
    if sum(any(cell.count(" ") > 2 and "=" not in cell for cell in row) for row in rows) > 0.2 * len(rows):
        return False  # a column holds running text
    places = detected(regular)
    words = [row[places["word"]] for row in regular]
    if sum(" " in word or "</" in word or not 0 < len(word) < 25 for word in words) > 0.1 * len(words):
        return False
    tags = [row[places["tag"]] for row in regular] if "tag" in places else []
    if sum(" " in tag for tag in tags) > 0.1 * len(tags):
        return False
    codes = (sum(bool(_CODE.fullmatch(row[i])) for row in regular) for i in range(places["word"] + 1, width))
    coded = max(codes, default=0) > (0.5 if separator else 0.8) * len(words) > sum(map(str.isupper, words))
    structured = any(TAG_LINE.fullmatch(line) for line in lines)
    punctuated = not _MARKS.isdisjoint(words)
    lemmatised = bool(tags) and len(places) > 2
    if width == 1:
        return structured and punctuated
    if not separator:
        return coded and (punctuated or lemmatised or len(rows) >= 10)
    return coded + structured + punctuated + lemmatised + (bool(tags) and "" in lines[1:-1]) >= 2
