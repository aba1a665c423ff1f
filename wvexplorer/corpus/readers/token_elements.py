"""Words that XML marks one by one, as in <w lemma="mill" pos="NOUN">, with their annotation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wvexplorer.corpus.document import Sentence
from wvexplorer.corpus.readers.annotation.annotated import LONGEST_SENTENCE, STOPS
from wvexplorer.corpus.tokenise import splitting

# Marks among the gathered text, like those of `markup`. A token is WORD or SIGN, a number, FORM, its letters and END.
_WORD, _SIGN, _FORM, _END, _GLUE = "\x04\x05\x06\x07\x08"
_TOKEN = re.compile(f"[{_WORD}{_SIGN}](\\d+){_FORM}([^{_WORD}{_SIGN}{_END}]*){_END}")
_MARKS = re.compile(f"[{_WORD}{_SIGN}]\\d+{_FORM}|{_END}")
_GLUED = re.compile(f" ?{_GLUE}[ {_GLUE}]*")
_UNIVERSAL_TAG = re.compile(r"UPosTag=(\w+)")


class TokenMarker:
    """Marks the tokens while the text is gathered, so that corrections and divided words are dealt with first."""

    def __init__(self) -> None:
        self._annotations = [("", "")]

    def marks(self, element: Any, is_word: bool, stand_off: Mapping[str, str] | None = None) -> tuple[str, str]:
        """What stands before and after a token's letters."""
        given = {**element.attrib, **(stand_off or {})}
        universal = _UNIVERSAL_TAG.search(given.get("msd", ""))
        lemma = given.get("lemma") or given.get("hw") or ""
        names = ["upos", "pos", "c5", "ctag", "tag"]
        if lemma or given.get("type", "").isupper():  # without either, these may be about anything
            names += ["type", "msd", "ana"]
        tag = universal[1] if universal else next(filter(None, map(given.get, names)), "").lstrip("#")
        part, join = given.get("part"), given.get("join")
        before = _GLUE if join in ("left", "both") or part in ("M", "F") else ""
        after = _GLUE if join in ("right", "both") or part in ("I", "M") else ""
        if part not in ("M", "F"):
            if lemma or tag:
                self._annotations.append((lemma, tag))
            before += f"{_WORD if is_word else _SIGN}{len(self._annotations) - 1 if lemma or tag else 0}{_FORM}"
        return before, after if part in ("I", "M") else _END + after

    def resolved(self, texts: Sequence[str], sentences_marked: bool) -> list[list[Sentence] | list[str]]:
        """Each text as sentences if most of their words are annotated, and otherwise as it is written."""
        texts = [_GLUED.sub("", text.replace(_END + _WORD, f"{_END} {_WORD}")) for text in texts]
        if len(self._annotations) - 1 <= sum(text.count(" ") for text in texts) / 2:
            return [[_MARKS.sub("", text) + "\n"] for text in texts]
        return [
            [sentence for line in text.split("\n") for sentence in self._sentences(line, sentences_marked)]
            for text in texts
        ]

    def _sentences(self, line: str, marked: bool) -> Iterator[Sentence]:
        tokens = list(self._tokens(line))
        start = 0
        for end, (form, *_) in enumerate(tokens, 1):
            if end == len(tokens) or end - start >= LONGEST_SENTENCE or (not marked and form in STOPS):
                forms, lemmas, tags, spaces = zip(*tokens[start:end], strict=True)
                yield Sentence(forms, lemmas if any(lemmas) else None, tags if any(tags) else None, spaces)
                start = end

    def _tokens(self, line: str) -> Iterator[tuple[str, str, str, bool]]:
        """Form, lemma, tag and whether a space follows. What stands between the marked tokens is split as usual."""
        before, *rest = _TOKEN.split(line)
        yield from _unmarked(before)
        for number, form, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if form.strip():
                yield form.strip(), *self._annotations[int(number)], form[-1] == " " or after[:1] == " "
            if after.strip():
                yield from _unmarked(after)


def _unmarked(text: str) -> Iterator[tuple[str, str, str, bool]]:
    pieces = splitting.split(_MARKS.sub("", text), "unicode")
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=False):
        if not splitting.is_space(piece):
            yield piece, "", "", following == " "
