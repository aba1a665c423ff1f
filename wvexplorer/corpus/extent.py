"""Which stretches of a store's tokens make up the documents of a view, and how to read them in blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvexplorer.corpus.store import Mapped, Store

BLOCK = 1 << 18  # tokens
_SLICED = 1000  # runs in a block; more are quicker to take by index


@dataclass(frozen=True, eq=False)
class Extent:
    """A *position* counts the store's tokens; a *place* counts those of the view's documents, laid end to end."""

    rows: np.ndarray  # the stored document that each document is, or is cut from
    starts: np.ndarray  # positions
    ends: np.ndarray
    parts: np.ndarray  # the number of a passage within its stored document, from 1; 0 for all of it

    @classmethod
    def whole(cls, store: Store) -> "Extent":
        edges = store.document_tokens
        return cls(np.arange(len(edges) - 1), edges[:-1], edges[1:], np.zeros(len(edges) - 1, np.int64))

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, indices: np.ndarray) -> "Extent":
        return Extent(self.rows[indices], self.starts[indices], self.ends[indices], self.parts[indices])

    @cached_property
    def edges(self) -> np.ndarray:
        """The place at which each document starts, and the end."""
        return np.append(0, np.cumsum(self.ends - self.starts))

    @cached_property
    def _shifts(self) -> np.ndarray:
        """From the places of each document to its positions."""
        return self.starts - self.edges[:-1]

    def blocks(self, tokens: Mapped) -> Iterator[tuple[int, np.ndarray]]:
        """The first place and the token types of each block. A block may begin or end inside a document."""
        firsts = np.flatnonzero(np.append(True, self.starts[1:] != self.ends[:-1]))  # of runs of adjacent documents
        edges, shifts = np.append(self.edges[firsts], self.edges[-1]), self._shifts[firsts]
        for place in range(0, edges[-1], BLOCK):
            low, high = np.searchsorted(edges, place, "right") - 1, np.searchsorted(edges[:-1], place + BLOCK)
            bounds = edges[low : high + 1].clip(place, place + BLOCK)
            if high - low > _SLICED:
                yield (
                    place,
                    tokens.array.take(np.repeat(shifts[low:high], np.diff(bounds)) + np.arange(*bounds[[0, -1]])),
                )
            else:
                runs = np.column_stack([bounds[:-1], bounds[1:]]) + shifts[low:high, None]
                pieces = [tokens.array[start:end] for start, end in runs.tolist()]
                yield place, pieces[0] if len(pieces) == 1 else np.concatenate(pieces)
            tokens.release()

    def within(self, place: int, size: int) -> tuple[int, np.ndarray]:
        """The first document in a block, and where in the block it and each later one start, and the last ends."""
        low, high = np.searchsorted(self.edges, place, "right") - 1, np.searchsorted(self.edges, place + size)
        return int(low), self.edges[low : high + 1].clip(place, place + size) - place

    def locate(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The document and position of each of some ascending places."""
        if len(places) < len(self):
            documents = np.searchsorted(self.edges, places, "right") - 1
        else:
            documents = np.repeat(np.arange(len(self)), np.diff(np.searchsorted(places, self.edges)))
        return documents, places + self._shifts[documents]
