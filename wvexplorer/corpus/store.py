"""The immutable folder that holds a corpus's text and tokens, and that all its views share.

| file | holds |
| --- | --- |
| store.json | the format version, how it was built, and the size and checksum of every other file; written last |
| text.bin | the documents in UTF-8, each followed by a line break |
| tokens.bin | int32: the type of every token as written, and `BREAK` at each sentence end |
| starts.bin | uint32: the byte at which each token starts, within its batch |
| batches.npy | the first token, byte and character of each batch |
| documents.npy | the first token and byte of each document, and whether its source gave the tokens; one more row |
| documents.json | names and metadata |
| forms.txt, lemmas.txt, tags.txt, lengths.npy | a line, or a length in bytes, for each type |
| arcs.bin, relations.txt | in parsed texts: an `ARC` for every token, and a line for each relation |
| addresses.npy | in a store made from others: where each run of tokens starts, and what to add for their addresses |

The other files cache the words under the options of the import (see `lexicon`).
"""

import copy
import json
import mmap
import os
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.io.integrity import check_once, checksum, mark_intact
from wvexplorer.base.io.long_json import LongJson
from wvexplorer.corpus.consistency import is_consistent
from wvexplorer.corpus.document import Account
from wvexplorer.corpus.values import Values
from wvexplorer.corpus.writing.scratch import Scratch

VERSION = 1
MANIFEST = "store.json"
BREAK, JOINED = 0, 1  # the types that stand for a sentence end, and for the second word of a phrase
# How many tokens further on a token's head is (0 for none), and its relation to it (0 where it was not parsed).
ARC = np.dtype([("head", "<i2"), ("relation", "<u2")])
_SMALL = 1 << 20  # a file of fewer bytes is read, since each mapping keeps a file open
_RESIDENT = 1 << 27  # a mapped file of more bytes gives its pages back after use


@dataclass
class CorpusAccount(Account):
    dropped: dict[str, int] = field(default_factory=dict)  # reason -> tokens


class Mapped:
    """A file as a read-only array."""

    def __init__(self, path: Path, dtype: type | np.dtype, keep: object = None) -> None:
        self.path, self._keep = path, keep
        with open(path, "rb") as file:
            small = path.stat().st_size < _SMALL
            self.bytes: Any = file.read() if small else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.array: np.ndarray = np.frombuffer(self.bytes, dtype)

    def release(self) -> None:
        if len(self.bytes) > _RESIDENT and hasattr(self.bytes, "madvise"):
            self.bytes.madvise(mmap.MADV_DONTNEED)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("\n".join(lines).encode())


def damaged_corpus(folder: Path, cause: str) -> UserError:
    return UserError(f"The corpus in “{folder}” is damaged ({cause}); restore a copy or import the texts again.")


