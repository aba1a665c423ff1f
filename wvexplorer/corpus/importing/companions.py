"""Files among the texts that are none: our own projects, lists of speakers, and tables of one file's speeches."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from wvexplorer.base.io import archives
from wvexplorer.base.io.archives import Entry, Meter
from wvexplorer.base.io.table_files import Sheet, open_table, whole_table
from wvexplorer.base.io.text_files import BadFile, TextStream
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.readers.source import LARGEST_WHOLE

if TYPE_CHECKING:
    from wvexplorer.corpus.readers.speakers import Speakers

_OF_A_PROJECT = re.compile(  # also of one that has lost its manifest, and of a corpus that was stored by itself
    r"(|.*?/)(?:wvexplorer-project[^/]*\.json$|locks/manifest\.lock$|data/[a-z]+-[0-9a-f]{16}(?:\.wvx$|\.arrays$|/)"
    r"|starts\.bin$)"
)
_SPEECH_TABLE = re.compile(r"(.+?)(?:-ana)?-meta(?:-en)?\.tsv")
_EDITION = re.compile(r"(?:\.ana)?\.(?:xml|conllu|vert|vrt|txt)$")
_LIST_OF_SPEAKERS = re.compile(r"list_?(?:person|org)[^/]*\.xml$", re.IGNORECASE)
_ROOT_OF_A_LIST = re.compile(rb"<(?:listPerson|listOrg|particDesc|teiCorpus)\b")
_FIRST_TAG = re.compile(rb"<[A-Za-z]")


def project_of(name: str) -> str | None:
    """The folder, with its /, if this file shows it to be a wvexplorer project."""
    telling = name.endswith((".json", ".lock", ".bin")) or "data/" in name
    return found[1] if telling and (found := _OF_A_PROJECT.match(name)) else None


def needs_order(name: str) -> bool:
    """Whether the file describes speeches, and so must be at hand before they are read."""
    return bool(_SPEECH_TABLE.fullmatch(name) or _LIST_OF_SPEAKERS.search(name))


def edition_of(name: str) -> str:
    """What a.xml, a.ana.xml and a.conllu have in common."""
    return _EDITION.sub("", name)


def sheet_of(entry: Entry, progress: Progress) -> Sheet:
    with Meter(entry.name, lambda _: progress.check()).reading(entry.open()) as stream:
        return whole_table(*open_table(stream, TextStream(stream, entry.name), header=True))


class Companions:
    """Of the files of one folder or archive. Texts that were chosen singly have theirs beside them on the disk."""

    def __init__(self, entries: Sequence[Entry], progress: Progress) -> None:
        self._entries, self._progress = entries, progress
        self._speakers: Speakers | None = None
        named = [
            (found[1], each)
            for each in entries
            if "-meta" in each.name and (found := _SPEECH_TABLE.fullmatch(each.name))
        ]
        texts = {edition_of(each.name) for each in entries if not each.name.endswith(".tsv")} if named else ()
        own = sorted((pair for pair in named if pair[0] in texts), key=lambda pair: -len(pair[1].name))
        self._tables = dict(own)  # the plainest name counts, as in a-meta.tsv beside a-meta-en.tsv
        self.tables = {entry.name for _, entry in own}

    def table(self, text: Entry) -> Entry | None:
        """As ParlaMint has it: a-meta.tsv has a row for each speech in a.txt."""
        return self._tables.get(edition_of(text.name)) if self._tables else None

    def speakers(self) -> "Speakers":
        from wvexplorer.corpus.readers.markup import parsed_xml
        from wvexplorer.corpus.readers.speakers import Speakers

        if self._speakers is None:
            self._speakers = Speakers()
            for entry in self._possible_lists():
                self._progress.check()
                with suppress(BadFile, OSError, *archives.DAMAGE), entry.open() as stream:  # the account names them
                    start = stream.read(2000)
                    if (first := _FIRST_TAG.search(start)) and _ROOT_OF_A_LIST.match(start, first.start()):
                        self._speakers.add(parsed_xml(start + stream.read(LARGEST_WHOLE), entry.name))
        return self._speakers

    def _possible_lists(self) -> Iterator[Entry]:
        files = [entry for entry in self._entries if posixpath.splitext(entry.name)[1].lower() == ".xml"]
        yield from files
        known = {entry.path for entry in files}
        folders = {folder for entry in files if entry.path for folder in Path(entry.path).parents[:2]}
        for path in sorted(path for folder in folders for path in folder.glob("[!.]*.xml")):
            if _LIST_OF_SPEAKERS.search(path.name) and str(path) not in known:
                yield archives.disk_entry(path, path.name)


def tables_beside(text: Entry) -> list[Entry]:
    """The table of speeches of a file that was chosen without it."""
    if not text.path:
        return []
    paths = (Path(edition_of(text.path) + end) for end in ("-meta.tsv", "-meta-en.tsv"))
    folder = posixpath.dirname(text.name)
    return [archives.disk_entry(path, posixpath.join(folder, path.name)) for path in paths if path.is_file()][:1]
