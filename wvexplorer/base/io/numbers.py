"""Numbers as spreadsheets and people write them."""

import re
import unicodedata
from collections.abc import Iterable

NO_VALUE = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "?", "no data"})

_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:\{mark}\d{{2,3}})*\{mark}\d{{3}}") for mark in ".,"}
_SPACING = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))|^[$€£]\s*|\s*[$€£]$|^'")


def parse_number(text: str, decimal: str = ".") -> float | None:
    """The value of “1,234.5”, “−3” or “12%” (0.12), or None. `decimal` is "." or ","."""
    if decimal == "." and _PLAIN.fullmatch(text):
        return float(text)
    text = _SPACING.sub("", unicodedata.normalize("NFKC", text).strip()).replace("−", "-").replace("–", "-")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    scale = 100 if text.endswith("%") else 1
    whole, mark, fraction = text.removesuffix("%").rstrip().partition(decimal)
    grouping = "," if decimal == "." else "."
    if grouping in whole:
        if not _GROUPED[grouping].fullmatch(whole):
            return None
        whole = whole.replace(grouping, "")
    text = f"{whole}.{fraction}" if mark else whole
    return float(text) / scale if _PLAIN.fullmatch(text) else None


def is_number(text: str) -> bool:
    return len(text) < 40 and (parse_number(text) is not None or parse_number(text, ",") is not None)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first cell that can be read in only one way."""
    for cell in cells:
        if len(cell) < 40 and ("," in cell or "." in cell):
            point, comma = parse_number(cell, "."), parse_number(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
    return None
