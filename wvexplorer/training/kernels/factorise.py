"""Count-based vectors: the leading singular vectors of PPMI, plain or by position, or of TF-IDF (LSA)."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, vstack

from wvexplorer.base.compute.jit import kernel
from wvexplorer.base.compute.simd import LANES, add_to, aligned_zeros, load, padded, prefetch, row, splat
from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.counts.cooccurrence import Cooccurrences
from wvexplorer.corpus.counts.matrices import for_each_cell, ppmi, ppmi_weights, term_document, tf_idf
from wvexplorer.training.algorithms import CONTEXT_WORDS
from wvexplorer.training.kernels.expected import expected_pairs
from wvexplorer.training.trainer import Step, Trainer

_SPARE_DIMENSIONS = 20
_CELLS = 500_000  # multiplied in one call of the kernel
_ROWS = 4096  # of a dense product, in one call of BLAS


class EvenText(UserError):
    """The weighted matrix is all zeros."""


@kernel
def _multiply(
    ends: np.ndarray, columns: np.ndarray, values: np.ndarray, dense: np.ndarray, first: int, last: int, out: np.ndarray
) -> None:
    for r in range(first, last):
        sums = row(out, r)
        for cell in range(ends[r], ends[r + 1]):
            value, other = splat(values[cell]), row(dense, columns[cell])
            ahead = row(dense, columns[min(cell + 8, len(columns) - 1)])
            for d in range(0, dense.shape[1], LANES):
                prefetch(ahead, d)
                add_to(sums, d, value * load(other, d))


class _Factorisation(Trainer):
    """Subspace iteration from a random start. The loss is the share of the matrix's squares not yet explained."""

    iterations = 7
    _found: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]

    @abstractmethod
    def matrix(self, progress: Progress) -> csr_array: ...

    def _times(self, matrix: csr_array, dense: np.ndarray, progress: Progress) -> np.ndarray:
        out = aligned_zeros(matrix.shape[0], dense.shape[1])
        edges = [0, *np.flatnonzero(np.diff(matrix.indptr[:-1] // _CELLS)) + 1, matrix.shape[0]]

        def piece(i: int) -> None:
            _multiply(matrix.indptr, matrix.indices, matrix.data, dense, int(edges[i]), int(edges[i + 1]), out)

        for _ in in_parallel(piece, range(len(edges) - 1), self.pool.size):
            progress.check()
        return out

    def _rotate(self, dense: np.ndarray, rotation: np.ndarray, progress: Progress) -> np.ndarray:
        rotation = rotation.astype(np.float32)

        def piece(first: int) -> None:
            dense[first : first + _ROWS] = dense[first : first + _ROWS] @ rotation

        for _ in in_parallel(piece, range(0, len(dense), _ROWS), self.pool.size):
            progress.check()
        return dense

    def _orthonormal(self, dense: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """U (in its place), S and V of `dense`, by way of its Gram matrix. Directions that it lacks are zeros."""

        def piece(first: int) -> np.ndarray:
            rows = dense[first : first + _ROWS].astype(np.float64)
            return rows.T @ rows

        gram = np.zeros((dense.shape[1],) * 2)
        for part in in_parallel(piece, range(0, len(dense), _ROWS), self.pool.size):
            gram += part
            progress.check()
        squares, axes = np.linalg.eigh(gram)
        squares, axes = squares[::-1], axes[:, ::-1]
        values = np.sqrt(np.where(squares > 1e-10 * squares[0], squares, 0))
        return self._rotate(dense, axes / np.where(values > 0, values, np.inf), progress), values, axes

    def steps(self, progress: Progress) -> Iterator[Step]:
        matrix, dim = self.matrix(progress).astype(np.float32, copy=False), self.settings.dim
        if not matrix.nnz:
            raise EvenText(
                "Every word is spread evenly, so there is nothing to learn; use more, and more varied, text."
            )
        whole, transposed = float(np.square(matrix.data).sum(dtype=np.float64)), matrix.T.tocsr()
        right = aligned_zeros(matrix.shape[1], padded(dim + _SPARE_DIMENSIONS))
        self.random.standard_normal(dtype=np.float32, out=right)
        for iteration in range(self.iterations):
            left, _, _ = self._orthonormal(self._times(matrix, right, progress), progress)
            right, values, axes = self._orthonormal(self._times(transposed, left, progress), progress)
            self._found = left, axes, values[:dim], right
            yield Step((iteration + 1) / self.iterations, max(0, 1 - float(np.square(values[:dim]).sum()) / whole), 1)

    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray | None]:
        left, axes, values, right = self._found
        target = left[:words] @ axes[:, : len(values)].astype(np.float32)
        signs = np.where((target**3).sum(axis=0) < 0, -1, 1)  # so that a dimension's strongest words are positive
        scale = (signs * (values > 0) * values**self.settings.singular_exponent).astype(np.float32)
        return target * scale, right[:words, : len(values)] * scale


class PpmiSvd(_Factorisation):
    def matrix(self, progress: Progress) -> csr_array:
        counts = expected_pairs(self.text, self.settings.window, self.settings.sample, progress, self.pool.size)
        return ppmi(counts, self.settings.smoothing, self.settings.shift)


class DiscountedSvd(_Factorisation):
    """PPMI over the commonest contexts, times x / (x + 1) for a count of x, so that one meeting proves little.

    All rarer contexts share a column. Rows are weighted as they are counted, so only what is kept takes memory.
    """

    positional = False

    def matrix(self, progress: Progress) -> csr_array:
        return vstack(list(self._blocks(progress)), format="csr")

    def _blocks(self, progress: Progress) -> Iterator[csr_array]:
        window, counts = self.settings.window, self.text.counts
        weights = np.ones(window) if self.positional else np.arange(window, 0, -1) / window
        counter = Cooccurrences(self.text.stream, counts, weights, progress, CONTEXT_WORDS, self.positional)
        shares = np.add.reduceat(counts, np.arange(counter.contexts)) ** self.settings.smoothing
        shares = np.tile(shares, counter.columns // counter.contexts)
        shares *= self.settings.shift / shares.sum()
        for block in counter.blocks(progress, self.pool.size):
            values = ppmi_weights(block.data, for_each_cell(block.sum(axis=1), block) * shares[block.indices])
            block.data = (values * block.data / (block.data + 1)).astype(np.float32)
            block.eliminate_zeros()
            yield csr_array((block.data.copy(), block.indices.copy(), block.indptr), shape=block.shape)

    def matrices(self, words: int) -> tuple[np.ndarray, None]:
        return super().matrices(words)[0], None


class PositionalSvd(DiscountedSvd):
    """A context is a word at one place, such as “the” just before. Words of one kind have the same such contexts."""

    positional = True


class Lsa(_Factorisation):
    def matrix(self, progress: Progress) -> csr_array:
        return tf_idf(term_document(self.text.stream, self.text.document_starts, len(self.text.counts), progress))

    def matrices(self, words: int) -> tuple[np.ndarray, None]:
        return super().matrices(words)[0], None
