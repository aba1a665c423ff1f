"""The encoder that always works: the weighted mean of the ordinary vectors of the words round about."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.neighbours.sentences import known_row, text_words
from wvexplorer.analysis.senses.encoders.interface import EACH, Encoded, Use
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

_SMOOTHING = 1e-3  # a word with this share of the text counts half
_COMMON = 20_000  # words, whose mean is the direction that all contexts share
_PIECE = 100  # uses


class StaticEncoder:
    def __init__(self, model: Embedding) -> None:
        self.model = model
        counts = 1 / np.arange(3, len(model) + 3) if model.counts is None else model.counts  # by Zipf's law
        shares = counts / max(counts.sum(), 1e-9)
        self.weights = _SMOOTHING / (_SMOOTHING + shares)
        mass = (shares * self.weights)[:_COMMON].astype(np.float32)
        self.centre = mass @ unit_rows(model.vectors[:_COMMON]) / max(mass.sum(), 1e-9)

    def encode(self, uses: Sequence[Use], layers: str | None, window: int, progress: Progress) -> Encoded:
        """A text without any context, such as a whole sentence, gets the mean of its own words."""
        model, pieces = self.model, []
        vectors = np.zeros((len(uses), model.dim), np.float32)
        for start in progress.each(range(0, len(uses), _PIECE), "Averaging the words round about"):
            words = iter(text_words(model, [part.strip() for use in uses[start : start + _PIECE] for part in use]))
            for row, (left, own, right) in enumerate(zip(words, words, words, strict=True), start):
                near = [(word, away) for side in (left[::-1], right) for away, word in enumerate(side[:window])]
                vectors[row] = self._mean([each for each in near if each[0] not in own] or [(word, 0) for word in own])
                pieces.append(own)
        shaped = vectors[:, None] if layers == EACH else vectors
        flat = np.zeros(shaped.shape[1:], np.float32)
        return Encoded(shaped, flat, flat + 1, pieces, f"averaged word vectors of “{model.name}”")

    def _mean(self, near: list[tuple[str, int]]) -> np.ndarray | float:
        known = [(row, away) for word, away in near if (row := known_row(self.model, word)) is not None]
        if not known:
            return 0.0
        rows, away = np.array(known).T
        weights = self.weights[rows] / np.sqrt(1 + away)
        return weights @ (unit_rows(self.model.vectors[rows]) - self.centre) / weights.sum()
