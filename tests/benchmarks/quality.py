"""Score vectors with code that shares nothing with the product."""

import os
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

_ANALOGY_WORDS = 30_000


def scores(words, vectors, more_pairs=(), half=False):
    """MEN and Google analogies, from the folder in WVEXPLORER_TEST_DATA, and any further sets of rated pairs."""
    folder = Path(os.environ["WVEXPLORER_TEST_DATA"], "eval")
    index = {word: i for i, word in enumerate(words)}
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    found = {path.stem: _pairs(index, unit, path, half) for path in (folder / "similarity/men3000.txt", *more_pairs)}
    return found | {"analogies": _analogies(index, unit[:_ANALOGY_WORDS], folder / "analogy/questions-words.txt")}


def _pairs(index, unit, path, half):
    rows = [line.split() for line in path.read_text().lower().splitlines()][half :: 1 + half]
    known = [(unit[index[a]] @ unit[index[b]], float(rating)) for a, b, rating in rows if a in index and b in index]
    return spearmanr(known).statistic


def _analogies(index, unit, path):
    rows = [[index.get(word, len(unit)) for word in line.split()] for line in path.read_text().lower().splitlines()]
    questions, right = np.array([row for row in rows if len(row) == 4 and max(row) < len(unit)]), 0
    for block in np.array_split(questions, 20):
        cosines = (unit[block[:, 1]] - unit[block[:, 0]] + unit[block[:, 2]]) @ unit.T
        np.put_along_axis(cosines, block[:, :3], -np.inf, axis=1)
        right += np.sum(cosines.argmax(axis=1) == block[:, 3])
    return right / len(questions)
