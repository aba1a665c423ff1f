"""A project's folder: one small manifest, data files that never change, and a lock for each window that has it open."""

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.progress import Progress
from wvexplorer.project.private_paths import hidden, revealed
from wvexplorer.vectors.formats.container import to_json

MANIFEST = "wvexplorer-project.json"
BACKUP = "wvexplorer-project.backup.json"
VERSION = 1
Manifest = dict[str, Any]
_DATA_NAME = re.compile(r"(model|texts|view|kept)-[0-9a-f]{16}(\.wvx|\.arrays)?")
_PARTIAL_NAME = re.compile(r"\.partial-[0-9a-f]{8}(\.\w+)?")
_SECTIONS = ("corpora", "models", "word_lists", "settings", "kept")
_LOCK_SECONDS = 20


class CannotSave(UserError):
    """The project's folder refuses a change, which may well succeed later or elsewhere."""


class DamagedManifest(UserError):
    """Neither the manifest nor its copy can be read."""


def empty_manifest() -> Manifest:
    """Release 1.0 wrote no `revision` (the count of changes), `deleted` (data that is to be removed) or `upgraded`."""
    return {
        "version": VERSION,
        "revision": 0,
        "deleted": [],
        "upgraded": True,
        **{section: {} for section in _SECTIONS},
    }


def referenced(manifest: Manifest) -> set[str]:
    """The names in data/ that a manifest needs."""
    names = {entry["file"] for kind in ("corpora", "models") for entry in manifest[kind].values()}
    return names | {entry["store"] for entry in manifest["corpora"].values()} | set(manifest["kept"].values())


