"""Write a command so that it reaches this program unchanged through a POSIX shell, cmd or PowerShell.

Windows's two shells agree on double quotes, but on no way to write the few characters that stay special within them.
Those are written as {U+0024}, which the program itself reads back when its first argument is `ESCAPED`.
"""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

ESCAPED = "--escaped"
POSIX, POWERSHELL, CMD = "POSIX shell", "PowerShell", "Command Prompt"

_CODE = re.compile(r"\{U\+([0-9A-F]{4})\}|\{\}")
_CONTROL = r"[\x00-\x1f\x7f]"  # pasted into a terminal, these are keys
_SPECIAL = _CONTROL + r'|["“”„$`%]|\\\Z|\A\Z'  # PowerShell 5 also drops an empty argument
_BARE = re.compile(r"(\w|--)[\w.:/\\=-]*|-\w+(=\w+)?")  # PowerShell would cut -n=0.5 in two


def shells() -> list[str]:
    """One for each form that commands take on this computer."""
    if sys.platform != "win32":
        return [POSIX]
    return [CMD] if _BARE.fullmatch(program()[0]) else [POWERSHELL, CMD]


def program() -> list[str]:
    """The words that start this very installation, which is seldom on the search path."""
    running, suffix = Path(sys.executable), ".exe" if sys.platform == "win32" else ""
    if getattr(sys, "frozen", False):
        return [str(running.with_name("wvexplorer-cli.exe") if suffix else running)]
    if (script := running.with_name(f"wvexplorer{suffix}")).is_file():
        return [str(script)]
    return [str(running.with_name("python.exe") if suffix else running), "-m", "wvexplorer"]


def command(words: Sequence[str], shell: str | None = None) -> str:
    """The line that gives the program these arguments; by default for the first of `shells`."""
    shell = shell or shells()[0]
    special = _CONTROL if shell == POSIX else _SPECIAL
    if any(re.search(special, word) for word in words):
        words = [ESCAPED, *(re.sub(special + r"|\{", _code, word) for word in words)]
    first, *rest = *program(), *words
    if shell == POSIX:
        return " ".join(map(_posix_word, [first, *rest]))
    if shell == POWERSHELL and not _BARE.fullmatch(first):
        start = "& '" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", first) + "'"
    else:
        start = _windows_word(first)
    return " ".join([start, *map(_windows_word, rest)])


def unescaped(words: list[str]) -> list[str]:
    """The arguments that `command` was given."""
    if words[:1] != [ESCAPED]:
        return words
    return [_CODE.sub(lambda code: chr(int(code[1], 16)) if code[1] else "", word) for word in words[1:]]


def _code(found: re.Match[str]) -> str:
    return f"{{U+{ord(found[0]):04X}}}" if found[0] else "{}"


def _posix_word(word: str) -> str:
    return "'='" + shlex.quote(word[1:]) if word.startswith("=") else shlex.quote(word)  # zsh looks =word up


def _windows_word(word: str) -> str:
    return word if _BARE.fullmatch(word) else f'"{word}"'
