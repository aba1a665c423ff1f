"""What some text shows of its language: which one it may be, and which way it runs."""

import re
import unicodedata
from collections import Counter

from wvexplorer.corpus.languages import NAMES, stop_words

_FEWEST = 8  # different stop words of three bytes or more, since shorter ones often match by chance
_SHARE = 0.2  # of the words
_LEAD = 2  # times the stop words of the language that is set


def other_language(text: str, language: str) -> str | None:
    """A language whose stop words fit the text far better than those of `language`, if that has any."""
    language = language if language in NAMES else "en"
    words = Counter(word for word in re.split(r"[\s·]+", text.lower()) if word[:1].isalpha())
    found = {code: stop_words(code) & words.keys() for code in NAMES}
    # A word that several languages share says less about each.
    sharing = Counter(word for each in found.values() for word in each)
    likeliest = max(found, key=lambda code: sum(words[word] ** 0.5 / sharing[word] for word in sorted(found[code])))
    uses, own = (sum(words[word] for word in found[code]) for code in (likeliest, language))
    telling = sum(len(word.encode()) >= 3 for word in found[likeliest])
    clear = telling >= _FEWEST and uses >= max(_SHARE * words.total(), _LEAD * own)
    return likeliest if clear and stop_words(language) else None


def runs_leftwards(text: str) -> bool:
    """Whether most of its letters are of a script such as Arabic or Hebrew."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]
