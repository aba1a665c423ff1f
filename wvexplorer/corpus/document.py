"""What a reader hands to the tokeniser."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

MetadataValue = str | int | float


@dataclass(slots=True)  # a frozen one takes four times as long to make
class Sentence:
    """Tokens that the source has already split, with its own annotation where it has any."""

    forms: Sequence[str]
    lemmas: Sequence[str] | None = None
    tags: Sequence[str] | None = None  # parts of speech
    space_after: Sequence[bool] | None = None  # for showing the text; None puts a space after every token
    heads: Sequence[int] | None = None  # the number of each token's head, from 1; 0 for none
    relations: Sequence[str] | None = None  # to the head; given with `heads`


@dataclass(slots=True)
class Document:
    """Has either `text` or `sentences`. Both may be lazy, and must be used up before the next document is taken."""

    name: str
    text: Iterable[str] = ()  # pieces of up to a few million characters, each ending at white space; newlines are \n
    sentences: Iterable[Sentence] | None = None
    metadata: Mapping[str, MetadataValue] = field(default_factory=dict)


@dataclass
class Account:
    """What an import did with every file and token."""

    read: list[tuple[str, str, str]] = field(default_factory=list)  # file, format, encoding
    skipped: list[tuple[str, str]] = field(default_factory=list)  # file, reason
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list, kw_only=True)  # that a text column could be chosen from
