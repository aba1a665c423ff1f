"""What the driver asks of each objective."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.training.schedule import Crew
from wvexplorer.training.settings import Settings


@dataclass(frozen=True, eq=False)
class Text:
    """The part of a corpus that trainers read."""

    stream: np.ndarray  # int32 word ids, with -1 after each sentence
    counts: np.ndarray  # of each word, highest first
    document_starts: np.ndarray  # offsets into the stream, and its length


@dataclass(frozen=True)
class Step:
    done: float  # the share of the whole run that is now behind
    loss: float  # summed over this step
    weight: float  # what to divide it by for a mean


class Trainer(ABC):
    """Holds a model while it learns. Every option of its `settings` has a value."""

    loss_limit = np.inf  # a mean loss above it shows that training has diverged
    curve_step = 0.005  # the least share of the run that one point of the loss curve averages

    def __init__(self, text: Text, settings: Settings, crew: Crew) -> None:
        self.text, self.crew = text, crew
        self.settings: Any = settings
        self.random = np.random.default_rng(settings.seed)

    @abstractmethod
    def steps(self, progress: Progress) -> Iterator[Step]:
        """Prepare, reporting to `progress`; then learn, yielding every few hundredths of a second."""

    @abstractmethod
    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray | None]:
        """Copies of the target and context vectors of the most frequent `words`."""

    def small_random(self, reach: float) -> np.ndarray:
        """Starting vectors, uniform within `reach` / dim of zero."""
        vectors = self.random.random((len(self.text.counts), self.settings.dim), np.float32)
        vectors -= 0.5
        vectors *= 2 * reach / self.settings.dim
        return vectors
