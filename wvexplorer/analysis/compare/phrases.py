"""Number the frequent phrases (n-grams) of a stream of words.

Phrases are told apart by a 64-bit hash. In 100 million words, the chance that any two share one is about 1 in 4,000.
"""

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.progress import Progress

_PIECE = 2_000_000  # tokens in one call of a kernel


@helper
def _hash(stream: np.ndarray, position: int, words: int) -> np.uint64:
    """0 if the sentence ends first. The stream ends with a sentence."""
    key = np.uint64(words)
    for place in range(position, position + words):
        if stream[place] < 0:
            return np.uint64(0)
        key = (key + np.uint64(stream[place])) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return key


@kernel
def _hashes(stream: np.ndarray, begin: int, end: int, words: int, keys: np.ndarray) -> None:
    for position in range(begin, end):
        keys[position] = _hash(stream, position, words)


@kernel
def _look_up(
    stream: np.ndarray,
    begin: int,
    end: int,
    words: int,
    keys: np.ndarray,
    buckets: np.ndarray,
    shift: np.uint64,
    ids: np.ndarray,
    examples: np.ndarray,
) -> None:
    """`buckets` has the first of the sorted `keys` for each value of their leading bits."""
    for position in range(begin, end):
        key = _hash(stream, position, words)
        bucket = np.int64(key >> shift)
        for i in range(buckets[bucket], buckets[bucket + 1]):
            if keys[i] == key:
                ids[position], examples[i] = i, position


def number_phrases(stream: np.ndarray, words: int, min_count: int, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """For each position, the number of the phrase that starts there or -1; and for each phrase, a row of its words."""
    pieces = [(begin, min(begin + _PIECE, len(stream))) for begin in range(0, len(stream), _PIECE)]
    keys = np.empty(len(stream), np.uint64)
    for begin, end in progress.each(pieces, "Finding phrases"):
        _hashes(stream, begin, end, words, keys)
    keys.sort()
    keys = keys[np.searchsorted(keys, np.uint64(1)) :]
    starts = keys[: max(0, len(keys) - min_count + 1)]
    frequent = starts == keys[min_count - 1 :]
    frequent[1:] &= starts[1:] != starts[:-1]
    keys = starts[frequent]
    bits = len(keys).bit_length() + 1
    shift = np.uint64(64 - bits)
    buckets = np.searchsorted(keys >> shift, np.arange(2**bits + 1, dtype=np.uint64)).astype(np.int32)
    ids, examples = np.full(len(stream), -1, np.int32), np.zeros(len(keys), np.int64)
    for begin, end in progress.each(pieces, "Counting phrases"):
        _look_up(stream, begin, end, words, keys, buckets, shift, ids, examples)
    return ids, stream[examples[:, None] + np.arange(words)]
