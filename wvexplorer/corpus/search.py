"""Find words in a corpus and walk to their neighbours, counting distances exactly as `Corpus.stream` does."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.passes import DROPPED
from wvexplorer.corpus.tokenise.lexicon import END

Step = tuple[np.ndarray, np.ndarray, np.ndarray]  # the walks that go on; the position and word that each has reached
BySense = Mapping[str, Sequence[int]]  # the address of each use, by the name of its sense


@dataclass(frozen=True, eq=False)
class Hits:
    """Occurrences of a word or phrase: the document of each, and the positions of its first and last token."""

    documents: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray

    def __len__(self) -> int:
        return len(self.documents)

    def take(self, which: np.ndarray | slice) -> "Hits":
        return Hits(self.documents[which], self.firsts[which], self.lasts[which])


class Search:
    """Looks in all documents or in some. Words rarer than `min_count` are passed over, as in training.

    With `reach`, it looks only in about so many tokens from the start.
    With `senses`, `any_of` and `pairs` find only the uses that these list.
    """

    def __init__(
        self,
        corpus: Corpus,
        progress: Progress,
        documents: np.ndarray | None = None,
        min_count: int = 1,
        reach: int | None = None,
        senses: BySense | None = None,
    ) -> None:
        self.corpus, self.progress, self.documents, self.reach = corpus, progress, documents, reach
        self.senses = senses
        self.ids = corpus.ids_below(int(np.count_nonzero(corpus.frequencies >= min_count)) if min_count > 1 else None)

    def size(self, phrase: Sequence[np.ndarray]) -> int:
        """No fewer than the hits of a phrase, which has for each place a flag for each type of token."""
        return min(int(self.corpus.type_counts[types].sum()) for types in phrase)

    def titled(self, query: str) -> str:
        return f"{query} as {listed(list(self.senses))}" if self.senses else query

    def in_senses(self, hits: Hits) -> np.ndarray | slice:
        """Which of the hits count."""
        if not self.senses:
            return slice(None)
        places = [place for held in self.senses.values() for place in held]
        return np.isin(self.corpus.store.addresses(hits.firsts), places)

    def occurrences(self, words: np.ndarray) -> Hits:
        """Every token that counts as one of these words, in text order."""
        return self._tokens(np.isin(self.ids, words))

    def _tokens(self, wanted: np.ndarray) -> Hits:
        wanted = wanted & (self.ids >= 0)
        extent = self.corpus.extent if self.documents is None else self.corpus.extent.take(self.documents)
        types = np.flatnonzero(wanted).tolist()
        places = [np.empty(0, np.int64)]
        for place, block in extent.blocks(self.corpus.lexicon.tokens) if types else ():
            if self.reach is not None and place >= self.reach:
                break
            found = block == types[0] if len(types) <= 6 else wanted.take(block)
            for other in types[1:] if len(types) <= 6 else ():  # a few comparisons are quicker than a look-up
                found |= block == other
            places.append(np.flatnonzero(found) + place)
            self.progress.check()
        documents, positions = extent.locate(np.concatenate(places))
        return Hits(documents if self.documents is None else self.documents[documents], positions, positions)

    def phrase(self, phrase: Sequence[np.ndarray]) -> Hits:
        """Runs of words of which each is one of those given for its place. The search starts from the rarest."""
        anchor = min(range(len(phrase)), key=lambda place: self.size([phrase[place]]))
        hits = self._tokens(phrase[anchor])
        for direction, rest in ((-1, phrase[:anchor][::-1]), (1, phrase[anchor + 1 :])):
            for types in rest:
                which, positions, _ = next(self.walk(hits, direction))
                right = np.flatnonzero(types[self.corpus.lexicon.tokens.array[positions]])
                hits, positions = hits.take(which[right]), positions[right]
                ends = (positions, hits.lasts) if direction < 0 else (hits.firsts, positions)
                hits = Hits(hits.documents, *ends)
        return hits

    def any_of(self, phrases: Collection[Sequence[np.ndarray]]) -> tuple[Hits, np.ndarray]:
        """The hits of several phrases, and which phrase each is. One that lies within another is not counted again."""
        if len(phrases) == 1:
            hits = self.phrase(*phrases)
            hits = hits.take(self.in_senses(hits))
            return hits, np.zeros(len(hits), int)
        word_of = np.full(len(self.ids), -1)
        for i, phrase in reversed(list(enumerate(phrases))):
            if len(phrase) == 1:
                word_of[phrase[0]] = i
        words = self._tokens(word_of >= 0)
        found = [(words.documents, words.firsts, words.lasts, word_of[self.corpus.lexicon.tokens.array[words.firsts]])]
        for i, phrase in enumerate(phrases):
            if len(phrase) > 1:
                hits = self.phrase(phrase)
                found.append((hits.documents, hits.firsts, hits.lasts, np.full(len(hits), i)))
        documents, firsts, lasts, which = map(np.concatenate, zip(*found, strict=True))
        order = np.lexsort((-lasts, firsts, documents))
        ends = (lasts + (self.corpus.extent.edges[:-1] - self.corpus.extent.starts)[documents])[order]
        order = order[np.diff(np.maximum.accumulate(ends), prepend=-1) > 0]
        hits = Hits(documents, firsts, lasts)
        order = order[self.in_senses(hits.take(order))]
        return hits.take(order), which[order]

    def walk(self, hits: Hits, direction: int) -> Iterator[Step]:
        """Step word by word from each hit, left (-1) or right (1), until its sentence or document ends."""
        extent, tokens = self.corpus.extent, self.corpus.lexicon.tokens.array
        limits = (extent.starts - 1 if direction < 0 else extent.ends)[hits.documents]
        which, positions = np.arange(len(hits)), hits.firsts if direction < 0 else hits.lasts
        while True:
            positions = positions + direction
            words = np.where(positions == limits, END, self.ids.take(tokens.take(positions, mode="clip")))
            waiting = np.flatnonzero(words == DROPPED)
            while len(waiting):
                positions[waiting] += direction
                reached = self.ids.take(tokens.take(positions[waiting], mode="clip"))
                words[waiting] = np.where(positions[waiting] == limits[waiting], END, reached)
                waiting = waiting[words[waiting] == DROPPED]
                self.progress.check()
            alive = np.flatnonzero(words >= 0)
            which, positions, limits = which[alive], positions[alive], limits[alive]
            self.progress.check()
            yield which, positions, words[alive]

    def window(self, hits: Hits, size: int, directions: Sequence[int]) -> Iterator[tuple[int, Step]]:
        """Each signed distance up to `size`, with the words that stand there."""
        for direction in directions:
            for distance, step in enumerate(islice(self.walk(hits, direction), size), 1):
                yield direction * distance, step

    def pairs(
        self, phrases: Collection[Sequence[np.ndarray]], partners: np.ndarray, size: int, directions: Sequence[int]
    ) -> tuple[Hits, np.ndarray, np.ndarray]:
        """A hit for each pair of a phrase and a partner in its window, with the partner's position and distance."""
        phrase, *others = phrases
        swap = not (others or self.senses) and len(phrase) == 1 and self.size([partners]) < self.size(phrase)
        hits = self._tokens(partners) if swap else self.any_of(phrases)[0]
        wanted = phrase[0] if swap else partners
        found = []
        for distance, (which, positions, _) in self.window(hits, size, [-d if swap else d for d in directions]):
            right = np.flatnonzero(wanted[self.corpus.lexicon.tokens.array[positions]])
            found.append((which[right], positions[right], np.full(len(right), distance)))
        which, positions, distances = map(np.concatenate, zip(*found, strict=True))
        hits = hits.take(which)
        if swap:
            hits, positions, distances = Hits(hits.documents, positions, positions), hits.firsts, -distances
        order = np.lexsort((distances, hits.firsts, hits.documents))
        return hits.take(order), positions[order], distances[order]
