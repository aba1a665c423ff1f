"""The files inside folders and archives, in a fixed order and with a limit on how far they may expand."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from wvexplorer.base.io.text_files import BadFile, encoding_of

FREE_EXPANSION = 100_000_000  # bytes that any archive may hold
EXPANSION_RATIO = 200  # and beyond that, for each packed byte; text packs to between a third and a thirtieth
TAR_LOOK_AHEAD = 32_000_000  # bytes of a tar that are held, so that its files can be sorted
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, gzip.BadGzipFile, EOFError)

_PACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_PACKED = re.compile(rb"(?P<gz>\x1f\x8b\x08)|(?P<bz2>BZh\d(?:1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ\x00)")
_SYSTEMS_OWN = r"__macosx|__pycache__|thumbs\.db|desktop\.ini|icon\r|\$recycle\.bin|system volume information"
_HIDDEN = re.compile(rf"(?i)(?:^|/)(?:\.|~\$|(?:{_SYSTEMS_OWN})(?:/|\Z))")
_ZIP_NAMES = frozenset({"ascii", "utf-8", "cp850"})  # what macOS and Windows write without saying so
_NUMBER = re.compile(r"[0-9]+")


class TooLarge(BadFile):
    def __init__(self, name: str) -> None:
        limit = f"{FREE_EXPANSION // 10**6} MB plus {EXPANSION_RATIO} times its packed size"
        super().__init__(name, f"expands past the limit of {limit}; if you trust it, unpack it yourself")


class Entry(NamedTuple):
    """A file on disk or in an archive."""

    name: str  # its path below the folder or archive, with /
    size: int
    open: Callable[[], IO[bytes]]
    path: str | None = None  # where it is on disk


class Meter:
    """Counts the bytes read from one file on disk and the bytes unpacked from them."""

    def __init__(self, name: str, on_read: Callable[[int], None]) -> None:
        self.name, self.packed, self.unpacked, self._on_read = name, 0, 0, on_read

    def reading(self, stream: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Watched(stream, self._read), 1 << 14)

    def unpacking(self, stream: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Watched(stream, self._unpacked), 1 << 14)

    def _read(self, size: int) -> None:
        self.packed += size
        self._on_read(size)

    def _unpacked(self, size: int) -> None:
        self.unpacked += size
        check_expansion(self.name, self.packed, self.unpacked)
        self._on_read(0)


class _Watched(io.RawIOBase):
    def __init__(self, stream: IO[bytes], on_read: Callable[[int], None]) -> None:
        self._stream, self._on_read = stream, on_read

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._on_read(len(data))
        return len(data)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def close(self) -> None:
        self._stream.close()
        super().close()


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > FREE_EXPANSION + EXPANSION_RATIO * packed:
        raise TooLarge(name)


def checked_zip(stream: IO[bytes], name: str) -> zipfile.ZipFile:
    """Open a zip, which an xlsx or docx also is, unless it would expand past the limit."""
    packed = stream.seek(0, os.SEEK_END)
    try:
        archive = zipfile.ZipFile(stream)
    except (NotImplementedError, ValueError) as error:
        raise zipfile.BadZipFile from error
    check_expansion(name, packed, sum(member.file_size for member in archive.infolist()))
    return archive


@lru_cache(64)
def suffix_of(name: str) -> str:
    stem, _, suffix = name.rpartition("/")[2].rpartition(".")
    return f".{suffix.lower()}" if stem else ""


def without_packing(name: str) -> str:
    """“a.txt.gz” as “a.txt”."""
    return name.rpartition(".")[0] if suffix_of(name) in _PACKERS else name


def unpacker(start: bytes) -> Callable[..., Any] | None:
    """What opens a stream that begins with these bytes, if it is gz, bz2 or xz."""
    return _PACKERS[f".{packed.lastgroup}"] if (packed := _PACKED.match(start)) else None


def unpacked(stream: io.BufferedReader, meter: Meter) -> io.BufferedReader:
    """The stream itself, or its contents if it is packed."""
    return meter.unpacking(unpack(stream)) if (unpack := unpacker(stream.peek(10))) else stream


def in_order(entries: list[Entry]) -> list[Entry]:
    """Sorted alike on every system: regardless of case, and with 2 before 10."""

    def key(entry: Entry) -> tuple[str, str]:
        return _NUMBER.sub(lambda digits: digits[0].zfill(20), entry.name.casefold().replace("/", "\0")), entry.name

    return sorted(entries, key=key)


def disk_entry(path: str | Path, name: str) -> Entry:
    try:
        size = os.stat(path).st_size
    except OSError:  # opening it will say why
        size = 0
    return Entry(_tidy(name), size, partial(io.FileIO, path), str(path))


def folder_entries(folder: Path, on_error: Callable[[OSError], None], check: Callable[[], None]) -> list[Entry]:
    """Every file below a folder, but for hidden ones. A folder that is linked twice is listed once."""
    entries, seen, waiting = [], set(), [(str(folder), "")]
    while waiting:
        place, prefix = waiting.pop()
        if (real := os.path.realpath(place)) in seen:
            continue
        seen.add(real)
        folders = []
        try:
            with os.scandir(place) as found:
                for each in found:
                    check()
                    if _HIDDEN.search(each.name):
                        continue
                    if each.is_dir():
                        folders.append((each.path, f"{prefix}{each.name}/"))
                    elif each.is_file() or not os.path.exists(each.path):  # no pipes or devices
                        entries.append(disk_entry(each.path, prefix + each.name))
        except OSError as error:
            on_error(error)
        waiting += sorted(folders, reverse=True)
    return in_order(entries)


def zip_entries(stream: IO[bytes], name: str) -> list[Entry]:
    archive = checked_zip(stream, name)

    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise BadFile(member.filename, "is protected by a password; unpack the archive first")
        try:
            return archive.open(member)
        except (NotImplementedError, ValueError):
            raise BadFile(member.filename, "is packed in an unusual way; unpack the archive first") from None

    members = [member for member in archive.infolist() if not member.is_dir()]
    named = zip(members, _zip_names(members), strict=True)
    entries = [Entry(_tidy(name), member.file_size, partial(open_member, member)) for member, name in named]
    return in_order([entry for entry in entries if not _HIDDEN.search(entry.name)])


def tar_entries(stream: IO[bytes]) -> tuple[list[Entry], Iterator[Entry]]:
    """The first files, held and sorted, and the rest, each of which can be read only until the next is taken."""

    def members() -> Iterator[Entry]:
        with tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16) as archive:
            for member in archive:
                if member.isfile() and not _HIDDEN.search(name := _tidy(member.name)):
                    yield Entry(name, member.size, partial(archive.extractfile, member))  # type: ignore[arg-type]

    held: list[Entry] = []
    room, rest = TAR_LOOK_AHEAD, members()
    for entry in rest:
        room -= entry.size + 512
        if room < 0:
            return in_order(held), chain([entry], rest)
        held.append(Entry(entry.name, entry.size, partial(io.BytesIO, entry.open().read())))
    return in_order(held), rest


def _zip_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """zipfile takes a name for cp437 unless the archive says that it is Unicode, by a flag or in an extra field."""
    stored = {}
    for member in members:
        with suppress(UnicodeEncodeError):
            if not member.flag_bits & 0x800:
                stored[member] = member.filename.encode("cp437")
    encoding = encoding_of(b"\n".join([*stored.values(), b""]), _ZIP_NAMES) or "cp850"
    return [stored[each].decode(encoding, "replace") if each in stored else each.filename for each in members]


def _tidy(name: str) -> str:
    if "/" in name or "\\" in name:
        name = "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
    return name if name.isascii() else unicodedata.normalize("NFC", name.encode(errors="replace").decode())
