"""An open file, and which reader it needs."""

import functools
import importlib
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from wvexplorer.base.archives import suffix_of, without_packing
from wvexplorer.base.progress import Progress
from wvexplorer.base.text_files import BadFile, TextStream
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.reading import ReadOptions

LARGEST_WHOLE = 500_000_000  # bytes, for what cannot be read in pieces

_SUFFIXES = {
    "table": ".csv .tsv .tab .xlsx .xlsm .xls .ods",
    "json": ".jsonl .ndjson .json",
    "xml": ".xml .tei",
    "html": ".html .htm .xhtml",
    "word": ".docx .docm",
    "pdf": ".pdf",
    "conllu": ".conllu .conll",
    "vertical": ".vrt .vert .vertical",
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_SIGNS = {
    "pdf": rb"%PDF-",
    "conllu": rb"(?:#.*\n\s*)*1(?:-\d+)?(?:\t[^\t\n]+){9}\r?\n",
    "vertical": rb"(?:<.*>\s*\n)+(?:[^<\s][^\t\n]{0,80}\t.*\n(?:<.*>\s*\n)*){3}",
    "html": rb"(?i:(?:<\?xml.*?>\s*)?<(?:!doctype html|html)\b)",
    "xml": rb"<\?xml\b|<TEI\b|<teiCorpus\b",
}
_SIGN = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:%b)" % b"|".join(b"(?P<%b>%b)" % (k.encode(), v) for k, v in _SIGNS.items())
)
_UNREAD = {".doc", ".rtf", ".odt", ".pages", ".epub", ".pptx", ".ppt"}
_NOT_TEXTS = {".css", ".js", ".svg", ".xsl", ".xsd", ".dtd", ".rng", ".py", ".wvx", ".vec"}


@dataclass
class Source:
    name: str
    stream: io.BufferedReader
    options: ReadOptions
    keep_lines: bool
    progress: Progress
    notes: list[str]
    columns: list[str] = field(default_factory=list)  # a reader of records adds theirs
    text: TextStream = field(init=False)
    format: str = ""  # as the account shows it; a reader may say more exactly
    decoded: bool = True  # False for formats that have no encoding of their own

    def __post_init__(self) -> None:
        self.text = TextStream(self.stream, self.name, self.options.encoding)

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

    def check_size(self, size: int) -> None:
        if size > LARGEST_WHOLE:
            raise self.refuse(f"holds a document of over {LARGEST_WHOLE // 10**6} MB; split it, or save it as text")

    def documents(self) -> Iterator[Document]:
        self.format = self.options.file_format or self._recognise()
        return _reader(self.format)(self)

    def _recognise(self) -> str:
        suffix, start = suffix_of(self.name), self.stream.peek(1)[:4096]
        if not start:
            raise self.refuse("is empty; choose a file with text in it")
        if suffix in _UNREAD or start.startswith(b"{\\rtf"):
            raise self.refuse("is in a format that cannot be read; save it as docx or plain text")
        if suffix in (".7z", ".rar", ".zst"):
            raise self.refuse("is a kind of archive that cannot be read; unpack it first")
        if suffix in _NOT_TEXTS:
            raise self.refuse("is not a text, to judge by its name; choose a file format if it is one")
        named = _FORMATS.get(suffix)
        if named in (None, "xml") and (sign := _SIGN.match(start)):
            return sign.lastgroup or "text"
        return named or "text"


@functools.cache
def _reader(file_format: str) -> Callable[[Source], Iterator[Document]]:
    return importlib.import_module(f"{__package__}.{file_format}").read


def archive_kind(name: str, stream: io.BufferedReader, options: ReadOptions) -> str | None:
    """Either zip or tar, if the file is an archive."""
    start, suffix = stream.peek(512), suffix_of(without_packing(name))
    if suffix == ".zip" or (not suffix and start.startswith(b"PK\x03\x04") and not options.file_format):
        return "zip"
    return "tar" if start[257:262] == b"ustar" or suffix in (".tar", ".tgz", ".tbz2", ".txz") else None
