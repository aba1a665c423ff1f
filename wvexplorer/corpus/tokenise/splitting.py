"""Where tokens begin and end, in any script."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from wvexplorer.base.errors import UserError

_SPACE = r"\s\x00-\x20\u200b"
_LETTERS = r"[\p{L}\p{Nd}\p{Nl}][\p{L}\p{M}\p{Nd}\p{Nl}\u00ad\u200c\u200d\u2060]*+"
_EMOJI = r"(?=[\u2600-\U0001faff])[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_IN_ADDRESS = r"""(?:[!\#-'*-;=?-Z^-z~]|(?=\p{L})[\p{Latin}\p{Greek}\p{Cyrillic}]|\([\w,%-]*+\))"""
_HOST = r"(?:[A-Za-z0-9-]{1,63}+\.){1,8}"
_ADDRESS = rf"""
    (?: (?i:https?://|ftp://|www\.(?=\w)) | {_HOST}(?:com|org|net|edu|gov|co|ly|be|io|gl|uk|de|fr)/ )
    {_IN_ADDRESS}*(?<![.,;:!?'*])
  | [A-Za-z0-9][A-Za-z0-9._+-]{{0,63}}+@{_HOST}[A-Za-z]{{2,24}}+"""
_SIGN_OF_ADDRESS = re.compile(r"[.:@](?:(?<=@)|//|(?<=[wW]{3}\.)|\w+/)\S*")
_FRENCH_CLITICS = r"""  # the word before them: veux-tu, a-t-il, donnez-le-moi, va-t'en, cet homme-là
    \p{L}[\p{L}\p{M}]{0,30}+(?:[-‐‑]\p{L}[\p{L}\p{M}]{0,30}+){0,2}?(?=[-‐‑])(?i:
    (?<!\b(?:t|celui|celles?|ceux|chez|par|jusque)) (?!(?<=\brendez).vous)
    (?=(?:[-‐‑](?:(?:t[-‐‑])?(?:ils?|elles?|on)|je|tu|[nv]ous|ce|[mt]oi|l[ae]|les|lui|leur|(?:[mt]['’ʼ])?(?:en|y)|ci|là))
       {1,2}(?![-‐‑]?[\p{L}\p{M}])))"""
_ELISIONS = {  # the apostrophe goes with the word that has lost its vowel
    "fr": r"(?i:[cdjlmnstç]|(?:jus|lors|puis|quoi)?qu)['’ʼ](?=[\p{L}\d«“])(?!est-à-dire)|" + _FRENCH_CLITICS,
    "it": r"(?i:\p{L}{0,11}[b-df-hj-np-tv-z]['’ʼ](?:(?=[aeiouhyàèéìòù\d«“])|(?<=l.)(?=\p{L})))",
    "ca": r"""(?i:[dlmnst]['’ʼ](?=[\p{L}\d«“])
      | \p{L}[\p{L}·-]{0,40}+(?=['’](?:[lmnst]|[ln]s)\b) | (?<=\p{L})['’](?:[lmnst]|[ln]s)\b)""",
    **dict.fromkeys(("el", "grc"), r"(?:\p{Greek}(?<=\p{L})\p{M}*+){1,30}+(?<!ς)['’ʼ᾽᾿]"),
}
ELIDING = frozenset(_ELISIONS)
_OWN_WORDS = {  # Lehrer*innen, and the double hyphen of Fraktur
    **_ELISIONS,
    "de": rf"{_LETTERS}(?:[-‐‑]{_LETTERS})*+(?:[*:]in(?:nen)?\b|(?:⸗{_LETTERS})+)",
}
_WORDS = rf"""
    (?:Ph|\p{{L}})(?:\.\p{{L}}(?![\p{{L}}\p{{M}}\d]))+\.?                  # U.S.
  | {_LETTERS}(?:(?:[-‐‑'’_·׳״]|(?<=\d)[.,:٫٬](?=\d)){_LETTERS})*          # mother-in-law's, 1,000.5
  | -{{2,}} | \.{{2,}} | @{{2,}}
  | (?={_EMOJI})\X
  | ."""
PATTERN_SECONDS = 10  # for one line of text or one word
_LARGEST_PATTERN = 100_000
_PATTERN_PIECE = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^]\\])*+\]|\{\s*([0-9][0-9\s]*+)[,}]|.)", re.DOTALL)


