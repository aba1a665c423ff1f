"""Which way some text runs."""

import unicodedata
from collections import Counter


def runs_leftwards(text: str) -> bool:
    """Whether most of its letters are of a script such as Arabic or Hebrew."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]
