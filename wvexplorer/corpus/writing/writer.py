"""Stream documents into the text and token files of a store."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.long_json import long_json
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.store import BREAK, write_lines
from wvexplorer.corpus.tokenise import splitting
from wvexplorer.corpus.tokenise.scan import Scanner
from wvexplorer.corpus.tokenise.sentences import GAP
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions
from wvexplorer.corpus.writing.arcs import ArcWriter

BATCH = 1 << 18  # bytes
LONGEST_RUN = 1 << 26  # bytes without a space or a line break
_SPACE = re.compile(rb"[\x00-\x20]")
_IDENTIFIER = re.compile(rb"@@\d+(?!\S)")


class Writer:
    def __init__(self, folder: Path, options: TokeniserOptions, progress: Progress) -> None:
        self.folder, self.options, self.progress = folder, options, progress
        self.n_tokens = self.n_gaps = 0
        self.digest = hashlib.sha256()
        self._scanner = Scanner("whitespace" if options.tokeniser == "whitespace" else "unicode", options.split_as)
        self._types = self._scanner.types
        self._arcs = ArcWriter(folder)
        self._n_bytes = self._n_characters = 0
        self._batches: list[tuple[int, int, int]] = []
        self._names: list[str] = []
        self._metadata = defaultdict[str, list[Any]](list)
        self._presplit: list[bool] = []
        self._document_bytes: list[int] = []
        self._document_tokens: list[int] = []
        # The batch that is being gathered: its text and, if the source gave the tokens, these and their gaps.
        self._pieces: list[bytes] = []
        self._size = 0
        self._keys: list[Any] = []
        self._spaces: list[bool] = []

    def write(self, documents: Iterable[Document]) -> None:
        with ExitStack() as stack:
            names = ("text.bin", "tokens.bin", "starts.bin")
            self._files = [stack.enter_context(open(self.folder / name, "wb")) for name in names]
            for document in documents:
                self._add(document)
            self._flush()
        self._write_tables()
        self.digest.update(self._arcs.finish(self.n_tokens))

    def _add(self, document: Document) -> None:
        presplit = document.sentences is not None
        if self._presplit and self._presplit[-1] != presplit:
            self._flush()
        self._document_bytes.append(self._n_bytes + self._size)
        self._presplit.append(presplit)
        for sentence in document.sentences or ():
            self._add_sentence(sentence)
        for piece in [document.text] if isinstance(document.text, str) else document.text:
            self._add_text(piece.encode(errors="replace"), document.name)
        if presplit:
            self._keys.append("\n")
            self._spaces.append(True)
        self._gather(b"\n")
        for name, value in document.metadata.items():
            if len(column := self._metadata[name]) < len(self._names):
                column.extend(repeat(None, len(self._names) - len(column)))
            column.append(value)
        self._names.append(document.name)

    def _add_text(self, data: bytes, name: str) -> None:
        start = 0
        while len(data) - start > BATCH:
            space = _SPACE.search(data, start + BATCH)
            end = space.end() if space else len(data)
            if end - start > LONGEST_RUN:
                raise UserError(f"“{name}” runs for over 64 MB without a space or line break; check that it is text.")
            self._gather(data[start:end])
            start = end
        self._gather(data[start:])

    def _add_sentence(self, sentence: Sentence) -> None:
        if forms := sentence.forms:
            if not all(forms) or "\n" in "".join(forms):
                forms = [form.replace("\n", " ") or " " for form in forms]
            spaces = [*(sentence.space_after or [True] * len(forms))[: len(forms) - 1], False]
            text = "".join([form + " " if space else form for form, space in zip(forms, spaces, strict=True)])
            self._arcs.add(self.n_tokens + len(self._keys), sentence)
            self._keys += *zip(forms, sentence.lemmas or repeat(""), sentence.tags or repeat(""), strict=False), "\n"
            self._spaces += *spaces, True
            self._gather(text.encode() + b"\n")

    def _gather(self, data: bytes) -> None:
        self._pieces.append(data)
        self._size += len(data)
        if self._size >= BATCH:
            self._flush()

    def _flush(self) -> None:
        if not self._size:
            return
        data = b"".join(self._pieces)
        if self._keys:
            tokens = self._types.number(self._keys)
            steps = self._types.lengths.array[tokens] + np.fromiter(self._spaces, bool)
            starts = (np.cumsum(steps) - steps).astype(np.uint32)
            self.digest.update(tokens.data)
        else:
            tokens, starts = self._scanner.scan(data)
        if b"@" in data:
            self._break_at_gaps(tokens)
        if self.options.tokeniser == "pattern" and not self._keys:
            tokens, starts = self._by_pattern(data, starts[tokens == BREAK])
        _break_at_identifiers(data, tokens, starts)
        begun = np.array(self._document_bytes[len(self._document_tokens) :], np.int64) - self._n_bytes
        self._document_tokens += (self.n_tokens + np.searchsorted(starts, begun.astype(np.uint32))).tolist()
        self._batches.append((self.n_tokens, self._n_bytes, self._n_characters))
        contents: tuple[bytes | memoryview, ...] = (data, tokens.data, starts.data)
        for file, content in zip(self._files, contents, strict=True):
            file.write(content)
        self._arcs.flush()
        self.digest.update(data)
        self.n_tokens += len(tokens)
        self._n_bytes += len(data)
        self._n_characters += len(data if data.isascii() else data.decode())
        self._pieces, self._size, self._keys, self._spaces = [], 0, [], []
        self.progress.check()

    def _break_at_gaps(self, tokens: np.ndarray) -> None:
        """Some corpora blank out words with runs of @, which no window may bridge."""
        at = self._types.roles.array[tokens] & GAP != 0
        gap = at & (np.append(at[1:], False) | np.append(False, at[:-1]) | (self._types.lengths.array[tokens] > 1))
        tokens[gap] = BREAK
        self.n_gaps += int(gap.sum())

    def _by_pattern(self, data: bytes, breaks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The matches of the user's pattern, between the usual sentence ends."""
        text = data.decode()
        spans = list(splitting.matches(text, self.options.pattern, self.options.lowercase))
        tokens = self._types.number([text[start:end] for start, end in spans])
        first_bytes = np.flatnonzero(np.frombuffer(data, np.int8) >= -64)
        starts = first_bytes[[start for start, _ in spans]].astype(np.uint32)
        places = np.searchsorted(starts, breaks)
        return np.insert(tokens, places, BREAK), np.insert(starts, places, breaks)

    def _write_tables(self) -> None:
        folder, keys = self.folder, list(self._types.ids)
        keys[:2] = "", ""
        write_lines(folder / "forms.txt", [key if type(key) is str else key[0] for key in keys])
        for place, name in ((1, "lemmas.txt"), (2, "tags.txt")):
            values = [key[place] or "" if type(key) is tuple else "" for key in keys] if any(self._presplit) else []
            write_lines(folder / name, [value.replace("\n", " ") for value in values] if any(values) else [])
            self.digest.update((folder / name).read_bytes())
        np.save(folder / "lengths.npy", self._types.lengths.array[: len(keys)])
        np.save(folder / "batches.npy", np.array(self._batches, np.int64))
        edges = [*self._document_tokens, self.n_tokens], [*self._document_bytes, self._n_bytes], [*self._presplit, 0]
        np.save(folder / "documents.npy", np.array(edges, np.int64).T)
        for column in self._metadata.values():
            column.extend(repeat(None, len(self._names) - len(column)))
        described = long_json({"names": self._names, "metadata": self._metadata}, str)
        (folder / "documents.json").write_bytes(described)
        self.digest.update(described.replace(b"\n", b"") + np.array(self._document_bytes, np.int64).tobytes())


def _break_at_identifiers(data: bytes, tokens: np.ndarray, starts: np.ndarray) -> None:
    """COHA and COCA head each text with its number, as in “@@1234”, which is no word of it."""
    spans = np.array([match.span() for match in _IDENTIFIER.finditer(data)], np.uint32)
    for first, end in np.searchsorted(starts, spans).tolist():
        tokens[first:end] = BREAK
