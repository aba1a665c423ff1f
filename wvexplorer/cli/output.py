"""Refuse, before any work is done, an output that cannot be written or that would replace an input."""

import os
from collections.abc import Sequence
from pathlib import Path

from wvexplorer.base.atomic import check_destination
from wvexplorer.base.errors import UserError

_READ_AS_TEXTS = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".pdf")


def check_output(output: Path, typed: Sequence[str]) -> None:
    """`typed` is the whole command line, since any word of it may name a file that is read."""
    check_destination(output)
    if not output.exists():
        return
    places = [Path(value) for value in map(_value, typed) if value]
    if output in places:
        places.remove(output)
    for place in filter(os.path.exists, places):
        if place.samefile(output):
            raise UserError(f"“{output}” is an input, and the output would replace the original; give it another name.")
        if output.suffix.lower() in _READ_AS_TEXTS and place.resolve() in output.resolve().parents:
            from wvexplorer.project.places import is_project

            if not is_project(place):
                raise UserError(f"“{output}” lies among the texts and would be replaced; write it somewhere else.")


def _value(word: str) -> str:
    """Without the flag, in `--flag=value` and `-ovalue`."""
    if word.startswith("--"):
        return word.partition("=")[2]
    return word[2:].removeprefix("=") if word.startswith("-") else word
