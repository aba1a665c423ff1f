"""What each token says about where sentences end. The rules that use this are in `scan`."""

from wvexplorer.corpus.splitting import is_space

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
    **dict.fromkeys("。！？｡।॥؟۔։።፧။។\u2029", FIRM),
    **dict.fromkeys("\"')]}’”»」』）】》", CLOSER),
    **dict.fromkeys(",;:", PAUSE),
}


def role(token: str) -> int:
    """The flags of a token of running text."""
    first, flags = token[0], _KNOWN.get(token, 0)
    if not first.isalnum():
        return flags | plain_role(token)
    if first.islower():
        flags |= LOWER
    elif first.isupper():
        flags |= UPPER if len(token) > 1 else UPPER | SHORT
    return flags | WORD | (DOTTED if token[-1] == "." and not flags & TITLE else 0)


def plain_role(token: str) -> int:
    """The flags of a token where only a line break ends a sentence."""
    return SPACE if is_space(token) else GAP if token[:1] == "@" and not token.strip("@") else 0
