"""Tell hard-wrapped prose from text with a sentence, verse or entry on each line, and rejoin it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wvexplorer.base.io.text_files import BadFile

PIECE = 1 << 20  # characters
LONGEST_RUN = 1 << 26  # bytes without a space or a line break

_BREAKS = "\n \t\u3000。"  # the best first
_SAMPLE = 12_000
_STOPS = ".!?…。！？؟।॥"
_CLOSERS = "\"'”’»«“)]」』_* \t"
_PUNCTUATION = re.compile(f"[{_STOPS},;،]")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_HYPHENS = "-\u2010\u00ad¬⸗"
_EDGES = ".,;:!?\"'“”‘’()[]_"


def in_pieces(blocks: Iterable[str]) -> Iterator[str]:
    """The same text in pieces of moderate size that end at a line end, or else at a space, and never inside a word."""
    held, run, size = "", list[str](), 0
    for block in blocks:
        held += block
        at = 0
        while len(held) - at > PIECE:
            end = next(filter(None, (held.rfind(mark, at, at + PIECE) + 1 for mark in _BREAKS)), 0)
            run.append(held[at : end or at + PIECE])
            at += len(run[-1])
            if end:
                yield "".join(run) + ("" if held[end - 1].isspace() else " ")
                run, size = [], 0
            elif (size := size + len(run[-1].encode(errors="replace"))) > LONGEST_RUN:
                raise BadFile("The text", "runs for over 64 MB without a space or line break; check that it is text")
        held = held[at:]
    if held:
        yield "".join([*run, held, "" if held[-1].isspace() else "\n"])


def wrap_width(text: str) -> int | None:
    """The width at which the text was wrapped, or None if its line breaks mean something.

    Wrapped lines stop in mid-sentence, when the next word would not fit; unlike verse, they go on in lower case.
    """
    start = max(0, (len(text) - _SAMPLE) // 2)  # the middle is past any title page and contents
    sample = text[start : start + _SAMPLE]
    lines = [line.rstrip() for line in sample.split("\n")[1 if start else 0 :]]
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    unfinished = [pair for pair in breaks if pair[0].rstrip(_CLOSERS)[-1:] not in _STOPS]
    if not unfinished or len(unfinished) < 0.4 * len(breaks):
        return None
    unfinished = [pair for pair in unfinished if pair[0][-1] not in ",;:"] or unfinished  # those may end a paragraph
    lengths = sorted(len(line) for line, _ in unfinished)
    width = lengths[int(0.9 * len(lengths))]
    unspaced = sample.count(" ") < len(sample) / 25 and bool(_UNSPACED.search(sample))
    if width > 250 or (not unspaced and sum(" " in line.lstrip() for line, _ in unfinished) < len(unfinished) / 2):
        return None
    words = [following.split(None, 1)[0] for _, following in unfinished]
    reach = [len(line) + 1 + (0 if unspaced else len(word)) for (line, _), word in zip(unfinished, words, strict=True)]
    lower, upper = (sum(test(word[0]) for word in words) for test in (str.islower, str.isupper))
    if upper > max(3 * lower, len(words) / 2) and not sample.isupper():
        return None
    if not unspaced and len(_PUNCTUATION.findall(sample)) * 400 < len(sample):  # then only an exact fit is evidence
        exact = sum(length > lengths[-1] for length in reach) >= 0.97 * len(reach)
        return width if exact and len(set(lengths)) > 2 and len(reach) >= 8 and width >= 55 else None
    if len(reach) < 8 and lower and any(stop in sample for stop in _STOPS):
        return width
    full = sum(length > 0.85 * width for length in reach)
    return width if full >= max(0.55 * len(reach), 2) and width >= 15 else None


def unwrapped(pieces: Iterable[str], width: int) -> Iterator[str]:
    """Rejoin lines, and words that were divided. Paragraphs, verse and headings keep their breaks."""
    held = ""
    for piece in pieces:
        text = held + piece
        lines = text.split("\n")
        unfinished = lines.pop()
        if not lines:
            held = ""
            yield text
            continue
        held = f"{lines[-1]}\n{unfinished}"
        mender, joined = Mender(text), []
        lines = [line.strip() for line in lines]
        verse = _verse(lines) if width else set()
        for i, (line, following) in enumerate(pairwise(lines)):
            if not line or not following or i in verse or (len(line) < 0.6 * width and not following[0].islower()):
                joined.append(line + "\n")
            elif line[-1] in _HYPHENS and line[-2:-1].isalpha():
                joined.append(mender.before(line, following))
            elif line[-1] >= "\u0e00" and _UNSPACED.match(line[-1]) and _UNSPACED.match(following):
                joined.append(line)
            else:
                joined.append(line + " ")
        yield "".join(joined)
    yield held.lstrip(" \t")


def _verse(lines: list[str]) -> set[int]:
    """The lines in long runs that all start with a capital, as prose hardly ever does."""
    starts = "".join([" " if not line else "A" if line[0].isupper() and not line.isupper() else "a" for line in lines])
    return {i for run in re.finditer(r"A{6,}|(?<!\S)A{4,5}(?!\S)", starts) for i in range(run.start(), run.end() - 1)}


class Mender:
    """Decides whether a hyphen at the end of a line belongs to the word, by how the text spells it elsewhere."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._counts: Counter[str] = Counter()

    def before(self, line: str, following: str) -> str:
        """`line`, which ends in a hyphen, as it should stand directly before `following`."""
        if line[-1] not in "-\u2010":
            return line[:-1]
        if not self._counts:
            for word, count in Counter(self._text.lower().split()).items():
                self._counts[word.strip(_EDGES)] += count
        counts = self._counts
        left, right = line[:-1].rsplit(None, 1)[-1].strip(_EDGES), following.split(None, 1)[0].strip(_EDGES)
        if right[:1].isupper() and not left.isupper():
            return line
        left, right = left.lower(), right.lower()
        solid, hyphenated = counts[left + right], counts[f"{left}-{right}"]
        if solid or hyphenated:
            return line if hyphenated > solid else line[:-1]
        if right in ("and", "or", "und", "oder"):  # as in “pre- and post-war”
            return line + " "
        return line if counts[left] and counts[right] > 1 else line[:-1]
