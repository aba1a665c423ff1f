"""Place a use of a word in one model by the words round about it: à la carte vectors (Khodak et al. 2018)."""

import weakref
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import shrinkage
from wvexplorer.analysis.senses.encoders.static import StaticEncoder
from wvexplorer.analysis.slices import train_slice
from wvexplorer.base.cache import cached
from wvexplorer.base.compute.jit import kernel
from wvexplorer.base.compute.simd import LANES, add_to, aligned_zeros, load, padded, row, splat
from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.search import Hits
from wvexplorer.corpus.tokenise.lexicon import END
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import counterpart

REACH = 10  # words on each side of a use, by default
SETTINGS = Settings("svd", window=5, dim=96, min_count=5, max_words=20_000)
OWN_MODEL = f"PPMI + SVD, {SETTINGS.dim} dimensions, a window of {SETTINGS.window}"
_CONTEXT_WORDS = 50_000  # the commonest of a corpus
_PRIOR = 0.3  # the weight of an average context in every use, so that a very short one says little
_PIECE = 100_000  # uses in one call of the kernel
_ROWS = 256  # of words whose neighbours are sought together
_ANCHORS, _ANCHOR_USES = 3000, 100  # the words, and the uses of each, that map contexts to word vectors


@kernel
def _add_contexts(
    tokens: np.ndarray,
    ids: np.ndarray,
    vectors: np.ndarray,
    weights: np.ndarray,
    window: int,
    uses: np.ndarray,
    shares: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Add each use's mean context, times its share, to a row of `sums`. A word at distance d counts weight / √d.

    A row of `uses` is the first and last position, the positions just outside the document, and the row to add to.
    """
    near, counts = np.empty(2 * window, np.int32), np.empty(2 * window, np.float32)
    fading = (1 / np.sqrt(np.arange(1, window + 1))).astype(np.float32)
    for use in range(len(uses)):
        own, found, total = ids[tokens[uses[use, 0]]], 0, _PRIOR
        for side in range(2):
            position, distance = uses[use, side] + 2 * side - 1, 0
            while position != uses[use, 2 + side] and distance < window:
                word = ids[tokens[position]]
                if word == END:
                    break
                if 0 <= word < len(weights) and word != own:
                    near[found], counts[found] = word, weights[word] * fading[distance]
                    total += counts[found]
                    found += 1
                distance += word >= 0
                position += 2 * side - 1
        out, scale = row(sums, uses[use, 4]), np.float32(shares[use] / total)
        for d in range(0, vectors.shape[1], LANES):
            context = splat(np.float32(0))
            for i in range(found):
                context = context + splat(counts[i]) * load(row(vectors, near[i]), d)
            add_to(out, d, splat(scale) * context)


@dataclass(frozen=True, eq=False)
class WordUses:
    """Of several words in one corpus, word by word."""

    hits: Hits
    words: np.ndarray  # for each hit, its word's number in the list that was asked for
    counts: np.ndarray  # for each word, all its uses, of which the hits may be a sample

    def of(self, start: int, stop: int) -> "WordUses":
        """Those of a run of the words, numbered from 0."""
        span = np.arange(*np.searchsorted(self.words, [start, stop]))
        return WordUses(self.hits.take(span), self.words[span] - start, self.counts[start:stop])

    def every(self, step: int) -> "WordUses":
        """Those of the first word and of every `step`th after it."""
        kept = np.flatnonzero(self.words % step == 0)
        return WordUses(self.hits.take(kept), self.words[kept] // step, self.counts[::step])


def sampled(positions: np.ndarray, chances: np.ndarray | float) -> np.ndarray:
    """Which uses to keep: always the same ones, spread evenly by multiples of the golden ratio."""
    return positions.astype(np.uint32) * np.uint32(2654435769) < chances * 2.0**32


def sample_uses(corpus: Corpus, documents: np.ndarray, ids: np.ndarray, most: int, progress: Progress) -> WordUses:
    """Up to about `most` uses in these documents of each of these words, where -1 is a word that the corpus lacks."""
    extent, counts = corpus.extent.take(documents), np.append(word_counts(corpus, documents), 0)[ids]
    numbers = np.full(len(corpus.frequencies) + 2, -1, np.int32)  # the last two are for tokens that are no word
    numbers[ids[ids >= 0]] = np.flatnonzero(ids >= 0)
    numbers, chances = numbers[corpus.type_ids], np.append(most / np.maximum(counts, 1), 0)
    places, words = [], []
    for place, block in extent.blocks(corpus.lexicon.tokens):
        progress.check()
        found = numbers.take(block)
        kept = np.flatnonzero(found >= 0)
        kept = kept[sampled(kept + place, chances.take(found[kept]))]
        places.append(kept + place)
        words.append(found[kept].astype(np.min_scalar_type(len(ids))))  # short numbers sort far more quickly
    within, positions = extent.locate(np.concatenate(places))
    order = np.argsort(which := np.concatenate(words), kind="stable")
    positions = positions[order]
    return WordUses(Hits(documents[within[order]], positions, positions), which[order].astype(np.int64), counts)


def ids_in(other: Corpus, corpus: Corpus) -> np.ndarray:
    """The id in `other` of each word of `corpus`, or -1."""
    if other is corpus:
        return np.arange(len(corpus.frequencies))
    return np.array([other.index.get(word, -1) for word in corpus.words])


def word_counts(corpus: Corpus, documents: np.ndarray) -> np.ndarray:
    """The uses in these documents of each word of the corpus."""

    def count() -> np.ndarray:
        ids, types = corpus.type_ids, corpus.select(documents).type_counts
        return np.bincount(ids[ids >= 0], types[ids >= 0], len(corpus.frequencies)).astype(np.int64)

    whole = len(documents) == corpus.n_documents
    return corpus.frequencies if whole else cached(corpus, ("counts", documents.tobytes()), count)


class ContextSpace:
    """A model's vectors as the contexts of a corpus. It has no hold on the corpus, so that it can be cached for it."""

    def __init__(self, corpus: Corpus, model: Embedding, window: int, centre: np.ndarray | None = None) -> None:
        self.words, self.window, row_of = corpus.words[:_CONTEXT_WORDS], window, counterpart(corpus, model)
        rows = np.array([-1 if (found := row_of(word)) is None else found for word in self.words])
        unit = unit_rows(model.vectors[rows]) * (rows >= 0)[:, None]
        self.known = unit.any(axis=1)
        if not self.known.any():
            raise UserError(f"“{model.name}” has none of the words of “{corpus.name}”; choose another model.")
        self.weights = (StaticEncoder(model).weights[rows] * self.known).astype(np.float32)
        mass = self.weights * corpus.frequencies[: len(rows)]
        self.centre = mass @ unit / mass.sum() if centre is None else centre
        self.vectors = aligned_zeros(len(rows), padded(model.dim))
        self.vectors[:, : model.dim] = (unit - self.centre) * self.known[:, None]

    def sums(self, corpus: Corpus, hits: Hits, rows: np.ndarray, shares: np.ndarray, size: int) -> np.ndarray:
        """`size` rows, to one of which each use adds its mean context, times its share."""
        sums, extent = aligned_zeros(size, self.vectors.shape[1]), corpus.extent
        outside = extent.starts[hits.documents] - 1, extent.ends[hits.documents]
        uses = np.column_stack([hits.firsts, hits.lasts, *outside, rows]).astype(np.int64, copy=False)
        texts = np.asarray(corpus.lexicon.tokens.array), corpus.type_ids, self.vectors, self.weights, self.window
        for first in range(0, len(uses), _PIECE):
            _add_contexts(*texts, uses[first : first + _PIECE], shares[first : first + _PIECE], sums)
        return sums

    def means(self, corpus: Corpus, uses: WordUses) -> np.ndarray:
        """Each word's mean context."""
        return self.sums(corpus, uses.hits, uses.words, 1 / np.bincount(uses.words)[uses.words], len(uses.counts))

    def each_use(self, corpus: Corpus, hits: Hits) -> np.ndarray:
        return self.sums(corpus, hits, np.arange(len(hits)), np.ones(len(hits)), len(hits))


class Placer:
    """The one model in which a corpus's uses, and those of any reference corpus, are placed."""

    def __init__(self, corpus: Corpus, model: Embedding | None, window: int, progress: Progress) -> None:
        self.corpus, self.model, self.progress = (
            corpus,
            own_model(corpus, progress) if model is None else model,
            progress,
        )
        self.notes = () if model is None else (f"The uses are placed in the model “{model.name}”.",)
        self._key = weakref.ref(self.model), window
        self.home = cached(corpus, ("contexts", self._key), lambda: ContextSpace(corpus, self.model, window), progress)

    @property
    def _regression(self) -> tuple[np.ndarray, float]:
        return cached(self.corpus, ("à la carte", self._key), self._regress, self.progress)

    @property
    def softening(self) -> float:
        """For `Difference.distance`."""
        return self._regression[1]

    def space(self, corpus: Corpus) -> ContextSpace:
        home, key = self.home, ("contexts", self._key, self.corpus.hash)
        if corpus is self.corpus:
            return home
        return cached(corpus, key, lambda: ContextSpace(corpus, self.model, home.window, home.centre), self.progress)

    def _regress(self) -> tuple[np.ndarray, float]:
        """The matrix that takes common words' mean contexts to their vectors, and half a usual one's squared length."""
        corpus, ids = self.corpus, np.flatnonzero(self.home.known)[:_ANCHORS]
        uses = sample_uses(corpus, np.arange(corpus.n_documents), ids, _ANCHOR_USES, self.progress)
        means = self.home.means(corpus, uses).astype(float)
        gram, usual = means.T @ means, float(np.median(np.square(means).sum(axis=1))) + 1e-9
        ridge = usual * _ANCHORS / len(gram) / 10 * np.eye(len(gram))
        return np.linalg.solve(gram + ridge, means.T @ self.home.vectors[ids]).astype(np.float32), usual / 2

    def placed(self, contexts: np.ndarray) -> np.ndarray:
        """The vectors of words that had these mean contexts."""
        return contexts.astype(np.float32) @ self._regression[0]

    def nearest(self, contexts: np.ndarray, counts: np.ndarray, own: np.ndarray, n: int) -> np.ndarray:
        """For each mean context, the ids of the `n` nearest words, but for its row of `own`; -1 where there are fewer.

        `counts` are the uses, on the side in question, of the words that may be offered, from the commonest on.
        """
        counts = counts[: len(self.home.known)]
        offered = unit_rows(self.home.vectors[: len(counts)]) * shrinkage(counts)[:, None]
        placed = self.placed(contexts)

        def search(first: int) -> np.ndarray:
            self.progress.check()
            scores, ids = placed[first : first + _ROWS] @ offered.T, own[first : first + _ROWS]
            rows, columns = np.nonzero(ids < len(counts))
            scores[rows, ids[rows, columns]] = 0
            found, rows = np.empty((len(scores), n), int), np.arange(len(scores))
            for rank in range(n):
                best = scores.argmax(axis=1)
                found[:, rank], scores[rows, best] = np.where(scores[rows, best] > 0, best, -1), 0
            return found

        with single_threaded_blas():
            return np.vstack(list(in_parallel(search, range(0, len(placed), _ROWS))))

    def spelled(self, ids: np.ndarray) -> str:
        return ", ".join(self.home.words[each] for each in ids.tolist() if each >= 0)


def own_model(corpus: Corpus, progress: Progress) -> Embedding:
    """A quick model of all the texts."""

    def make() -> Embedding:
        progress.stage("Making one model of all the texts", 1)
        if (model := train_slice(corpus, SETTINGS, progress.part())) is None:
            raise UserError(f"“{corpus.name}” has too little text to learn from; choose a pretrained model.")
        return model

    return cached(corpus, ("context model", SETTINGS), make, progress)
