"""A user's corpora, models, word lists, settings and kept results. Each change is on disk when its method returns."""

import copy
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from types import MappingProxyType
from typing import Any
from weakref import WeakSet

import numpy as np

from wvexplorer.base.cache import Arrays, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.project import recovery
from wvexplorer.project.budget import EXPENDABLE, over_budget
from wvexplorer.project.corpora import Corpora
from wvexplorer.project.entries import entry_of, id_of, insert, names_of, rename
from wvexplorer.project.folder import Folder, Manifest, referenced
from wvexplorer.project.merging import merged
from wvexplorer.project.places import is_project, recent_projects, recoverable
from wvexplorer.project.private_paths import hidden
from wvexplorer.project.retraining import retrained
from wvexplorer.project.snapshots import drop_quotations
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.container import read_about, read_arrays, to_json, write_arrays
from wvexplorer.vectors.formats.saving import check_finite, write_wvx
from wvexplorer.vectors.formats.wvx import read_wvx

__all__ = ["Project", "is_project", "recent_projects", "recoverable"]

COPIES = "copies/"  # the prefix of the kept results that are copies of the user's files, each named by its path


_open: "WeakSet[Project]" = WeakSet()


class Project(Corpora):
    """Any thread may call any method. Make one with `Project.scratch()` or `Project.open(folder)`."""

    is_project = staticmethod(is_project)
    recoverable = staticmethod(recoverable)
    recent_projects = staticmethod(recent_projects)

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        super().__init__(folder, manifest)
        self._models: dict[str, Embedding] = {}  # by id, which survives renaming
        self._own_lists: dict[str, list[str]] = manifest["word_lists"]
        _open.add(self)

    def _close(self, discard: bool) -> None:
        super()._close(discard)
        self._models = {}

    def _rewrite(self, name: str, path: Path | None) -> bool:
        for key, entry in self._manifest["models"].items():
            if entry["file"] == name and key in self._models:
                if path:
                    write_wvx(self._models[key], path, named=True)
                return True
        return super()._rewrite(name, path)

    def save_as(self, folder: str | Path, progress: Progress | None = None, *, missing_ok: bool = False) -> None:
        super().save_as(folder, progress, missing_ok=missing_ok)
        self.upgrade()

    @property
    def needs_upgrade(self) -> bool:
        return not self.read_only and "upgraded" not in self._manifest

    def upgrade(self) -> None:
        """Remove what release 1.0 left behind: the text of deleted corpora, and the folders of the user's files."""
        if not self.needs_upgrade:
            return
        self._trim_old_stores(Progress())
        for key in self.kept_keys(COPIES):
            copies = self.get_arrays(key) or {}
            if any(hidden(name) != name for name in copies):
                self.put_arrays(key, {hidden(name): content for name, content in copies.items()})
        with self._change(work=False) as manifest:
            manifest["upgraded"] = True

    def remove_corpus(self, name: str, progress: Progress | None = None) -> None:
        """Text that no other corpus has goes with it, also from the report. Its models stay, without their texts."""
        drop_quotations(self, self._remove_corpus(name, progress))

    # Data that the manifest does not name

    def unlisted(self) -> recovery.Unlisted:
        """What the folder holds beyond the manifest. While another window is open, that may be its work in hand."""
        with suppress(OSError, UserError), self._lock, self._home.alone() as alone:
            if alone:
                self._catch_up()
                files = [file for file in self._home.unlisted(self._manifest) if file not in self._pending]
                return recovery.survey(self._home, files)
        return recovery.Unlisted([])

    def restore_unlisted(self) -> None:
        """Make the unlisted corpora and models part of the project again. What cannot be read is left alone."""
        with self._adding, ExitStack() as stack:

            def new_file(description: Any) -> Path:
                write_arrays(file := stack.enter_context(self._new_data("view", ".arrays")), description, {})
                return file

            found, listed = self.unlisted(), self._manifest["corpora"].items()
            corpora = recovery.restored_corpora(found, new_file)
            hashes = {key: self._hashes(entry) for key, entry in listed if self._opens(entry)}
            with self._change() as manifest:
                recovery.enter(manifest, found, corpora, hashes)

    def delete_unlisted(self) -> None:
        names = {file.name for file in self.unlisted().files}
        with self._change(work=False) as manifest:
            manifest["deleted"] += names - referenced(manifest)

    # Models

    @property
    def model_names(self) -> list[str]:
        return names_of(self._manifest, "models")

    @property
    def model_corpora(self) -> dict[str, str | None]:
        """The name of each model's corpus, by the model's name."""
        corpora, models = (self._manifest[kind] for kind in ("corpora", "models"))
        return {entry["name"]: corpora.get(entry["corpus"], {}).get("name") for entry in models.values()}

    def model(self, name: str) -> Embedding:
        """The same object each time, until it is renamed or its corpus changes."""
        manifest = self._manifest
        return self._model(manifest, id_of(manifest, "models", name))

    def model_info(self, name: str) -> dict[str, Any]:
        """name, id (which survives renaming), words, dim, corpus (a name or None), provenance, problem (or None), and
        outdated: whether it was trained on an earlier state of its corpus."""
        manifest, provenance, problem = self._manifest, {}, None
        key = id_of(manifest, "models", name)
        entry = manifest["models"][key]
        corpus = manifest["corpora"].get(entry["corpus"], {})
        try:
            with self._reading(name):
                provenance = read_about(self._existing(entry["file"]))["provenance"]
        except UserError as error:
            problem = str(error)
        outdated = provenance.get("corpus", {}).get("hash") in corpus.get("earlier", ())
        info = {"name": name, "id": key, "words": entry["words"], "dim": entry["dim"], "corpus": corpus.get("name")}
        return info | {"provenance": provenance, "problem": problem, "outdated": outdated}

    def outdated_models(self) -> list[dict[str, Any]]:
        """The `model_info` of those that were trained on an earlier state of their corpus."""
        corpora, models = (self._manifest[kind] for kind in ("corpora", "models"))
        found = []
        for entry in models.values():
            with suppress(UserError):  # it has just been renamed or removed
                found += [self.model_info(entry["name"])] if corpora.get(entry["corpus"], {}).get("earlier") else []
        return [info for info in found if info["outdated"]]

    def add_model(self, model: Embedding, progress: Progress | None = None) -> Embedding:
        """Returns it as it is in the project, under a name of its own. Its corpus is added too, if that is new."""
        check_finite(model)
        with self._new_data("model", ".wvx") as file:
            write_wvx(model, file, progress, named=True)
            corpus = None if model.corpus is None else self._link(model.corpus)
            entry = {"file": file.name, "corpus": corpus, "words": len(model), "dim": model.dim}
            with self._change() as manifest:
                key = insert(manifest, "models", model.name, entry)
        self._models.setdefault(key, model)
        return self._model(self._manifest, key)

    def train_again(self, name: str, progress: Progress | None = None) -> Embedding:
        """Add a model with the settings of this one, trained on its corpus as that now is."""
        return self.add_model(retrained(self.model(name), progress))

    def rename_model(self, name: str, new_name: str) -> None:
        key = id_of(self._manifest, "models", name)
        with self._change() as manifest:
            rename(manifest, "models", key, name, new_name)

    def duplicate_model(self, name: str, new_name: str | None = None) -> Embedding:
        """The copy shares the original's file, so it takes no space."""
        model, original = self.model(name), id_of(self._manifest, "models", name)
        with self._change() as manifest:
            key = insert(manifest, "models", new_name or f"{name} (copy)", entry_of(manifest, "models", original, name))
        self._models.setdefault(key, model)
        return self._model(self._manifest, key)

    def remove_model(self, name: str) -> None:
        """To undo it, give the model to `add_model`."""
        key = id_of(self._manifest, "models", name)
        with self._change() as manifest:
            manifest["models"].pop(key, None)
        self._models.pop(key, None)

    def attach_corpus(self, model_name: str, corpus_name: str | None) -> None:
        key = id_of(self._manifest, "models", model_name)
        corpus = None if corpus_name is None else id_of(self._manifest, "corpora", corpus_name)
        with self._change() as manifest:
            entry_of(manifest, "models", key, model_name)["corpus"] = corpus

    def _model(self, manifest: Manifest, key: str) -> Embedding:
        entry, corpus, opened = manifest["models"][key], None, self._models
        if entry["corpus"] in manifest["corpora"]:
            with suppress(UserError):  # damaged texts leave the vectors usable; `corpus` says what is wrong
                corpus = self._corpus(manifest["corpora"][entry["corpus"]])
        if key not in opened:
            with self._reading(entry["name"]):
                opened.setdefault(key, read_wvx(self._existing(entry["file"])))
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
                manifest["word_lists"] = merged(self._own_lists, mine, manifest["word_lists"])
            self._own_lists = mine

    def get(self, key: str, default: Any = None) -> Any:
        settings = self._manifest["settings"]
        return copy.deepcopy(settings[key]) if key in settings else default

    def set(self, key: str, value: Any) -> None:
        """Keep a small JSON value, such as a page's settings. Other windows' edits since `get` would give it stay."""
        base, value = self.get(key), json.loads(to_json(value))
        self.update(key, lambda stored: merged(base, value, stored))

    def update(self, key: str, change: Callable[[Any], Any]) -> None:
        """Replace a setting by what `change` makes of it as it now is on disk, or of None."""
        with self._change(work=False) as manifest:
            manifest["settings"][key] = json.loads(to_json(change(manifest["settings"].get(key))))

    # Kept results

    @property
    def cache(self) -> Cache:
        """For analyses, which then find their costly results here, and leave new ones."""
        return Cache(self)

    def has_opened(self, thing: object) -> bool:
        """Whether it is one of the models, or a view of the texts, that came from here."""
        stores = [corpus.store for corpus in self._corpora.copy().values()]
        return any(each is getattr(thing, "store", thing) for each in (*stores, *self._models.copy().values()))

    def keep_result(self, key: str, arrays: Arrays) -> None:
        """Others that can be made again make room for it, but never a model's resampled runs."""
        from wvexplorer.analysis.stability.bootstrap import runs_prefix

        self.put_arrays(key, arrays)
        sizes, spared = dict[str, int](), [key.rstrip("0123456789") if key.startswith("stability/") else key]
        for other, file in self._manifest["kept"].items():
            with suppress(OSError):
                sizes |= {other: self._find(file).stat().st_size} if other.startswith(EXPENDABLE) else {}
        if any(over_budget(sizes, spared)):
            spared += filter(None, (runs_prefix(self.model_info(name)["provenance"]) for name in self.model_names))
            for other in over_budget(sizes, spared):
                self.drop(other)

    def put_arrays(self, key: str, arrays: Mapping[str, np.ndarray]) -> None:
        with self._new_data("kept", ".arrays") as file:
            write_arrays(file, key, arrays)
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


def cache_for(arguments: Iterable[object]) -> Cache:
    """That of the open project from which one of an analysis's arguments came. It leaves the project as it is."""
    project = next((project for each in arguments for project in list(_open) if project.has_opened(each)), None)
    return Cache(project, may_keep=False)


def set_aside(model: Embedding) -> Project | None:
    """A new unsaved project with a model that could not be saved where it belongs, unless that is refused too."""
    with suppress(UserError), ExitStack() as undo:
        spare = Project.scratch()
        undo.callback(spare.discard)
        spare.add_model(model.replace(corpus=None))
        undo.pop_all()
        return spare
    return None
