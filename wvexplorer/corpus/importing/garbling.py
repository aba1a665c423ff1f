"""Letters that were decoded wrongly before the file was saved, or that a PDF's fonts map to other letters."""

import dataclasses
import re
from string import ascii_letters, ascii_lowercase

from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.tokenise.languages import stop_words

_UNREADABLE = re.compile(r"[\x01-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]|\(cid:\d+\)")
_KINDS = bytes(
    ord("v" if char in "aeiouyAEIOUY" else "c" if char in ascii_letters else " " if char in " \t\n" else "?")
    for char in map(chr, range(256))
)
_TWO_ALPHABETS = re.compile("[A-Za-z][Ͱ-ӿ]|[Ͱ-ӿ][A-Za-z]")  # Latin beside Greek or Cyrillic
_GLANCE = 400  # characters whose share of vowels clears most texts
_SHIFTS = [str.maketrans(ascii_lowercase, ascii_lowercase[by:] + ascii_lowercase[:by]) for by in range(1, 26)]


def decoded_wrongly(text: str) -> str | None:
    """An example, if most words with letters beyond ASCII are like “cafÃ©”."""
    if text.isascii():
        return None
    from ftfy import fix_encoding
    from ftfy.chardata import UTF8_DETECTOR_RE

    words = [word[:100] for word in text.replace("\n", " ").split(" ") if not word.isascii()][:40]
    suspect = [word for word in words if UTF8_DETECTOR_RE.search(word)]
    if len(suspect) < max(1, len(words) / 2, len(text) / 4000):
        return None
    return suspect[0] if fix_encoding(line := " ".join(suspect)) != line else None


def misread(text: str, encoding: str) -> tuple[str, str] | None:
    """An example and a likelier encoding, if the detected one has garbled the text."""
    if text.isascii() or not encoding or encoding.startswith(("utf", "ascii")):
        return None
    words = [word for word in text.split() if not word.isascii()][:200]
    again = " ".join(words).encode(encoding, "replace").decode(errors="replace")
    broken = again.count("\ufffd")
    if sum(not char.isascii() for char in again) - broken > max(2, 2 * broken):  # one stray byte rules UTF-8 out
        return words[0], "utf-8"
    mixed = [word for word in words if _TWO_ALPHABETS.search(word)]
    return (mixed[0], "cp1252") if 2 * len(mixed) > len(words) else None


def repaired(document: Document) -> Document:
    from ftfy import fix_encoding

    def text(piece: str) -> str:
        return "\n".join(line if line.isascii() else fix_encoding(line) for line in piece.split("\n"))

    def sentence(old: Sentence) -> Sentence:
        lemmas = old.lemmas and list(map(text, old.lemmas))
        return dataclasses.replace(old, forms=list(map(text, old.forms)), lemmas=lemmas)

    if document.sentences is None:
        return dataclasses.replace(document, text=map(text, document.text))
    return dataclasses.replace(document, sentences=map(sentence, document.sentences))


def scrambled(text: str) -> str | None:
    """An example, if the text is largely unprintable, or its Latin letters spell nothing that could be said."""
    kinds = text[len(text) // 3 :][:_GLANCE].encode().translate(_KINDS)
    vowels, consonants = kinds.count(b"v"), kinds.count(b"c")
    others = len(kinds) - vowels - consonants - kinds.count(b" ")
    if 2 * vowels > consonants > 2 * others:
        return None
    if sum(map(len, _UNREADABLE.findall(text))) > max(5, len(text) / 8):
        return repr(text.strip()[:40])[1:-1]
    words = re.findall(r"(?<![^\s\"“(])[A-Za-z]+(?![^\s.,;:!?\"”)])", text) if consonants > others else []
    if len(words) < max(6, len(text.split()) / 2):
        return None
    long = [word.lower() for word in words if len(word) > 2]
    unspeakable = sum(not re.search("[aeiouy]", word) for word in set(long)) > max(12, 0.33 * len(set(long)))
    return " ".join(words[:8]) if unspeakable or _shifted_english(" ".join(long)) else None


def _shifted_english(text: str) -> bool:
    """Whether moving every letter along the alphabet gives many more function words, as “wkh” gives “the”."""
    stops = stop_words("en")

    def share(text: str) -> float:
        words = text.split()
        found = [word for word in words if word in stops]
        return len(found) / len(words) if len(found) > 1 and ("the" in found or len(set(found)) > 3) else 0

    return share(text) < 0.05 and any(share(text[:1000].translate(shift)) > 0.2 for shift in _SHIFTS)
