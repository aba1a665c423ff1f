"""The bytes of a file of vectors, unpacked as they are read."""

import errno
import os
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.archives import DAMAGE, unpacker
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.formats.container import damaged

HEAD = 1 << 19  # bytes by which a format is recognised
BLOCK = 1 << 21
MAX_EXPANSION = 200  # real vectors unpack to under 10 times their size


class Source:
    """A stream that shows its first bytes and reports progress."""

    def __init__(self, path: Path, file: IO[bytes], stream: IO[bytes], progress: Progress) -> None:
        self.path, self.name, self.progress = path, path.name, progress
        self.size = os.fstat(file.fileno()).st_size
        self.packed = stream is not file
        self.unpacked = 0
        self._file, self._stream, self._reported = file, stream, 0
        self.head = self._pending = self._fetch(HEAD)

    def read(self, size: int = BLOCK) -> bytes:
        """Up to `size` bytes; none at the end."""
        if self._pending:
            data, self._pending = self._pending[:size], self._pending[size:]
            return data
        return self._fetch(size)

    def unread(self, data: bytes) -> None:
        self._pending = data + self._pending

    def exactly(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self.read(size - len(data))):
                raise damaged(self.path, "cut short")
            data += more
        return data

    def _fetch(self, size: int) -> bytes:
        with _unpacking(self.path):
            data = self._stream.read(size)
        self.unpacked += len(data)
        position = self._file.tell()
        if self.unpacked > max(16 << 20, MAX_EXPANSION * position):
            raise UserError(
                f"“{self.name}” unpacks to over {MAX_EXPANSION} times its size, as no vectors do; "
                "if you trust it, unpack it yourself and open the result."
            )
        self.progress.advance(position - self._reported)
        self._reported = position
        return data


@contextmanager
def open_source(path: Path, progress: Progress, member: str | None = None) -> Iterator[Source]:
    """Open a plain, gzip, bzip2 or xz file, or one `member` of a zip archive."""
    with ExitStack() as stack:
        file = stack.enter_context(open(path, "rb"))
        progress.stage(f"Reading {path.name}", os.fstat(file.fileno()).st_size)
        stream: IO[bytes] = file
        with _unpacking(path):
            if member is not None:
                stream = stack.enter_context(stack.enter_context(zipfile.ZipFile(file)).open(member))
            start = stream.peek(16)  # type: ignore[attr-defined]
        if unpack := unpacker(start):
            stream = stack.enter_context(unpack(stream))
        yield Source(path, file, stream, progress)


def zip_members(path: Path) -> list[str] | None:
    """The files in a zip archive, largest first, or None for any other kind of file."""
    with open(path, "rb") as file:
        if file.read(4) != b"PK\x03\x04":
            return None
        with _unpacking(path):
            entries = zipfile.ZipFile(file).infolist()
    entries = [entry for entry in entries if entry.file_size and not entry.filename.startswith("__MACOSX")]
    return [entry.filename for entry in sorted(entries, key=lambda entry: -entry.file_size)]


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise damaged(path, "cut short") from None
    except RuntimeError:
        message = f"“{path.name}” has a password or is packed in an unusual way; unpack it and open the result."
        raise UserError(message) from None
    except (OSError, ValueError, *DAMAGE) as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise damaged(path, "cut short or damaged") from None
