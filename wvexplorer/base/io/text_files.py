"""Bytes to text, whatever the encoding and the line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from wvexplorer.base.errors import UserError

BLOCK = 1 << 20
LONGEST_LINE = 200_000_000  # characters, in formats that are read by the line

_COLOURS = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")  # and a terminal's other codes
_DEBRIS = re.compile(_COLOURS.pattern.decode() + "|\0")
_DISUSED = ("mac-cyrillic", "cp855", "iso8859-4", "iso8859-14", "hp-roman8")  # which win by chance
_PLAIN = bytes(range(32, 127)) + b"\t\n\f\r"  # the same in every encoding


class BadFile(UserError):
    """A file that cannot be read. `reason` completes a sentence that starts with the file's name."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"“{self.name}” {self.reason}."


def encoding_of(data: bytes, among: frozenset[str] | None = None) -> str | None:
    """The name of the codec, or None if the bytes are not text."""
    if not data.translate(None, _PLAIN):
        return "utf-8"
    import chardet

    choices: dict[str, Any] = {"include_encodings": among, "exclude_encodings": _DISUSED, "prefer_superset": True}
    return chardet.detect(_COLOURS.sub(b"", data), max_bytes=len(data), compat_names=False, **choices)["encoding"]


class TextStream:
    """Iterates over the text of a binary stream in blocks, with every line end as \\n."""

    def __init__(self, stream: IO[bytes], name: str, encoding: str | None = None) -> None:
        self.name = name
        self.encoding = encoding or "ascii"
        self.undecodable = 0
        self._stream, self._chosen = stream, encoding is not None

    def __iter__(self) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        open_question = not self._chosen
        while data := self._stream.read(BLOCK):
            if open_question:  # and it stays open for as long as the text is plain ASCII
                data += self._stream.readline(BLOCK)
                found = encoding_of(data)
                if found is None:
                    raise BadFile(self.name, "is binary, not text; save it as plain text")
                open_question = found in ("utf-8", "cp1252") and data.isascii()
                self.encoding = "ascii" if open_question else found
                decoder = codecs.getincrementaldecoder(found)("replace")
            try:
                text = line_ends.decode(decoder.decode(data)).replace("\ufeff", "")
            except UnicodeError:
                raise BadFile(self.name, f"is not in {self.encoding}; choose another encoding, or none") from None
            if self._chosen and text.count("\0") > 3 + len(text) / 500:
                raise BadFile(self.name, f"is binary, or not in {self.encoding}; choose another encoding, or none")
            text = without_debris(text)
            self.undecodable += text.count("\ufffd")
            if text:
                yield text
        if text := line_ends.decode(decoder.decode(b"", True), True):
            yield text


def without_debris(text: str) -> str:
    return _DEBRIS.sub("", text) if "\0" in text or "\x1b" in text else text


def lines_of(blocks: Iterable[str], name: str) -> Iterator[str]:
    """The lines, without their ends."""
    started: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0] = "".join([*started, lines[0]])
            started.clear()
            yield from lines
        started.append(rest)
        if sum(map(len, started)) > LONGEST_LINE:
            raise BadFile(name, f"has a line of over {LONGEST_LINE:,} characters; read it as one plain text")
    if last := "".join(started):
        yield last


def open_file(path: str | Path) -> io.BufferedReader:
    """Open a file that the user named."""
    if Path(path).is_dir():
        raise BadFile(str(path), "is a folder; choose a file")
    try:
        return open(path, "rb")
    except OSError as error:
        raise BadFile(str(path), why_unusable(error)) from None


def why_unusable(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "does not exist; check its name and folder"
    return f"cannot be read ({(error.strerror or str(error)).lower()}); check its permissions"


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The whole of a text file."""
    with open_file(path) as file:
        return "".join(TextStream(file, Path(path).name, encoding))
