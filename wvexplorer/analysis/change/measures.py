"""Two measures of how differently two models place the same words."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import weighted
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import nearest_rows
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import counterpart

ALIGNMENT_METHOD = "To compare a word’s vectors, models were aligned by orthogonal Procrustes (Hamilton et al. 2016)."
MEASURES = {"cosine": "Aligned cosine", "overlap": "Neighbour overlap"}
FEWEST_WORDS = 10  # that two models must share to be compared
_SHOWN_NEIGHBOURS = 6
_CANDIDATES = 100  # the nearest by cosine, from which those are chosen


@dataclass(frozen=True, eq=False)
class Measured:
    """One row for each of the words that both models know well."""

    words: list[str]
    cosine: np.ndarray
    overlap: np.ndarray
    near: np.ndarray  # (words, 2, a few): the nearest of these words in each model


def well_known(model: Embedding, min_count: int) -> np.ndarray:
    return model.has_data if model.counts is None else model.has_data & (model.counts >= min_count)


def shared_rows(first: Embedding, second: Embedding, min_count: int, most: int) -> np.ndarray:
    """The rows, in each model, of the most frequent words that both know well. The same spelling has first claim."""
    usable, row_in_second, pairs = well_known(second, min_count), counterpart(first, second), dict[int, int]()
    for row in np.flatnonzero(well_known(first, min_count)).tolist():
        other = row_in_second(first.words[row])
        if other is not None and usable[other] and first.index.get(second.words[other], row) == row:
            pairs.setdefault(other, row)
            if len(pairs) == most:
                break
    return np.array([(row, other) for other, row in pairs.items()], np.int64).reshape(-1, 2)


def procrustes(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The rotation R that brings `source @ R` closest to `target`, row by row. Their dimensions may differ."""
    from scipy.linalg import orthogonal_procrustes

    dim = max(source.shape[1], target.shape[1])
    padded = (np.pad(each.astype(np.float64), ((0, 0), (0, dim - each.shape[1]))) for each in (source, target))
    return orthogonal_procrustes(*padded)[0][: source.shape[1], : target.shape[1]].astype(np.float32)


def overlap_size(words: int) -> int:
    """How many neighbours are compared: a tenth of the words, up to the 1,000 of Gonen and others."""
    return min(1000, max(words // 10, min(10, words // 4), 1))


def nearest_shared(
    model: Embedding, rows: np.ndarray, k: int, progress: Progress, asked: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Among some `rows`, the `k` nearest to each by cosine, and the few to show. All are places within `rows`."""
    near, cosines = nearest_rows(model.unit[rows], max(k, _CANDIDATES), asked, progress)
    leading = near[:, :_CANDIDATES]
    order = np.argsort(-weighted(model, cosines[:, :_CANDIDATES], rows[leading]), kind="stable")
    return near[:, :k], np.take_along_axis(leading, order[:, :_SHOWN_NEIGHBOURS], 1)


def measure(first: Embedding, second: Embedding, rows: np.ndarray, progress: Progress) -> Measured:
    """Neighbours are sought among the shared words alone, so that a gap in one vocabulary is not taken for change."""
    a, b, k = first.unit[rows[:, 0]], second.unit[rows[:, 1]], overlap_size(len(rows))
    cosine = np.einsum("ij,ij->i", b @ procrustes(b, a), a).clip(-1, 1)
    sides = (nearest_shared(model, own, k, progress.part()) for model, own in zip((first, second), rows.T, strict=True))
    nearest, shown = zip(*sides, strict=True)
    both = np.sort(np.hstack(nearest))
    overlap = (both[:, 1:] == both[:, :-1]).sum(axis=1) / k
    words = [first.words[row] for row in rows[:, 0].tolist()]
    return Measured(words, cosine, overlap, np.stack(shown, 1))
