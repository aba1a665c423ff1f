"""Words worth showing before the user has chosen any."""

from collections.abc import Sequence

import numpy as np

_FAVOURITES = ("liberty", "war", "money", "love", "king", "water")
_FUNCTION_WORDS = 100  # the most frequent words are seldom interesting
_CONSIDERED = 2000


def starting_words(words: Sequence[str], counts: np.ndarray | None = None, n: int = 1) -> list[str]:
    """Frequent content words, from words in order of frequency."""
    frequent = list(words[: _CONSIDERED if counts is None else min(_CONSIDERED, max(n, int((counts >= 5).sum())))])
    later = frequent[min(_FUNCTION_WORDS, len(frequent) // 4) :]
    known = frequent if counts is not None else words[:20_000]
    # Among the very commonest, a favourite is another language's function word, as “war” is in German.
    favourites = [word for word in _FAVOURITES if word in known and word not in frequent[: len(frequent) // 50]]
    long = [word for word in later if len(word) > 5 and word.isalpha()]
    return list(dict.fromkeys([*favourites, *long, *later, *frequent]))[:n]
