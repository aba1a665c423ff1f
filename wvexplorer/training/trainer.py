"""What the driver asks of each objective."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wvexplorer.base.compute.simd import aligned_zeros
from wvexplorer.base.progress import Progress
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.combination import combine
from wvexplorer.vectors.subwords import Subwords

if TYPE_CHECKING:
    from wvexplorer.corpus.grammar.contexts import Contexts


@dataclass(frozen=True, eq=False)
class Text:
    """The part of a corpus that trainers read."""

    stream: np.ndarray  # int32 word ids, with -1 after each sentence
    counts: np.ndarray  # of each word, highest first
    document_starts: np.ndarray  # offsets into the stream, and its length
    words: Sequence[str] = ()
    dependencies: "Callable[[Progress], Contexts] | None" = None  # finds them, if the text is parsed


@dataclass(frozen=True)
class Step:
    done: float  # the share of the whole run that is now behind
    loss: float  # summed over this step
    weight: float  # what to divide it by for a mean


class Learned(NamedTuple):
    vectors: np.ndarray
    target: np.ndarray | None = None
    context: np.ndarray | None = None
    subwords: Subwords | None = None


class Trainer(ABC):
    """Holds a model while it learns. Every option of its `settings` has a value."""

    loss_limit = np.inf  # a mean loss above it shows that training has diverged
    curve_step = 0.005  # the least share of the run that one point of the loss curve averages
    views: Mapping[str, float] = MappingProxyType({})  # parts with a loss of their own, and where in the run each ends

    def __init__(self, text: Text, settings: Settings, pool: WorkerPool) -> None:
        self.text, self.pool = text, pool
        self.settings: Any = settings
        self.random = np.random.default_rng(settings.seed)

    @abstractmethod
    def steps(self, progress: Progress) -> Iterator[Step]:
        """Prepare, reporting to `progress`; then learn, yielding every few hundredths of a second."""

    @abstractmethod
    def matrices(self, words: int) -> tuple[np.ndarray, np.ndarray | None]:
        """Copies of the target and context vectors of the most frequent `words`."""

    def learned(self, words: int, rough: bool = False) -> Learned:
        """What a model of the most frequent `words` would hold now. If `rough`, only its cosines matter."""
        target, context = self.matrices(words)
        if context is None:
            return Learned(target)
        return Learned(combine(target, context, self.settings.vectors), target, context)

    def small_random(self, reach: float, *shape: int) -> np.ndarray:
        """Aligned starting values, uniform within `reach` / dim of zero. The caller clears any padding."""
        values = aligned_zeros(*shape)
        self.random.random(dtype=np.float32, out=values)
        values -= 0.5
        values *= 2 * reach / self.settings.dim
        return values
