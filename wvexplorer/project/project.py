"""A user's corpora, models, word lists, settings and kept results. Each change is on disk when its method returns."""

import copy
import hashlib
import json
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.project.folder import Folder, Manifest, new_name, sync_store
from wvexplorer.project.places import is_project, recent_projects, recoverable
from wvexplorer.project.storage import Storage
from wvexplorer.vectors.container import read_about, read_arrays, to_json, write_arrays
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.files import save_vectors
from wvexplorer.vectors.wvx import read_wvx

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

__all__ = ["Project", "is_project", "recent_projects", "recoverable"]

_NOUNS = {"corpora": "corpus", "models": "model"}


class Project(Storage):
    """Any thread may call any method. Make one with `Project.scratch()` or `Project.open(folder)`."""

    is_project = staticmethod(is_project)
    recoverable = staticmethod(recoverable)
    recent_projects = staticmethod(recent_projects)

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        super().__init__(folder, manifest)
        self._corpora: dict[str, Corpus] = {}  # by id, which survives renaming
        self._models: dict[str, Embedding] = {}
        self._cache_lock = threading.RLock()
        self._adding = threading.RLock()
        self._own_lists: Mapping[str, Sequence[str]] = manifest["word_lists"]

    def _close(self, discard: bool) -> None:
        super()._close(discard)
        self._corpora, self._models = {}, {}  # not emptied, since another thread may be half-way through using them

    # Corpora

    @property
    def corpus_names(self) -> list[str]:
        return _names(self._manifest, "corpora")

    def corpus(self, name: str) -> "Corpus":
        manifest = self._manifest
        return self._corpus(manifest, _id(manifest, "corpora", name))

    def new_store_folder(self) -> Path:
        """An empty folder to import a corpus into; `add_corpus` then takes it as it is."""
        with self._new_data("texts") as path:
            path.mkdir()
        return path

    def add_corpus(self, corpus: "Corpus") -> "Corpus":
        """Returns it as it is in the project, under a name of its own."""
        key = self._add_corpus(corpus)
        return self._corpus(self._manifest, key)

    def rename_corpus(self, name: str, new_name: str) -> None:
        self._rename("corpora", name, new_name)

    def remove_corpus(self, name: str) -> None:
        """Its models stay, without their texts."""
        key = _id(self._manifest, "corpora", name)
        with self._change() as manifest:
            manifest["corpora"].pop(key, None)
            for entry in manifest["models"].values():
                if entry["corpus"] == key:
                    entry["corpus"] = None
        self._corpora.pop(key, None)

    def _corpus(self, manifest: Manifest, key: str) -> "Corpus":
        from wvexplorer.corpus.corpus import Corpus

        entry, opened = manifest["corpora"][key], self._corpora
        if key not in opened:
            store = self._existing(entry["store"], entry["name"])
            description = read_about(self._existing(entry["file"], entry["name"]))
            opened.setdefault(key, Corpus.open(store, description))
        with self._cache_lock:
            if opened[key].name != entry["name"]:
                opened[key] = opened[key].renamed(entry["name"])
            return opened[key]

    def _store_name(self, corpus: "Corpus") -> str | None:
        """The name of the corpus's store, if the project has it."""
        stores = [entry["store"] for entry in self._manifest["corpora"].values() if entry["texts"] == corpus.store.id]
        folder = corpus.store.folder.resolve()
        if folder.parent in [home.data for home in (self._home, *self._earlier)]:
            stores.append(folder.name)
        return next((name for name in stores if _is_sound(self._find(name))), None)

    def _add_corpus(self, corpus: "Corpus") -> str:
        with self._adding, ExitStack() as stack:
            file = stack.enter_context(self._new_data("view", ".arrays"))
            store = self._store_name(corpus)
            if store is None:
                folder = stack.enter_context(self._new_data("texts"))
                corpus.save_store(folder)
                store = folder.name
            sync_store(self._find(store))
            write_arrays(file, corpus.describe(), {})
            entry = {"store": store, "texts": corpus.store.id, "file": file.name, "view": _fingerprint(corpus)}
            key = self._insert("corpora", corpus.name, entry)
        if corpus.store.folder.resolve() == self._find(store):
            self._corpora.setdefault(key, corpus)
        return key

    def _link(self, corpus: "Corpus") -> str:
        """The id of a corpus, which is added unless the project has it under some name."""
        with self._adding:
            view, entries = _fingerprint(corpus), self._manifest["corpora"]
            same = [key for key, entry in entries.items() if entry["view"] == view]
            same = [key for key in same if key in self._corpora or _is_sound(self._find(entries[key]["store"]))]
            if not same:
                return self._add_corpus(corpus)
            return next((key for key in same if entries[key]["name"] == corpus.name), same[0])

    # Models

    @property
    def model_names(self) -> list[str]:
        return _names(self._manifest, "models")

    def model(self, name: str) -> Embedding:
        """The same object each time, until it is renamed or its corpus changes."""
        manifest = self._manifest
        return self._model(manifest, _id(manifest, "models", name))

    def model_info(self, name: str) -> dict[str, Any]:
        """name, id (which survives renaming), words, dim, corpus (a name or None), provenance, problem (or None)."""
        manifest = self._manifest
        key = _id(manifest, "models", name)
        entry = manifest["models"][key]
        corpus = manifest["corpora"].get(entry["corpus"], {}).get("name")
        info = {"name": name, "id": key, "words": entry["words"], "dim": entry["dim"], "corpus": corpus}
        try:
            return info | {"provenance": read_about(self._existing(entry["file"], name))["provenance"], "problem": None}
        except UserError as error:
            return info | {"provenance": {}, "problem": str(error)}

    def add_model(self, model: Embedding, progress: Progress | None = None) -> Embedding:
        """Returns it as it is in the project, under a name of its own. Its corpus is added too, if that is new."""
        with self._new_data("model", ".wvx") as file:
            save_vectors(model, file, progress)
            corpus = None if model.corpus is None else self._link(model.corpus)
            entry = {"file": file.name, "corpus": corpus, "words": len(model), "dim": model.dim}
            key = self._insert("models", model.name, entry)
        self._models.setdefault(key, model)
        return self._model(self._manifest, key)

    def rename_model(self, name: str, new_name: str) -> None:
        self._rename("models", name, new_name)

    def duplicate_model(self, name: str, new_name: str | None = None) -> Embedding:
        """The copy shares the original's file, so it takes no space."""
        model = self.model(name)
        manifest = self._manifest
        entry = manifest["models"][_id(manifest, "models", name)]
        key = self._insert("models", new_name or f"{name} (copy)", entry)
        self._models.setdefault(key, model)
        return self._model(self._manifest, key)

    def remove_model(self, name: str) -> None:
        """To undo it, give the model to `add_model`."""
        key = _id(self._manifest, "models", name)
        with self._change() as manifest:
            manifest["models"].pop(key, None)
        self._models.pop(key, None)

    def attach_corpus(self, model_name: str, corpus_name: str | None) -> None:
        key = _id(self._manifest, "models", model_name)
        corpus = None if corpus_name is None else _id(self._manifest, "corpora", corpus_name)
        with self._change() as manifest:
            _entry(manifest, "models", key, model_name)["corpus"] = corpus

    def _model(self, manifest: Manifest, key: str) -> Embedding:
        entry, corpus, opened = manifest["models"][key], None, self._models
        if entry["corpus"] in manifest["corpora"]:
            with suppress(UserError):  # damaged texts leave the vectors usable; `corpus` says what is wrong
                corpus = self._corpus(manifest, entry["corpus"])
        if key not in opened:
            file = self._existing(entry["file"], entry["name"])
            try:
                opened.setdefault(key, read_wvx(file))
            except UserError as error:
                raise UserError(f"The model “{entry['name']}” cannot be opened: its file {error}") from None
        with self._cache_lock:
            model = opened[key]
            if model.name != entry["name"] or model.corpus is not corpus:
                model = opened[key] = model.replace(name=entry["name"], corpus=corpus)
            return model

    # Word lists and settings

    @property
    def word_lists(self) -> Mapping[str, tuple[str, ...]]:
        lists = self._manifest["word_lists"]
        return MappingProxyType({name: tuple(words) for name, words in lists.items()})

    def set_word_lists(self, lists: Mapping[str, Iterable[str]]) -> None:
        """Save the edits that make `lists` out of the lists as opened or last set here. Other windows' edits stay."""
        mine = {name: list(words) for name, words in lists.items()}
        with self._lock:
            with self._change() as manifest:
                manifest["word_lists"] = _merge_lists(self._own_lists, mine, manifest["word_lists"])
            self._own_lists = mine

    def get(self, key: str, default: Any = None) -> Any:
        settings = self._manifest["settings"]
        return copy.deepcopy(settings[key]) if key in settings else default

    def set(self, key: str, value: Any) -> None:
        """Keep a small JSON value, such as a page's settings."""
        value = json.loads(to_json(value))
        with self._change(work=False) as manifest:
            manifest["settings"][key] = value

    # Kept results

    def put_arrays(self, key: str, arrays: Mapping[str, np.ndarray]) -> None:
        with self._new_data("kept", ".arrays") as file:
            write_arrays(file, None, arrays)
            with self._change(work=False) as manifest:
                manifest["kept"][key] = file.name

    def get_arrays(self, key: str) -> dict[str, np.ndarray] | None:
        """Read-only arrays, or None if there are none or their file is damaged."""
        while name := self._manifest["kept"].get(key):
            try:
                return read_arrays(self._find(name))[1]
            except (FileNotFoundError, UserError):
                if self._manifest["kept"].get(key) == name:  # otherwise another thread has just replaced them
                    break
        return None

    def put_bytes(self, key: str, content: bytes) -> None:
        self.put_arrays(key, {"bytes": np.frombuffer(content, np.uint8)})

    def get_bytes(self, key: str) -> bytes | None:
        arrays = self.get_arrays(key)
        return arrays["bytes"].tobytes() if arrays and "bytes" in arrays else None

    def kept_keys(self, prefix: str = "") -> list[str]:
        return [key for key in self._manifest["kept"] if key.startswith(prefix)]

    def drop(self, key: str) -> None:
        """Forget a kept result, if there is one."""
        with self._change(work=False) as manifest:
            manifest["kept"].pop(key, None)

    # Entries of the manifest

    def _existing(self, file: str, owner: str) -> Path:
        path = self._find(file)
        if not path.exists():
            raise UserError(f"“{owner}” cannot be opened, because “{path}” is missing; restore it from a backup.")
        return path

    def _insert(self, kind: str, name: str, entry: Mapping[str, Any]) -> str:
        key = new_name(_NOUNS[kind])
        with self._change() as manifest:
            name = _unique(name.strip() or _NOUNS[kind].title(), _names(manifest, kind))
            manifest[kind][key] = {**entry, "name": name}
        return key

    def _rename(self, kind: str, name: str, new_name: str) -> None:
        key, new_name = _id(self._manifest, kind, name), new_name.strip()
        if not new_name:
            raise UserError(f"A {_NOUNS[kind]} needs a name; type one.")
        with self._change() as manifest:
            entry = _entry(manifest, kind, key, name)
            if new_name != entry["name"] and new_name in _names(manifest, kind):
                raise UserError(f"There is already a {_NOUNS[kind]} called “{new_name}”; choose another name.")
            entry["name"] = new_name