def new_name(kind: str, suffix: str = "") -> str:
    return f"{kind}-{secrets.token_hex(8)}{suffix}"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.data, self._locks = path, path / "data", path / "locks"
        self._presence: FileLock | None = None

    @property
    def has_manifest(self) -> bool:
        return (self.path / MANIFEST).is_file() or (self.path / BACKUP).is_file()

    @property
    def is_there(self) -> bool:
        """Whether it is a project, if only one that has lost its manifest."""
        return self.has_manifest or self.is_entered or bool(self.data_names())

    @property
    def is_entered(self) -> bool:
        """Whether this is still the folder that `enter` found here."""
        return self._presence is not None and os.path.exists(self._presence.lock_file)

    def data_names(self) -> set[str]:
        return set(filter(_DATA_NAME.fullmatch, os.listdir(self.data))) if self.data.is_dir() else set()

    def is_vacant(self, own: set[str]) -> bool:
        """Whether it holds nothing but hidden files and what an interrupted save of this data left."""
        if not self.path.is_dir():
            return not self.path.exists()
        return (
            all(path in (self.data, self._locks) and path.is_dir() for path in _visible(self.path))
            and all(path.name in own for path in _visible(self.data))
            and all(path.suffix == ".lock" for path in _visible(self._locks))  # none may be left: Windows deletes them
        )

    def find(self, name: str) -> Path | None:
        """A data file, also if the folder has been moved since `enter`: the system knows where its open lock is."""
        if (self.data / name).exists():
            return self.data / name
        if self._presence is not None and not self.is_entered:
            import psutil

            with suppress(psutil.Error, OSError):
                for lock in (Path(file.path) for file in psutil.Process().open_files()):
                    if lock.name == Path(self._presence.lock_file).name and (lock.parents[1] / "data" / name).exists():
                        return lock.parents[1] / "data" / name
        return None

    def read(self) -> Manifest:
        """The newer of the manifest and its copy, as far as they are whole. Without either, an empty one."""
        whole = []
        for name, absent in ((MANIFEST, FileNotFoundError), (BACKUP, OSError)):
            with suppress(absent, ValueError, KeyError, TypeError, AttributeError):
                manifest = json.loads((self.path / name).read_bytes())
                if manifest["version"] > VERSION:
                    raise too_new(self.path.name)
                manifest = {"revision": 0, "deleted": [], **manifest}
                _check(manifest)
                whole.append(manifest)
        if whole:
            manifest = max(whole, key=lambda each: each["revision"])
            return manifest | {"settings": revealed(manifest["settings"])}
        if self.has_manifest:
            raise DamagedManifest(
                f"“{self.path / MANIFEST}” and its copy are damaged; restore one from a backup, "
                "or remove both and open the project again to get its texts and models back."
            )
        if not self.is_there:
            raise self.gone()
        return empty_manifest()

    def gone(self) -> CannotSave:
        return CannotSave(f"The project “{self.path}” has been moved or deleted; put it back, or save it elsewhere.")

    def write(self, manifest: Manifest) -> None:
        """Replace the manifest, which is the one step that changes a project. Call it while `locked`."""
        text = to_json(manifest | {"settings": hidden(manifest["settings"])}, indent=1)
        with replacing(self.path / MANIFEST, follow_links=False) as scratch:
            scratch.write_bytes(text)
        sync_folder(self.path)
        with suppress(OSError):
            remove(self.path / BACKUP)  # which could be a link
            (self.path / BACKUP).write_bytes(text)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other windows from changing the manifest, and from arriving or leaving."""
        try:
            with FileLock(self._locks / "manifest.lock", timeout=_LOCK_SECONDS):
                yield
        except Timeout:
            raise CannotSave(f"Another window is busy with “{self.path.name}”; close it, or try again.") from None

    def enter(self) -> None:
        """Show other windows that this one is here, until `leave` or the end of the process."""
        self.data.mkdir(parents=True, exist_ok=True)
        presence = FileLock(self._locks / f"window-{secrets.token_hex(8)}.lock", thread_local=False)
        with self.locked():
            presence.acquire(timeout=0)
        self._presence = presence

    def leave(self) -> None:
        if presence := self._presence:
            self._presence = None
            presence.release()
            remove(Path(presence.lock_file))

    def has_others(self) -> bool:
        """Whether another living window has it open. Call it while `locked`."""
        own = self._presence and Path(self._presence.lock_file).name
        for file in self._locks.glob("window-*.lock"):
            if file.name != own:
                try:
                    with FileLock(file, timeout=0):
                        pass
                except OSError:
                    return True
                remove(file)
        return False

    @contextmanager
    def alone(self) -> Iterator[bool]:
        """Whether it is there with no other window in it, which stays so within the block."""
        if not self.is_there:
            yield False
            return
        with self.locked():
            yield not self.has_others()

    def tidy(self, scraps: bool = False) -> None:
        """Remove what the user has deleted, and the `scraps` of interrupted writes, unless another window is here."""
        with suppress(OSError, UserError), self.alone() as alone:
            if alone:
                manifest = self.read()
                for name in set(manifest["deleted"]) - referenced(manifest):
                    remove(self.data / name)
                for path in [*self.data.iterdir(), *self.path.iterdir()] if scraps else ():
                    if _PARTIAL_NAME.fullmatch(path.name):
                        remove(path)

    def unlisted(self, manifest: Manifest) -> list[Path]:
        """The data that a manifest neither needs nor has deleted, oldest first."""
        names = self.data_names() - referenced(manifest) - set(manifest["deleted"])
        return sorted((self.data / name for name in names), key=os.path.getmtime)

    def take(self, source: Path, progress: Progress, link: bool) -> None:
        """Bring a data file or store of another project here. With `link`, the two may share their disk space."""
        target = self.data / source.name
        for file in files_of(source):
            copy = target / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            remove(copy)
            if link and _linked(file, copy):
                progress.advance(copy.stat().st_size)
                continue
            with open(file, "rb") as old, replacing(copy) as scratch, open(scratch, "wb") as new:
                while block := old.read(8 << 20):
                    progress.advance(new.write(block))
        sync_folder(target)
        sync_folder(self.data)


def files_of(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def sync_store(store: Path) -> None:
    """Wait until a folder's files are on the disk."""
    for file in files_of(store):
        with open(file, "rb+" if os.name == "nt" else "rb") as opened:
            os.fsync(opened.fileno())
    sync_folder(store)


def sync_folder(path: Path) -> None:
    """Make a folder's list of names survive a power cut, on the systems that need and allow it."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove(path: Path) -> None:
    """Delete what can be deleted. Windows keeps a mapped file, which a later tidying takes."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def _visible(folder: Path) -> list[Path]:
    paths = folder.iterdir() if folder.is_dir() else ()
    return [path for path in paths if path.name[0] != "." and path.name not in ("desktop.ini", "Thumbs.db")]


def _linked(file: Path, copy: Path) -> bool:
    try:
        os.link(file, copy)
    except FileExistsError:  # from an interrupted save; Windows cannot delete it while the original is mapped
        return copy.samefile(file)
    except OSError:
        return False
    return True


def _check(manifest: Manifest) -> None:
    """Raise unless it has the right shape and names only files inside data/."""
    fields = {"corpora": {"name", "texts", "view"}, "models": {"name", "corpus", "words", "dim"}}
    sound = (
        all(isinstance(manifest[section], dict) for section in _SECTIONS)
        and isinstance(manifest["revision"], int)
        and all(fields[kind] <= entry.keys() for kind in fields for entry in manifest[kind].values())
        and all(isinstance(words, list) for words in manifest["word_lists"].values())
        and all(_DATA_NAME.fullmatch(name) for name in [*referenced(manifest), *manifest["deleted"]])
    )
    if not sound:
        raise ValueError
