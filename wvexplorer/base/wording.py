"""Counts and lists as they are worded in messages and notes."""

from collections.abc import Sequence
from typing import Any


def counted(n: int, noun: str, plural: str | None = None) -> str:
    """“1 word”, “1,200 words”; give the `plural` where it does not simply end in s."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 8, *, quoted: bool = True) -> str:
    """“a”, “b” and 3 more: at most `most` names, none of them overlong."""
    shown = [name if len(name) <= 60 else name[:59] + "…" for name in names[:most]]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f"“{name}”" if quoted else name for name in shown) + more


def joined(parts: Sequence[str]) -> str:
    """“a, b and c”, each once."""
    parts = list(dict.fromkeys(parts))
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def written(value: Any, most: int = 12) -> str:
    """A setting's value within a sentence."""
    if isinstance(value, list | tuple):
        items = ["/".join(each) if isinstance(each, list | tuple) else str(each) for each in value]
        return listed(items, most, quoted=False)
    if isinstance(value, float):
        return f"{value:,.10f}".rstrip("0").rstrip(".")
    return f"{value:,}" if isinstance(value, int) else f"“{value}”"


def stated_p(p: float) -> str:
    """“p = 0.03” or “p < 0.0001”, but never 0."""
    return "p < 0.0001" if p < 1e-4 else f"p = {p:.2g}"
