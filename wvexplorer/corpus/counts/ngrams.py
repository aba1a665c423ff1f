"""Google Books n-grams, as counts of words and word pairs for each period.

The files are read once, a line at a time. Each n-gram's words go to disk as numbers, with its matches, in a file for
each period; memory holds only the vocabulary, a buffer, and later the pairs of one period.
"""

import io
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io import archives
from wvexplorer.base.io.text_files import BadFile, TextStream, lines_of
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.corpus.readers.recognition import are_ngrams
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, words_of
from wvexplorer.corpus.writing.scratch import Scratch

if TYPE_CHECKING:
    from scipy.sparse import csr_array

TOKENISER = TokeniserOptions(tokeniser="whitespace")
_TAGS = r"NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\."
_ANNOTATED = re.compile(rf"_(?:{_TAGS}|ROOT)_?(?: |$)|\S=>\S")  # each of these repeats the matches of a plain n-gram
_BOUNDARIES = ("_START_", "_END_")
_BUFFER = 2_000_000  # numbers


def looks_like_ngrams(path: Path) -> bool:
    """Whether this file, or one of the first in this folder, begins as an n-gram file does."""
    try:
        streams = (each for entry in _entries([path], Progress()) for each in _streams(entry, Progress()))
        return any(are_ngrams(stream) for _, stream in islice(streams, 3))
    except (OSError, UserError, *archives.DAMAGE):
        return False


def _entries(paths: Sequence[Path], progress: Progress) -> list[archives.Entry]:
    """A file that lies beside its packed copy is listed once."""

    def refuse(error: OSError) -> None:
        raise error

    entries = []
    for path in paths:
        is_folder = path.is_dir()
        entries += (
            archives.folder_entries(path, refuse, progress.check)
            if is_folder
            else [archives.disk_entry(path, path.name)]
        )
    return list(
        {
            archives.without_packing(os.path.realpath(str(entry.path))).removesuffix(".zip"): entry for entry in entries
        }.values()
    )


def _streams(entry: archives.Entry, progress: Progress) -> Iterator[tuple[str, io.BufferedReader]]:
    """The file unpacked, or those of a zip, each with its name."""
    meter = archives.Meter(entry.name, progress.advance)
    with meter.reading(entry.open()) as stream:
        if not stream.peek(4).startswith(b"PK\x03\x04"):
            yield entry.name, archives.unpacked(stream, meter)
            return
        for member in archives.zip_entries(stream, entry.name):
            with meter.unpacking(member.open()) as inner:
                yield member.name, archives.unpacked(inner, meter)


@dataclass(frozen=True)
class Span:
    first: int
    last: int

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


