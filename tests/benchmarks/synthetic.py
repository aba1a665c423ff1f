"""Write a text of any size whose words follow Zipf's law, with sentences and a vocabulary that keeps growing.

python -m tests.benchmarks.synthetic PATH TOKENS
"""

import sys
from pathlib import Path

import numpy as np

_SYLLABLES = np.array([[c, v] for c in b"bcdfghjklmnprstvwxyz" for v in b"aeiou"], np.uint8)
_BLOCK = 500_000
_CORE, _TAIL = 8000, 1.0  # a rank's probability falls as 1 / rank up to _CORE, and then as 1 / rank^(1 + _TAIL)


def ranks(random, n):
    """Zipf's two regimes, as in real text: the vocabulary grows as the square root of the length."""
    core = np.log(_CORE)
    u = random.random(n) * (core + 1 / _TAIL)
    tail = _CORE * np.maximum(1 - _TAIL * (u - core), 1e-6) ** (-1 / _TAIL)
    return np.where(u < core, np.exp(u), tail).astype(np.int64) - 1


def write_text(path, tokens, *, seed=1, punctuation=True, one_line=False):
    """Without `punctuation` the text is already tokenised: lower case, and a sentence a line."""
    random = np.random.default_rng(seed)
    with open(path, "wb") as file:
        for start in range(0, tokens, _BLOCK):
            rank = ranks(random, min(_BLOCK, tokens - start))
            cells = np.zeros((len(rank), 12), np.uint8)  # five syllables, a mark and a space; zeros are left out
            which = np.arange(len(rank))
            for column in range(0, 10, 2):
                cells[which, column : column + 2] = _SYLLABLES[rank % 100]
                which, rank = which[rank >= 100], rank[rank >= 100] // 100
            chance = random.random(len(cells))
            ends = chance < 1 / 20
            ends[-1] = True
            cells[:, 11] = ord(" ")
            if punctuation:
                cells[chance > 0.94, 10] = ord(",")
                cells[ends, 10] = ord(".")
                cells[np.roll(ends, 1), 0] -= ord("a") - ord("A")
            if not one_line:
                cells[ends & (chance < 1 / 100) if punctuation else ends, 11] = ord("\n")
            file.write(cells[cells != 0].data)
    return Path(path)


if __name__ == "__main__":
    write_text(sys.argv[1], int(float(sys.argv[2])))
