"""A small graph of words, each linked to those most like it, laid out so that linked words lie close."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.vectors.arithmetic import unit_rows

_LINKS = 2  # from each word
_SPOKES = 4  # from the first word
_STEPS = 40


@dataclass(frozen=True, eq=False)
class Graph:
    words: tuple[str, ...]  # the word in question comes first
    points: np.ndarray
    links: np.ndarray  # pairs of places in `words`


def neighbour_graph(words: tuple[str, ...], vectors: np.ndarray) -> Graph:
    """Each word links to its two nearest among the rest; a group that this cuts off also links to the first word."""
    size, unit = len(words), unit_rows(vectors).astype(float)
    if size == 1:
        return Graph(words, np.zeros((1, 2)), np.zeros((0, 2), int))
    gaps = 1 - unit @ unit.T
    order = np.argsort(gaps + np.diag(np.full(size, np.inf)), kind="stable")[:, :-1]
    linked = np.zeros((size, size), bool)
    np.put_along_axis(linked, order[:, :_LINKS], True, axis=1)
    linked[0, order[0, :_SPOKES]] = True
    linked |= linked.T
    lengths = 0.5 + gaps.clip(0) / max(gaps[linked].mean(), 1e-6)  # never nought, so that no two words coincide
    paths = np.where(linked, lengths, np.inf)
    np.fill_diagonal(paths, 0)
    for via in range(size):
        np.minimum(paths, paths[:, via, None] + paths[via], out=paths)
    for other in order[0]:
        if np.isinf(paths[0, other]):
            linked[0, other] = True
            across = paths[:, 0, None] + lengths[0, other] + paths[other]
            paths = np.minimum(paths, np.minimum(across, across.T))
    return Graph(words, _lay_out(paths), np.argwhere(np.triu(linked)))


def _lay_out(distances: np.ndarray) -> np.ndarray:
    """Minimise Σ (|pᵢ − pⱼ| − dᵢⱼ)² / dᵢⱼ² by majorisation, from classical scaling. Points are complex numbers."""
    size, squares = len(distances), distances**2
    values, axes = np.linalg.eigh((squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2)
    start = axes[:, -2:] * np.sqrt(values[-2:].clip(0))
    points = start @ [1j, 1] + 0.1 * np.exp(2.4j * np.arange(size))  # parts words that would start at one place
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
    solve, pulls = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1 / size), weights * distances
    for _ in range(_STEPS):
        offsets = points[:, None] - points
        points = solve @ (offsets * (pulls / (np.abs(offsets) + 1e-9))).sum(1)
    points = points * np.exp(-0.5j * np.angle((points**2).sum())) * 1j  # upright, since words are wider than high
    return np.column_stack([points.real, points.imag])
