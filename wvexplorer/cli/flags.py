"""Command-line flags from declared options."""

import argparse
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from wvexplorer.base.options import Option, Options, describe, flag_name
from wvexplorer.corpus.tokeniser import read_variants


def add_flags(
    group: argparse._ActionsContainer, options: type[Options], prefix: str = "", several: Collection[str] = ()
) -> None:
    """A flag that is not given leaves no trace. Where the flag's name is taken, `prefix` goes before it."""
    for each in describe(options):
        taken = flag_name(each.name) in group._option_string_actions
        details: dict[str, Any] = {"dest": f"{options.__name__}.{each.name}", "default": argparse.SUPPRESS}
        if each.kind is bool:
            details["action"] = argparse.BooleanOptionalAction
        else:
            details["type"] = _reader(each, each.name in several)
            details["metavar"] = "|".join(each.choices) if each.choices and len(each.choices) < 8 else each.name.upper()
        default = "" if each.default in (None, "", ()) else f" (default: {each.default})"
        help_text = (each.help + default).replace("%", "%%")
        group.add_argument(flag_name(prefix + each.name if taken else each.name), help=help_text, **details)


def given(arguments: argparse.Namespace, options: type[Options]) -> dict[str, Any]:
    """The values of the flags that were typed."""
    prefix = f"{options.__name__}."
    return {name.removeprefix(prefix): value for name, value in vars(arguments).items() if name.startswith(prefix)}


def word_list(text: str) -> tuple[str, ...]:
    """From a file if there is one of that name, or else from words between commas."""
    from wvexplorer.base.word_lists import parse_words, read_words

    names_a_file = "," not in text and Path(text).suffix.lower() in (".txt", ".csv", ".tsv", ".xlsx", ".json")
    return read_words(text) if names_a_file or (len(text) < 250 and Path(text).is_file()) else parse_words(text)


def _reader(option: Option, several: bool) -> Callable[[str], Any]:
    def one(text: str) -> Any:
        if option.name == "variants":
            return read_variants(text) if "=" not in text or Path(text).is_file() else tuple(text.split(","))
        if option.kind is tuple:
            return word_list(text)
        try:
            value = option.kind(text)
        except ValueError:
            value = text
        return option.checked(value)

    return (lambda text: [one(piece.strip()) for piece in text.split(",")]) if several else one
