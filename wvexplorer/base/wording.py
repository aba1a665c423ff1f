"""Counts and lists as they are worded in messages and notes."""

from collections.abc import Sequence


def counted(n: int, noun: str, plural: str | None = None) -> str:
    """“1 word”, “1,200 words”; give the `plural` where it does not simply end in s."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 8, *, quoted: bool = True) -> str:
    """“a”, “b” and 3 more: at most `most` names, none of them overlong."""
    shown = [name if len(name) <= 60 else name[:59] + "…" for name in names[:most]]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f"“{name}”" if quoted else name for name in shown) + more