@functools.cache
def compiled(pattern: str) -> Any:
    import regex

    return regex.compile(pattern, regex.VERBOSE | regex.DOTALL)


def split(text: str, rule: str, language: str = "") -> list[str]:
    """Cut a text so that the pieces, of which each white space character is one, add up to it again."""
    if rule == "whitespace":
        return compiled(rf"[^{_SPACE}]+|.").findall(text)
    words = compiled("|".join(filter(None, (f"[{_SPACE}]", _OWN_WORDS.get(language), _WORDS))))
    tokens, start = [], 0
    for address in _addresses(text):
        tokens += [*_segmented(words.findall(text, start, address.start())), address[0]]
        start = address.end()
    return tokens + _segmented(words.findall(text, start))


def _addresses(text: str) -> Iterator[Any]:
    """Looking only around their signs is many times quicker than looking everywhere."""
    address, searched = compiled(rf"(?<![\p{{Latin}}\d])(?:{_ADDRESS})"), 0
    for sign in _SIGN_OF_ADDRESS.finditer(text):
        yield from address.finditer(text, max(searched, sign.start() - 100), sign.end())
        searched = sign.end()


def _segmented(tokens: list[str]) -> list[str]:
    unspaced, text = compiled(_UNSPACED).search, "".join(tokens)
    if text.isascii() or not unspaced(text):
        return tokens
    from icu4py.breakers import WordBreaker

    return [word for token in tokens for word in (WordBreaker(token, "en") if unspaced(token) else (token,))]


def is_address(token: str) -> bool:
    """Whether it is a web or e-mail address."""
    return ("." in token or "/" in token) and compiled(_ADDRESS).fullmatch(token) is not None


def is_space(token: str) -> bool:
    return len(token) == 1 and (token <= " " or token.isspace() or token == "\u200b")


def is_word(token: str) -> bool:
    """Whether it is more than punctuation and signs."""
    return compiled(rf"[\p{{L}}\p{{N}}]|{_EMOJI}").search(token) is not None


def is_numeral(token: str) -> bool:
    return compiled(r"[-+−\p{Sc}]?\.?\p{N}+(?:[-–.,:/٫٬]\p{N}+)*%?").fullmatch(token) is not None


def user_pattern(pattern: str, ignore_case: bool) -> Any:
    """Compile a regular expression that the user typed."""
    import regex

    if not pattern:
        raise UserError(r"The pattern is empty; give a regular expression such as \w+.")
    if _unrolled_size(pattern) > _LARGEST_PATTERN:
        raise UserError(f"The pattern “{pattern[:100]}” asks for over {_LARGEST_PATTERN:,} repeats; lower its counts.")
    try:
        return regex.compile(pattern, regex.IGNORECASE if ignore_case else 0)
    except (regex.error, ValueError, RecursionError) as error:
        raise UserError(f"The pattern “{pattern[:100]}” is not a regular expression ({error}); correct it.") from None


def _unrolled_size(pattern: str) -> float:
    """Compiling writes out the required repeats, at some 300 bytes each; those within a repeated group multiply."""
    groups, last = [0.0], 0.0
    for piece, count in _PATTERN_PIECE.findall(pattern):
        if piece == "(":
            groups.append(0.0)
        elif count or piece == "+":
            groups[-1] += last * float("".join(count.split()) or 1)
        elif not piece.isspace():
            last = groups.pop() if piece == ")" and len(groups) > 1 else 1
            groups[-1] += last
    return sum(groups)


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
