"""Make standard output and error take any text, wherever they lead."""

import codecs
import io
import os
import sys

_PLAINER = {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "−": "-", "…": "...", "×": "x", "²": "2"}


def prepare_streams() -> None:
    codecs.register_error("plainer", _plainer)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # as on Windows without a console, where libraries write to them all the same
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")  # Windows would change the line breaks within a table's cells too


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """For what the stream's encoding lacks: the like in ASCII, or else the character's code."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(str.maketrans(_PLAINER))
    return lacking.encode("ascii", "backslashreplace").decode(), error.end
