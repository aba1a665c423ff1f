"""Users' text in a report: what no file can hold, and which way it runs."""

import regex

_UNWRITABLE = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff]")
_LEFT, _RIGHT = r"\p{Bidi_Class=L}", r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"
_FROM_RIGHT = regex.compile(f"[^“{_LEFT}{_RIGHT}]*[{_RIGHT}]")
_QUOTED_END = regex.compile(f"([{_RIGHT}][^”{_LEFT}{_RIGHT}]*”)")
_AGAINST = {
    False: regex.compile(rf"([{_RIGHT}](?:[^{_LEFT}]*[{_RIGHT}])?\p{{M}}*)"),
    True: regex.compile(rf"([{_LEFT}](?:[^{_RIGHT}]*[{_LEFT}])?[\p{{M}}\d]*)"),
}


def plain(text: str) -> str:
    """On one line, with a sign in the place of each control character."""
    text = _UNWRITABLE.sub("\ufffd", regex.sub(r"[ \t-\r\x85\u2028\u2029]+", " ", text)).strip()
    # Without the mark, a number after a quoted Arabic or Hebrew word would be moved before it.
    return text if runs_from_right(text) else _QUOTED_END.sub("\\1\N{LEFT-TO-RIGHT MARK}", text)


def runs_from_right(text: str) -> bool:
    """By its first letter, unless that is in a quotation, as in the program's own sentences."""
    return bool(_FROM_RIGHT.match(text))


def directed(text: str, from_right: bool) -> list[tuple[str, bool]]:
    """Its stretches in a paragraph of this direction, each with whether it runs from the right."""
    stretches = enumerate(_AGAINST[from_right].split(text))
    return [(stretch, from_right != bool(i % 2)) for i, stretch in stretches if stretch]
