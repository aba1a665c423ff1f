"""An open file, and which reader it needs."""

import functools
import importlib
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from wvexplorer.base.io.archives import suffix_of, without_packing
from wvexplorer.base.io.text_files import BadFile, TextStream
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.importing.read_options import ReadOptions
from wvexplorer.corpus.importing.running_text import checked
from wvexplorer.corpus.readers import recognition

if TYPE_CHECKING:
    from wvexplorer.corpus.readers.speakers import Speakers

_FOLDERS = {
    "annotation": ("conllu", "tagged", "vertical"),
    "documents": ("epub", "html", "odt", "pdf", "rtf", "word"),
    "speech": ("chat", "elan", "subtitles", "textgrid"),
}
LARGEST_WHOLE = 500_000_000  # bytes, for what cannot be read in pieces

_UNREAD = {".doc", ".pages", ".mobi", ".pptx", ".ppt"}
_NOT_TEXTS = {".css", ".js", ".svg", ".xsl", ".xsd", ".dtd", ".rng", ".rnc", ".regi", ".py", ".wvx", ".vec"}


class _Text(TextStream):
    """A text whose start can be looked at before it is read."""

    _begun: Iterator[str] | None = None

    def start(self) -> str:
        blocks = super().__iter__()
        first = next(blocks, "")
        self._begun = chain([first] if first else [], blocks)
        return first[: recognition.SAMPLE]

    def __iter__(self) -> Iterator[str]:
        return self._begun or super().__iter__()


@dataclass
class Source:
    name: str
    stream: io.BufferedReader
    options: ReadOptions
    keep_lines: bool
    progress: Progress
    notes: list[str]
    columns: list[str] = field(default_factory=list)  # a reader of records adds theirs
    speakers: "Callable[[], Speakers] | None" = None  # as the files around this one list them
    remarks: list[str] = field(default_factory=list)  # each completes “In this file, …”; files that agree share a note
    text: _Text = field(init=False)
    format: str = ""  # as the account shows it; a reader may say more exactly
    decoded: bool = True  # False for formats that have no encoding of their own

    def __post_init__(self) -> None:
        self.text = _Text(self.stream, self.name, self.options.encoding)

    @property
    def encoding(self) -> str:
        return self.text.encoding if self.decoded else ""

    @property
    def undecodable(self) -> int:
        return self.text.undecodable

    def refuse(self, reason: str) -> BadFile:
        return BadFile(self.name, reason)

    def whole(self) -> bytes:
        self.decoded = False
        data = bytearray()
        while block := self.stream.read(1 << 20):
            data += block
            self.check_size(len(data))
        return bytes(data)

    def whole_text(self) -> str:
        blocks, size = [], 0
        for block in self.text:
            self.check_size(size := size + len(block))
            blocks.append(block)
        return "".join(blocks)

    def remark(self, remark: str) -> None:
        if remark not in self.remarks:
            self.remarks.append(remark)

    def check_size(self, size: int) -> None:
        if size > LARGEST_WHOLE:
            raise self.refuse(f"holds a document of over {LARGEST_WHOLE // 10**6} MB; split it, or save it as text")

    def documents(self) -> Iterator[Document]:
        self.format = self.options.file_format or self._recognise()
        return checked(_reader(self.format)(self), self)

    def _recognise(self) -> str:
        suffix, start = suffix_of(self.name), self.stream.peek(1)[:8]
        if not start:
            raise self.refuse("is empty; choose a file with text in it")
        if start.startswith((b"%PDF-", b"{\\rtf")):
            return "pdf" if start[:1] == b"%" else "rtf"
        if suffix in _UNREAD:
            raise self.refuse("is in a format that cannot be read; save it as docx or plain text")
        if suffix in (".7z", ".rar", ".zst"):
            raise self.refuse("is a kind of archive that cannot be read; unpack it first")
        if suffix in _NOT_TEXTS:
            raise self.refuse("is not a text, to judge by its name; choose a file format if it is one")
        if recognition.are_ngrams(self.stream):
            remedy = "make models of them with File > Open n-grams, or “wvexplorer ngrams”"
            raise self.refuse(f"holds n-grams, which have counts but no documents or running text; {remedy}")
        named = recognition.BY_SUFFIX.get(suffix)
        if named and (suffix not in recognition.OPEN_TO_DOUBT or start.startswith(b"PK")):
            return named
        found = recognition.by_contents(self.text.start(), self.keep_lines)
        return found if found and (not named or found in recognition.OVERRULING[named]) else named or "text"


@functools.cache
def _reader(file_format: str) -> Callable[[Source], Iterator[Document]]:
    folder = next((f".{name}" for name, formats in _FOLDERS.items() if file_format in formats), "")
    return importlib.import_module(f"{__package__}{folder}.{file_format}").read


def archive_kind(name: str, stream: io.BufferedReader, options: ReadOptions) -> str | None:
    """Either zip or tar, if the file is an archive."""
    start, suffix = stream.peek(512), suffix_of(without_packing(name))
    if suffix == ".zip" or (not suffix and start.startswith(b"PK\x03\x04") and not options.file_format):
        return "zip"
    return "tar" if start[257:262] == b"ustar" or suffix in (".tar", ".tgz", ".tbz2", ".txz") else None
