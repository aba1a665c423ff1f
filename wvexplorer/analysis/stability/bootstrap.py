"""Train a model again and again, each time on documents drawn at random with replacement."""

import hashlib
import json
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.analysis.slices import train_slice
from wvexplorer.base.cache import BUDGET, NO_PROJECT, Cache, NotCached, cached
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

FORMAT = (1, "1.0.0")  # of a cached run, and the release since which runs are drawn and trained alike
_FEW_DOCUMENTS = 30
_PASSAGES = 200


class Runs(Sequence[Embedding]):
    """Resampled runs of one model, each loaded when it is asked for. Their spaces are not aligned with each other.

    `vectors(i)` gives run i's unit vectors in the order of the model's words, with zeros for those that it lacks.
    """

    def __init__(self, model: Embedding, count: int, vectors: Callable[[int], np.ndarray]) -> None:
        self.model, self.vectors, self._numbers = model, vectors, range(count)

    def __len__(self) -> int:
        return len(self._numbers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Runs) and other.model is self.model and len(other) == len(self)

    def __hash__(self) -> int:
        return hash((id(self.model), len(self)))

    def __getitem__(self, run: Any) -> Any:
        if isinstance(run, slice):
            return [self[each] for each in self._numbers[run]]
        number, model = self._numbers[run], self.model
        vectors = self.vectors(number)
        rows = np.flatnonzero(vectors.any(axis=1))
        words, name = [model.words[row] for row in rows.tolist()], f"{model.name}, run {number + 1}"
        return Embedding(words, vectors[rows].astype(np.float32), provenance=model.provenance, name=name)

    @property
    def recipe(self) -> Call:
        """The call that makes the same runs again."""
        return Call(resampled_runs, self.model, len(self))


def runs_prefix(provenance: Mapping[str, Any]) -> str | None:
    """Of the runs' keys: the same for models trained alike on the same texts. None if training cannot be repeated."""
    if not {"corpus", "settings"} <= provenance.keys() or provenance.get("derived") or provenance.get("partial"):
        return None
    facts = [*FORMAT, provenance["corpus"].get("hash"), provenance["settings"]]
    return f"stability/{hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:20]}/"


def training_texts(model: Embedding) -> "Corpus":
    """The model's corpus, or a `UserError` that says why the model cannot be trained again."""
    if model.partial:
        raise UserError("This model was stopped before its end, so its training cannot be repeated; train it in full.")
    if model.provenance.get("derived"):
        raise UserError("This model was changed after its training; choose the model that it was made from.")
    if runs_prefix(model.provenance) is None:
        raise UserError("These vectors were made elsewhere, so they cannot be retrained; train a model on your texts.")
    if model.corpus is None:
        raise UserError("The texts that this model learned from are not open; open them and train a model here.")
    if model.corpus.hash != model.provenance["corpus"]["hash"]:
        raise UserError("This model was trained on other texts, or an earlier state of them; train it again.")
    return model.corpus


def drawn_length(corpus: "Corpus") -> int | None:
    """The tokens of a passage, if the documents are too few to resample. One that outweighs the rest makes them few."""
    lengths = corpus.document_lengths.astype(float)
    if lengths.sum() ** 2 >= _FEW_DOCUMENTS * np.square(lengths).sum():
        return None
    return int(np.clip(corpus.n_tokens // _PASSAGES, 10, 5000))


def resample(model: Embedding, numbers: Iterable[int], progress: Progress) -> Iterator[np.ndarray]:
    """The runs with these numbers, as `Runs.vectors` gives them. Each fills one unit of `progress`.

    A run depends only on the model and its own number, so more can be added later. Half precision keeps a cosine to
    about 0.0001, far inside the differences between runs.
    """
    corpus, settings = training_texts(model), Settings.pick(model.provenance["settings"])
    length = drawn_length(corpus)
    units = corpus.passages(length) if length else corpus
    for number in numbers:
        random = np.random.default_rng([settings.seed, number])
        drawn = units.select(random.integers(units.n_documents, size=units.n_documents))
        run = train_slice(drawn, settings.replace(seed=int(random.integers(2**31))), progress.part(1))
        vectors = np.zeros(model.vectors.shape, np.float16)
        if run is not None:
            rows = np.fromiter((model.index.get(word, -1) for word in run.words), np.int64, len(run))
            vectors[rows[rows >= 0]] = run.unit[rows >= 0]
        yield vectors


def resampled_runs(
    model: Embedding, runs: int = 20, progress: Progress | None = None, *, cache: Cache = NO_PROJECT
) -> Runs:
    """Make the runs that are lacking. They wait in the project or in temporary files, not in memory."""
    progress, shape = progress or Progress(), model.vectors.shape
    training_texts(model)
    if runs < 1:
        raise UserError(f"The number of runs cannot be {runs}; give 1 or more.")
    prefix = runs_prefix(model.provenance) or ""
    kept = set(cache.keys(prefix))
    lacking = [number for number in range(runs) if f"{prefix}{number}" not in kept]
    if lacking and not cache.may_make:
        raise NotCached
    progress.stage("Retraining on resampled texts", len(lacking))
    in_project, fresh = cached_runs(model, cache, runs), zip(lacking, resample(model, lacking, progress), strict=False)
    if cache.project and cache.may_keep:
        for number, vectors in fresh:
            cache.project.keep_result(f"{prefix}{number}", {"vectors": vectors})
            progress.publish(number)
        return in_project
    folder = tempfile.TemporaryDirectory(prefix="wvexplorer-runs-")
    try:
        for number, vectors in fresh:
            vectors.tofile(f"{folder.name}/{number}")
    except BaseException:
        folder.cleanup()
        raise

    def read(number: int) -> np.ndarray:
        if number not in lacking:
            return in_project.vectors(number)
        return np.fromfile(f"{folder.name}/{number}", np.float16).reshape(shape)

    made = Runs(model, runs, read)
    weakref.finalize(made, folder.cleanup)
    return made


def cached_runs(model: Embedding, cache: Cache, runs: int | None = None) -> Runs:
    """The first so many of the runs that a project has for a model: by default all, which may be none."""
    prefix, project = runs_prefix(model.provenance), cache.project
    if runs is None:
        kept = set(cache.keys(prefix) if prefix else ())
        runs = next(number for number in count() if f"{prefix}{number}" not in kept)

    def read(key: str) -> np.ndarray:
        assert project is not None
        vectors = (project.get_arrays(key) or {}).get("vectors")
        if vectors is None or vectors.shape != model.vectors.shape:
            with suppress(UserError):
                if cache.may_keep:
                    project.drop(key)
            raise UserError("A resampled run in the project is damaged; make it again under Neighbours, Stability.")
        return vectors.astype(np.float32)

    def vectors(number: int) -> np.ndarray:
        """Runs are read in turn, so holding more than fit would only push out everything else."""
        key, fits = f"{prefix}{number}", (number + 1) * model.vectors.nbytes <= BUDGET / 4
        return cached(model, key, partial(read, key)) if fits else read(key)

    return Runs(model, runs, vectors)
