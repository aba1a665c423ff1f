"""Help with a word that was not found."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wvexplorer.base.errors import UnknownWord

_SEARCHED = 100_000  # the most frequent words; a slip is rarely meant for a rarer one


def near_spellings(word: str, vocabulary: Sequence[str], n: int = 3) -> list[str]:
    """Words within an edit or two, closest and then most frequent first."""
    cutoff = 1 if len(word) < 5 else 2
    found = process.extract(word.lower(), vocabulary[:_SEARCHED], scorer=OSA.distance, score_cutoff=cutoff, limit=n)
    return [spelling for spelling, _, _ in found]


def unknown_word(word: str, cause: str, vocabulary: Sequence[str]) -> UnknownWord:
    near = near_spellings(word, vocabulary)
    remedy = "did you mean " + " or ".join(f"“{each}”" for each in near) + "?" if near else "try another word."
    return UnknownWord(f"“{word}” {cause}; {remedy}", word, near)
