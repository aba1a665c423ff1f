"""CHAT transcripts of CHILDES and TalkBank: the main tier, with the lemmas and tags of %mor."""

import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from rustling.chat import CHAT

from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.readers.annotation.annotated import Heading, Turn, Voice, documents_of
from wvexplorer.corpus.readers.source import Source

_WITHIN_A_WORD = re.compile(r"(?<=\w)[:^](?=\w)|(?<=\w):$")  # lengthening and pauses
_STEM = re.compile(r"(?:^|\|)([^-&=|+~]+)")


def read(source: Source) -> Iterator[Document]:
    text = source.whole_text()
    try:
        with warnings.catch_warnings(action="ignore"):  # of a %mor that does not fit; those words get no annotation
            tagged = CHAT.from_strs([text], parallel=False, strict=False)
        plain = CHAT.from_strs([text], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    except ValueError:
        raise source.refuse("is not a valid CHAT transcript; run CLAN's CHECK on it") from None
    return documents_of(_turns(plain, tagged, source.name))


def _turns(plain: CHAT, tagged: CHAT, name: str) -> Iterator[Turn]:
    [headers] = plain.headers()
    heading = Heading(name, {"date": str(headers.date or ""), "language": ", ".join(headers.languages)})
    voices = {each.code: _voice(each) for each in headers.participants}
    for words, annotated in zip(plain.utterances(), tagged.utterances(), strict=True):
        if words.participant and (tokens := [each for each in annotated.tokens or words.tokens or () if each.word]):
            yield heading, voices.get(words.participant, (("speaker", words.participant),)), _sentence(tokens)


def _voice(participant: Any) -> Voice:
    months = str(round(participant.age.in_months())) if participant.age else ""
    traits = {"speaker name": participant.name, "role": participant.role, "sex": participant.sex or ""}
    return ("speaker", participant.code), *traits.items(), ("age in months", months)


def _sentence(tokens: Sequence[Any]) -> Sentence:
    forms = [_WITHIN_A_WORD.sub("", token.word) for token in tokens]
    if not any(token.mor for token in tokens):
        return Sentence(forms)
    lemmas, tags = [], []
    for form, token in zip(forms, tokens, strict=True):
        *prefixes, tag = (token.pos or "").split("#")
        stems = _STEM.findall(token.mor or "") if tag not in ("", "cm", "end", "beg") else []
        lemmas.append("".join(prefixes) + "+".join(stems) if stems else form)
        tags.append(tag)
    return Sentence(forms, lemmas, tags)
