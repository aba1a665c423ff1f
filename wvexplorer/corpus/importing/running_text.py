"""The check that what a reader made of a file is running text, before any of it is counted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from wvexplorer.base.io.text_files import BadFile
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.importing import garbling

if TYPE_CHECKING:
    from wvexplorer.corpus.readers.source import Source

_HELD = 20_000  # characters of a file that are read before it is judged
_WINDOWS, _WINDOW = 8, 1000  # of a long text, so many stretches of so many characters are judged


class NotRunningText(BadFile):
    """It stops an import, where other faults only skip the file."""


@dataclass(frozen=True)
class _Sign:
    what: str
    clues: str  # characters, one of which is in every match
    pattern: str
    remedy: str = "clean it first"
    per_word: float = 0  # the matches that it takes
    per_line: float = 0
    fewest: int = 3

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        """A search for the line break is many times quicker than one for ^."""
        return re.compile(f"\n{self.pattern[1:]}" if self.pattern[0] == "^" else self.pattern, re.MULTILINE)

    def example(self, text: str, clues: int) -> str | None:
        """The first match, if there are enough."""
        if clues < self.fewest or clues < self.per_word * len(text) / 20:
            return None
        found = self._compiled.findall(f"\n{text}")
        if len(found) < self.fewest:
            return None
        words, lines = len(text.split()), sum(map(bool, map(str.strip, text.split("\n"))))
        return found[0] if len(found) >= max(self.per_word * words, self.per_line * lines) else None


_DAY, _CLOCK = r"\d{1,4}[-./]\d\d?[-./]\d{2,4}", r"\d\d?:[0-5]\d"
_FORMAT = "choose its file format (--file-format)"
_SIGNS = [
    _Sign(
        "markup",
        "<",
        r"</[A-Za-z][\w:.-]*>|<(?i:p|br ?/?|h\d?)>|<[A-Za-z][\w:.-]*(?:\s+[\w:-]+=[^<>]{1,300}|\s*/)>"
        r"|<[A-Z] [^<>\n]{1,60}>|<[\w:-]*[$#][^<>\n]{0,40}>",
        _FORMAT,
        per_word=0.008,
        fewest=2,
    ),
    _Sign("markup", "\\", r"\\(?!n)[A-Za-z]{2,}|\\[xu][\da-f]{2}", per_word=0.04, fewest=5),
    _Sign("markup", "[{", r"\[\[[^\[\]\n]+\]\]|\{\{[^{}\n]+", per_word=0.03),
    _Sign("markup", ":", r'"\w+": ?["\d\[{]', _FORMAT, per_word=0.05),
    _Sign("tags", "(", r"\([^\s()]+\s+(?=\()|\([A-Z][^\s()]* [^\s()]+\)", per_word=0.2, fewest=5),
    _Sign("tags", "/_|", r"(?<![^\s(])[^\s/_|#@]+[/_|][A-Za-z][\w$+-]*(?![^\s/_|)])", _FORMAT, per_word=0.4, fewest=6),
    _Sign("tiers", "%", r"^%[a-z]{3,4}:\s.{0,30}", _FORMAT, per_line=0.1, fewest=2),
    _Sign("time codes", ":", rf"{_DAY},? {_CLOCK}|{_CLOCK}[:.,\d]* ?--> ?{_CLOCK}", per_word=0.02, per_line=0.2),
    _Sign("time codes", ":", rf"{_CLOCK}:[0-5]\d|[\[(]{_CLOCK}[\])]", per_word=0.005, per_line=0.2),
    _Sign("time codes", ":", rf"^(?:(?:[^\s\d]+ +){{0,3}}{_CLOCK} *$|{_CLOCK}\s+[-<].{{0,20}})", per_line=0.3),
    _Sign("reading aids", "《［", r"《[ぁ-ヿ]+》|［＃[^］]*］", per_line=0.1),
    _Sign("numbered lines", "\n", r"^ *\[?\d+(?:[.:]\d+)*\]?[\t ]+[^\s:.)-].{0,20}", _FORMAT, per_line=0.8),
    _Sign("columns", "\t", r"^(?:[^\t\n]+\t(?:[^\t\n]*\t.{1,20}|[\d.]+$)|\S*\d\S*\t.{0,20})", _FORMAT, per_line=0.8),
    _Sign(
        "columns", "\n", r'^(?:[!-+.-:<-~]+(?:[,;][!-+.-:<-~]*){2,}$|\d+[,;]["A-Za-z].{0,20})', _FORMAT, per_line=0.8
    ),
]
_BY_CLUE = {clue: [sign for sign in _SIGNS if clue in sign.clues] for each in _SIGNS for clue in each.clues}
_EXPORT_FIELDS = (  # of news databases and mailboxes; they are few, so the whole beginning is searched
    *("LOAD-DATE:", "BYLINE:", "\nLENGTH:", "PUBLICATION-TYPE:", "Load-Date:", "\nEnd of Document"),
    *("ProQuest document ID:", "Publication title:", "Message-ID:", "Content-Type:", "MIME-Version:", "Newsgroups:"),
)


def checked(documents: Iterator[Document], source: "Source") -> Iterator[Document]:
    """The same documents, once their beginning has passed."""
    if source.options.repair_letters:
        documents = map(garbling.repaired, documents)
    held: list[Document] = []
    texts: list[str] = []
    room = _HELD
    for document in documents:
        split = document.sentences is not None
        parts: Iterator[Any] = iter(document.sentences if document.sentences is not None else document.text)
        taken = []
        for part in parts:
            taken.append(part)
            texts.append(" ".join(part.forms) if split else part)
            if (room := room - len(texts[-1])) <= 0:
                break
        whole = chain(taken, parts) if room <= 0 else taken
        held.append(Document(document.name, () if split else whole, whole if split else None, document.metadata))
        if (room := room - 1) <= 0:
            break
    if seen := fault_in("\n".join(texts), source.keep_lines, "" if source.options.encoding else source.encoding):
        what, example, remedy = seen
        found = f"{what}, such as “{' '.join(example.split())[:60]}”"
        if source.options.if_not_text == "stop":
            choices = f"{remedy}, leave it out (--if-not-text skip) or read it as it is (--if-not-text keep)"
            raise NotRunningText(source.name, f"does not look like running text: it has {found}; {choices}")
        if source.options.if_not_text == "skip":
            raise source.refuse(f"does not look like running text: it has {found}")
        source.remark(f"{what} went into the counts, as you chose")
    return chain(held, documents)


def fault_in(text: str, tokenised: bool = False, detected: str = "") -> tuple[str, str, str] | None:
    """What was seen that is no running text, an example, and what the user can do about it."""
    if found := garbling.misread(text, detected):
        return "garbled letters", found[0], f"choose its encoding, which is probably {found[1]} (--encoding {found[1]})"
    if ":" in text and len(fields := [field for field in _EXPORT_FIELDS if field in text]) > 1:
        return "the fields of an export", fields[0], _Sign.remedy
    if len(text) > _WINDOWS * _WINDOW:
        step = len(text) // _WINDOWS
        text = "\n".join(text[at : at + _WINDOW] for at in range(0, step * _WINDOWS, step))
    for clue, signs in _BY_CLUE.items():
        if clue in text and not (tokenised and clue == "_"):
            clues = text.count(clue)
            for sign in signs:
                if example := sign.example(text, clues):
                    return sign.what, example, sign.remedy
    if example := garbling.decoded_wrongly(text):
        return "garbled letters", example, "choose its encoding (--encoding), repair the letters (--repair-letters)"
    if example := garbling.scrambled(text):
        return "garbled letters", example, "run text recognition (OCR) on the original"
    return None
