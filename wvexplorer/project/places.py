"""Find projects: the recent ones, and unsaved ones that a crash left behind."""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.paths import data_dir
from wvexplorer.project.folder import BACKUP, MANIFEST, Folder, Manifest, remove

_RECENT = 10


def project_folder(path: str | Path) -> Path:
    """The folder that is meant by a project's folder or its manifest."""
    path = Path(path).expanduser().resolve()
    return path.parent if path.name in (MANIFEST, BACKUP) else path


def is_project(path: str | Path) -> bool:
    try:
        return Folder(project_folder(path)).has_manifest
    except OSError:
        return False


def has_lost_its_manifest(path: str | Path) -> bool:
    """Whether it holds a project's data and no manifest. It still opens, and offers the data back."""
    try:
        return not is_project(path) and Folder(project_folder(path)).is_there
    except OSError:
        return False


def new_scratch_folder() -> Path:
    return _unsaved() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(4)}"


def is_scratch_folder(path: Path) -> bool:
    return path.parent == _unsaved()


def holds_work(folder: Folder) -> bool:
    """Whether an unsaved project holds anything that a user would miss, be it in its manifest or not."""
    manifest = folder.read()
    unlisted = folder.unlisted(manifest)
    return has_work(manifest) or any(path.suffix == ".wvx" or (path / "store.json").exists() for path in unlisted)


def has_work(manifest: Manifest) -> bool:
    if "original" in manifest:
        return bool(manifest.get("changed"))
    return any(manifest[section] for section in ("corpora", "models", "word_lists"))


def recoverable() -> list[Path]:
    """Unsaved projects with work in them that no window has open, newest first. Empty ones are deleted."""
    found = []
    for path in _unsaved().iterdir():
        folder = Folder(path)
        with suppress(OSError, UserError):
            if not folder.is_there and time.time() - path.stat().st_mtime < 3600:
                continue  # a window may be making it now
            with folder.locked():
                if folder.has_others():
                    continue
                if folder.is_there and holds_work(folder):
                    found.append((max(file.stat().st_mtime_ns for file in (folder.data, *path.glob("*.json"))), path))
                    continue
            remove(path)
    return [path for _, path in sorted(found, reverse=True)]


def recent_projects() -> list[Path]:
    """The saved projects that were opened last and are still there, newest first."""
    return [path for path in _remembered() if is_project(path)]


def remember(folder: Path) -> None:
    paths = [folder, *(path for path in _remembered() if path != folder)][:_RECENT]
    with suppress(OSError), replacing(data_dir() / "recent.json") as scratch:
        scratch.write_text(json.dumps([str(path) for path in paths]))


def _remembered() -> list[Path]:
    try:
        return [Path(path) for path in json.loads((data_dir() / "recent.json").read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def _unsaved() -> Path:
    return data_dir("unsaved").resolve()
