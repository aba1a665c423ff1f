"""Write a file so that it is either complete or untouched."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wvexplorer.base.errors import UserError


def check_destination(path: Path) -> None:
    if path.is_dir():
        raise UserError(f"“{path}” is a folder; give the name of a file to write.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder “{path.parent}” to save into; create it or choose another.")


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix; it replaces `path` once the block ends without an error."""
    path = Path(path)
    scratch = path.with_name(f".partial-{secrets.token_hex(4)}{path.suffix}")
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        with open(scratch, "rb+") as file:
            os.fsync(file.fileno())
        os.replace(scratch, path)
    except OSError as error:
        if error.filename in (None, str(scratch), scratch):
            error.filename = str(path)
        raise
    finally:
        if scratch.exists():
            scratch.unlink()
