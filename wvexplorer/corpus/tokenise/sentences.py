"""What each token says about where sentences end. The rules that use this are in `scan`."""

import functools
import re
from collections.abc import Sequence

from wvexplorer.corpus.tokenise import languages
from wvexplorer.corpus.tokenise.splitting import compiled, is_space

WORD, LOWER, UPPER, OPENER, TITLE, SHORT, DOTTED, DOT, STOP, FIRM, CLOSER, PAUSE, SPACE, GAP = (
    1 << bit for bit in range(14)
)

# A full stop after one of these never ends a sentence.
_TITLES = """Mr Mrs Ms Messrs Dr Prof Rev Hon Gen Gov Sen Rep Col Capt Lt Lieut Maj Sgt Adm St Mt Mme Mlle MM Sra Hr Fr
    MR MRS DR mr mrs messrs dr prof vs v cf viz e.g. i.e. z vgl bzw"""
# A full stop after one of these, or after an initial, ends a sentence only before an opener.
_SHORT = """etc al Jr Sr Esq Inc Ltd Co Corp Bros No Nos Nr Vol vol Ch ch Fig fig Art Sec p pp ca approx ibid Ave Dept
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec usw"""
_OPENERS = """The This That These Those It He She We They You There Then But And However In If When What Our His Her Its
    Their My As At For So Yet Now"""

_KNOWN = {
    **dict.fromkeys(_TITLES.split(), TITLE),
    **dict.fromkeys(_SHORT.split(), SHORT),
    **dict.fromkeys(_OPENERS.split(), OPENER),
    ".": DOT,
    **dict.fromkeys(["!", "?", "…", "..", "...", "....", "\u037e"], STOP),
    **dict.fromkeys("།༎༏༐༑\u2029", FIRM),  # which Unicode does not count as sentence terminals
    **dict.fromkeys("\"')]}’”»」』）】》", CLOSER),
    **dict.fromkeys(",;:", PAUSE),
}
_OWN_TITLES = {
    "ca": "Sr Srs Dra Mn",
    "cs": "p Ing Mgr doc sv např tzv resp",
    "de": "Frl Hl hl sog geb v",
    "es": "Sr Sres Srta D Dña Dra Lic Sto Sta",
    "fr": "M Mgr Me Ste av",
    "it": "Sig sig Dott dott Avv avv On on S",
    "nl": "dhr mevr drs ir bijv",
    "pl": "p św im ul ks inż gen np tzw",
    "pt": "Sr sr Srs sra D Dra Exa S",
    "ru": "им ул св см проф акад тов",
    "uk": "ім вул св див проф",
}
_OWN_STOPS = {"el": ";", "grc": ";", "hy": ":"}  # as keyboards type the question mark and the full stop
_DOTTED_ORDINALS = frozenset("cs da de eo et eu fi hr hu is lb lt lv mk nb nn pl se sk sl sq sr tr".split())
_ORDINAL = re.compile(r"\d{1,3}|[IVX]{2,5}")
_CLDR_ABBREVIATIONS = frozenset("de es fr it pt ru".split())  # its English list would take “On.” and “Go.” for some
_LONGEST_ABBREVIATION = 7


def roles(tokens: Sequence[str], language: str) -> list[int]:
    """The flags of tokens of running text. Without a language, only the rules that all share apply."""
    known = _known(language)
    flags = [_role(token, known) for token in tokens]
    if language in _DOTTED_ORDINALS:
        flags = [flag | SHORT if _ORDINAL.fullmatch(token) else flag for token, flag in zip(tokens, flags, strict=True)]
    if language in _CLDR_ABBREVIATIONS:
        short = _abbreviations([t for t in tokens if len(t) <= _LONGEST_ABBREVIATION and t.isalpha()], language)
        flags = [flag | SHORT if token in short else flag for token, flag in zip(tokens, flags, strict=True)]
    return flags


@functools.cache
def _known(language: str) -> dict[str, int]:
    """Beyond English, a function word with a capital shows that a sentence begins."""
    words = languages.stop_words(language) if language not in ("", "en") else ()
    letters = [letter for letter in map(chr, range(0x700)) if letter.isalpha()] if words else ()
    return {
        **dict.fromkeys(letters, SHORT),  # n. Chr.
        **{word.capitalize(): OPENER for word in words if len(word) > 1 and word.isalpha() and word.islower()},
        **_KNOWN,
        **dict.fromkeys(_OWN_TITLES.get(language, "").split(), TITLE),
        **dict.fromkeys(_OWN_STOPS.get(language, ""), STOP),
        **({"«": WORD | OPENER} if language == "fr" else {}),  # a space parts it from the word that it opens
    }


def _abbreviations(words: list[str], language: str) -> set[str]:
    """Those in CLDR's list. ICU also goes on after a word that merely ends like one, so each is tried beheaded too."""
    from icu4py.breakers import SentenceBreaker

    trials = "".join(f"{word}. A\n{word[1:]}. A\n" for word in words)
    unbroken = {sentence.removesuffix(". A\n") for sentence in SentenceBreaker(trials, f"{language}@ss=standard")}
    return {word for word in words if word in unbroken and word[1:] not in unbroken}


def _role(token: str, known: dict[str, int]) -> int:
    first, flags = token[0], known.get(token, 0)
    if not first.isalnum():
        terminal = not flags and compiled(r"\p{Sentence_Terminal}").fullmatch(token)
        return FIRM if terminal else flags | _plain_role(token)
    if first.islower():
        flags |= LOWER
    elif first.isupper():
        flags |= UPPER if len(token) > 1 else UPPER | SHORT
    return flags | WORD | (DOTTED if token[-1] == "." and not flags & TITLE else 0)


def plain_roles(tokens: Sequence[str]) -> list[int]:
    """The flags of tokens where only a line break ends a sentence."""
    return list(map(_plain_role, tokens))


def _plain_role(token: str) -> int:
    return SPACE if is_space(token) else GAP if token[:1] == "@" and not token.strip("@") else 0
