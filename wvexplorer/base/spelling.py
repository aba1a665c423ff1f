"""Help with a word that was not found."""

from collections.abc import Callable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wvexplorer.base.errors import UnknownWord
from wvexplorer.base.io.word_lists import list_entries
from wvexplorer.base.wording import listed

_SEARCHED = 100_000  # the most frequent words; a slip is rarely meant for a rarer one


def near_spellings(word: str, vocabulary: Sequence[str], n: int = 3) -> list[str]:
    """Words within an edit or two, closest and then most frequent first."""
    cutoff = 1 if len(word) < 5 else 2
    found = process.extract(word.lower(), vocabulary[:_SEARCHED], scorer=OSA.distance, score_cutoff=cutoff, limit=n)
    return [spelling for spelling, _, _ in found]


def unknown_word(word: str, cause: str, vocabulary: Sequence[str]) -> UnknownWord:
    if len(entries := list_entries(word)) > 1:
        return UnknownWord(f"“{word}” is {len(entries)} words, where one is needed; choose one.", word, entries[:5])
    near = near_spellings(word, vocabulary)
    remedy = "did you mean " + " or ".join(f"“{each}”" for each in near) + "?" if near else "try another word."
    return UnknownWord(f"“{word}” {cause}; {remedy}", word, near)


def found_words(typed: str, spelling: Callable[[str], str]) -> tuple[list[str], list[str]]:
    """The `spelling` of each entry of a list, and a note on those for which it raises `UnknownWord`, unless all do."""
    words, problems = [], []
    for entry in list_entries(typed):
        try:
            words.append(spelling(entry))
        except UnknownWord as problem:
            problems.append((entry, problem))
    if not words:
        raise problems[0][1]
    return list(dict.fromkeys(words)), not_found([entry for entry, _ in problems])


def not_found(entries: Sequence[str]) -> list[str]:
    return [f"Not found, and left out: {listed(entries)}."] if entries else []
