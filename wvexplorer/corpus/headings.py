"""Find the chapter headings of a document: short lines such as “CHAPTER IV”, “Erstes Kapitel” or “第三章”."""

import bisect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.corpus.corpus import Corpus

FEWEST_WORDS = 30  # of a chapter; headings that follow sooner are a table of contents, or head the same chapter
_CONTENTS = 4  # headings in a row that make a table of contents
_LONGEST = 200  # bytes of a heading's line
_LINE = re.compile(rb"^[ \t]*(\S[^\n]{0,%d})$" % _LONGEST, re.MULTILINE)
_DIVISIONS = """chapter chap book part volume vol letter stave canto act kapitel buch teil brief chapitre livre partie
    lettre capítulo capitulo capítol libro livro parte capitolo hoofdstuk boek luku rozdział kapitola fejezet bölüm
    κεφάλαιο глава часть книга розділ caput liber अध्याय الفصل פרק"""
_ROMAN = r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
_DIVISION = f"(?:{'|'.join(_DIVISIONS.split())})"
_NUMBERED = re.compile(rf"{_DIVISION}\.?\s+(?:\d+|{_ROMAN})\b(?P<title>.*)", re.IGNORECASE)
_SPELLED = re.compile(
    rf"{_DIVISION}\s+(?:the\s+)?[\w-]+\s*(?:\.?|[.:—–]\s.*)|\w+(?:tes|ter)\s+{_DIVISION}\.?", re.IGNORECASE
)
_OTHER = re.compile(r"第.{1,8}[章回](?:\s.*)?|제\s?\d+\s?장.*|#{1,2} .+")
_NUMERAL = re.compile(rf"(?:\d{{1,3}}|{_ROMAN})\.?|{_ROMAN}\.\s+[^a-z]+|{_ROMAN}\. [A-Z][^.!?]{{2,60}}")


@dataclass(frozen=True)
class Heading:
    position: int  # of its first token
    text: str

    @property
    def label(self) -> list[str]:
        return re.findall(r"\w+", self.text.casefold())[:2]


def find_headings(corpus: Corpus, document: int, beginnings: Sequence[str] = ()) -> list[Heading]:
    """Where to cut. With `beginnings`, a heading is a short line that starts with one of them, in that letter case.

    Otherwise it names a chapter or the like; a document without any is cut at lines that are only a numeral.
    """
    lines = list(_short_lines(corpus, document))
    own = re.compile(rf"(?:{'|'.join(map(re.escape, beginnings))})(?!(?<=[A-Za-z])[A-Za-z])")
    tests: list[Callable[[str], object]] = [own.match] if beginnings else [_names_a_chapter, _NUMERAL.fullmatch]
    for test in tests:
        found = [Heading(_position(corpus, byte), text) for byte, text in lines if test(text)]
        cuts = _chapters(corpus, document, found)
        if sum(bool(cut.text) for cut in cuts) > (0 if beginnings else 1):  # a lone one may be chance
            return cuts
    return []


def _short_lines(corpus: Corpus, document: int) -> Iterator[tuple[int, str]]:
    for line in _LINE.finditer(corpus.store.text.bytes, *corpus.byte_range(document)):
        yield line.start(1), line[1].decode(errors="ignore").strip()


def _names_a_chapter(line: str) -> bool:
    if line[0].islower():
        return False
    if numbered := _NUMBERED.fullmatch(line):  # but not a sentence such as “Chapter 3 shows that …”
        return not numbered["title"].lstrip(" ,'’")[:1].islower()
    return bool(_SPELLED.fullmatch(line) or _OTHER.fullmatch(line))


def _position(corpus: Corpus, byte: int) -> int:
    return bisect.bisect_left(range(len(corpus.store.tokens.array)), byte, key=corpus.store.offsets)


def _chapters(corpus: Corpus, document: int, headings: list[Heading]) -> list[Heading]:
    """The headings that have a chapter under them. The first is at the start of the document, and may have no text."""
    lexicon, start, end = corpus.lexicon, int(corpus.extent.starts[document]), int(corpus.extent.ends[document])

    def words(low: int, high: int) -> int:
        return int(np.count_nonzero(lexicon.mapping[lexicon.tokens.array[low:high]] >= 0))

    cuts, run = [], list[Heading]()
    for heading, stop in zip(headings, [*(each.position for each in headings[1:]), end], strict=False):
        run.append(heading)
        if words(heading.position, stop) >= FEWEST_WORDS:
            if len(run) < _CONTENTS:
                cuts.append(Heading(run[0].position, heading.text))
            elif heading.label in (each.label for each in run[:-1]):  # the first chapter, straight after the contents
                cuts.append(heading)
            run = []
    if cuts and words(start, cuts[0].position) < FEWEST_WORDS:
        return [Heading(start, cuts[0].text), *cuts[1:]]
    return [Heading(start, ""), *cuts]
