"""The manifest's entries for corpora and models, which have an id that never changes and a name that can."""

from collections.abc import Sequence
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.wording import listed
from wvexplorer.project.folder import Manifest, new_name

NOUNS = {"corpora": "corpus", "models": "model"}
Entry = dict[str, Any]


def names_of(manifest: Manifest, kind: str) -> list[str]:
    return [entry["name"] for entry in manifest[kind].values()]


def id_of(manifest: Manifest, kind: str, name: str) -> str:
    for key, entry in manifest[kind].items():
        if entry["name"] == name:
            return key
    names = listed(names_of(manifest, kind), 20)
    remedy = f"choose one of {names}" if names else "add one first"
    raise UserError(f"The project has no {NOUNS[kind]} called “{name}”; {remedy}.")


def entry_of(manifest: Manifest, kind: str, key: str, name: str) -> Entry:
    if key not in manifest[kind]:
        raise UserError(f"“{name}” has been deleted in another window; choose another {NOUNS[kind]}.")
    return manifest[kind][key]


def insert(manifest: Manifest, kind: str, name: str, entry: Entry, key: str | None = None) -> str:
    """Add an entry under a name of its own, and return its id."""
    key = key or new_name(NOUNS[kind])
    manifest[kind][key] = {**entry, "name": _unique(name.strip() or NOUNS[kind].title(), names_of(manifest, kind))}
    return key


def rename(manifest: Manifest, kind: str, key: str, name: str, new_name: str) -> None:
    entry, new_name = entry_of(manifest, kind, key, name), new_name.strip()
    if not new_name:
        raise UserError(f"A {NOUNS[kind]} needs a name; type one.")
    if new_name != entry["name"] and new_name in names_of(manifest, kind):
        raise UserError(f"There is already a {NOUNS[kind]} called “{new_name}”; choose another name.")
    entry["name"] = new_name


def _unique(name: str, taken: Sequence[str]) -> str:
    candidates = (name, *(f"{name} {number}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate not in taken)