class NgramCounts:
    """Of the longest n-grams only, since they hold the shorter ones. Periods begin at multiples of their length."""

    def __init__(self, paths: Sequence[Path], period_length: int, years: range, progress: Progress) -> None:
        self.order = self.version = 0
        self.files: list[str] = []
        self.notes: list[str] = []
        self._length, self._years, self._scratch = period_length, years, Scratch()
        self._forms: dict[str, int] = {}
        self._seen: set[int] = set()  # years
        self._orders: set[int] = set()
        self._buffers: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self._read_files(paths, progress)
        self._flush()
        if self.order < 2:
            cause = "single words, which have no contexts" if self.order else "no untagged n-grams in the chosen years"
            raise UserError(f"These files hold {cause}; choose other years, or files of 2-grams to 5-grams.")
        if len(self._orders) > 1:
            self.notes.append(f"Only the {self.order}-grams are counted, since they hold the shorter n-grams.")
        spelled = words_of(list(self._forms), TOKENISER)
        kept = [
            word if isinstance(word, str) and form not in _BOUNDARIES else ""
            for form, word in zip(self._forms, spelled, strict=True)
        ]
        index = {word: i for i, word in enumerate(sorted({"", *kept}))}
        self.words = list(index)  # the first stands for punctuation and the ends of sentences
        self._word_of = np.array([index[word] for word in kept])
        periods = {period: [y for y in self._seen if y // period_length == period] for period in sorted(self._buffers)}
        self.spans = [Span(min(each), max(each)) for each in periods.values()]

    def _read_files(self, paths: Sequence[Path], progress: Progress) -> None:
        entries, skipped = _entries(paths, progress), []
        progress.stage("Reading the n-grams", sum(entry.size for entry in entries))
        for entry in entries:
            try:
                for name, stream in _streams(entry, progress):
                    if are_ngrams(stream):
                        self.files.append(name)
                        self._read(name, lines_of(TextStream(stream, name, "utf-8"), name))
                    else:
                        skipped.append(name)
            except archives.DAMAGE:
                raise BadFile(entry.name, "is damaged or cut short; download it again") from None
        if not self.files:
            raise UserError(
                "There are no n-grams here; choose Google Books files, with tabs between n-gram, year and counts."
            )
        if skipped:
            self.notes.append(f"Skipped, since they hold no n-grams: {listed(skipped)}.")

    def _read(self, name: str, lines: Iterator[str]) -> None:
        """Version 2 has a line for each year of an n-gram, and those of one period are added up as they come."""
        current, wanted, held = "", False, 0
        matches: dict[int, int] = defaultdict(int)
        for number, line in enumerate(lines, 1):
            ngram, _, rest = line.partition("\t")
            if ngram != current:
                held += self._add(current, matches)
                if held > _BUFFER:
                    held = self._flush()
                current, wanted = ngram, not _ANNOTATED.search(ngram)
            if not wanted or not line.strip():
                continue
            cells, version = rest.rstrip().split("\t"), 3 if "," in rest else 2
            if version != (self.version or version):
                raise BadFile(
                    name, "is of another version than the lines before it, so books would count twice; use one"
                )
            self.version = version
            try:
                for year, count, _, *_ in [cell.split(",") for cell in cells] if version == 3 else [cells]:
                    if (when := int(year)) in self._years:
                        matches[when] += _count(count)
            except ValueError:
                raise BadFile(
                    name, f"has no n-gram with years and counts on line {number:,}; download it again"
                ) from None
        self._add(current, matches)
        self._flush()

    def _add(self, ngram: str, matches: dict[int, int]) -> int:
        """Take an n-gram's matches by year, and empty them. Returns how many numbers that buffered."""
        if not matches:
            return 0
        forms, by_period = ngram.split(" "), defaultdict[int, int](int)
        self._orders.add(len(forms))
        if len(forms) > self.order:
            self.order, self._forms, self._seen = len(forms), {}, set()
            self._buffers.clear()
        if len(forms) == self.order:
            self._seen.update(matches)
            for year, count in matches.items():
                by_period[year // self._length] += count
            ids = [self._forms.setdefault(form, len(self._forms)) for form in forms]
            for period, count in by_period.items():
                self._buffers[period].extend((*ids, count))
        matches.clear()
        return len(by_period) * (self.order + 1)

    def _file(self, period: int) -> Path:
        return self._scratch.folder / f"{self.order}-{period}"

    def _flush(self) -> int:
        for period, buffer in self._buffers.items():
            with self._file(period).open("ab") as file:
                buffer.tofile(file)
            del buffer[:]
        return 0

    def _blocks(self, span: Span, progress: Progress) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The words of some n-grams, a row for each, and their matches."""
        with self._file(span.first // self._length).open("rb") as file:
            while len(
                rows := np.fromfile(file, np.int64, _BUFFER - _BUFFER % (self.order + 1)).reshape(-1, self.order + 1)
            ):
                progress.check()
                yield self._word_of[rows[:, :-1]], rows[:, -1]

    def word_counts(self, span: Span, progress: Progress) -> np.ndarray:
        """Estimated from the n-grams, of which each use of a word lies in as many as they have words."""
        counts = np.zeros(len(self.words))
        for words, matches in self._blocks(span, progress):
            counts += np.bincount(words.ravel(), np.repeat(matches, self.order), len(counts))
        counts[0] = 0
        return np.ceil(counts / self.order).astype(np.int64)

    def pairs(
        self, span: Span, chosen: np.ndarray, weights: np.ndarray, share: float, seed: int, progress: Progress
    ) -> "csr_array":
        """The co-occurrences of the `chosen` words, weighted by distance, in a random `share` of the matches.

        Two words at distance d lie together in n - d of the n-grams, so each of those counts for 1 / (n - d).
        """
        from scipy.sparse import csr_array

        row_of, random = np.full(len(self.words), -1, np.int32), np.random.default_rng(seed)
        row_of[chosen] = np.arange(len(chosen))
        total = csr_array((len(chosen), len(chosen)))
        for words, matches in self._blocks(span, progress):
            rows, matches = row_of[words], random.binomial(matches, share)
            cells = []
            for distance, weight in enumerate(weights[: self.order - 1], 1):
                left, right = rows[:, :-distance], rows[:, distance:]
                both = (left >= 0) & (right >= 0) & (matches > 0)[:, None]
                cells.append((matches[both.nonzero()[0]] * (weight / (self.order - distance)), left[both], right[both]))
            values, lefts, rights = map(np.concatenate, zip(*cells, strict=True))
            total += csr_array((values, (lefts, rights)), shape=total.shape)
        return (total + total.T).tocsr()


def _count(text: str) -> int:
    if not 0 <= (count := int(text)) < 10**15:
        raise ValueError(text)
    return count