def _is_sound(store: Path) -> bool:
    from wvexplorer.corpus.store import Store

    try:
        Store.open(store)
    except UserError:
        return False
    return True


def _fingerprint(corpus: "Corpus") -> str:
    """The same for the same view of a store, whatever its name."""
    view = {key: value for key, value in corpus.describe().items() if key != "name"}
    return hashlib.sha256(to_json(view)).hexdigest()[:16]


def _names(manifest: Manifest, kind: str) -> list[str]:
    return [entry["name"] for entry in manifest[kind].values()]


def _id(manifest: Manifest, kind: str, name: str) -> str:
    for key, entry in manifest[kind].items():
        if entry["name"] == name:
            return key
    names = listed(_names(manifest, kind), 20)
    remedy = f"choose one of {names}" if names else "add one first"
    raise UserError(f"The project has no {_NOUNS[kind]} called “{name}”; {remedy}.")


def _entry(manifest: Manifest, kind: str, key: str, name: str) -> dict[str, Any]:
    if key not in manifest[kind]:
        raise UserError(f"“{name}” has been deleted in another window; choose another {_NOUNS[kind]}.")
    return manifest[kind][key]


def _unique(name: str, taken: Sequence[str]) -> str:
    candidates = (name, *(f"{name} {number}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate not in taken)


def _merge_lists(
    base: Mapping[str, Sequence[str]], mine: Mapping[str, list[str]], theirs: Mapping[str, list[str]]
) -> dict[str, list[str]]:
    """Both sides' edits of `base`. A list that one side deleted stays if the other has edited it."""
    merged = {}
    for name in {**mine, **theirs}:
        old, ours, other = base.get(name), mine.get(name), theirs.get(name)
        if ours == old or other == old:
            words = other if ours == old else ours
        elif ours is None or other is None:
            words = other if ours is None else ours
        else:
            removed = set(old or ()) - (set(ours) & set(other))
            words = [word for word in dict.fromkeys(ours + other) if word not in removed]
        if words is not None:
            merged[name] = words
    return merged
