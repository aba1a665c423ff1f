"""The passes over a view's tokens. Each holds one block at a time, beside its result."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.store import Mapped
from wvexplorer.corpus.tokenise.lexicon import END, Lexicon

DROPPED = -2


@dataclass(frozen=True, eq=False)
class Tally:
    types: np.ndarray  # how often each type occurs
    lengths: np.ndarray  # the words in each document


def tally(lexicon: Lexicon, extent: Extent, progress: Progress) -> Tally:
    types, lengths = np.zeros(len(lexicon.mapping), np.int64), np.zeros(len(extent), np.int64)
    kept = lexicon.mapping >= 0
    for place, block in extent.blocks(lexicon.tokens):
        block = block.astype(np.intp)
        np.add.at(types, block, 1)
        first, edges = extent.within(place, len(block))
        filled = np.flatnonzero(np.diff(edges))
        lengths[first + filled] += np.add.reduceat(kept.take(block), edges[filled], dtype=np.int32)
        progress.advance(len(block))
    return Tally(types, lengths)


def count_documents(tokens: Mapped, extent: Extent, ids: np.ndarray, n_words: int) -> np.ndarray:
    """In how many documents each word occurs. `ids` maps types to words."""
    counts, latest = np.zeros(n_words, np.int64), np.full(n_words, -1)
    for place, block in extent.blocks(tokens):
        first, edges = extent.within(place, len(block))
        words = ids.take(block)
        documents = np.repeat(np.arange(first, first + len(edges) - 1), np.diff(edges))
        keys = np.sort((documents << 32 | words)[words >= 0])
        keys = keys[np.diff(keys, prepend=-1) != 0]
        documents, words = keys >> 32, keys & 0xFFFFFFFF
        np.add.at(counts, words[latest[words] != documents], 1)
        np.maximum.at(latest, words, documents)
    return counts


def stream(tokens: Mapped, extent: Extent, ids: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The words with one END after each sentence that has any, and where each document starts among them.

    `ids` maps types to words, END or DROPPED; `most` is no less than the length of the result.
    """
    result, starts = np.empty(most, np.int32), np.zeros(len(extent) + 1, np.int64)
    size = 0
    for place, block in extent.blocks(tokens):
        low, high = np.searchsorted(extent.edges, (place, place + len(block)), "right")
        ends = extent.edges[low:high] - place
        values = np.insert(ids.take(block), ends, END)  # a passage may stop inside a sentence
        at = np.flatnonzero(values != DROPPED)
        values = values.take(at)
        is_word = values >= 0
        keep = is_word | np.append(size > 0 and result[size - 1] >= 0, is_word[:-1])
        needless = np.flatnonzero(~keep)
        after = np.searchsorted(at, ends + np.arange(len(ends)), "right")
        starts[low:high] = size + after - np.searchsorted(needless, after)
        result[size : size + len(values) - len(needless)] = values[keep]
        size += len(values) - len(needless)
    result.resize(size, refcheck=False)
    return result, starts


def cut(lexicon: Lexicon, extent: Extent, lengths: np.ndarray, size: int) -> Extent:
    """Cut each document at the sentence end nearest to every `size` words, or there if none is within half as many."""
    if lengths.max() <= size + size // 2 and not extent.parts.any():
        return extent
    pieces: list[tuple[int, int, int, int]] = []
    columns = (extent.rows, extent.starts, extent.ends, extent.parts, lengths)
    for row, start, end, part, left in zip(*(column.tolist() for column in columns), strict=True):
        follows = part > 1 and bool(pieces) and pieces[-1][0] == row and pieces[-1][2] == start
        number = pieces[-1][3] + 1 if follows else max(part, 1)
        while left > size + size // 2:
            taken, words = _first_passage(lexicon, start, end, size)
            pieces.append((row, start, start + taken, number))
            start, left, number, part = start + taken, left - words, number + 1, 1
        pieces.append((row, start, end, number if part else 0))
    return Extent(*np.array(pieces, np.int64).T.copy())


def _first_passage(lexicon: Lexicon, start: int, end: int, size: int) -> tuple[int, int]:
    """Its length in tokens as written, and in words."""
    reach, most = 2 * size, size + size // 2
    while True:
        terms = lexicon.mapping.take(lexicon.tokens.array[start : min(end, start + reach)])
        words = np.cumsum(terms >= 0)
        if words[-1] > most:
            break
        reach *= 2
    ends = np.flatnonzero((terms == END) & (words >= size - size // 2) & (words <= most))
    taken = ends[np.abs(words[ends] - size).argmin()] + 1 if len(ends) else np.searchsorted(words, size + 1)
    lexicon.tokens.release()
    return int(taken), int(words[taken - 1])
