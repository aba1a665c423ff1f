"""From the paths that the user chose to documents, with an account of every file."""

import io
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TypeVar

from wvexplorer.base import wording
from wvexplorer.base.errors import UserError
from wvexplorer.base.io import archives
from wvexplorer.base.io.archives import Entry, Meter, TooLarge, suffix_of, without_packing
from wvexplorer.base.io.table_files import read_table
from wvexplorer.base.io.text_files import BadFile, why_unusable
from wvexplorer.base.progress import Progress
from wvexplorer.corpus import metadata
from wvexplorer.corpus.document import Account, Document
from wvexplorer.corpus.importing import companions
from wvexplorer.corpus.importing.companions import Companions
from wvexplorer.corpus.importing.read_ahead import Ready, read_ahead
from wvexplorer.corpus.importing.read_options import ReadOptions
from wvexplorer.corpus.importing.running_text import NotRunningText
from wvexplorer.corpus.metadata import Sidecar
from wvexplorer.corpus.readers.source import Source, archive_kind

T = TypeVar("T")

DEEPEST = 3  # archives within archives
_TABLES = (".csv", ".tsv", ".xlsx")
_LARGEST_SIDECAR = 10_000_000  # bytes, for one that is not called “metadata”
_OTHER_TABLE = "is metadata, but another table was chosen"
_SIDECAR_NAME = re.compile(r"(?:.*[/_ -])?meta(?:[_ -]?data)?\.\w+", re.IGNORECASE)
_ABOUT_THE_CORPUS = re.compile(r"(?:.*/)?(?:0*readme|licen[cs]e|copying)(?:\.(?:txt|md|rst))?", re.IGNORECASE)
_EBOOK_NUMBER = re.compile(r"(?:.*/)?(?:pg)?\d+(?:-[08h]|-images)?\.\w+")
_ARCHIVE_SUFFIX = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz)$")
_FAULTS = (BadFile, OSError, *archives.DAMAGE)


def read_documents(
    paths: Sequence[Path],
    options: ReadOptions,
    account: Account,
    progress: Progress,
    *,
    keep_lines: bool,
    whole: bool = True,
) -> Iterator[Document]:
    """Yield the documents of files, folders and archives, lazily and in a fixed order.

    Every \\n in a document's text ends a sentence; `keep_lines` keeps all of them, for text that is already tokenised.
    Without `whole`, only the first few are wanted, so nothing is read ahead.
    """
    run = _Import(options, account, progress, keep_lines, whole)
    entries = run.listed([Path(path) for path in paths])
    progress.stage("Reading the texts", sum(entry.size + 1 for entry in entries))
    yield from run.group(entries, (), "", None, [], 0)
    run.finish()


