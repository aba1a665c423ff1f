"""Write a file so that it is either complete or untouched."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wvexplorer.base.errors import UserError

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # seconds


def check_destination(path: Path) -> None:
    """Refuse a name that the user gave for an export."""
    folder = Path(os.path.realpath(path)).parent if path.is_symlink() else path.parent
    if path.is_dir():
        raise UserError(f"“{path}” is a folder; give the name of a file to write.")
    if not folder.is_dir():
        raise UserError(f"There is no folder “{folder}” to save into; create it or choose another.")
    if path.exists() and not os.access(path, os.W_OK):
        raise UserError(f"“{path}” is read-only; give another name, or allow changes to it.")


@contextmanager
def replacing(path: str | Path, *, follow_links: bool = True) -> Iterator[Path]:
    """Yield a scratch path with the same suffix; it replaces `path` once the block ends without an error.

    The new file has the permissions of the old. A symbolic link stays, and what it leads to is replaced. Without
    `follow_links`, for a folder that may come from someone else, the link itself is.
    """
    target = Path(os.path.realpath(path) if follow_links else path)
    scratch = target.with_name(f".partial-{secrets.token_hex(4)}{Path(path).suffix}")
    try:
        existed = target.exists() and not target.is_symlink()
        if existed and not target.is_file():
            raise UserError(f"“{path}” is not an ordinary file; give the name of a file to write.")
        scratch.touch(0o600 if existed else 0o666, exist_ok=False)
        yield scratch
        with open(scratch, "rb+") as file:
            os.fsync(file.fileno())
        if existed:
            _copy_permissions(target, scratch)
        replace_patiently(scratch, target)
    except OSError as error:
        if error.filename in (None, str(scratch), scratch):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):  # it is gone, or a virus scanner holds it
            scratch.unlink()


def replace_patiently(source: Path, target: Path) -> None:
    """`os.replace`, which Windows refuses for a moment while a virus scanner or a syncing service has either open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            os.replace(source, target)
            return
        time.sleep(pause)
    os.replace(source, target)


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the user may, and the file system has any."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copystat(old, new)  # with access lists, but also with the times
        os.utime(new)
