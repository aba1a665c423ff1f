"""Copies of the files that a page reads, so that a project still works where they are missing."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import numpy as np

from wvexplorer.base.io.atomic import replacing
from wvexplorer.project.private_paths import hidden
from wvexplorer.project.project import COPIES, Project


def keep_copies(
    project: Project, owner: str, paths: Sequence[Path], companions: Callable[[Path], Iterable[Path]] = lambda _: ()
) -> None:
    """In place of the `owner`'s earlier ones. A file that is gone keeps its copy, as do those from its folder."""
    before, copies = _copies(project, owner), dict[str, np.ndarray]()
    for path in paths:
        if not path.is_file():
            copies |= _from_folder(before, path)
            continue
        with suppress(OSError):
            copies |= {hidden(str(each)): np.fromfile(each, np.uint8) for each in (path, *companions(path))}
    if copies.keys() != before.keys() or not all(np.array_equal(before[name], copies[name]) for name in copies):
        project.put_arrays(COPIES + owner, copies)


def usable_paths(project: Project, owner: str, paths: Sequence[Path]) -> tuple[Path, ...]:
    """Each file itself while it is there, so that edits to it count; or else its copy, unpacked under the same name."""
    return tuple(path if path.exists() else _unpacked(project, owner, path) for path in paths)


def _copies(project: Project, owner: str) -> dict[str, np.ndarray]:
    return {hidden(name): content for name, content in (project.get_arrays(COPIES + owner) or {}).items()}


def _from_folder(copies: dict[str, np.ndarray], path: Path) -> dict[str, np.ndarray]:
    folder = PureWindowsPath(hidden(str(path))).parent  # which reads the paths of every system
    return {name: content for name, content in copies.items() if PureWindowsPath(name).parent == folder}


def _unpacked(project: Project, owner: str, path: Path) -> Path:
    copies = _from_folder(_copies(project, owner), path)
    if not any(PureWindowsPath(name).name == PureWindowsPath(path).name for name in copies):
        return path
    digest = hashlib.sha256(b"".join(name.encode() + content.tobytes() for name, content in copies.items()))
    folder = project.folder_for_copies(digest.hexdigest()[:16])
    for name, content in copies.items():
        if not (target := folder / PureWindowsPath(name).name).exists():
            with replacing(target, follow_links=False) as unfinished:
                content.tofile(unfinished)
    return folder / PureWindowsPath(path).name