class Store:
    def __init__(self, folder: Path, manifest: Mapping[str, Any], scratch: Scratch | None = None) -> None:
        self.folder, self.manifest, self.scratch = folder, manifest, scratch
        self.id: str = manifest["id"]  # the same for the same content and options of import
        self.lineage: str = manifest.get("lineage", self.id)  # the id of the import that it was made from
        self.corrected: Mapping[str, Sequence[Any]] | None = None  # metadata in place of that of the import
        self.text = Mapped(folder / "text.bin", np.uint8)
        self.tokens = Mapped(folder / "tokens.bin", np.int32)
        self.starts = Mapped(folder / "starts.bin", np.uint32)
        self.batch_tokens, self.batch_bytes, self.batch_characters = self.array("batches.npy").T.copy()
        self.document_tokens, self.document_bytes, self.presplit = self.array("documents.npy").T.copy()
        self.lengths = self.array("lengths.npy")
        self.arcs = Mapped(folder / "arcs.bin", ARC) if "arcs.bin" in manifest["sizes"] else None
        spliced = "addresses.npy" in manifest["sizes"]
        self.address_runs = self.array("addresses.npy") if spliced else np.zeros((1, 2), np.int64)
        # Every file is held from now on, so that the store stays readable if its folder is moved or deleted.
        held = {each.path.name: each for each in (self.text, self.tokens, self.starts, self.arcs) if each}
        self._files = {name: held.get(name) or Mapped(folder / name, np.uint8) for name in manifest["sizes"]}

    @classmethod
    def open(cls, folder: str | Path, scratch: Scratch | None = None) -> "Store":
        folder = Path(folder).resolve()
        if not (folder / MANIFEST).is_file():
            raise UserError(f"“{folder}” holds no stored corpus; restore a copy or import the texts again.")
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["version"] > VERSION:
                raise too_new(str(folder))
            for name, size in manifest["sizes"].items():
                if Path(name).name != name or not (folder / name).is_file() or (folder / name).stat().st_size != size:
                    raise damaged_corpus(folder, f"{name} is missing or incomplete")
            store = cls(folder, manifest, scratch)
            check_once(_paths(folder, manifest), store._check)
            return store
        except (ValueError, LookupError, TypeError, AttributeError, EOFError):
            raise damaged_corpus(folder, "its index cannot be read") from None

    def _check(self) -> None:
        for name, expected in self.manifest.get("checksums", {}).items():
            if checksum(self._files[name].path) != expected:
                raise damaged_corpus(self.folder, f"{name} is not as it was written")
        if "checksums" not in self.manifest and not is_consistent(self):
            raise damaged_corpus(self.folder, "its files do not agree")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Store) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def array(self, name: str) -> np.ndarray:
        return np.load(self.folder / name, allow_pickle=False)

    def file(self, name: str) -> Mapped:
        return self._files[name]

    def _read(self, name: str) -> str:
        try:
            return str(self._files[name].bytes, "utf-8")
        except UnicodeDecodeError:
            raise damaged_corpus(self.folder, f"{name} cannot be read") from None

    def lines(self, name: str) -> list[str]:
        text = self._read(name)
        return text.split("\n") if text else []

    @cached_property
    def relations(self) -> list[str]:
        return self.lines("relations.txt") if self.arcs else []

    @cached_property
    def imported(self) -> Any:
        try:
            return LongJson(self._files["documents.json"].bytes, Values)
        except ValueError:
            raise damaged_corpus(self.folder, "documents.json cannot be read") from None

    @property
    def documents(self) -> Mapping[str, Any]:
        """`names`, and the columns of `metadata`, as `Values`."""
        return self.imported if self.corrected is None else ChainMap({"metadata": self.corrected}, self.imported)

    def with_metadata(self, columns: Mapping[str, Sequence[Any]] | None) -> "Store":
        """The same files, seen with other metadata; None gives that of the import."""
        other = copy.copy(self)
        other.corrected = None if columns is None else {name: Values.of(each) for name, each in columns.items()}
        return other

    def facts_of(self, rows: np.ndarray) -> dict[str, Any]:
        """The `account` and `gaps` for a store of these documents, without the names of the other files."""
        names, account = self.documents["names"], self.manifest["account"]
        if np.bincount(rows, minlength=len(names)).all():
            return {"account": {key: list(each) for key, each in account.items()}, "gaps": self.manifest["gaps"]}
        read = list(account["read"])
        if len(read) > 1:
            kept = {names[row] for row in rows.tolist()}
            files = kept | {name.rpartition(mark)[0] for name in kept for mark in (":", " (")}
            read = [entry for entry in read if entry[0] in files]
        note = "Some documents of the import are no longer here, so only the files that remain are listed."
        return {"account": {"read": read, "skipped": [], "notes": [note]}, "gaps": 0}

    def addresses(self, positions: Any) -> Any:
        """The number that each token keeps, within a lineage, when documents are added, removed or cut."""
        return positions + self.address_runs[np.searchsorted(self.address_runs[:, 0], positions, "right") - 1, 1]

    def byte_ranges(self, rows: Any, starts: Any, ends: Any) -> tuple[Any, Any]:
        """Where stretches of these documents, from one position to another, lie in the text."""
        last = len(self.tokens.array) - 1
        low, high = self.offsets(np.minimum(starts, last)), self.offsets(np.minimum(ends, last))
        return (
            np.where(starts == self.document_tokens[rows], self.document_bytes[rows], low),
            np.where(ends == self.document_tokens[rows + 1], self.document_bytes[rows + 1] - 1, high),
        )

    def offsets(self, positions: Any) -> Any:
        """The byte of the text at which each token starts."""
        batch = np.searchsorted(self.batch_tokens, positions, "right") - 1
        return self.batch_bytes[batch] + self.starts.array[positions]

    def characters(self, start: int, end: int) -> int:
        """How many characters lie between two bytes of the text."""
        first, last = np.searchsorted(self.batch_bytes, (start, end), "right") - 1
        if first == last:
            return int(np.count_nonzero(self.text.array[start:end].view(np.int8) >= -64))  # not 10xxxxxx
        whole = int(self.batch_characters[last] - self.batch_characters[first])
        return whole - self.characters(self.batch_bytes[first], start) + self.characters(self.batch_bytes[last], end)

    def read(self, start: int, end: int) -> str:
        """The text between two bytes, less any character that they cut."""
        return self.text.bytes[start:end].decode(errors="ignore")

    def save(self, folder: str | Path) -> None:
        """Copy into a folder, which counts as a store only once all of it is on disk."""
        folder = Path(folder)
        if (folder / MANIFEST).exists():
            if Store.open(folder) == self:
                return
            raise UserError(f"“{folder}” already holds another corpus; choose an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for name in self.manifest["sizes"]:
            with open(folder / name, "wb") as target:
                _copy(self._files[name], target)
                target.flush()
                os.fsync(target.fileno())
        write_manifest(folder, self.manifest)


def _copy(source: Mapped, target: Any, step: int = 1 << 24) -> None:
    for start in range(0, len(source.array), step):
        target.write(source.array[start : start + step])
        source.release()


def _paths(folder: Path, manifest: Mapping[str, Any]) -> list[Path]:
    return [folder / name for name in manifest["sizes"]]


def without_folders(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """With only the names of the user's files, since their folders tell who the user is."""

    def name(path: str) -> str:  # PureWindowsPath reads the paths of every system
        return PureWindowsPath(path).name if path.startswith(("/", "\\")) or path[1:3] == ":\\" else path

    reading, account = dict(manifest["read_options"]), dict(manifest["account"])
    if reading.get("metadata"):
        reading["metadata"] = PureWindowsPath(reading["metadata"]).name
    for key in ("read", "skipped"):
        account[key] = [[name(file), *rest] for file, *rest in account[key]]
    return {**manifest, "read_options": reading, "account": account}


def write_manifest(folder: Path, manifest: Mapping[str, Any]) -> None:
    manifest, files = without_folders(manifest), _paths(folder, manifest)
    if "checksums" not in manifest:
        manifest["checksums"] = {file.name: checksum(file) for file in files}
        mark_intact(files)
    with replacing(folder / MANIFEST) as path:
        path.write_text(json.dumps(manifest), "utf-8")
