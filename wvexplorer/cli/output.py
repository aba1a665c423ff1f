"""Which files a command line reads, so that no output may harm them."""

import argparse
import os
from collections.abc import Iterable, Sequence
from pathlib import Path


def named_inputs(typed: Sequence[str], arguments: argparse.Namespace, may_be_folders: Iterable[str]) -> list[Path]:
    """Any word may name a file that is read. A folder counts only for these arguments, lest a word be taken for one."""
    files = [Path(os.path.expanduser(value)) for value in map(_value, typed) if value]
    if arguments.output in files:
        files.remove(arguments.output)
    given = (getattr(arguments, name, None) or [] for name in may_be_folders)
    places = [os.path.expanduser(each) for value in given for each in ([value] if isinstance(value, str) else value)]
    return [*filter(os.path.isfile, files), *map(Path, filter(os.path.isdir, places))]


def _value(word: str) -> str:
    """Without the flag, in `--flag=value` and `-ovalue`."""
    if word.startswith("--"):
        return word.partition("=")[2]
    return word[2:].removeprefix("=") if word.startswith("-") else word
