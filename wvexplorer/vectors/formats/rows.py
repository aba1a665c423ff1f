"""Collect the rows that a reader finds, and repair what other programs leave in them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.text_files import encoding_of
from wvexplorer.base.wording import counted, listed
from wvexplorer.vectors.embedding import Embedding, index_words
from wvexplorer.vectors.formats.container import damaged
from wvexplorer.vectors.formats.source import Source

MAX_DIM = 20_000
_TOTAL = re.compile(rb"(?:(?:grand )?totals?|summ?[ae]?|somme|gesamt|totale?):?", re.IGNORECASE)
_SAMPLE = 300  # words
_HALF = rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})"  # the start of a UTF-8 character
_CUT = re.compile(rb"%b(?![^_])|\A[\x80-\xbf]{1,3}[!-~]*(?:\Z|[\xc2-\xf4][\x80-\xbf])" % _HALF)  # head or tail
_CAFE = re.compile(rb"[^\x80-\xbf]{,40}[\xdf-\xf4]")  # too short to have been cut, and ends in a small letter
_ABSURD = 1e16  # a vector's length would overflow; bytes that are not float32 numbers soon reach it


class Rows:
    """Words, still as bytes, and their vectors. `expected` is the number of rows to make room for."""

    def __init__(self, source: Source, dim: int, expected: int, limit: int | None) -> None:
        if dim > MAX_DIM:
            raise UserError(
                f"“{source.name}” has {dim:,} numbers a word, and the limit is {MAX_DIM:,}; choose another file."
            )
        self.source, self.dim, self.limit = source, dim, limit
        self.count = 0
        self.notes: list[str] = []
        self.matrix = self.room(min(expected, limit or expected))
        self._spellings: list[bytes] = []
        self._not_finite: list[int] = []

    @property
    def full(self) -> bool:
        return self.count == self.limit

    def room(self, rows: int) -> np.ndarray:
        """An empty matrix, unless the computer's memory could not hold it."""
        size = 4 * rows * self.dim
        if size > 1 << 30:
            import psutil

            if size > psutil.virtual_memory().total:
                raise UserError(
                    f"“{self.source.name}” needs about {size / 1e9:,.0f} GB, more memory than this computer has; "
                    "open only its first words."
                )
        return np.empty((rows, self.dim), np.float32)

    def all_finite(self, vectors: np.ndarray) -> bool:
        """Whether there is no NaN or infinity. Numbers that no training gives are refused."""
        if -_ABSURD < vectors.min(initial=0) <= vectors.max(initial=0) < _ABSURD:
            return True
        if (np.abs(vectors[np.isfinite(vectors)]) >= _ABSURD).any():
            raise damaged(self.source.path, "damaged or in an unknown format (it has impossibly large numbers)")
        return False

    def add(self, words: bytes, vectors: np.ndarray) -> None:
        """Append rows; each of their `words` ends in a line feed."""
        if self.limit is not None and self.count + len(vectors) > self.limit:
            vectors = vectors[: self.limit - self.count]
            words = b"".join(word + b"\n" for word in words.split(b"\n")[: len(vectors)])
        end = self.count + len(vectors)
        if end > len(self.matrix):
            filled, self.matrix = self.matrix[: self.count], self.room(end * 3 // 2)
            self.matrix[: self.count] = filled
        self.matrix[self.count : end] = vectors
        if not self.all_finite(vectors):
            rows = self.count + np.flatnonzero(~np.isfinite(vectors).all(axis=1))
            self.matrix[rows] = 0
            self._not_finite += rows.tolist()
        self._spellings.append(words)
        self.count = end

    def drop_totals(self) -> None:
        """Leave out a last row that sums up the others, as spreadsheets add; the word “total” itself stays."""
        if self.count < 3:
            return
        at = max(i for i, block in enumerate(self._spellings) if block)
        before, end, word = self._spellings[at][:-1].rpartition(b"\n")
        if not _TOTAL.fullmatch(word):
            return
        last, sums = self.matrix[self.count - 1], self.matrix[: self.count - 1].sum(axis=0, dtype=float)
        if last.any() and np.linalg.norm(last - sums) <= 0.02 * np.linalg.norm(sums):  # the cells may be rounded
            self._spellings[at], self.count = before + end, self.count - 1
            self.notes.append(f"The last row, “{word.decode()}”, sums up the others and was left out.")

    def require(self, promised: int) -> None:
        """Refuse a file that has fewer rows than its first line says."""
        if self.count < promised and not self.full:
            remedy = f", or open only its first {counted(self.count, 'word')}" if self.count else ""
            raise UserError(
                f"“{self.source.name}” is cut short: it should have {counted(promised, 'word')} "
                f"but has {self.count:,}; copy or download it again{remedy}."
            )

    def decode(self, chosen: str | None) -> list[str]:
        """The words, in the chosen encoding or else the detected one. A word cut inside a character keeps a � there."""
        encoding = chosen or encoding_of(self._sample()) or "utf-8"
        words, broken = self._decoded(encoding)
        if not chosen and not encoding.startswith("utf-8"):
            self.notes.append(f"The words are not in UTF-8 and were read as {encoding}; check their accents.")
        if broken:
            self.notes.append(f"Unreadable characters were replaced by � in {_listed(broken)}.")
        return words

    def _sample(self) -> bytes:
        """The first words beyond ASCII, and then plain ones that show the language: chardet weighs only the start.

        word2vec and word2phrase cut words at any byte, so one that may have been cut is no evidence of the encoding.
        """

        def words() -> Iterator[bytes]:
            return (word for block in self._spellings if not block.isascii() for word in block.split())

        whole = (word for word in words() if not word.isascii() and not _CUT.search(word))
        telling = list(islice(whole, _SAMPLE)) or list(islice(filter(_CAFE.fullmatch, words()), _SAMPLE))
        return b" ".join([*telling, *islice(filter(bytes.isalpha, words()), 10 * len(telling)), b""])

    def _decoded(self, encoding: str) -> tuple[list[str], list[str]]:
        words: list[str] = []
        broken: list[str] = []
        for block in self._spellings:
            try:
                found = block.decode(encoding).split("\n")[:-1]
            except UnicodeDecodeError:
                found = []
            if len(found) != block.count(b"\n"):
                found = [word.decode(encoding, "replace").replace("\n", "�") for word in block.split(b"\n")[:-1]]
                broken += [word for word in found if "�" in word]
            words += found
            self.source.progress.check()
        return words, broken

    def model(self, words: list[str], counts: np.ndarray | None = None) -> Embedding:
        """The rows as a model, without nameless and repeated words."""
        if self._not_finite:
            named = _listed([words[row] for row in self._not_finite])
            self.notes.append(f"There is no data for {named}, where the file has NaN or infinity.")
        vectors, index = self.matrix[: self.count], index_words(words)
        if len(index) < len(words) or "" in index:
            seen, dropped = {""}, []
            for row, word in enumerate(words):
                if word in seen:
                    dropped.append(row)
                seen.add(word)
            if repeated := [words[row] for row in dropped if words[row]]:
                self.notes.append(f"Only the first vector was kept of {_listed(repeated)} that the file repeats.")
            if nameless := len(dropped) - len(repeated):
                self.notes.append(f"Rows without a word were left out: {nameless:,}.")
            kept = np.delete(np.arange(len(words)), dropped)
            for at in range(dropped[0], len(kept), 4096):  # in place, since the matrix may fill the memory
                rows = kept[at : at + 4096]
                vectors[at : at + len(rows)] = vectors[rows]
            words, vectors = [words[row] for row in kept.tolist()], vectors[: len(kept)]
            counts, index = None if counts is None else counts[kept], index_words(words)
        if not words:
            raise UserError(f"“{self.source.name}” holds no words; choose another file.")
        if len(self._not_finite) == self.count:
            raise UserError(f"Every vector in “{self.source.name}” has NaN or infinity; train that model again.")
        return Embedding(words, vectors, counts, provenance={"notes": self.notes}).indexed(index)


def _listed(words: Sequence[str]) -> str:
    return f"{counted(len(words), 'word')} ({listed(words, 5)})"
