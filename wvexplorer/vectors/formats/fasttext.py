"""Read fastText's .bin models, with or without the magic number that the early versions lack."""

import re
import struct
from typing import NamedTuple

import numpy as np

from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.errors import UserError
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.container import damaged
from wvexplorer.vectors.formats.export import FASTTEXT_MAGIC, FASTTEXT_VERSION
from wvexplorer.vectors.formats.rows import MAX_DIM, Rows
from wvexplorer.vectors.formats.source import BLOCK, Source
from wvexplorer.vectors.subwords import Subwords

_SUPERVISED = 3
_HEADER = struct.Struct("<i20x5i12x3iq")
_ENTRY = re.compile(rb"([^\0]*+)\0(.{8}).|.+", re.DOTALL)  # word, count and type, or else an unfinished entry


class _Header(NamedTuple):
    dim: int
    loss: int
    model: int
    buckets: int
    shortest: int
    longest: int
    entries: int
    words: int
    labels: int
    tokens: int

    @property
    def plausible(self) -> bool:
        kinds = 1 <= self.loss <= 4 and 1 <= self.model <= 3
        sizes = 0 < self.dim <= MAX_DIM and 0 <= self.longest <= 100 and min(self) >= 0
        return kinds and sizes and self.entries == self.words + self.labels


def is_fasttext(head: bytes) -> bool:
    return head.startswith(FASTTEXT_MAGIC) or (
        len(head) > _HEADER.size and _Header(*_HEADER.unpack_from(head)).plausible
    )


def read_fasttext(source: Source, limit: int | None, encoding: str | None) -> Embedding:
    version = struct.unpack("<4xi", source.exactly(8))[0] if source.head.startswith(FASTTEXT_MAGIC) else 0
    if version > FASTTEXT_VERSION:
        raise UserError(f"“{source.name}” is from an unknown version of fastText; open the model's .vec file instead.")
    header = _Header(*_HEADER.unpack(source.exactly(_HEADER.size)))
    if not header.plausible:
        raise damaged(source.path)
    pruned = struct.unpack("<q", source.exactly(8))[0] if version else -1
    spellings, counts = _read_dictionary(source, header.entries)
    if pruned >= 0 or (version and source.exactly(1) != b"\0"):
        raise UserError(f"“{source.name}” is a quantised fastText model; open the full .bin or .vec file instead.")
    if struct.unpack("<2q", source.exactly(16)) != (header.words + header.buckets, header.dim):
        raise damaged(source.path)
    if not source.packed and 4 * (header.words + header.buckets) * header.dim > source.size:
        raise damaged(source.path, "cut short")

    rows = Rows(source, header.dim, header.words, limit)
    step = max(1, BLOCK // (4 * header.dim))
    for start in range(0, header.words, step):
        end = min(start + step, header.words)
        vectors = _read_matrix(source, end - start, header.dim)
        if not rows.full:
            rows.add(b"\n".join(word.replace(b"\n", b" ") for word in spellings[start:end]) + b"\n", vectors)
    subwords = None
    if header.buckets and header.longest and not (version == 11 and header.model == _SUPERVISED):
        subwords = Subwords(rows.room(header.buckets), header.shortest, header.longest)
        for start in range(0, header.buckets, step):
            block = _read_matrix(source, min(step, header.buckets - start), header.dim)
            if not rows.all_finite(block):
                raise damaged(source.path)
            subwords.vectors[start : start + step] = block
    words = rows.decode(encoding)
    if subwords:
        _add_subwords(rows, spellings[: rows.count], subwords, version)
    return rows.model(words, counts[: len(words)]).replace(subwords=subwords)


def _read_dictionary(source: Source, entries: int) -> tuple[list[bytes], np.ndarray]:
    words: list[bytes] = []
    counts, data = [], b""
    while len(words) < entries:
        if len(data) > BLOCK or not (block := source.read(1 << 18)):
            raise damaged(source.path, "cut short")
        data += block
        found = [entry for entry in _ENTRY.findall(data)[: entries - len(words)] if entry[1]]
        words += [word for word, _ in found]
        counts.append(b"".join(count for _, count in found))
        data = data[sum(len(word) + 10 for word, _ in found) :]
    source.unread(data)
    return words, np.frombuffer(b"".join(counts), "<i8")


def _read_matrix(source: Source, rows: int, dim: int) -> np.ndarray:
    return np.frombuffer(source.exactly(4 * rows * dim), "<f4").reshape(rows, dim)


def _add_subwords(rows: Rows, words: list[bytes], subwords: Subwords, version: int) -> None:
    """A word's vector is the mean of its own row and its n-grams' rows. Since version 12, a line's end has none."""
    line_ends = [row for row, word in enumerate(words) if word == b"</s>" and version >= 12]
    unchanged = rows.matrix[line_ends]
    step = max(256, 400_000 // max(100, rows.dim))

    def average(start: int) -> int:
        own = rows.matrix[start : min(start + step, len(words))]
        own[:] = subwords.average(words[start : start + step], own)
        return len(own)

    rows.source.progress.stage("Adding up subwords", len(words))
    for done in in_parallel(average, range(0, len(words), step)):
        rows.source.progress.advance(done)
    rows.matrix[line_ends] = unchanged
