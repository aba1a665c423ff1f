"""Check large files against their checksums once, rather than at every opening."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from wvexplorer.base.paths import cache_dir

ALWAYS_BELOW = 32 << 20  # bytes, which take about 10 ms to check


def checksum(path: Path) -> int:
    """The CRC-32 of a file."""
    crc = 0
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def check_once(files: Sequence[Path], check: Callable[[], object]) -> None:
    """Call `check`, which raises on damage, unless these very files have passed it and not been touched since."""
    marker = _marker(files)
    if marker is None or not marker.exists():
        check()
        _put(marker)


def mark_intact(files: Sequence[Path]) -> None:
    """For files whose checksums have just been taken."""
    _put(_marker(files))


def _marker(files: Sequence[Path]) -> Path | None:
    with suppress(OSError):
        states = [(s.st_dev, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, files)]
        if sum(state[2] for state in states) >= ALWAYS_BELOW:
            return cache_dir("intact") / hashlib.sha256(repr(states).encode()).hexdigest()[:32]
    return None


def _put(marker: Path | None) -> None:
    if marker is not None:
        with suppress(OSError):
            marker.touch()
