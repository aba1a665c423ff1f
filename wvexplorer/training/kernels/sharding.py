"""Which part each word belongs to, and which row holds its vector.

With P parts, each P words of neighbouring frequency ranks make a group, which has one word in every part. So all parts
have about the same frequencies. A group's "turn" is a random number below P, drawn anew for each chunk: its word j then
lies in part j XOR turn. With four parts and the turn 1, the words of ranks 0 1 2 3 lie in the parts 1 0 3 2.

The first few groups are stored part by part, because a processor fetches the rows beside the one it reads, and so
would keep taking them from the core that owns them. The rarer words are stored by rank.
"""

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.simd import LANES, either, load, row, store, trailing_zeros
from wvexplorer.training.kernels.schedule import random_bits


@helper
def row_of(word: int, part: int, parts: int, groups: int) -> int:
    """Where a word's vector lies when the first `groups` groups are stored part by part."""
    return either(word < groups * parts, part * groups + (word >> trailing_zeros(parts)), word)


def rows_by_rank(turns: np.ndarray, parts: int, words: int) -> np.ndarray:
    """The rows of the first `words` words, given the turn of each group that is stored part by part."""
    rows = (np.arange(parts, dtype=np.int64) ^ turns[:, None]) * len(turns) + np.arange(len(turns))[:, None]
    return np.concatenate([rows.ravel(), np.arange(rows.size, words)])[:words]


@kernel
def assign_parts(noise: np.ndarray, key: int, groups: int, part_of: np.ndarray, tables: np.ndarray) -> None:
    """Give each group a random turn, and fill each part's table with the rows of its noise words.

    A word fills a share of its part's table that is, on average, exactly its share of the part's noise.
    """
    parts, size = tables.shape
    for first in range(0, len(noise), parts):
        turn = random_bits(key + first) & (parts - 1)
        for word in range(first, min(first + parts, len(noise))):
            part_of[np.uint64(word)] = (word - first) ^ turn
    for part in range(parts):
        mass = 0.0
        for first in range(0, len(noise), parts):
            word = first + (part ^ part_of[np.uint64(first)])
            mass += noise[np.uint64(word)] if word < len(noise) else 0
        reach, filled, last, scale = random_bits(key - 1 - part) / 2**32, 0, 0, size / mass
        for first in range(0, len(noise), parts):
            word = first + (part ^ part_of[np.uint64(first)])
            if word < len(noise):
                reach, last = reach + noise[np.uint64(word)] * scale, word
                end = min(size, int(reach))
                if filled < end:
                    _fill(tables, part, filled, end, row_of(word, part, parts, groups))
                    filled = end
        _fill(tables, part, filled, size, row_of(last, part, parts, groups))  # only ever what rounding left


@helper
def _fill(tables: np.ndarray, part: int, begin: int, end: int, value: int) -> None:
    for place in range(np.uint64(begin), np.uint64(end)):
        tables[part, place] = value


@helper
def move_rows(matrix: np.ndarray, turns: np.ndarray, part_of: np.ndarray, parts: int, task: int) -> None:
    """Do one part's share of moving the stored groups from their `turns` to those of a new chunk."""
    groups = len(turns)
    for group in range(task * groups // parts, (task + 1) * groups // parts):
        change, turns[group] = turns[group] ^ part_of[group * parts], part_of[group * parts]
        for part in range(parts):
            if part < part ^ change:
                one, other = row(matrix, part * groups + group), row(matrix, (part ^ change) * groups + group)
                for d in range(0, matrix.shape[1], LANES):
                    x, y = load(one, d), load(other, d)
                    store(one, d, y), store(other, d, x)
