"""What annotated texts and transcripts share: a stream of sentences, cut into documents by text and by speaker."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.metadata import PART_OF, described
from wvexplorer.corpus.readers.wrapping import in_pieces

LONGEST_SENTENCE = 10_000  # tokens; a file that marks no sentences is cut at this length
STOPS = {".", "!", "?", "。", "！", "？", "।"}  # the tokens that end a sentence where the file marks none
OF_THE_SPEAKER = re.compile(r"speaker.*|who|party|sex|gender")
_MOST_HELD = 50_000  # sentences of other speakers, after which their documents are handed on

Voice = tuple[tuple[str, str], ...]  # fields that may change from sentence to sentence, such as speaker and date


@dataclass(eq=False)
class Heading:
    """The start of a text. Its fields may grow until its first sentence."""

    name: str
    fields: dict[str, str] = field(default_factory=dict)


Turn = tuple[Heading, Voice, Sentence | str]  # a string is text that is still to be split into words


def documents_of(turns: Iterable[Turn]) -> Iterator[Document]:
    """One document for each text or, where its sentences have several voices, for each of those."""
    for heading, group in groupby(turns, key=itemgetter(0)):
        names: Counter[str] = Counter()
        for voice, parts in _by_voice(group):
            speaker = next((value for key, value in voice if key in ("speaker", "who", "speaker_id", "tier")), "")
            name = f"{heading.name}:{speaker}" if speaker else heading.name
            names[name] += 1
            name += f":{names[name]}" if names[name] > 1 else ""
            metadata = described([*heading.fields.items(), *voice])
            if name != heading.name:
                metadata[PART_OF] = heading.name
            first = next(parts)
            if isinstance(first, str):
                yield Document(name, in_pieces(chain([first], parts)), metadata=metadata)
            else:
                yield Document(name, sentences=chain([first], parts), metadata=metadata)


def _by_voice(turns: Iterator[Turn]) -> Iterator[tuple[Voice, Iterator[Any]]]:
    """The first voice is handed on as it is read, and the others are held meanwhile."""
    held: dict[Voice, list[Sentence | str]] = {}

    def own(first: Turn) -> Iterator[Sentence | str]:
        room = _MOST_HELD
        for _, voice, part in chain([first], turns):
            if voice == first[1]:
                yield part
            else:
                held.setdefault(voice, []).append(part)
                if not (room := room - 1):
                    return

    for turn in turns:
        parts = own(turn)
        yield turn[1], parts
        deque(parts, 0)
        yield from ((voice, iter(others)) for voice, others in held.items())
        held.clear()
