"""Options are declared once, as frozen dataclasses; forms and command-line flags derive from them."""

import dataclasses
import difflib
import functools
import math
import numbers
import types
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from wvexplorer.base.errors import UserError
from wvexplorer.base.wording import written

# How a paper's methods word a setting, so that it can follow "with" or "used": {} is the value, {plain} the same
# unformatted, and {s} a plural ending. A mapping has a phrase for each value, and under ... one for all others.
# An empty or missing phrase goes unsaid.
Phrase = str | Mapping[Any, str]
WINDOW, WORD_LIMIT, SEED = "a window of {} word{s} on each side", "a limit of {} word{s}", "random seed {plain}"
MIN_COUNT = {1: "", ...: "a minimum count of {}"}


@dataclass(frozen=True)
class Option:
    """One field of an `Options` class."""

    name: str
    kind: type  # bool, int, float, str, or tuple (of str)
    optional: bool  # None is allowed, and means "choose for me"
    default: Any
    label: str
    help: str
    phrase: Phrase
    low: float | None
    high: float | None
    choices: Mapping[str, str] | None  # value -> label
    advanced: bool  # folded away in a form
    when: Mapping[str, tuple[Any, ...]]  # it only matters while these other options have one of these values

    def applies(self, values: Mapping[str, Any]) -> bool:
        return all(values[name] in allowed for name, allowed in self.when.items())

    def worded(self, value: Any) -> str:
        phrase = self.phrase if isinstance(self.phrase, str) else self.phrase.get(value, self.phrase.get(..., ""))
        return phrase.format(written(value), plain=value, s="" if value == 1 else "s")

    def checked(self, value: Any) -> Any:
        """The value as this option's own type, or a `UserError` that says what is allowed."""
        if value is None and self.optional:
            return None
        if self.kind is tuple and isinstance(value, list | tuple):
            return tuple(value)
        if self.kind in (int, float):
            number = isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
            low, high = -math.inf if self.low is None else self.low, math.inf if self.high is None else self.high
            if number and low <= value <= high and self.kind(value) == value:
                return self.kind(value)
        elif isinstance(value, self.kind) and (self.choices is None or value in self.choices):
            return value
        raise UserError(f"{self.label} ({self.name}) cannot be {value!r}; give {self.allowed}.")

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        names = {bool: "true or false", int: "a whole number", float: "a number", str: "text", tuple: "a list"}
        bounds = (("from", self.low), ("up to" if self.low is None else "to", self.high))
        return " ".join([names[self.kind], *(f"{word} {bound:,}" for word, bound in bounds if bound is not None)])


def option(
    default: Any,
    label: str,
    help: str,
    *,
    phrase: Phrase,
    low: float | None = None,
    high: float | None = None,
    choices: Mapping[str, str] | None = None,
    advanced: bool = False,
    when: Mapping[str, tuple[Any, ...]] | None = None,
) -> Any:
    """Declare a field of an `Options` class. `help` is one line: the tooltip and the flag's help."""
    details = {"label": label, "help": help, "low": low, "high": high, "choices": choices, "advanced": advanced}
    return dataclasses.field(default=default, metadata={**details, "phrase": phrase, "when": when or {}})


def flag_name(name: str) -> str:
    return f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")


def describe(cls: type["Options"]) -> tuple[Option, ...]:
    return _describe(cls)  # type: ignore[arg-type]  # mypy takes a class for its instance


@functools.cache
def _describe(cls: Any) -> tuple[Option, ...]:
    hints = typing.get_type_hints(cls)
    described = []
    for field in dataclasses.fields(cls):
        hint = hints[field.name]
        optional = typing.get_origin(hint) in (types.UnionType, typing.Union)
        kind = typing.get_args(hint)[0] if optional else hint
        described.append(Option(field.name, typing.get_origin(kind) or kind, optional, field.default, **field.metadata))
    return tuple(described)


@dataclass(frozen=True)
class Options:
    """Subclass as a frozen dataclass whose fields are all made with `option`. Values are checked on creation."""

    def __post_init__(self) -> None:
        for each in describe(type(self)):
            object.__setattr__(self, each.name, each.checked(getattr(self, each.name)))

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> Self:
        """Build from those of `values` that are options of this class."""
        return cls(**{each.name: values[each.name] for each in describe(cls) if each.name in values})

    def replace(self, **changes: Any) -> Self:
        known = [each.name for each in describe(type(self))]
        for name in changes.keys() - known:
            near = difflib.get_close_matches(name, known, 1) or known
            raise UserError(f"There is no setting called “{name}”; try {', '.join(near)}.")
        return dataclasses.replace(self, **changes)

    @classmethod
    def phrases_for(cls, values: Mapping[str, Any]) -> list[str]:
        """A phrase for each of these settings that is set, and that matters given the others."""
        everything = {each.name: each.default for each in describe(cls)} | dict(values)
        stated = [each for each in describe(cls) if values.get(each.name) not in (None, "", (), [])]
        return [text for each in stated if each.applies(everything) and (text := each.worded(values[each.name]))]

    def to_dict(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in describe(type(self))}

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = ((each, getattr(self, each.name)) for each in describe(type(self)))
        return {each.name: value for each, value in values if value != each.default}
