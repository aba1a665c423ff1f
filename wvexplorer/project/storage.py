"""Where an open project is kept, and the one way in which it changes."""

import copy
import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from wvexplorer.base.errors import UserError, explain
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted, listed
from wvexplorer.project import places
from wvexplorer.project.folder import (
    MANIFEST,
    CannotSave,
    DamagedManifest,
    Folder,
    Manifest,
    empty_manifest,
    files_of,
    new_name,
    referenced,
    remove,
    sync_folder,
)


class Incomplete(UserError):
    """Some of a project's data is missing, so a copy would lack it."""


class Storage:
    """Data files are written first, under new names; replacing the manifest then makes them part of the project.

    Data is removed only once a manifest lists it as deleted, never because a manifest does not name it.
    A project that cannot be written to is changed in an unsaved project, which borrows the original's data.
    """

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self._home = folder
        self._manifest = manifest  # replaced, never changed, so reading it needs no lock
        self._earlier: list[Folder] = []  # homes before `save_as`, which open corpora and running jobs still use
        self._pending: set[Path] = set()  # written here, and not yet in the manifest of its folder
        self._written = False
        self.outside_changes = 0  # how often it has found that another window changed it
        self._lock = threading.RLock()
        self._closed = False
        self._original = Path(manifest["original"]) if "original" in manifest else None

    @classmethod
    def scratch(cls) -> Self:
        """A new project, kept among the user's own data until it is saved or discarded."""
        return cls._unsaved(empty_manifest())

    @classmethod
    def _unsaved(cls, manifest: Manifest) -> Self:
        folder = Folder(places.new_scratch_folder())
        with _explained(folder.path):
            folder.enter()
            with folder.locked():
                folder.write(manifest)
        return cls(folder, manifest)

    @classmethod
    def open(cls, folder: str | Path) -> Self:
        home = Folder(places.project_folder(folder))
        if not home.is_there:
            raise UserError(f"“{folder}” is not a wvexplorer project; choose the folder that holds {MANIFEST}.")
        manifest = home.read()
        if not places.is_scratch_folder(home.path):
            places.remember(home.path)
        try:
            home.enter()
        except OSError:
            return cls._unsaved({**manifest, "original": str(home.path)})
        return cls(home, home.read())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def folder(self) -> Path:
        return self._original or self._home.path

    @property
    def name(self) -> str:
        return "Untitled" if self.is_scratch else self.folder.name

    @property
    def is_scratch(self) -> bool:
        return not self._original and places.is_scratch_folder(self._home.path)

    @property
    def read_only(self) -> bool:
        """Whether `folder` cannot be changed. Changes still work, and `save_as` keeps them."""
        return self._original is not None

    @property
    def has_unsaved_work(self) -> bool:
        """Whether `discard` would lose something."""
        return (self.is_scratch or self.read_only) and places.has_work(self._manifest)

    @property
    def is_shared(self) -> bool:
        """Whether another window or program has it open."""
        with _explained(self.folder), self._home.alone() as alone:
            return not alone

    def folder_for_copies(self, name: str) -> Path:
        """A place for files that are unpacked from the project's data, and that go when the project does."""
        self._check_writable()
        folder = self._home.path / "copies" / name
        if folder.resolve() != folder:
            raise UserError(f"“{folder}” is a link that leads out of the project; delete it.")
        with _explained(self.folder):
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    def refresh(self) -> bool:
        """Take in what other windows have saved, as every change also does. Tells whether there was anything."""
        with self._lock:
            before = self.outside_changes
            with _explained(self.folder):
                self._catch_up()
            return self.outside_changes != before

    def _catch_up(self) -> Manifest | None:
        """Returns the manifest on disk. One that has been damaged, lost or put back gives way to the one in memory."""
        try:
            stored = self._home.read()
        except DamagedManifest:
            stored = None
        if stored is None or not self._home.has_manifest or stored["revision"] < self._manifest["revision"]:
            if not self._home.is_entered:  # so it may be another project's
                raise self._home.gone()
            return None
        self.outside_changes += stored != self._manifest
        self._manifest = stored
        return stored

    def save(self) -> None:
        """Make sure that the folder still holds the project as it is here."""
        with self._change(work=False):
            pass

    def save_as(self, folder: str | Path, progress: Progress | None = None, *, missing_ok: bool = False) -> None:
        """Copy the project to a new or empty folder, and carry on there. Only with `missing_ok` may data be lacking."""
        target, progress = Folder(places.project_folder(folder)), progress or Progress()
        if target.path == self._home.path and self._home.is_there:
            self.save()
            return
        with _explained(target.path):
            if not target.is_vacant(referenced(self._manifest) | set(self._manifest["deleted"])):
                raise UserError(f"“{target.path}” is already in use; choose a new name or an empty folder.")
            if any(home.path in target.path.parents for home in (self._home, *self._earlier)):
                raise UserError(f"“{target.path}” is inside this project; choose a folder outside it.")
            if not missing_ok:
                self._check_complete()
            existed = target.path.exists()
            try:
                target.enter()
                self._move_to(target, progress)
            except BaseException:
                target.leave()
                if not target.has_manifest:
                    for path in [target.data, target.path / "locks"] if existed else [target.path]:
                        remove(path)
                raise
        places.remember(target.path)

    def _check_complete(self) -> None:
        manifest = self._manifest
        missing = {
            name for name in referenced(manifest) if not (self._find(name).exists() or self._rewrite(name, None))
        }
        entries = [*manifest["corpora"].values(), *manifest["models"].values()]
        names = [entry["name"] for entry in entries if missing & {entry["file"], entry.get("store")}]
        kept = len(missing & set(manifest["kept"].values()))
        if missing:
            what = " and ".join(filter(None, [listed(names), counted(kept, "kept result") if kept else ""]))
            raise Incomplete(f"The files of {what} are missing from “{self.folder}”; put them back to save everything.")

    def _rewrite(self, name: str, path: Path | None) -> bool:
        """Whether a data file can be written again from what is open, which is done if there is a `path`."""
        raise NotImplementedError

    def _move_to(self, target: Folder, progress: Progress) -> None:
        early = [self._find(name) for name in sorted(referenced(self._manifest))]
        early = [path for path in early if path.exists()]
        progress.stage("Saving the project", sum(file.stat().st_size for path in early for file in files_of(path)))
        brought = set()
        for path in early:  # without the lock, so that the window can work meanwhile
            with suppress(FileNotFoundError):
                self._bring(path, target, progress)
                brought.add(path.name)
        with self._lock, target.locked():
            self._check_open()
            if target.has_manifest:
                raise UserError(f"“{target.path}” is already in use; choose a new name or an empty folder.")
            with suppress(UserError):
                self.refresh()
            manifest = {key: value for key, value in self._manifest.items() if key not in ("original", "changed")}
            manifest["deleted"] = sorted(target.data_names() - referenced(manifest))
            for path in map(self._find, referenced(manifest) - brought):
                if path.exists():
                    self._bring(path, target, progress)
                else:
                    self._rewrite(path.name, target.data / path.name)
            target.write(manifest)
            old, self._home, self._manifest, self._original = self._home, target, manifest, None
            self._earlier.append(old)
            self._written = True
        target.tidy()
        if places.is_scratch_folder(old.path):
            with suppress(OSError, UserError), old.alone() as alone:
                if alone:  # it is saved now, so never offered back
                    saved = {
                        *referenced(manifest),
                        *old.read()["deleted"],
                        *(path.name for path in self._pending.copy()),
                    }
                    old.write(empty_manifest() | {"deleted": sorted(saved)})

    def close(self) -> None:
        """Let go of the folder. Unsaved work stays where `recoverable` finds it."""
        self._close(discard=False)

    def discard(self) -> None:
        """Close, and delete the unsaved work. A saved project is never deleted."""
        self._close(discard=True)

    def _close(self, discard: bool) -> None:
        with self._lock:
            if self._closed:
                return
            if self._written:
                with suppress(UserError):
                    self.save()
            self._closed = True
            for path in self._pending.copy():
                remove(path)
            for home in (self._home, *self._earlier):
                home.tidy(scraps=self._written)
                unwanted = False
                if places.is_scratch_folder(home.path):
                    with suppress(OSError, UserError), home.alone() as alone:
                        unwanted = alone and (discard or not places.holds_work(home))
                home.leave()
                if unwanted:
                    remove(home.path)

    def _check_open(self) -> None:
        if self._closed:
            raise UserError(f"The project “{self.name}” has been closed; open it again.")

    def _check_writable(self) -> None:
        self._check_open()
        if not self._home.is_there:
            raise self._home.gone()

    def _find(self, name: str) -> Path:
        """Where a data file is, or else where it should be."""
        folders = [self._home, *self._earlier, *([Folder(self._original)] if self._original else [])]
        return next((path for folder in folders if (path := folder.find(name))), self._home.data / name)

    def _existing(self, name: str) -> Path:
        if not (path := self._find(name)).exists():
            raise UserError(f"“{path}” is missing; restore it from a backup.")
        return path

    @staticmethod
    @contextmanager
    def _reading(name: str) -> Iterator[None]:
        """Name the corpus or model in whatever goes wrong while it is opened."""
        try:
            yield
        except (UserError, OSError) as error:
            cause = explain(error) or str(error)
            raise UserError(f"“{name}” cannot be opened: {cause[0].lower()}{cause[1:]}") from None

    def _bring(self, path: Path, target: Folder, progress: Progress) -> None:
        target.take(path, progress, link=places.is_scratch_folder(path.parent.parent))

    @contextmanager
    def _new_data(self, kind: str, suffix: str = "") -> Iterator[Path]:
        """A path to write to and then name in a `_change`, both within the block."""
        self._check_writable()
        path = self._home.data / new_name(kind, suffix)
        self._pending.add(path)
        try:
            with _explained(self.folder):
                yield path
        except BaseException:
            # Once closed, the folder may have another window, which may have restored a finished file.
            if path in self._pending and not (self._closed and path.is_file()):
                remove(path)
            raise

    @contextmanager
    def _change(self, work: bool = True) -> Iterator[Manifest]:
        """Edit the manifest as it now is on disk, so that what other windows have saved stays."""
        with self._lock, _explained(self.folder):
            self._check_writable()
            with self._home.locked():
                stored, before = self._catch_up(), self._manifest
                manifest = copy.deepcopy(before)
                yield manifest
                if manifest == stored and list(manifest["word_lists"]) == list(before["word_lists"]):
                    return
                if work and self._original:
                    manifest["changed"] = True
                if added := referenced(manifest) - referenced(before):
                    for path in map(self._find, added):
                        if path.parent != self._home.data:  # begun before `save_as`
                            self._pending.add(self._home.data / path.name)
                            self._bring(path, self._home, Progress())
                    sync_folder(self._home.data)
                freed = {*manifest["deleted"], *referenced(before)} - referenced(manifest)
                manifest["deleted"] = sorted(name for name in freed if (self._home.data / name).exists())
                manifest["revision"] += 1
                self._home.write(manifest)
                self._pending -= {self._home.data / name for name in added}
                self._manifest, self._written = manifest, True
            if manifest["deleted"]:
                self._home.tidy()


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause, remedy = "the disk is full", "free some space or save the project elsewhere"
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause, remedy = "it cannot be written to", "save the project in another folder"
        else:
            cause, remedy = (error.strerror or str(error)).lower(), "check the folder or save the project elsewhere"
        raise CannotSave(
            f"Could not save to “{folder}” ({cause}); what was saved before is unharmed: {remedy}."
        ) from error
