"""Data that lies in a project's folder but not in its manifest, as after a crash or a syncing service's conflict."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.project.corpora import corpus_entry
from wvexplorer.project.entries import Entry, insert
from wvexplorer.project.folder import Folder, Manifest
from wvexplorer.vectors.formats.container import read_about

_UNREADABLE = (UserError, OSError, ValueError, KeyError, TypeError)


@dataclass
class Unlisted:
    """True if there are texts or models among it."""

    files: list[Path]
    corpora: list[tuple[str, Path, Path | None]] = field(default_factory=list)  # name, store and description
    models: list[tuple[str, Path, dict[str, Any]]] = field(default_factory=list)  # name, file and its header

    def __bool__(self) -> bool:
        return bool(self.corpora) or any(file.name.startswith(("texts", "model")) for file in self.files)

    @property
    def names(self) -> list[str]:
        """Of the corpora and models that can be restored."""
        return [name for name, *_ in (*self.corpora, *self.models)]


def survey(folder: Folder, files: list[Path]) -> Unlisted:
    """What these files of a folder hold, by their headers alone."""
    found, stores = Unlisted(files), dict[str, tuple[Path, str]]()
    if not files:
        return found
    for store in folder.data.glob("texts-*"):
        with suppress(*_UNREADABLE):
            about = json.loads((store / "store.json").read_bytes())
            stores[about["id"]] = store, about["name"]
    for file in files:
        with suppress(*_UNREADABLE):
            if file.name.startswith("view"):
                about = read_about(file)
                found.corpora.append((about["name"], stores[about["store"]][0], file))
            elif file.name.startswith("model"):
                about = read_about(file)
                found.models.append((about.get("name") or _model_name(about["provenance"]), file, about))
    described = {store for _, store, _ in found.corpora}
    found.corpora += [
        (name, store, None) for store, name in stores.values() if store in files and store not in described
    ]
    return found


def _model_name(provenance: dict[str, Any]) -> str:
    origin = provenance.get("corpus") or provenance.get("source") or {}
    return ", ".join(filter(None, [origin.get("name"), provenance.get("settings", {}).get("algorithm")])) or "Model"


def restored_corpora(found: Unlisted, new_file: Callable[[Any], Path]) -> list[tuple[str, Entry]]:
    """The name and entry of each corpus that opens. `new_file` writes a description, and returns its path."""
    from wvexplorer.corpus.corpus import Corpus

    entries = []
    for name, store, file in found.corpora:
        try:
            corpus = Corpus.open(store, read_about(file) if file else None)
        except UserError:
            continue
        entries.append((name, corpus_entry(corpus, store.name, (file or new_file(corpus.describe())).name)))
    return entries


def enter(manifest: Manifest, found: Unlisted, corpora: list[tuple[str, Entry]], hashes: dict[str, list[str]]) -> None:
    """List the data again. `hashes` has those of each listed corpus that opens, by its id."""
    lost = {entry["name"]: key for key, entry in manifest["corpora"].items() if key not in hashes}
    for name, entry in corpora:
        if key := lost.pop(name, None):  # a later state of it, which took the place of its files
            old = manifest["corpora"][key]
            old |= entry | {
                "earlier": [each for each in (*old.get("earlier", ()), old["view"]) if each != entry["view"]]
            }
        hashes[key or insert(manifest, "corpora", name, entry)] = [entry["view"]]
    for name, file, about in found.models:
        learned = about["provenance"].get("corpus", {}).get("hash")
        entry = {"file": file.name, "corpus": next((key for key in hashes if learned in hashes[key]), None)}
        insert(manifest, "models", name, entry | {"words": about["words"], "dim": about["dim"]})
    for file in found.files:
        with suppress(*_UNREADABLE):
            if file.name.startswith("kept") and (key := read_about(file)):
                manifest["kept"].setdefault(key, file.name)
