"""From what the user types to rows and columns."""

import difflib
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.query import parse


def one_word(corpus: Corpus, typed: str) -> int:
    """The id of a word, or of the most frequent one that fits a pattern."""
    phrase = parse(corpus, typed.strip())
    if len(phrase) > 1:
        raise UserError(f"“{typed}” is more than one word; give a single word.")
    return int(phrase[0].min())


def choose_words(corpus: Corpus, typed: Sequence[str], notes: list[str], n_words: int | None = None) -> np.ndarray:
    """Ids in the order typed. A pattern such as lib* gives its words among the `n_words` most frequent."""

    def find(entry: str) -> list[int]:
        found: list[int] = []
        for ids in parse(corpus, entry):
            found += (ids[ids < max(n_words, ids.min() + 1)] if n_words else ids).tolist()
        return found

    return _gather(typed, find, notes)


def one_name(names: Sequence[str], typed: str, unit: str) -> int:
    found = _find_name(names, typed, unit)
    if len(found) > 1:
        raise UserError(f"“{typed}” fits {listed([names[i] for i in found])}; give more of the name.")
    return found[0]


def choose_names(names: Sequence[str], typed: Sequence[str], unit: str, notes: list[str]) -> np.ndarray:
    return _gather(typed, lambda entry: _find_name(names, entry, unit), notes)


def _find_name(names: Sequence[str], typed: str, unit: str) -> list[int]:
    """The one called just so; or else, in any case, those called so but for a suffix, or with this in their name."""
    if typed in names:
        return [names.index(typed)]
    wanted, folded = typed.strip().strip("*").casefold(), [name.casefold() for name in names]
    found = [i for i, name in enumerate(folded) if wanted in (name, name.rpartition(".")[0] or name)]
    found = found or [i for i, name in enumerate(folded) if wanted in name]
    if not found:
        near = difflib.get_close_matches(typed, names[:2000], 3) or names[:1]
        raise UnknownWord(f"No {unit} has “{typed}” in its name; try one such as “{near[0]}”.", typed, near)
    return found


def _gather(typed: Sequence[str], find: Callable[[str], Iterable[int]], notes: list[str]) -> np.ndarray:
    found: dict[int, None] = {}
    missing: dict[str, UnknownWord] = {}
    for entry in [typed] if isinstance(typed, str) else typed:
        try:
            found |= dict.fromkeys(find(entry))
        except UnknownWord as problem:
            missing[entry] = problem
    if not found:
        raise next(iter(missing.values()))
    if missing:
        notes.append(f"Not found, and left out: {listed(list(missing))}.")
    return np.array(list(found))
