"""For the random walk: files that vanish, revert or fill up, and the proof that no work was lost to them."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from wvexplorer.project.folder import BACKUP, MANIFEST, Folder


class Mishaps:
    """One at a time, and mended a little later. Each method takes the project's folder and returns its remedy."""

    def __init__(self, root, random):
        self.root, self.random = root, random
        self.remedy = None
        self.manifests = {}  # an earlier one of each folder
        self.listed, self.deleted = set(), set()  # the models and stores of every manifest that was written
        write = Folder.write

        def recording(folder, manifest):
            write(folder, manifest)
            self.deleted |= {folder.data / name for name in manifest["deleted"]}
            if folder.path.parent.name != "unsaved":  # those are given up whole
                self.listed |= {folder.data / entry["file"] for entry in manifest["models"].values()}
                self.listed |= {folder.data / entry["store"] for entry in manifest["corpora"].values()}

        Folder.write = recording

    def strike(self, folder):
        """Returns what happened."""
        if self.remedy:
            return self.mend()
        mishap = self.random.choice([self.fill_up, self.move, self.vanish, self.zero, self.revert, self.truncate])
        with suppress(OSError, IndexError):  # the program has just removed the file, or there is none
            self.remedy = mishap(folder)
        return mishap.__name__

    def mend(self):
        remedy, self.remedy = self.remedy, None
        if remedy:
            with suppress(OSError):
                remedy()
        return "mend"

    def lost(self):
        """The files that a saved project once listed, that nobody deleted, and that are gone."""
        self.mend()
        return [path for path in self.listed - self.deleted if not path.exists() and self.root in path.parents]

    def fill_up(self, folder):
        replace = os.replace

        def full(source, target):
            if folder in Path(target).parents:
                raise OSError(errno.ENOSPC, "No space left on device")
            replace(source, target)

        os.replace = full
        return lambda: setattr(os, "replace", replace)

    def move(self, folder):
        away = folder.rename(self.root / f"moved {self.random.random()}")
        return lambda: shutil.copytree(away, folder, dirs_exist_ok=True) if folder.exists() else away.rename(folder)

    def vanish(self, folder):
        """A model, a store, a manifest, or one of the user's own files."""
        file = self.random.choice(
            sorted([*folder.glob("data/*"), *folder.glob("*.json"), *self.root.glob("files/*.*")])
        )
        away = file.rename(self.root / f"vanished {self.random.random()}")
        return lambda: file.exists() or away.rename(file)

    def zero(self, folder):
        file = self.random.choice(sorted([*folder.glob("data/model-*"), *folder.glob("data/texts-*/tokens.bin")]))
        whole = file.read_bytes()
        file.unlink()  # a saved project shares its files with the unsaved one before it
        file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
        return lambda: file.exists() and file.write_bytes(whole)

    def revert(self, folder):
        earlier = self.manifests.setdefault(folder, (folder / MANIFEST).read_bytes())
        for name in self.random.choice([[MANIFEST], [MANIFEST, BACKUP]]):
            (folder / name).write_bytes(earlier)

    def truncate(self, folder):
        os.truncate(folder / MANIFEST, 20)
