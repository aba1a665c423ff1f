"""Pairs of words that differ in a letter or two, and the alternation between them, such as “u” for “v”."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from wvexplorer.base.progress import Progress

DOUBLE = "²"  # stands for the letter before it, again


class Alternation(NamedTuple):
    one: str
    other: str
    place: str  # "start", "middle", "end", or the last letter if just that follows

    def reversed(self) -> "Alternation":
        return Alternation(self.other, self.one, self.place)

    @property
    def is_affix(self) -> bool:
        """Two letters more make another word, as “-ed” and “un-” do, unless they are like the “-re” of “warre”."""
        added = self.one + self.other
        return len(added) == 2 and not (self.one and self.other) and DOUBLE not in added


def alternation(one: str, other: str) -> Alternation:
    """What is left of two words without their common start and end. All doubled consonants are alike."""
    start = one[: Prefix.similarity(one, other)]
    one, other = one[len(start) :], other[len(start) :]
    end = one[len(one) - Postfix.similarity(one, other) :]
    one, other = one[: len(one) - len(end)], other[: len(other) - len(end)]
    if start and not (one and other) and start[-1] not in "aeiou":
        one, other = (DOUBLE + each[1:] if each.startswith(start[-1]) else each for each in (one, other))
    return Alternation(one, other, "start" if not start else "middle" if len(end) > 1 else end or "end")


def near_pairs(words: Sequence[str], progress: Progress) -> Iterator[tuple[int, int]]:
    """The places of words that become equal when up to three letters in all are cut from one spot. Some come twice."""
    by_length, places = defaultdict(list), {word: i for i, word in enumerate(words)}
    for i, word in enumerate(words):
        by_length[len(word)].append(i)
    for kept in progress.each(sorted({n - cut for n in by_length for cut in range(3) if n > cut}), "Pairing spellings"):
        frames: dict[str, tuple[int, ...]] = {}  # the words that have one letter in a frame's gap
        for cut in (1, 2) if kept > 1 else (1,):
            for i, at in product(by_length.get(kept + cut, ()), range(kept + 1)):
                start, end = words[i][:at], words[i][at + cut :]
                if start + end in places:
                    yield places[start + end], i
                for other in (others := frames.get(frame := f"{start} {end}", ())):
                    yield other, i
                if cut == 1:
                    frames[frame] = *others, i
