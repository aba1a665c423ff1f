"""Keep the folders of the user's files out of a project, which may be shared.

A project holds a file's name after a token for its folder. What the token stands for is kept in the user's own data.
"""

import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Any

from wvexplorer.base.paths import data_dir

_HIDDEN = re.compile(r"(folder-[0-9a-f]{16})/([^/]*)")
_LONGEST = 4096


def hidden(value: Any) -> Any:
    """A JSON value with a token in place of the folder of every absolute path."""
    return _each_string(value, _hide)


def revealed(value: Any) -> Any:
    """With the folders again, as far as this computer knows them."""
    return _each_string(value, _reveal)


def _each_string(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_string(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_each_string(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _is_path(text: str) -> bool:
    """A note may begin with a slash too, as in “/s/ and /z/”."""
    if len(text) > _LONGEST or "\n" in text:
        return False
    top = re.match(r"/(\w+)/", text)
    return bool(
        re.match(r"[A-Za-z]:[\\/]|\\\\[\w.-]+\\", text) or (top and (top[1] == "Users" or os.path.isdir(top[0])))
    )


def _hide(text: str) -> str:
    if not _is_path(text):
        return text
    name = PureWindowsPath(text).name  # which reads the paths of every system
    folder = os.fsencode(text[: text.rindex(name)] if name else text)
    token = f"folder-{hashlib.sha256(folder).hexdigest()[:16]}"
    with suppress(OSError):
        if not (record := data_dir("folders") / token).exists() or not record.stat().st_size:
            record.write_bytes(folder)
    return f"{token}/{name}"


def _reveal(text: str) -> str:
    if found := _HIDDEN.fullmatch(text):
        with suppress(OSError):
            return (os.fsdecode((data_dir("folders") / found[1]).read_bytes()) or f"{found[1]}/") + found[2]
    return text
