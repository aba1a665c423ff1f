"""Where the program finds its own files and keeps the user's, and whether a file has changed."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str, *parts: str) -> Path:
    """A file of resources/ or docs/, which lie inside the package in a wheel and beside it in a checkout."""
    inside = PACKAGE / folder
    return (inside if inside.is_dir() else PACKAGE.parent / folder).joinpath(*parts)


def data_dir(*parts: str) -> Path:
    """A per-user folder for what must survive: unsaved work, preferences, the log."""
    return _made(os.environ.get("WVEXPLORER_HOME") or platformdirs.user_data_dir("wvexplorer", False), parts)


def cache_dir(*parts: str) -> Path:
    """A per-user folder for what can be made again: compiled code, scratch files."""
    return _made(os.environ.get("WVEXPLORER_CACHE") or platformdirs.user_cache_dir("wvexplorer", False), parts)


def file_stamp(path: str | Path) -> tuple[object, ...] | None:
    """Changes when a file does, or any file of a folder, even to one of the same size and date. None if it is gone."""
    try:
        files = sorted(Path(path).glob("[!.]*")) if os.path.isdir(path) else [Path(path)]
        return tuple((each.st_mtime_ns, each.st_ctime_ns, each.st_size, each.st_ino) for each in map(os.stat, files))
    except OSError:
        return None


def _made(root: str, parts: tuple[str, ...]) -> Path:
    Path(root).mkdir(0o700, parents=True, exist_ok=True)  # it will hold the user's texts
    folder = Path(root, *parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
