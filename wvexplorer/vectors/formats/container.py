"""One file of named arrays and a JSON header: the layout of a .wvx model and of a project's kept results."""

import json
import math
import mmap
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.io.integrity import check_once, mark_intact
from wvexplorer.base.io.long_json import LongJson, long_json
from wvexplorer.base.progress import Progress

MAGIC = b"\x89WVX\r\n\x1a\n"
VERSION = 1
MAPPED_FROM = 128 << 20  # bytes; smaller arrays are read whole
_PREFIX = struct.Struct("<8sIIQ")  # magic, version, checksum of the header, length of the header
_ALIGNMENT = 64
_PIECE = 8 << 20


def to_json(value: Any, indent: int | None = None) -> bytes:
    """The same bytes for the same value, which may hold NumPy's numbers and arrays."""
    return json.dumps(value, default=_plain, indent=indent).encode()


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Path):
        return str(value)
    raise TypeError(f"{type(value).__name__} cannot be stored as JSON")


def damaged(path: Path, how: str = "damaged") -> UserError:
    return UserError(f"“{path.name}” is {how}; copy or download it again, or restore it from a backup.")


def write_arrays(path: Path, about: Any, arrays: Mapping[str, np.ndarray], progress: Progress | None = None) -> None:
    """Replace `path` atomically with `arrays` and the JSON value `about`."""
    progress = progress or Progress()
    table, contents, offset = {}, [], 0
    for name, array in arrays.items():
        array = np.asarray(array)
        if array.dtype.hasobject or array.dtype.names:
            raise TypeError(f"“{name}” is not an array of numbers or text")
        array = array.astype(array.dtype.newbyteorder("<"), order="C", copy=False)
        content = array.reshape(-1).view(np.uint8)
        contents.append(content)
        table[name] = {"type": array.dtype.str, "shape": array.shape, "at": offset, "crc": zlib.crc32(content.data)}
        offset += _padded(array.nbytes)
    header = long_json({"about": about, "arrays": table, "bytes": offset}, _plain)
    header = header.ljust(_padded(_PREFIX.size + len(header)) - _PREFIX.size)
    progress.stage("Saving", offset)
    with replacing(path) as scratch, open(scratch, "wb") as file:
        file.write(_PREFIX.pack(MAGIC, VERSION, zlib.crc32(header), len(header)) + header)
        for content in contents:
            for start in range(0, len(content), _PIECE):
                progress.advance(file.write(content[start : start + _PIECE].data))
            file.write(bytes(_padded(len(content)) - len(content)))
    mark_intact([path])


def read_about(path: Path) -> Any:
    """The JSON value of a file, without its arrays."""
    with _opened(path) as (_, header):
        return header["about"]


def read_arrays(path: Path) -> tuple[Any, dict[str, np.ndarray]]:
    """The JSON value and the read-only arrays of a file."""
    with _opened(path) as (file, header):
        start, arrays = file.tell(), {}
        for name, entry in header["arrays"].items():
            dtype = np.dtype(entry["type"])
            size = dtype.itemsize * math.prod(entry["shape"])
            if dtype.hasobject or not 0 <= entry["at"] <= entry["at"] + size <= header["bytes"]:
                raise damaged(path)
            if size >= MAPPED_FROM:
                whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                content = np.frombuffer(whole, np.uint8, size, start + entry["at"])
            else:
                content = np.empty(size, np.uint8)
                file.seek(start + entry["at"])
                if file.readinto(content.data) != size:
                    raise damaged(path)
                content.flags.writeable = False
            arrays[name] = content.view(dtype).reshape(entry["shape"])

        def check() -> None:
            if any(zlib.crc32(arrays[name].data) != entry["crc"] for name, entry in header["arrays"].items()):
                raise damaged(path)

        check_once([path], check)
        return header["about"], arrays


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BufferedReader, dict[str, Any]]]:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        if size < _PREFIX.size:
            raise damaged(path, "cut short")
        magic, version, checksum, length = _PREFIX.unpack(file.read(_PREFIX.size))
        if magic != MAGIC:
            raise damaged(path)
        if version > VERSION:
            raise too_new(path.name)
        if _PREFIX.size + length > size:
            raise damaged(path, "cut short")
        text = file.read(length)
        if zlib.crc32(text) != checksum:
            raise damaged(path)
        try:
            header = dict(LongJson(text))
            if file.tell() + header["bytes"] > size:
                raise damaged(path, "cut short")
            yield file, header
        except (ValueError, KeyError, TypeError, AttributeError):
            raise damaged(path) from None


def _padded(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT
