"""Unit vectors rounded to small integers: a search reads half the bytes, and knows how far it can be out."""

import math

import numpy as np

from wvexplorer.vectors.arithmetic import row_lengths, unit_rows

_BLOCK = 4000  # rows whose sums stay in the processor's nearest cache
_LONGEST = math.isqrt(np.iinfo(np.int16).max)  # the product of two vectors of this length still fits


class CoarseRows:
    def __init__(self, vectors: np.ndarray) -> None:
        self._size, dim = vectors.shape
        self._scale = _LONGEST - math.sqrt(dim) / 2  # rounding lengthens a vector by no more than the latter
        self._blocks = np.zeros((-(-self._size // _BLOCK), dim, _BLOCK), np.int16)
        self._moved = 0.0
        for block, start in zip(self._blocks, range(0, self._size, _BLOCK), strict=True):
            rounded, moved = self._round(vectors[start : start + _BLOCK])
            block[:, : len(rounded)], self._moved = rounded.T, max(self._moved, moved)

    def _round(self, vectors: np.ndarray) -> tuple[np.ndarray, float]:
        """The rounded rows, and the furthest that rounding moved one."""
        scaled = unit_rows(vectors) * np.float32(self._scale)
        rounded = np.rint(scaled)
        return rounded.astype(np.int16), float(row_lengths(scaled - rounded).max())

    def scores(self, vector: np.ndarray) -> tuple[np.ndarray, float]:
        """A multiple of each row's cosine with `vector`, and the most by which any of these is out."""
        (rounded,), moved = self._round(vector[None])
        products = np.einsum("j,bji->bi", rounded, self._blocks).reshape(-1)[: self._size]
        return products.astype(np.float32), (moved + self._moved) * _LONGEST + 1  # Cauchy-Schwarz