class _Import:
    def __init__(
        self, options: ReadOptions, account: Account, progress: Progress, keep_lines: bool, whole: bool
    ) -> None:
        self.whole = whole
        self.options, self.account, self.progress, self.keep_lines = options, account, progress, keep_lines
        self.table = read_table(options.metadata, header=True) if options.metadata else None
        self.beside: list[Entry] = []  # tables next to the chosen folder or files
        self.sidecars: list[Sidecar] = []
        self.problems: list[BadFile] = []
        self.remarks: dict[str, list[str]] = {}  # and the files that each is about
        self.editions: dict[tuple[str, str], str] = {}  # the files whose first document is named after them
        self.documents = self.described = self.undated = 0
        self.unread_date: object = None
        self.chosen = ""  # the name of the first file or folder
        self.alone = True  # there is just one file, so that a fault in it is a fault of the import

    def listed(self, paths: list[Path]) -> list[Entry]:
        if not paths:
            raise UserError("No texts were chosen; choose a file, a folder or an archive.")
        self.progress.stage("Listing the files")
        self.chosen = paths[0].name
        places = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
        try:
            root = Path(os.path.commonpath([place.parent for place in places]))
        except ValueError:  # they are on different drives
            root = None
        entries: dict[str | None, Entry] = {}
        for place in places:
            name = (place.relative_to(root) if root else place).as_posix()
            if not place.exists():
                raise BadFile(str(place), "does not exist; check its name and folder")
            if place.is_dir():
                found = archives.folder_entries(place, self.unlisted, self.progress.check)
                if len(places) > 1:
                    found = [entry._replace(name=f"{name}/{entry.name}") for entry in found]
            else:
                found = [archives.disk_entry(place, name)]
                found += companions.tables_beside(found[0])
            entries |= {entry.path: entry for entry in found}
        if root and len(entries) > 1:
            tables = (root / f"metadata{suffix}" for suffix in _TABLES)
            self.beside = [archives.disk_entry(t, t.name) for t in tables if str(t) not in entries and t.is_file()]
        if self.options.metadata:
            entries.pop(os.path.abspath(self.options.metadata), None)
        return list(entries.values()) if len(places) == 1 else archives.in_order(list(entries.values()))

    def unlisted(self, error: OSError) -> None:
        self.skip(str(error.filename), error)

    def group(
        self,
        listed: list[Entry],
        rest: Iterable[Entry],
        prefix: str,
        meter: Meter | None,
        sidecars: list[Sidecar],
        depth: int,
    ) -> Iterator[Document]:
        """Read the files of one folder or archive; `rest` are those that could not be listed beforehand."""
        texts = self.without_projects(listed, prefix)
        around = Companions(texts, self.progress)
        texts = [entry for entry in texts if entry.name not in around.tables]
        self.alone = self.alone and len(texts) <= 1
        alone = self.alone
        texts, found = self.without_sidecars(texts, prefix, depth)
        sidecars = found + sidecars
        years = metadata.names_hold_years([entry.name for entry in texts])
        shared = posixpath.commonpath(list({entry.name.rpartition("/")[0] for entry in texts})) if texts else ""
        top = "" if prefix else shared + "/"  # a folder that holds everything tells nothing
        left = sum(entry.size + 1 for entry in listed) - sum(entry.size + 1 for entry in texts)
        self.progress.advance(0 if meter else left)
        with closing(read_ahead(texts if self.whole else (), self.options, self.keep_lines, self.progress)) as ahead:
            for entry in chain(texts, self.unsorted(rest, listed)):
                name, counter = prefix + entry.name, meter or Meter(entry.name, self.progress.advance)
                before, known = self.documents, metadata.from_name(name.removeprefix(top), years)
                try:
                    table = around.table(entry)
                    speeches = self.speeches(table, prefix) if table else None
                    if ready := next(ahead, None):
                        self.account.notes += ready.notes
                        yield from self.file(without_packing(name), ready, known, sidecars, speeches)
                    else:
                        with (counter.unpacking if meter else counter.reading)(entry.open()) as packed:
                            stream = archives.unpacked(packed, counter)
                            if inner := self.members(stream, name, depth):
                                within = "" if alone else _ARCHIVE_SUFFIX.sub("", without_packing(name))
                                yield from self.group(*inner, within and within + "/", counter, sidecars, depth + 1)
                            else:
                                source = self.source(without_packing(name), stream, around)
                                yield from self.file(source.name, source, known, sidecars, speeches)
                except NotRunningText:
                    raise
                except _FAULTS as error:
                    whole_archive = isinstance(error, TooLarge) and meter and error.name == meter.name
                    if whole_archive or (isinstance(error, TooLarge) and self.documents > before):
                        raise
                    self.skip(name, error, self.documents > before)
                self.progress.advance(0 if meter else max(0, entry.size + 1 - counter.packed))

    def source(self, name: str, stream: io.BufferedReader, around: Companions) -> Source:
        notes, columns = self.account.notes, self.account.columns
        return Source(name, stream, self.options, self.keep_lines, self.progress, notes, columns, around.speakers)

    def without_projects(self, listed: list[Entry], prefix: str) -> list[Entry]:
        projects: list[str] = []
        for folder in sorted({folder for entry in listed if (folder := companions.project_of(entry.name)) is not None}):
            if not folder.startswith(tuple(projects)):
                projects.append(folder)
                name = (prefix + folder).rstrip("/") or self.chosen
                self.skip(name, BadFile(name, "is a wvexplorer project, not texts; open it as a project"))
        return [entry for entry in listed if not entry.name.startswith(tuple(projects))] if projects else listed

    def unsorted(self, rest: Iterable[Entry], listed: list[Entry]) -> Iterator[Entry]:
        """The files of a large tar, which come in their stored order."""
        for entry in rest:
            if any(companions.needs_order(each.name) for each in [entry, *listed]):
                raise UserError(f"“{self.chosen}” is too large to match speeches with speakers; unpack it first.")
            listed = []
            if not (_SIDECAR_NAME.fullmatch(entry.name) and suffix_of(entry.name) in _TABLES):
                yield from self.without_projects([entry], "")
            elif self.table is None:
                raise UserError(f"“{self.chosen}” is too large to match texts with “{entry.name}”; unpack it first.")
            else:
                self.account.skipped.append((entry.name, _OTHER_TABLE))

    def speeches(self, table: Entry, prefix: str) -> Sidecar | None:
        try:
            sheet = companions.sheet_of(table, self.progress)
        except _FAULTS as error:
            self.skip(prefix + table.name, error)
            return None
        self.account.read.append((prefix + table.name, "metadata", ""))
        self.account.notes += sheet.notes
        return Sidecar(sheet, [])

    def members(self, stream: io.BufferedReader, name: str, depth: int) -> tuple[list[Entry], Iterable[Entry]] | None:
        """The files inside, if this is an archive."""
        if not (kind := archive_kind(name, stream, self.options)):
            return None
        if depth >= DEEPEST:
            raise BadFile(name, f"lies more than {DEEPEST} archives deep; unpack it first")
        if kind == "tar":
            return archives.tar_entries(stream)
        inside = depth or not suffix_of(name).endswith(".zip")  # where seeking would unpack it again and again
        source = Source(name, stream, self.options, False, self.progress, [])
        return archives.zip_entries(io.BytesIO(source.whole()) if inside else stream, name), ()

    def without_sidecars(self, listed: list[Entry], prefix: str, depth: int) -> tuple[list[Entry], list[Sidecar]]:
        """Set apart the tables that describe the other files, and the read-me and licence of a corpus."""
        tables = [entry for entry in listed if len(listed) > 1 and suffix_of(entry.name) in _TABLES]
        tables = [entry for entry in tables if len(tables) <= 20 or _SIDECAR_NAME.fullmatch(entry.name)]
        names, found, apart = [prefix + entry.name for entry in listed], [], set()
        for entry in tables + ([] if depth else self.beside):
            try:
                sidecar = self.as_sidecar(entry, names)
            except _FAULTS as error:
                if _SIDECAR_NAME.fullmatch(entry.name):  # any other is read as a text, which names the fault
                    apart.add(entry.name)
                    self.skip(prefix + entry.name, error)
                continue
            if sidecar and (sidecar.matched or entry in tables):
                apart.add(entry.name)
                if self.table is None:
                    found.append(sidecar)
                    self.account.read.append((prefix + entry.name, "metadata", ""))
                else:
                    self.account.skipped.append((prefix + entry.name, _OTHER_TABLE))
        if self.table is not None:
            found = [Sidecar(self.table, names)]
        for sidecar in found:
            sidecar.check()
            self.account.notes += [note for note in sidecar.sheet.notes if note not in self.account.notes]
        self.sidecars += found
        texts = [entry for entry in listed if entry.name not in apart]
        aside = {entry.name: "describes the corpus" for entry in texts if _ABOUT_THE_CORPUS.fullmatch(entry.name)}
        if found and sum(sidecar.matched for sidecar in found) >= 0.9 * len(texts):
            data = [entry.name for entry in texts if suffix_of(entry.name) in (*_TABLES, ".json")]
            unlisted = (name for name in data if _row(found, prefix + name) is None)
            aside |= dict.fromkeys(unlisted, "is data that the metadata table does not list")
        if len(aside) < len(texts):
            self.account.skipped += [(prefix + n, f"{why}; open it by itself to read it") for n, why in aside.items()]
            texts = [entry for entry in texts if entry.name not in aside]
        return texts, found

    def as_sidecar(self, entry: Entry, names: list[str]) -> Sidecar | None:
        """A table is one if it is called “metadata”, or if it names most of the other files, or little else."""
        named = bool(_SIDECAR_NAME.fullmatch(entry.name))
        names = [name for name in names if named or suffix_of(name) not in _TABLES]
        if not named and (entry.size > _LARGEST_SIDECAR or not names):
            return None
        sheet = companions.sheet_of(entry, self.progress)
        sidecar = Sidecar(sheet, names)
        return sidecar if named or sidecar.matched >= max(2, min(len(sheet), len(names)) / 2) else None

    def file(
        self,
        name: str,
        source: Source | Ready,
        known: metadata.Metadata,
        sidecars: list[Sidecar],
        speeches: Sidecar | None,
    ) -> Iterator[Document]:
        row = _row(sidecars, name)
        place = None
        for document in source.documents():
            if (started := self.started(document, name)) is None:
                continue
            if place is None:
                self.check_edition(name, document.name)
                place = len(self.account.read)
                self.account.read.append((name, source.format, source.encoding))
                if "Gutenberg" in source.format and _EBOOK_NUMBER.fullmatch(name):
                    known.pop("year", None)
            whole = str(document.metadata.get(metadata.PART_OF, document.name))
            own = _row(sidecars, whole) if row is None and whole != name else row
            if sidecars and own is None:
                sidecars[0].missed.append(document.name)
            speech = speeches.describe(whole) if speeches else {}
            if speech is None:
                self.remark("some documents have no row in the table of speeches", name)
            merged = {**known, **document.metadata, **(speech or {}), **(own or {})}
            if merged and (date := metadata.unread_date(merged)) is not None:
                self.undated, self.unread_date = self.undated + 1, self.unread_date or date
            self.documents += 1
            self.described += own is not None
            yield Document(document.name, started.text, started.sentences, merged)
            self.progress.check()
        if place is None:
            raise BadFile(name, "is empty, or holds no text; choose a file with text in it")
        self.account.read[place] = (name, source.format, source.encoding)
        for remark in source.remarks:
            self.remark(remark, name)
        if source.undecodable:
            unreadable = wording.counted(source.undecodable, "unreadable character")
            self.account.notes.append(
                f"Read as {source.encoding}, “{name}” has {unreadable} (�); choose its encoding if words look wrong."
            )

    def remark(self, remark: str, name: str) -> None:
        names = self.remarks.setdefault(remark, [])
        names += [name] if names[-1:] != [name] else []

    def check_edition(self, name: str, first: str) -> None:
        """A corpus may come as TEI, CoNLL-U and text at once, with the same identifiers."""
        if not first.startswith(name) and (stem := companions.edition_of(posixpath.basename(name))) in first:
            earlier = self.editions.setdefault((stem, first), name)
            if posixpath.basename(earlier) != posixpath.basename(name):
                raise BadFile(name, f"is another edition of “{earlier}”; open it by itself to read it")

    def started(self, document: Document, name: str) -> Document | None:
        """The document with its start already read, so that a bad or empty one is never handed on."""
        if document.sentences is not None:
            sentences = iter(document.sentences)
            first = next(sentences, None)
            return Document(name, sentences=chain([first], self.guarded(sentences, name))) if first else None
        if isinstance(document.text, list):  # all of it has been read
            return document if any(map(str.strip, document.text)) else None
        pieces = iter(document.text)
        text = next((piece for piece in pieces if piece and not piece.isspace()), None)
        return Document(name, chain([text], self.guarded(pieces, name))) if text else None

    def guarded(self, items: Iterator[T], name: str) -> Iterator[T]:
        try:
            yield from items
        except TooLarge:
            raise
        except _FAULTS as error:
            self.skip(name, error, True)

    def skip(self, name: str, error: BaseException, partly: bool = False) -> None:
        if isinstance(error, BadFile):
            problem = BadFile(name, error.reason)
        elif isinstance(error, OSError) and error.errno:
            problem = BadFile(name, why_unusable(error))
        else:
            problem = BadFile(name, "is damaged or cut short; copy or download it again")
        if partly and self.alone:
            raise problem from None
        self.problems.append(problem)
        self.account.skipped.append((name, ("was read only in part, as it " if partly else "") + problem.reason))

    def finish(self) -> None:
        if not self.documents:
            if len(self.problems) == 1:
                raise self.problems[0]
            if self.problems:
                raise UserError(f"None of the {len(self.problems):,} files could be read: {self.problems[0]}")
            raise BadFile(self.chosen, "is empty; choose a folder or archive with texts in it")
        if self.table is not None and not self.described:
            raise BadFile(self.table.name, "has no column that names the texts; add one with their file names")
        for sidecar in self.sidecars:
            if sidecar.missed:
                count, first = len(sidecar.missed), sidecar.missed[0]
                self.account.notes.append(
                    f"“{sidecar.sheet.name}” has no row for {count:,} of the texts, such as “{first}”."
                )
        self.account.notes += [f"In {wording.listed(names, 2)}, {remark}." for remark, names in self.remarks.items()]
        if self.undated:
            self.account.notes.append(
                f"The date gives no year for {self.undated:,} of the documents, such as “{self.unread_date}”;"
                " write years with four digits."
            )


def _row(sidecars: list[Sidecar], name: str) -> metadata.Metadata | None:
    if not sidecars:
        return None
    return next((row for sidecar in sidecars if (row := sidecar.describe(name)) is not None), None)
