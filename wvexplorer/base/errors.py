"""The exceptions that are expected: everything else is a fault in the program."""

import sys
from collections.abc import Sequence

_LONG_PATH = 248  # characters; Windows finds nothing in a longer folder, unless it has been set to


class UserError(Exception):
    """A problem that the user can fix. The message is one sentence that names the cause and the remedy."""


class UnknownWord(UserError, KeyError):
    """A word that the model or corpus lacks, with the nearest spellings that it has."""

    def __init__(self, message: str, word: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message, word, suggestions)
        self.message, self.word, self.suggestions = message, word, tuple(suggestions)

    def __str__(self) -> str:
        return self.message


class Cancelled(Exception):
    """The user stopped the work."""


def too_new(name: str) -> UserError:
    return UserError(f"“{name}” was saved by a newer version of wvexplorer; update wvexplorer to open it.")


def explain(error: BaseException) -> str | None:
    """The sentence to show for an expected problem, or None for a fault in the program."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory; close other programs or use fewer words or texts."
    if isinstance(error, OSError) and error.strerror:
        where = f"“{error.filename}”" if error.filename else "a file"
        if sys.platform == "win32" and isinstance(error, PermissionError):
            return f"Could not use {where}, which is open in a program or protected; close it, or use another name."
        if sys.platform == "win32" and isinstance(error, FileNotFoundError) and len(where) > _LONG_PATH:
            return f"The path {where} is too long for Windows; use a folder nearer the top of the drive."
        return f"Could not use {where} ({error.strerror.lower()}); check its name, its permissions and the free space."
    return None
