"""Read a great many small files on all cores.

Their cost is per file and holds the GIL, so other processes run the usual readers. A file with anything unusual about
it is left to the import itself, which alone decides what goes into the account.
"""

import io
import multiprocessing
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any

from wvexplorer.base.compute.process import in_processes
from wvexplorer.base.compute.threads import cores
from wvexplorer.base.errors import UserError
from wvexplorer.base.io import archives
from wvexplorer.base.io.archives import Entry
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.importing.read_options import ReadOptions
from wvexplorer.corpus.readers.source import Source, archive_kind

FEWEST = 5000  # files; for fewer, starting the processes costs more than it saves
SMALL = 100_000  # bytes
_BATCH = 500  # files
_MOST_TEXT = 20_000_000  # characters from one batch, should its files expand
_MOST_PROCESSES = 6


class Ready:
    """A file that has been read, with as much of a `Source` as the import looks at."""

    def __init__(
        self, texts: list[Any], format: str, encoding: str, undecodable: int, notes: list[str], remarks: list[str]
    ) -> None:
        self._texts, self.format, self.encoding, self.undecodable = texts, format, encoding, undecodable
        self.notes, self.remarks = notes, remarks

    def documents(self) -> Iterator[Document]:
        return (Document(name, pieces, None, metadata) for name, pieces, metadata in self._texts)


def read_ahead(
    entries: Sequence[Entry], options: ReadOptions, keep_lines: bool, progress: Progress
) -> Generator[Ready | None, None, None]:
    """Each entry's contents or None, in order; nothing where there are few. Close it to end the processes."""
    files = [(entry.path, entry.name) if entry.path and 0 < entry.size <= SMALL else None for entry in entries]
    if len(files) - files.count(None) < FEWEST or cores() < 2 or multiprocessing.current_process().daemon:
        return
    calls = ((files[start : start + _BATCH], options, keep_lines) for start in range(0, len(files), _BATCH))
    with closing(in_processes(_read_batch, calls, min(cores(), _MOST_PROCESSES), progress)) as batches:
        for batch in batches:
            yield from (Ready(*each) if each else None for each in batch)


def _read_batch(
    files: list[tuple[str, str] | None], options: ReadOptions, keep_lines: bool, progress: Progress
) -> list[Any]:
    """The arguments of each file's `Ready`, as plain values, which pickle quickest."""
    results, room = [], _MOST_TEXT
    for file in files:
        try:
            result = _read(*file, options, keep_lines, progress) if file and room > 0 else None
        except (UserError, OSError, *archives.DAMAGE):
            result = None
        room -= sum(len(piece) for _, pieces, _ in result[0] for piece in pieces) if result else 0
        results.append(result)
    return results


def _read(path: str, name: str, options: ReadOptions, keep_lines: bool, progress: Progress) -> Any:
    with open(path, "rb", buffering=1 << 14) as stream:
        assert isinstance(stream, io.BufferedReader)
        if archives.unpacker(stream.peek(10)) or archive_kind(name, stream, options):
            return None
        source, texts = Source(archives.without_packing(name), stream, options, keep_lines, progress, []), []
        for document in source.documents():
            if document.sentences is not None or "speaker" in document.metadata:  # who may be listed in another file
                return None
            texts.append((document.name, list(document.text), document.metadata))
        return texts, source.format, source.encoding, source.undecodable, source.notes, source.remarks
