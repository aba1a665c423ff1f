"""The driver: from a corpus and settings to an `Embedding`, for every algorithm."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.compute.threads import cores, single_threaded_blas
from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.version import __version__
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.tags import taggers
from wvexplorer.training.algorithms import METHODS
from wvexplorer.training.plan import Plan, plan
from wvexplorer.training.settings import ALGORITHMS, Settings
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.training.trainer import Learned, Text, Trainer

_LEAST_KEPT = 0.001  # of a run that diverged
_GLIMPSE_WORDS = 15_000
_UPDATE_SECONDS = 0.25
_UPDATE_SHARE = 0.1  # of the time, at most, goes to showing the model as it learns
_MOST_RUNS = 200


class Stopped(Cancelled):
    """Training was stopped on request; `model` is what it had learned, marked partial."""

    def __init__(self, model: Embedding) -> None:
        self.model = model


class Diverged(UserError):
    """The values ran out of range; `model` is the last good state, marked partial, if there was one."""

    def __init__(self, message: str, model: Embedding | None) -> None:
        super().__init__(message)
        self.model = model


@dataclass(frozen=True)
class Update:
    """Published a few times a second."""

    curve: tuple[tuple[float, float], ...]  # (fraction of the run, mean loss)
    views: Mapping[str, float]  # the parts of a blend, and the fraction at which each ends
    words_a_second: float
    glimpse: Callable[[], Embedding]  # the frequent words as they are now; call it only within `publish`


def train(
    corpus: Corpus,
    algorithm: str | Settings = "blend",
    *,
    threads: int | None = None,
    name: str | None = None,
    progress: Progress | None = None,
    rewrite: "Callable[[Text], Text] | None" = None,
    **settings: Any,
) -> Embedding:
    """Learn vectors. The keywords are the fields of `Settings`; `threads` changes the speed and never the result.

    `rewrite` may exchange tokens for other words of the vocabulary before they are read.
    """
    asked = (algorithm if isinstance(algorithm, Settings) else Settings(algorithm)).replace(**settings)
    if not isinstance(corpus, Corpus):
        raise UserError(f"Training needs a corpus, not a {type(corpus).__name__}; open the texts with load_corpus.")
    if threads is not None and not 1 <= threads <= 1024:
        raise UserError(f"The number of threads cannot be {threads}; give a whole number from 1 to 1,024.")
    progress = progress or Progress()
    progress.stage("Preparing the text")
    if rewrite and METHODS[asked.algorithm].parsed:
        raise UserError("Words cannot be exchanged in dependency contexts; train by a method that uses a window.")
    planned = plan(corpus, asked.replace(dependencies=False) if rewrite else asked)
    planned.require_memory()
    for note in planned.notes:
        progress.notice(note)

    from wvexplorer.corpus.grammar.contexts import dependency_contexts
    from wvexplorer.training.kernels.schedule import WorkerPool
    from wvexplorer.training.trainer import Text

    source = corpus.passages(planned.passage_tokens) if planned.passage_tokens else corpus
    stream, starts = source.document_stream(planned.words)
    contexts = partial(dependency_contexts, corpus, planned.words, asked.min_count)
    text = Text(
        stream, np.asarray(corpus.frequencies[: planned.words]), starts, corpus.words[: planned.words], contexts
    )
    module, kind = METHODS[asked.algorithm].trainer.rsplit(".", 1)
    trainer = getattr(import_module(f"wvexplorer.training.{module}"), kind)
    text = rewrite(text) if rewrite else text
    # BLAS's own threads would change the factorisations' sums, and spin after each look-up while the others train.
    with WorkerPool(threads or cores()) as pool, single_threaded_blas(), np.errstate(all="ignore"):
        run = _Run(corpus, planned, name or f"{corpus.name}, {ALGORITHMS[asked.algorithm]}")
        return run.through(lambda: trainer(text, planned.settings, pool), progress)


def variations(settings: Settings, values: Mapping[str, Sequence[Any]]) -> Iterator[tuple[str, Settings]]:
    """Settings for every combination of several values, each with a label such as "window 2"."""
    values = {name: list(dict.fromkeys(each)) for name, each in values.items()}
    if (count := math.prod(map(len, values.values()))) > _MOST_RUNS:
        raise UserError(f"These values make {count:,} models; give fewer, for at most {_MOST_RUNS}.")
    varied = [name for name in values if len(values[name]) > 1]
    for combination in itertools.product(*values.values()):
        changes = dict(zip(values, combination, strict=True))
        label = ", ".join(f"{name.replace('_', ' ')} {changes[name]}" for name in varied)
        yield label, settings.replace(**changes)


class _Run:
    def __init__(self, corpus: Corpus, planned: Plan, name: str) -> None:
        self.corpus, self.plan, self.name = corpus, planned, name
        self.curve: list[tuple[float, float]] = []
        self.views: Mapping[str, float] = {}

    def through(self, new_trainer: "Callable[[], Trainer]", progress: Progress) -> Embedding:
        trainer, settings = new_trainer(), self.plan.settings
        done = loss = weight = 0.0
        self.views, ends = trainer.views, {1, *trainer.views.values()}
        due = time.monotonic() + _UPDATE_SECONDS / 2

        def glimpse() -> Embedding:
            return self._model(trainer.learned(_GLIMPSE_WORDS, rough=True), done)

        with suppress(Cancelled):
            for step in trainer.steps(progress):
                if not step.loss <= trainer.loss_limit * max(step.weight, 100):  # NaN fails this too
                    raise self._diverged(new_trainer, done, progress)
                if not done:
                    progress.stage(f"Training {ALGORITHMS[settings.algorithm]}", 1)
                done, loss, weight = step.done, loss + step.loss, weight + step.weight
                if weight and (done in ends or done >= (self.curve[-1][0] if self.curve else -1) + trainer.curve_step):
                    self.curve.append((done, loss / weight))
                    loss = weight = 0.0
                if (now := time.monotonic()) > due:
                    read = done * self.plan.tokens * (settings.epochs or 1)
                    progress.publish(Update(tuple(self.curve), self.views, read / max(progress.elapsed, 0.05), glimpse))
                    due = now + max(_UPDATE_SECONDS, (time.monotonic() - now) / _UPDATE_SHARE)
                progress.advance(done - progress.done)
        if not done:
            raise Cancelled
        if done == 1 and not self.curve:
            raise UserError("No sentence has two words left to learn from; lower the minimum count or the subsampling.")
        if not _in_range(learned := trainer.learned(self.plan.words)):
            raise self._diverged(new_trainer, done, progress)
        if done < 1:
            raise Stopped(self._model(learned, done))
        return self._model(learned, 1.0)

    def _diverged(self, new_trainer: "Callable[[], Trainer]", done: float, progress: Progress) -> Diverged:
        """A run repeats exactly, so a good state is found by running it again, less far; none is kept on the way."""
        rate, model = self.plan.settings.learning_rate, None
        with suppress(Cancelled):
            while model is None and (done := done / 2) > _LEAST_KEPT:
                trainer = new_trainer()
                progress.stage("Going back to the last good state")
                for step in trainer.steps(progress.part()):
                    progress.check()
                    if step.done >= done:
                        break
                if _in_range(learned := trainer.learned(self.plan.words)):
                    model = self._model(learned, step.done)
        message = f"Training went out of control; lower the learning rate (learning_rate, now {rate:g}) and try again."
        return Diverged(message, model)

    def _model(self, learned: "Learned", done: float) -> Embedding:
        (vectors, target, context, subwords), corpus, settings = learned, self.corpus, self.plan.settings
        provenance = {
            "version": __version__,
            "corpus": {
                "name": corpus.name,
                "hash": corpus.hash,
                "tokens": corpus.n_tokens,
                "documents": corpus.n_documents,
                **({"taggers": tagged_by} if (tagged_by := taggers(corpus)) else {}),
            },
            "tokeniser": corpus.options.to_dict(),
            "settings": settings.in_use(),
            "loss": [list(point) for point in self.curve if point[0] <= done],
            "partial": done < 1,
            "notes": [*self.plan.notes, *[f"Training stopped at {done:.0%}."] * (done < 1)],
        }
        if self.views:
            provenance["views"] = dict(self.views)
        words, counts = corpus.words[: len(vectors)], np.array(corpus.frequencies[: len(vectors)])
        return Embedding(words, vectors, counts, target, context, provenance, self.name, corpus, subwords)


def _in_range(learned: "Learned") -> bool:
    """The squares of larger values overflow, and with them every cosine."""
    matrices = learned.vectors, learned.target, learned.context
    return all(matrix is None or -1e15 < matrix.min() <= matrix.max() < 1e15 for matrix in matrices)
