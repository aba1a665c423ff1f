"""The words that a store's token types count as, under one set of options."""

import bisect
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.corpus.store import BREAK, JOINED, Mapped, Store, write_lines
from wvexplorer.corpus.tokenise.tokeniser import STOP_WORD, TokeniserOptions, spell, words_of

END, ABSORBED = -1, -5  # what the types BREAK and JOINED map to; the other negative codes are the keys of REASONS


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A *term* numbers the words in alphabetical order, and so is the same in every selection of documents."""

    options: TokeniserOptions
    tokens: Mapped  # the store's, or a copy in which each phrase has a type of its own and then JOINED
    mapping: np.ndarray  # type -> term, or below 0
    spellings: Callable[[], list[str]]  # term -> word; read when first needed

    def term(self, word: str) -> int | None:
        spellings = self.spellings()
        term = bisect.bisect_left(spellings, word)
        return term if spellings[term : term + 1] == [word] else None

    def beginning(self, prefix: str) -> range:
        """The terms that start with some letters."""
        spellings = self.spellings()
        return range(bisect.bisect_left(spellings, prefix), bisect.bisect_left(spellings, prefix + "\U0010ffff"))

    def save(self, folder: Path) -> None:
        write_lines(folder / "words.txt", self.spellings())
        np.save(folder / "mapping.npy", self.mapping)

    @classmethod
    def stored(cls, store: Store) -> "Lexicon":
        """The one that the import made."""
        options = TokeniserOptions.pick(store.manifest["options"])
        tokens = Mapped(store.folder / "phrases.bin", np.int32) if options.phrases else store.tokens
        return cls(options, tokens, store.array("mapping.npy"), cache(lambda: store.lines("words.txt")))


def check_tags(options: TokeniserOptions, tags: list[str]) -> None:
    if options.unit == "lemma_pos" and not tags:
        raise UserError("These texts have no parts of speech; count lemmas, or open CoNLL-U or vertical files.")


def make_lexicon(store: Store, options: TokeniserOptions, progress: Progress, folder: Path | None = None) -> Lexicon:
    """`folder` takes the tokens with phrases joined, which otherwise go to a scratch folder."""
    forms, lemmas, tags = (store.lines(name) for name in ("forms.txt", "lemmas.txt", "tags.txt"))
    check_tags(options, tags)
    step = 20_000 if options.unit == "form" else 1000
    words: list[str | int] = []
    for start in progress.each(range(0, len(forms), step), "Listing the words"):
        block = slice(start, start + step)
        words += words_of(forms[block], options, lemmas[block], tags[block])
        forms[block] = [""] * len(forms[block])  # free them as we go
    words[BREAK], words[JOINED] = END, ABSORBED
    lexicon = _numbered(words, options, store.tokens)
    if not options.phrases:
        return lexicon
    from wvexplorer.corpus.tokenise.phrases import join_phrases

    phrases, tokens = join_phrases(lexicon, progress, folder)
    return _numbered([*words, *phrases], options, tokens)


def idle_lists(store: Store, options: TokeniserOptions) -> list[str]:
    """A sentence for each of the user's lists that matches no token, as one that was misread would."""
    pairs = {"variant spellings": options.respellings, "corrected lemmas": options.corrected}
    if not (options.stop_list or any(pairs.values())):
        return []
    types = [store.lines(name) for name in ("forms.txt", "lemmas.txt", "tags.txt")]
    written = set(spell("\n".join(types[0] + types[1]), options).split("\n"))
    written |= {options.respellings.get(word, word) for word in written}
    idle = {
        name: list(entries)
        for name, entries in pairs.items()
        if entries and not any(entry in written or entry.split("/")[0] in written for entry in entries)
    }
    own = options.replace(stop_words=False)
    blocks = ([column[at : at + 1000] for column in types] for at in range(0, len(types[0]), 1000))
    if options.stop_list and not any(STOP_WORD in words_of(forms, own, *rest) for forms, *rest in blocks):
        idle["stop list"] = list(options.stop_list)
    return [
        f"Nothing in the texts matches the {name} ({listed(entries, 3)}); check the list."
        for name, entries in idle.items()
    ]


def _numbered(words: list[str | int], options: TokeniserOptions, tokens: Mapped) -> Lexicon:
    """Sorts in groups by the first letters, since one call to sort them all would hold up every other thread."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    mapping = np.empty(len(words), np.int32)
    for i, word in enumerate(words):
        if isinstance(word, str):
            groups[word[:2]].append(i)
        else:
            mapping[i] = word
    spellings: list[str] = []
    for start in sorted(groups):
        types = groups.pop(start)
        group: list[Any] = [words[i] for i in types]
        terms = {word: term for term, word in enumerate(sorted(set(group)), len(spellings))}
        mapping[types] = [terms[word] for word in group]
        spellings += terms
    return Lexicon(options, tokens, mapping, lambda: spellings)
