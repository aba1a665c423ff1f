"""Predict the labels of held-out texts from their mean vectors, and from two baselines that use no vectors."""

import functools
import hashlib
import weakref
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.analysis.evaluation.folds import Folds, make_folds
from wvexplorer.analysis.evaluation.kinds import LabelledTexts
from wvexplorer.analysis.evaluation.scores import Accuracy, ClassifyOptions
from wvexplorer.analysis.evaluation.similarity import on_shared_words
from wvexplorer.analysis.matrices.counting import document_counts
from wvexplorer.analysis.neighbours.sentences import known_row, text_vectors, text_words
from wvexplorer.base.cache import cached
from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

TF_IDF, MAJORITY = "TF-IDF baseline", "Majority baseline"
INVERSE_PENALTY = 10  # scikit-learn's C, for features of length about 1
_FEATURES, _WEIGHTS = 20_000, 1_000_000  # most words in the TF-IDF baseline, and most words times classes
_FEW_TEXTS = 500  # up to which TF-IDF is quicker in the space that the texts span
_BLOCK = 5000  # words
Features = Callable[[np.ndarray, np.ndarray], tuple[Any, Any]]  # of the training texts and of the held-out ones


class Task:
    """Labelled texts, cut into folds. With a corpus, `source` holds only the documents' names and metadata."""

    def __init__(self, source: LabelledTexts, options: ClassifyOptions, corpus: "Corpus | None" = None) -> None:
        self.source, self.corpus = source, corpus
        if corpus is None:
            options = options.replace(label=options.label or next(iter(source.columns)))
        self.folds: Folds = make_folds(source.columns, self._originals, options)
        self.used = np.flatnonzero(self.folds.fold >= 0)  # the texts that counts and vectors have rows for
        self._counted: tuple[Sequence[str], Any] | None = None

    def _originals(self, texts: np.ndarray) -> list[Hashable]:
        """The same for passages of one document, and for the same text under two names."""
        if self.corpus is None:
            return [" ".join(self.source.texts[i].casefold().split()) for i in texts.tolist()]
        store, extent = self.corpus.store, self.corpus.extent.take(texts)
        _, first, which = np.unique(extent.rows, return_index=True, return_inverse=True)
        spans = zip(*store.byte_ranges(extent.rows[first], extent.starts[first], extent.ends[first]), strict=True)
        marks = [hashlib.sha256(store.text.bytes[start:end]).digest() for start, end in spans]
        return [marks[i] for i in which.tolist()]

    def counts(self, progress: Progress) -> tuple[Sequence[str], Any]:
        """The words, and a sparse matrix with a row for each text that is used."""
        from wvexplorer.corpus.counts.matrices import term_document

        if self._counted is None:
            if self.corpus is not None:
                part = self.corpus if len(self.used) == self.corpus.n_documents else self.corpus.select(self.used)
                words, counts = part.words, document_counts(part, progress)
            else:
                words, stream, starts = _tokenised(self._texts(), progress)
                counts = term_document(stream, starts, max(1, len(words)), progress)
            self._counted = words, counts.T.tocsr()
        return self._counted

    def _texts(self) -> list[str]:
        return [self.source.texts[i] for i in self.used.tolist()]

    def score(self, model: Embedding, others: Sequence[Embedding], progress: Progress) -> Accuracy:
        if self.corpus is None:
            shared = on_shared_words(model, others, texts := self._texts(), progress)
            vectors, known, sizes = text_vectors(shared, texts, progress=progress)
        else:
            key = ("document vectors", weakref.ref(self.corpus), self.used.tobytes(), *map(weakref.ref, others))
            vectors, known, sizes = cached(
                model, key, lambda: self._document_vectors(model, others, progress), progress
            )
        coverage = float(known.sum() / max(1, sizes.sum()))
        predicted = self._predict(functools.partial(_standardised, vectors), progress) if coverage else None
        return self._scored(model.name, predicted, coverage)

    def baselines(self, progress: Progress) -> list[Accuracy]:
        labels = self.folds.labels[self.used]
        most = min(_FEATURES, _WEIGHTS // len(self.folds.classes))
        weighted = self._predict(functools.partial(_tf_idf, self.counts(progress.part())[1], most), progress)
        commonest = np.full(len(labels), np.bincount(labels).argmax())
        return [self._scored(TF_IDF, weighted, 1.0, True), self._scored(MAJORITY, commonest, 1.0, True)]

    def _document_vectors(
        self, model: Embedding, others: Sequence[Embedding], progress: Progress
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What `text_vectors` gives, from the counts that the corpus has without splitting its texts again."""
        words, counts = self.counts(progress.part())
        rows = {
            i: row
            for start in progress.part().each(range(0, len(words), _BLOCK), "Looking up the words")
            for i, word in enumerate(words[start : start + _BLOCK], start)
            if (row := known_row(model, word)) is not None and all(known_row(o, word) is not None for o in others)
        }
        shared = counts[:, list(rows)].astype(np.float32)
        known = shared.sum(axis=1)
        return shared @ model.vectors[list(rows.values())] / np.maximum(known, 1)[:, None], known, counts.sum(axis=1)

    def _predict(self, features: Features, progress: Progress) -> np.ndarray:
        from sklearn.linear_model import LogisticRegression

        labels, fold = self.folds.labels[self.used], self.folds.fold[self.used]

        def fit(held_out: int) -> tuple[np.ndarray, Any]:
            progress.check()
            train, test = np.flatnonzero(fold != held_out), np.flatnonzero(fold == held_out)
            if not len(test) or len(np.unique(labels[train])) < 2:
                return test, labels[train][0]
            seen, unseen = features(train, test)
            return test, LogisticRegression(C=INVERSE_PENALTY, max_iter=1000).fit(seen, labels[train]).predict(unseen)

        predicted = np.zeros(len(labels), np.int64)
        progress.stage("Classifying held-out texts", self.folds.count)
        with single_threaded_blas():
            for test, said in in_parallel(fit, range(self.folds.count)):
                predicted[test] = said
                progress.advance()
        return predicted

    def _scored(self, name: str, predicted: np.ndarray | None, coverage: float, baseline: bool = False) -> Accuracy:
        """Nothing is predicted by a model that knows none of the words."""
        labels, classes = self.folds.labels, np.array([*self.folds.classes, ""], object)
        said = np.full(len(labels), -1)
        said[self.used] = -1 if predicted is None else predicted
        return Accuracy(
            source=self.source,
            model=name,
            covered=said >= 0,
            coverage=coverage,
            baseline=baseline,
            right=(said == labels) & (said >= 0),
            answers=classes[said],
            clusters=self.folds.groups,
            expected=classes[labels].tolist(),
        )


def _tokenised(texts: Sequence[str], progress: Progress) -> tuple[list[str], np.ndarray, np.ndarray]:
    plain = Embedding([], np.zeros((0, 1), np.float32), provenance={"tokeniser": {}})
    pieces = progress.each(range(0, len(texts), 1000), "Splitting the texts")
    split = [words for start in pieces for words in text_words(plain, texts[start : start + 1000])]
    ids: dict[str, int] = {}
    stream = np.array([*(ids.setdefault(word, len(ids)) for word in chain.from_iterable(split)), -1], np.int64)
    return list(ids), stream, np.cumsum([0, *map(len, split[:-1]), len(split[-1]) + 1])


def _standardised(vectors: np.ndarray, train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centred, and scaled to a mean squared length of 1, by the training texts alone."""
    seen = vectors[train].astype(np.float64)
    seen -= (centre := seen.mean(axis=0))
    spread = np.sqrt(np.einsum("ij,ij->j", seen, seen) / len(seen))
    scale = np.where(spread > 1e-12, spread, 1) * np.sqrt(vectors.shape[1])
    return np.divide(seen, scale, out=seen), (vectors[test] - centre) / scale


def _tf_idf(counts: Any, most: int, train: np.ndarray, test: np.ndarray) -> tuple[Any, Any]:
    """The vocabulary and the weights come from the training texts alone."""
    from sklearn.preprocessing import normalize

    seen = counts[train]
    spread = np.bincount(seen.indices, minlength=counts.shape[1])
    words = np.argsort(-spread, kind="stable")[: max(1, min(most, np.count_nonzero(spread)))]
    seen, unseen = seen[:, words], counts[test][:, words]
    rarity = np.log((1 + len(train)) / (1 + spread[words])) + 1
    for matrix in (seen, unseen):
        matrix.data = (1 + np.log(matrix.data)) * rarity[matrix.indices]
        normalize(matrix, copy=False)
    if len(train) > _FEW_TEXTS or not seen.nnz:
        return seen, unseen
    # The fitted weights are a mixture of the training texts, so this rotation changes no prediction.
    values, axes = np.linalg.eigh(_products(seen, seen))
    axes, lengths = axes[:, values > 1e-9], np.sqrt(values[values > 1e-9])
    return axes * lengths, _products(unseen, seen) @ (axes / lengths)


def _products(first: Any, second: Any) -> np.ndarray:
    """Of all rows with all rows. Long texts share most of the widespread words, so dense blocks are far quicker."""
    blocks = (slice(start, start + _BLOCK) for start in range(0, first.shape[1], _BLOCK))
    return np.sum([first[:, block].toarray() @ second[:, block].toarray().T for block in blocks], axis=0)
