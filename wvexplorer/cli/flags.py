"""Command-line flags from declared options."""

import argparse
import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Option, Options, describe, flag_name
from wvexplorer.corpus.tokenise.tokeniser import parse_variants, read_variants

_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".xls", ".ods", ".docx", ".rtf", ".lst")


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
        default = ("off", "on")[each.default] if each.kind is bool and each.default is not None else each.default
        help_text = each.help + ("" if default in (None, "", ()) else f" (default: {default})")
        if each.choices and 8 <= len(each.choices) < 20:
            help_text += f" One of {', '.join(each.choices)}."
        group.add_argument(
            flag_name(prefix + each.name if taken else each.name), help=help_text.replace("%", "%%"), **details
        )


def given(arguments: argparse.Namespace, options: type[Options]) -> dict[str, Any]:
    """The values of the flags that were typed."""
    prefix = f"{options.__name__}."
    return {name.removeprefix(prefix): value for name, value in vars(arguments).items() if name.startswith(prefix)}


def idle_flags(options: Options, typed: Collection[str]) -> Iterator[str]:
    """A sentence for each typed option that the others leave without effect."""
    values = options.to_dict()
    for each in describe(type(options)):
        for name, allowed in each.when.items() if each.name in typed else ():
            if values[name] not in allowed:
                needed = flag_name(name) + ("" if allowed == (True,) else " " + " or ".join(map(str, allowed)))
                yield f"“{each.label}” has no effect without {needed}."


def word_list(text: str) -> tuple[str, ...]:
    """From a file if there is one of that name, or else from words between commas."""
    from wvexplorer.base.io.word_lists import parse_words, read_words

    return read_words(text) if names_a_file(text) else parse_words(text)


def names_a_file(text: str) -> bool:
    """Also if the file is missing, so that a mistyped name is never taken for a word."""
    like_a_path = Path(text).suffix.lower() in _LIST_SUFFIXES or os.path.isdir(os.path.dirname(text))
    return os.path.isfile(text) or ("," not in text and like_a_path)


def _reader(option: Option, several: bool) -> Callable[[str], Any]:
    def one(text: str) -> Any:
        if option.name in ("variants", "lemma_corrections"):
            return read_variants(text) if "=" not in text or os.path.isfile(text) else parse_variants(text)
        if option.kind is tuple:
            return word_list(text)
        if option.choices:
            by_name = {name.casefold(): value for value, label in option.choices.items() for name in (label, value)}
            text = text if text in option.choices else by_name.get(text.casefold(), text)
        try:
            value = option.kind(text)
        except ValueError:
            value = text
        return option.checked(value)

    def each(text: str) -> list[Any]:
        if re.search(r"\d,0\d", text):  # 0,001 or 10,000
            raise UserError(f"A comma in “{text}” would part two values; write numbers like 0.05 and 10000.")
        return [one(piece.strip()) for piece in text.split(",")]

    return each if several else one
