"""Choose documents by their metadata."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.wording import listed
from wvexplorer.corpus.values import Values, label_key

Metadata = Mapping[str, Sequence[Any]]
_NO_COLUMNS = "add one on the Corpus page's Documents tab, or put a table of metadata beside the texts"


def column_name(metadata: Metadata, name: str) -> str:
    """The column that a typed name means, in whatever letter case."""
    for column in (name, *metadata):
        if column in metadata and column.casefold() == name.strip().casefold():
            return column
    remedy = f"choose from {', '.join(metadata)}" if metadata else _NO_COLUMNS
    raise UserError(f"The documents have no column called “{name}”; {remedy}.")


def matching(metadata: Metadata, n_documents: int, conditions: Mapping[str, Any]) -> np.ndarray:
    """Which documents meet every condition: a value, a list or set of them, or a tuple (low, high) of numbers.

    A range includes its ends, of which None leaves one open. Values that read the same match, such as 1900 and "1900".
    """
    chosen = np.ones(n_documents, bool)
    for name, wanted in conditions.items():
        values = Values.of(metadata[column_name(metadata, name)])
        if isinstance(wanted, tuple) and len(wanted) == 2 and not any(isinstance(end, str) for end in wanted):
            low, high = -np.inf if wanted[0] is None else wanted[0], np.inf if wanted[1] is None else wanted[1]
            chosen &= values.spread((values.numbers >= low) & (values.numbers <= high), bool)
        else:
            named = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
            typed = {label_key(value) for value in named if value is not None}
            allowed = {value for value in values.distinct if value is not None and label_key(value) in typed}
            allowed.update(named)
            chosen &= values.spread([value in allowed for value in values.distinct], bool)
    return chosen


def parse_conditions(texts: Iterable[str], metadata: Metadata) -> dict[str, Any]:
    """Conditions for `matching` from typed ones, such as "party=Whig,Federalist" or "year=1850..1899"."""
    conditions: dict[str, Any] = {}
    for text in texts:
        name, equals, wanted = (part.strip() for part in text.partition("="))
        if not (name and equals and wanted):
            raise UserError(f"“{text}” does not choose documents; write it like party=Whig or year=1850..1899.")
        if (name := column_name(metadata, name)) in conditions:
            raise UserError(f"“{name}” is named twice; give its values together, with commas between them.")
        present = {label_key(value): value for value in Values.of(metadata[name]).distinct if value is not None}
        if label_key(wanted) in present:
            conditions[name] = [wanted]
        elif ends := re.fullmatch(r"(-?\d+(?:\.\d+)?)?\s*(?:\.\.|–)\s*(-?\d+(?:\.\d+)?)?|(\d{3,4})-(\d{4})", wanted):
            conditions[name] = tuple(float(end) if end else None for end in (ends[1] or ends[3], ends[2] or ends[4]))
        else:
            conditions[name] = [value.strip() for value in wanted.split(",") if value.strip()]
            for value in conditions[name]:
                if label_key(value) not in present:
                    choices = listed(list(map(str, present.values())))
                    raise UserError(f"No document has “{value}” as its {name}; choose from {choices}.")
    return conditions


def as_numbers(values: Sequence[Any]) -> np.ndarray | None:
    """The values with NaN for gaps, if all are numbers but for a few such as "unknown"."""
    values = Values.of(values)
    return values.spread(values.numbers, float) if values.is_mostly_numbers else None


def describe_conditions(conditions: Mapping[str, Any]) -> str:
    """Ranges and lists of values in a few words, such as "Whig, Federalist; year 1850–1899"."""
    return "; ".join(
        f"{name} {wanted[0]}–{wanted[1]}"
        if isinstance(wanted, tuple)
        else ", ".join(f"no {name}" if value is None else str(value) for value in wanted)
        for name, wanted in conditions.items()
    )


def is_numeric(values: Iterable[Any]) -> bool:
    """Whether there are values, and all of them are numbers."""
    kinds = set(map(type, values)) - {type(None)}
    return bool(kinds) and all(issubclass(kind, int | float) and kind is not bool for kind in kinds)


@dataclass(frozen=True)
class Facet:
    """What there is to choose from in one column."""

    name: str
    counts: dict[Any, int]  # the documents with each value, in alphabetical order
    range: tuple[float, float] | None  # where the values are numbers


def facets(metadata: Metadata) -> list[Facet]:
    found = []
    for name, values in metadata.items():
        values, counts = Values.of(values), Counter[Any]()
        for label, n in zip(values.labels, values.sizes.tolist(), strict=True):
            counts[label] += n
        if numeric := is_numeric(counts):
            counts.pop(None, None)
        ordered = (
            counts if numeric else {key: counts[key] for key in sorted(counts, key=lambda key: str(key).casefold())}
        )
        found.append(Facet(name, ordered, (min(counts), max(counts)) if numeric else None))
    return found
