"""Frequencies that rise or fall."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.base.options import Options, option


@dataclass(frozen=True)
class Direction(Options):
    direction: str = option(
        "rising",
        "Words that are",
        "Which come first.",
        phrase="{plain} words first",
        choices={"rising": "Rising", "falling": "Falling"},
    )


def turning_points(counts: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """For each row of counts, the column from which a second Poisson rate fits best."""
    from scipy.special import xlogy

    before, size = np.cumsum(counts, axis=1)[:, :-1], np.cumsum(tokens)[:-1]
    after = counts.sum(axis=1, keepdims=True) - before
    return 1 + (xlogy(before, before / size) + xlogy(after, after / (tokens.sum() - size))).argmax(axis=1)
