"""Documents as vectors: their key words, their likeness to each other, and ranked search."""

import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.chosen_words import unit_vectors
from wvexplorer.analysis.matrices.choosing import choose_words, one_name
from wvexplorer.analysis.matrices.counting import runs_of
from wvexplorer.analysis.matrices.parts import Parts, by_option, divide, passages_option, period_option
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import breaks_option, periods_option
from wvexplorer.vectors.arithmetic import row_lengths
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.pairing import counterpart

MEASURES = {"tfidf": "TF-IDF", "centroid": "Centroid"}
_HELP = {
    "tfidf": "The cosine of the TF-IDF vectors: high where rare words are shared.",
    "centroid": "The cosine of the average word vectors: high where the words are alike, shared or not.",
}
_SHARED = 4  # words named for each document
_CELLS = 500_000  # multiplied between two looks at the progress


@dataclass(frozen=True)
class KeyWordOptions(Options):
    by: str | None = by_option()
    period: int | None = period_option()
    periods: int | None = periods_option()
    breaks: tuple[str, ...] = breaks_option()
    passages: int | None = passages_option()
    n: int = option(50, "Rows", "How many to list.", phrase="a limit of {} row{s}", low=1, high=100_000, advanced=True)


@dataclass(frozen=True)
class RankOptions(KeyWordOptions):
    measure: str = option(
        "tfidf",
        "Rank by",
        "Shared rare words, or the average of the word vectors.",
        phrase={
            "tfidf": "ranking by the cosine of TF-IDF vectors",
            "centroid": "ranking by the cosine of mean word vectors",
        },
        choices=MEASURES,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class KeyWords(Result):
    parts: Parts
    document: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Ranking(Result):
    parts: Parts
    documents: np.ndarray  # the part that each row is
    shared: list[list[str]]  # the words that add most to each row's TF-IDF cosine
    key_words: KeyWords | None = None  # of the document that the others are compared with
    query: tuple[str, ...] = ()  # or the words searched for


def key_words(
    corpus: Corpus, document: str, options: KeyWordOptions | None = None, *, progress: Progress | None = None
) -> KeyWords:
    """The words with the highest TF-IDF in the document with this in its name; without a name, in the first."""
    options = options or KeyWordOptions()
    parts = divide(corpus, options, True, progress or Progress())
    index = one_name(parts.names, document, parts.unit) if document else 0
    counts = _column(parts, index)
    ids = np.flatnonzero(counts)
    weights = _weigh(parts, ids, counts[ids])
    best = np.argsort(-weights, kind="stable")[: min(options.n, np.count_nonzero(weights))]
    table = Table(
        Column("word", [corpus.words[i] for i in ids[best]], "word"),
        Column("tfidf", weights[best], "number", "TF-IDF", "log10(count + 1) × log10(N / df)"),
        Column("count", counts[ids[best]], "count", help=f"Its uses in this {parts.unit}."),
        Column("df", parts.document_frequency[ids[best]], "count", "Found in", f"How many {parts.unit}s have it."),
    )
    none = (f"This {parts.unit} has no word that any other lacks, so it has no key words.",) * (not len(best))
    return KeyWords(
        title=f"Key words of {parts.names[index]}",
        table=table,
        summary=f"The {len(best):,} of its {len(ids):,} words that are most frequent here and rarest elsewhere.",
        notes=parts.notes + none,
        parts=parts,
        document=index,
    )


def similar_documents(
    corpus: Corpus,
    document: str,
    model: Embedding | None = None,
    options: RankOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Ranking:
    """The documents most like one, by TF-IDF and, with a model, by centroid."""
    options, progress = options or RankOptions(), progress or Progress()
    keys = key_words(corpus, document, options, progress=progress)
    parts, notes = keys.parts, list(keys.notes)
    counts, others = _column(parts, keys.document), np.arange(len(parts.names)) != keys.document
    ids = np.flatnonzero(counts)
    likeness = None
    if model is not None:
        centroids = _Centroids(parts, model, progress)
        likeness, notes = centroids.cosines(centroids.of(ids, counts[ids])), notes + centroids.notes
    found = _rank(parts, ids, counts[ids], likeness, options, others, progress)
    return Ranking(
        title=f"{parts.unit.capitalize()}s like {parts.names[keys.document]}",
        summary=f"The nearest {len(found['table']):,} of {others.sum():,}, by {MEASURES[options.measure]} cosine.",
        notes=tuple(notes),
        key_words=keys,
        **found,
    )


def search_documents(
    corpus: Corpus,
    query: str,
    model: Embedding | None = None,
    options: RankOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Ranking:
    """Documents by their cosine with the query, which is weighted like a document of its own."""
    options, progress = options or RankOptions(), progress or Progress()
    if not (typed := query.replace(",", " ").split()):
        raise UserError("There is nothing to look for; type a few words.")
    parts = divide(corpus, options, True, progress)
    notes, by_centroid = list(parts.notes), options.measure == "centroid" and model is not None
    modelled = [row for word in typed if model is not None and (row := model.find(word)) is not None]
    try:
        ids = choose_words(corpus, typed, notes)
    except UserError:
        if not (by_centroid and modelled):  # a centroid needs no word in common
            raise
        ids = np.empty(0, np.int64)
    repeats = [corpus.find(word) for word in typed]
    counts, words = np.array([max(1, repeats.count(i)) for i in ids.tolist()]), [corpus.words[i] for i in ids]
    likeness = None
    if model is not None:
        row_of = counterpart(corpus, model)
        rows = sorted({row for word in words if (row := row_of(word)) is not None} - set(modelled)) + modelled
        if by_centroid and not rows:
            raise UserError("The model has none of these words; rank by TF-IDF, or try other words.")
        centroids = _Centroids(parts, model, progress)
        likeness = centroids.cosines(unit_vectors(model, np.array(rows, np.int64)).sum(axis=0))
        notes += centroids.notes
    if everywhere := [corpus.words[i] for i in ids if parts.document_frequency[i] == len(parts.names)]:
        notes.append(f"Found in every {parts.unit}, and so without weight in TF-IDF: {listed(everywhere)}.")
    having = parts.counts[ids].sum(axis=0) > 0
    found = _rank(parts, ids, counts, likeness, options, having | by_centroid, progress, show_uses=True)
    return Ranking(
        title=f"{parts.unit.capitalize()}s about “{query.strip()}”",
        summary=f"{having.sum():,} of {len(having):,} {parts.unit}s have one of the words. "
        f"Showing the best {len(found['table']):,}, by {MEASURES[options.measure]} cosine.",
        notes=tuple(notes),
        query=tuple(words),
        **found,
    )


def _rank(
    parts: Parts,
    ids: np.ndarray,
    counts: np.ndarray,
    likeness: np.ndarray | None,
    options: RankOptions,
    allowed: np.ndarray,
    progress: Progress,
    show_uses: bool = False,
) -> dict[str, Any]:
    """The fields of a `Ranking` of the allowed parts against a text that has these counts of these words.

    `likeness` has the cosines of their centroids with its own, if there is a model.
    """
    from wvexplorer.corpus.counts.matrices import tf_idf

    lengths = _lengths(parts, progress)
    vector, rows = _weigh(parts, ids, counts), tf_idf(parts.counts[ids])
    scores = {"tfidf": (vector @ rows) / np.where(lengths > 0, lengths, np.inf) / (np.linalg.norm(vector) or 1)}
    if likeness is not None:
        scores["centroid"] = likeness
    elif options.measure == "centroid":
        raise UserError("A centroid is an average of word vectors; train or open a model, or rank by TF-IDF.")
    uses = parts.counts[ids].sum(axis=0)
    keys = np.where(allowed, np.nan_to_num(-scores[options.measure], nan=np.inf), np.inf)
    n = min(options.n, len(keys))
    near = np.flatnonzero(allowed & (keys <= np.partition(keys, n - 1)[n - 1]))
    best = near[np.lexsort((-uses[near] / np.maximum(parts.lengths[near], 1), keys[near]))[:n]]
    terms = rows[:, best].tocsc()
    shared = []
    for begin, end in zip(terms.indptr[:-1], terms.indptr[1:], strict=True):
        which = terms.indices[begin:end]
        strongest = which[np.argsort(-terms.data[begin:end] * vector[which], kind="stable")[:_SHARED]]
        shared.append([parts.corpus.words[i] for i in ids[strongest]])
    table = Table(
        Column(parts.unit, [parts.names[i] for i in best]),
        *(
            Column(name, values[best], "number", MEASURES[name], _HELP[name], bar=show_uses and name == options.measure)
            for name, values in scores.items()
        ),
        *[Column("uses", uses[best], "count", help="Of all the query's words.")] * show_uses,
        Column("shared", list(map(", ".join, shared)), label="Shared words", help="Those that weigh most in TF-IDF."),
    )
    return {"table": table, "parts": parts, "documents": best, "shared": shared}


def _column(parts: Parts, index: int) -> np.ndarray:
    return parts.counts[:, [index]].toarray().ravel()


def _weigh(parts: Parts, ids: np.ndarray, counts: np.ndarray) -> np.ndarray:
    from wvexplorer.corpus.counts.matrices import tf_idf_weights

    return tf_idf_weights(counts, len(parts.names) / np.maximum(parts.document_frequency[ids], 1))


def _lengths(parts: Parts, progress: Progress) -> np.ndarray:
    """Of each part's TF-IDF vector."""
    from wvexplorer.corpus.counts.matrices import tf_idf

    def make() -> np.ndarray:
        squares, words = np.zeros(len(parts.names)), np.arange(len(parts.document_frequency))
        for ids in progress.each(runs_of(words, parts.document_frequency, _CELLS), "Weighting the words"):
            weights = tf_idf(parts.counts[ids])
            np.add.at(squares, weights.indices, weights.data**2)
        return np.sqrt(squares)

    return parts.kept("lengths", make)


class _Centroids:
    """The sum of the unit vectors of each part's tokens. Only its length is kept: millions would fill the memory."""

    def __init__(self, parts: Parts, model: Embedding, progress: Progress) -> None:
        self._parts, self._model = parts, model
        self._rows, self._lengths = parts.kept(("centroids", weakref.ref(model)), lambda: self._measure(progress))
        coverage = parts.corpus.frequencies[self._rows >= 0].sum() / parts.corpus.n_tokens
        note = f"Centroids use the {coverage:.1%} of the text whose words are in the model."
        self.notes = [note] if coverage < 0.9995 else []

    def _measure(self, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """The model's row for each word, or -1, and the lengths."""
        corpus, model = self._parts.corpus, self._model
        rows = np.array([-1 if row is None else row for row in map(counterpart(corpus, model), corpus.words)])
        unit, known = unit_vectors(model, rows[rows >= 0]), self._parts.counts[np.flatnonzero(rows >= 0)]
        known.data = known.data.astype(np.float32)
        by_part = known.T.tocsr()
        runs = runs_of(np.arange(by_part.shape[0]), np.diff(by_part.indptr) + model.dim // 10, _CELLS)
        lengths = np.empty(by_part.shape[0])
        for some in progress.each(runs, "Averaging the word vectors"):
            lengths[some] = row_lengths(by_part[some[0] : some[-1] + 1] @ unit)
        return rows, np.where(lengths > 0, lengths, np.nan)

    def of(self, ids: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """That of a text with these counts of these words."""
        known = self._rows[ids] >= 0
        return counts[known] @ unit_vectors(self._model, self._rows[ids][known])

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """Of every part with a vector; NaN where either has no word of the model."""
        by_word = np.where(self._rows >= 0, self._model.cosines(vector)[self._rows], 0).astype(float)
        return (by_word @ self._parts.counts / self._lengths).clip(-1, 1) if vector.any() else self._lengths * np.nan
