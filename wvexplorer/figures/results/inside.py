"""Pictures of how a model learns."""

import numpy as np

from wvexplorer.analysis.learning.step import Step
from wvexplorer.analysis.learning.weights import Noise, Weights
from wvexplorer.figures.specs import Bars, Lines, Series


def draw_step(result: Step) -> Bars:
    return Bars(
        result.contexts,
        np.round(result.true - result.probabilities[0], 3),
        groups=(~result.true).astype(int),
        group_names=("True: pulled together", "Noise: pushed apart"),
        title=result.title,
        x_label="Strength: (1 if true, 0 if noise) − P(true)",
        caption=result.summary,
    )


def draw_noise(result: Noise) -> Lines:
    ranks = np.unique(np.geomspace(1, len(result.shares), 2000).round().astype(int))
    return Lines(
        [
            Series("Share of the text", ranks, 100 * result.shares[ranks - 1]),
            Series("Share of the noise", ranks, 100 * result.chances[ranks - 1]),
        ],
        log_x=True,
        log_y=True,
        title=result.title,
        x_label="Words, from the most frequent to the rarest",
        y_label="Per cent",
        caption=result.summary,
    )


def draw_weights(result: Weights) -> Lines:
    return Lines(
        [Series("Weight", result.counts, result.weights)],
        title=result.title,
        x_label="How often the two words occur together",
        y_label="Weight",
        caption=result.summary,
    )
