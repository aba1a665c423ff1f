"""Where tokens begin and end, in any script."""

import functools
from collections.abc import Iterator
from typing import Any

from wvexplorer.base.errors import UserError

_SPACE = r"\s\x00-\x20\u200b"
_LETTERS = r"[\p{L}\p{Nd}\p{Nl}][\p{L}\p{M}\p{Nd}\p{Nl}\u00ad\u200c\u200d\u2060]*+"
_EMOJI = r"(?=[\u2600-\U0001faff])[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_RULES = {
    "unicode": rf"""
        [{_SPACE}]
      | (?:Ph|\p{{L}})(?:\.\p{{L}}(?![\p{{L}}\p{{M}}\d]))+\.?                  # U.S.
      | {_LETTERS}(?:(?:[-‐‑'’_·׳״]|(?<=\d)[.,:٫٬](?=\d)){_LETTERS})*          # mother-in-law's, 1,000.5
      | -{{2,}} | \.{{2,}} | @{{2,}}
      | (?={_EMOJI})\X
      | .""",
    "whitespace": rf"[^{_SPACE}]+|.",
}
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
PATTERN_SECONDS = 10  # for one line of text or one word


@functools.cache
def _compiled(pattern: str) -> Any:
    import regex

    return regex.compile(pattern, regex.VERBOSE | regex.DOTALL)


def split(text: str, rule: str) -> list[str]:
    """Cut a text so that the pieces, of which each white space character is one, add up to it again."""
    tokens = _compiled(_RULES[rule]).findall(text)
    unspaced = _compiled(_UNSPACED).search
    if rule == "whitespace" or text.isascii() or not unspaced(text):
        return tokens
    from icu4py.breakers import WordBreaker

    return [word for token in tokens for word in (WordBreaker(token, "en") if unspaced(token) else (token,))]


def is_space(token: str) -> bool:
    return len(token) == 1 and (token <= " " or token.isspace() or token == "\u200b")


def is_word(token: str) -> bool:
    """Whether it is more than punctuation and signs."""
    return _compiled(rf"[\p{{L}}\p{{N}}]|{_EMOJI}").search(token) is not None


def is_numeral(token: str) -> bool:
    return _compiled(r"[-+−\p{Sc}]?\.?\p{N}+(?:[-–.,:/٫٬]\p{N}+)*%?").fullmatch(token) is not None


def user_pattern(pattern: str, ignore_case: bool) -> Any:
    """Compile a regular expression that the user typed."""
    import regex

    if not pattern:
        raise UserError(r"The pattern is empty; give a regular expression such as \w+.")
    try:
        return regex.compile(pattern, regex.IGNORECASE if ignore_case else 0)
    except regex.error as error:
        raise UserError(f"The pattern “{pattern}” is not a regular expression ({error}); correct it.") from None


def too_slow(pattern: str) -> UserError:
    return UserError(f"The pattern “{pattern}” takes too long to match; simplify its repeats.")


def matches(text: str, pattern: str, ignore_case: bool) -> Iterator[tuple[int, int]]:
    """The character spans of a user's pattern, none of which crosses a line. Both apostrophes match either."""
    compiled, offset = user_pattern(pattern.replace("’", "'"), ignore_case), 0
    try:
        for line in text.replace("’", "'").split("\n"):
            spans = [match.span() for match in compiled.finditer(line, timeout=PATTERN_SECONDS)]
            yield from ((offset + start, offset + end) for start, end in spans if line[start:end].strip())
            offset += len(line) + 1
    except TimeoutError:
        raise too_slow(pattern) from None
