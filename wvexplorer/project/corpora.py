"""A project's corpora. Its stores never hold text or metadata that none of them shows."""

import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.project.entries import Entry, entry_of, id_of, insert, names_of, rename
from wvexplorer.project.folder import Folder, Manifest, new_name, sync_store
from wvexplorer.project.storage import Storage
from wvexplorer.vectors.formats.container import read_about, write_arrays

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus


class Corpora(Storage):
    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        super().__init__(folder, manifest)
        self._corpora: dict[str, Corpus] = {}  # by the name of the file that describes each
        self._cache_lock = threading.RLock()
        self._adding = threading.RLock()
        self._removed: set[str] = set()  # hashes, so that a model that finishes late does not bring its texts back

    def _close(self, discard: bool) -> None:
        super()._close(discard)
        self._corpora = {}  # not emptied, since another thread may be half-way through using it

    @property
    def corpus_names(self) -> list[str]:
        return names_of(self._manifest, "corpora")

    @property
    def corpus_ids(self) -> dict[str, str]:
        """By name. An id survives renaming and correcting."""
        return {entry["name"]: key for key, entry in self._manifest["corpora"].items()}

    def corpus(self, name: str) -> "Corpus":
        """The same object each time, until it is renamed or corrected."""
        manifest = self._manifest
        return self._corpus(manifest["corpora"][id_of(manifest, "corpora", name)])

    def new_store_folder(self) -> Path:
        """An empty folder to import a corpus into; `add_corpus` then takes it as it is."""
        with self._new_data("texts") as path:
            path.mkdir()
        return path

    def add_corpus(self, corpus: "Corpus") -> "Corpus":
        """Returns it as it is in the project, under a name of its own."""
        key = new_name("corpus")
        self._put({key: corpus})
        return self._corpus(self._manifest["corpora"][key])

    def rename_corpus(self, name: str, new_name: str) -> None:
        key = id_of(self._manifest, "corpora", name)
        with self._change() as manifest:
            rename(manifest, "corpora", key, name, new_name)

    def replace_corpus(self, name: str, corrected: "Corpus", progress: Progress | None = None) -> "Corpus":
        """Put a correction in the place of a corpus, which keeps its name and models. To undo it, put the old one back.

        Corrected metadata also reaches the other corpora that have the same documents.
        """
        from wvexplorer.corpus.corrections import following

        with self._adding:
            key, old = id_of(self._manifest, "corpora", name), self.corpus(name)
            if corrected.store.id != old.store.id and (same := following(old, old, corrected)):
                corrected = same if same.metadata == corrected.metadata else corrected  # which spares copying the texts
            changes = {key: corrected}
            for other, entry in self._manifest["corpora"].items():
                if other != key and entry.get("lineage", entry["texts"]) == old.store.lineage:
                    with suppress(UserError):  # it is damaged, and says so when it is opened
                        if (followed := following(self._corpus(entry), old, corrected)) is not None:
                            changes[other] = followed
            self._put(changes, progress)
            return self._corpus(self._manifest["corpora"][key])

    def _remove_corpus(self, name: str, progress: Progress | None) -> list[str]:
        """Returns the hashes that it has had, if any text went with it."""
        with self._adding:
            key = id_of(self._manifest, "corpora", name)
            self.refresh()  # another window may have made a subcorpus of it
            entry = entry_of(self._manifest, "corpora", key, name)
            hashes = self._hashes(entry)
            self._put({key: None}, progress)
            self._removed.update(hashes)
        return [] if any(each["store"] == entry["store"] for each in self._manifest["corpora"].values()) else hashes

    def _hashes(self, entry: Entry) -> list[str]:
        """Those of its earlier states, and then its own, which an entry from release 1.0 does not record."""
        own = entry["view"]
        if "lineage" not in entry:
            with suppress(UserError):
                own = self._corpus(entry).hash
        return [*entry.get("earlier", ()), own]

    def _corpus(self, entry: Entry) -> "Corpus":
        from wvexplorer.corpus.corpus import Corpus

        file, opened = entry["file"], self._corpora
        if (corpus := opened.get(file)) is None:
            with self._reading(entry["name"]):
                corpus = Corpus.open(self._existing(entry["store"]), read_about(self._existing(file)))
        with self._cache_lock:
            if (corpus := opened.setdefault(file, corpus)).name != entry["name"]:
                corpus = opened[file] = corpus.renamed(entry["name"])
            return corpus

    def _link(self, corpus: "Corpus") -> str | None:
        """The id of a corpus, which is added unless the project has it or has had it, under some name."""
        with self._adding:
            ranks = {}
            for key, entry in self._manifest["corpora"].items():
                related = entry.get("lineage", entry["texts"]) == corpus.store.lineage or "earlier" in entry
                if related and corpus.hash in (hashes := self._hashes(entry)) and self._opens(entry):
                    ranks[key] = (entry["name"] == corpus.name, hashes[-1] == corpus.hash)
            if ranks or corpus.hash in self._removed:
                return max(ranks, key=ranks.__getitem__, default=None)
            self._put({(key := new_name("corpus")): corpus})
            return key

    def _opens(self, entry: Entry) -> bool:
        try:
            self._corpus(entry)
        except UserError:
            return False
        return True

    def _put(self, changes: Mapping[str, "Corpus | None"], progress: Progress | None = None) -> None:
        """Add, replace or (with None) remove corpora, by id and in one step."""
        with self._adding, ExitStack() as stack:
            before = self._manifest["corpora"]
            corpora = self._without_surplus(changes, progress or Progress())
            entries, stores = {}, dict[str, str]()
            for key, corpus in corpora.items():
                file = stack.enter_context(self._new_data("view", ".arrays"))
                if corpus.store.id not in stores:
                    stores[corpus.store.id] = self._store_name(corpus) or self._copy_store(corpus, stack)
                write_arrays(file, corpus.describe() | {"name": before.get(key, {}).get("name", corpus.name)}, {})
                entries[key] = corpus_entry(corpus, stores[corpus.store.id], file.name)
                if key in before:
                    states = dict.fromkeys(self._hashes(before[key]))
                    entries[key]["earlier"] = [each for each in states if each != corpus.hash]
            with self._change() as manifest:
                for key in {*changes, *corpora} & before.keys():
                    name = before[key]["name"]
                    if entry_of(manifest, "corpora", key, name)["file"] != before[key]["file"]:
                        raise UserError(f"“{name}” has been corrected in another window; look at it and try again.")
                for key, entry in entries.items():
                    if key in before:
                        manifest["corpora"][key] |= entry
                    else:
                        insert(manifest, "corpora", corpora[key].name, entry, key)
                for key in changes.keys() - corpora.keys():
                    del manifest["corpora"][key]
                    for model in manifest["models"].values():
                        model["corpus"] = None if model["corpus"] == key else model["corpus"]
            # A corpus whose store was copied is opened from the project, which frees its scratch folder.
            own = {
                entries[key]["file"]: each for key, each in corpora.items() if each.store.folder.name in stores.values()
            }
            files = {entry["file"] for entry in self._manifest["corpora"].values()}
            self._corpora = {file: corpus for file, corpus in (self._corpora | own).items() if file in files}

    def _without_surplus(self, changes: Mapping[str, "Corpus | None"], progress: Progress) -> dict[str, "Corpus"]:
        """The corpora to write: those given, and those that must leave a store which would now hold too much."""
        from wvexplorer.corpus.writing.trimming import has_surplus, trimmed

        entries = self._manifest["corpora"]
        corpora = {key: corpus for key, corpus in changes.items() if corpus is not None}
        left = {entries[key]["texts"] for key in changes if key in entries}
        new = {corpus.store.id for corpus in corpora.values()} - {entry["texts"] for entry in entries.values()}
        for store in left | new:
            views = {key: corpus for key, corpus in corpora.items() if corpus.store.id == store}
            for key, entry in entries.items():
                if entry["texts"] == store and key not in changes and self._opens(entry):
                    views[key] = self._corpus(entry)
            if views and has_surplus(list(views.values())):
                corpora.update(zip(views, trimmed(list(views.values()), progress), strict=True))
        return corpora

    def _store_name(self, corpus: "Corpus") -> str | None:
        """The name of the corpus's store, if the project has it whole."""
        from wvexplorer.corpus.store import Store

        stores = [entry["store"] for entry in self._manifest["corpora"].values() if entry["texts"] == corpus.store.id]
        imported = [corpus.store.folder.name] if corpus.store.folder in self._pending else []
        for name in dict.fromkeys([*stores, *imported]):
            with suppress(UserError):
                Store.open(self._find(name))
                if name in imported:
                    sync_store(self._find(name))
                return name
        return None

    def _copy_store(self, corpus: "Corpus", stack: ExitStack) -> str:
        folder = stack.enter_context(self._new_data("texts"))
        corpus.save_store(folder)
        sync_store(folder)
        return folder.name

    def _rewrite(self, name: str, path: Path | None) -> bool:
        for entry in self._manifest["corpora"].values():
            if name in (entry["file"], entry["store"]) and (corpus := self._corpora.get(entry["file"])):
                if path and name == entry["store"]:
                    corpus.save_store(path)
                elif path:
                    write_arrays(path, corpus.describe(), {})
                return True
        return False

    def _trim_old_stores(self, progress: Progress) -> None:
        """Release 1.0 kept a whole store for as long as any subcorpus of it."""
        from wvexplorer.corpus.writing.trimming import has_surplus

        with self._adding:
            stores: dict[str, dict[str, Corpus]] = {}
            for key, entry in self._manifest["corpora"].items():
                if "lineage" not in entry and self._opens(entry):
                    stores.setdefault(entry["store"], {})[key] = self._corpus(entry)
            for views in stores.values():
                if has_surplus(list(views.values())):
                    self._put(views, progress)


def corpus_entry(corpus: "Corpus", store: str, file: str) -> Entry:
    """`store` and `file` are names in data/."""
    return {
        "store": store,
        "texts": corpus.store.id,
        "lineage": corpus.store.lineage,
        "file": file,
        "view": corpus.hash,
    }
