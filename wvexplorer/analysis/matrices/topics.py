"""Latent semantic analysis read as topics: the words and documents at the two ends of each dimension."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.matrices.counting import document_counts, in_passages, require_memory
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import cached
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, SEED, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.values import Values

_NAMED = 6  # words at each end of a topic


@dataclass(frozen=True)
class TopicOptions(Options):
    topics: int = option(12, "Topics", "How many dimensions to find.", phrase="{} topic{s}", low=2, high=300)
    min_count: int = option(5, "Minimum count", "Words that occur less often are left out.", phrase=MIN_COUNT, low=1)
    seed: int = option(
        1, "Seed", "The same seed gives the same topics.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Topics(Result):
    names: Values  # of the documents or passages
    passages: int | None  # their length
    words: list[str]
    loadings: np.ndarray  # words by topics: U, of the TF-IDF matrix U S Vᵀ
    scores: np.ndarray  # documents by topics: V S

    def ends(self, topic: int, n: int) -> np.ndarray:
        """Up to `n` words from each end of a topic, from the highest loading to the lowest."""
        return np.concatenate([_end(self.loadings[:, topic], n), _end(-self.loadings[:, topic], n)[::-1]])

    def lines(self, topic: int, document: int) -> dict[str, Any]:
        """What to ask of the concordance for the words of a document's end of a topic."""
        side = np.copysign(1, self.scores[document, topic]) * self.loadings[:, topic]
        query = "|".join(self.words[i] for i in _end(side, 5 * _NAMED))
        return {"query": query, "documents": [document], "passages": self.passages}

    def documents(self, topic: int) -> tuple[np.ndarray, Table]:
        """All of them, from the highest score to the lowest."""
        order = np.argsort(-self.scores[:, topic], kind="stable")
        return order, Table(
            Column("passage" if self.passages else "document", self.names.take(order)),
            Column("score", self.scores[order, topic], "number", digits=2, bar=True),
        )


@procedure("Topics were found by latent semantic analysis (Deerwester et al. 1990) of the TF-IDF matrix.")
def lsa_topics(corpus: Corpus, options: TopicOptions | None = None, *, progress: Progress | None = None) -> Topics:
    """The leading singular vectors of the TF-IDF matrix, found by the same method that trains LSA vectors."""
    from wvexplorer.corpus.counts.matrices import tf_idf
    from wvexplorer.training.plan import plan
    from wvexplorer.training.settings import Settings
    from wvexplorer.training.train import train

    options, work = options or TopicOptions(), progress or Progress()
    settings = Settings("lsa", dim=options.topics, min_count=options.min_count, seed=options.seed, singular_exponent=1)
    passages = plan(corpus, settings).passage_tokens
    texts = in_passages(corpus, passages) if passages else corpus

    def factorise() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        require_memory(texts, options.topics)
        work.stage("Finding the topics", 1)
        scaled = train(corpus, settings, progress=work.part(1)).vectors.astype(np.float64)
        strengths = np.linalg.norm(scaled, axis=0)
        real = strengths > 1e-3 * strengths[0]
        if not real.any():
            raise UserError("These texts are too alike to have topics; use more, and more varied, text.")
        loadings, weights = scaled[:, real] / strengths[real], tf_idf(document_counts(texts, work)[: len(scaled)])
        return loadings, weights.T @ loadings, strengths[real] ** 2 / (weights.data @ weights.data)

    loadings, scores, shares = cached(corpus, options, factorise)
    words = corpus.words[: len(loadings)]

    def named(sign: int) -> list[str]:
        return [", ".join(words[i] for i in _end(sign * topic, _NAMED)) for topic in loadings.T]

    table = Table(
        Column("topic", np.arange(1, len(shares) + 1), "count"),
        Column("share", shares, "percent", help="How much of the matrix's sum of squares it explains.", digits=1),
        Column("positive", named(1), label="At one end"),
        Column("negative", named(-1), label="At the other"),
    )
    notes = [f"LSA needs many documents, so the texts are cut into passages of about {passages} words."] * bool(
        passages
    )
    if len(shares) < options.topics:
        notes.append(f"These texts have only {len(shares)} independent topics.")
    return Topics(
        title="LSA topics",
        table=table,
        summary=f"Each topic contrasts two sets of words; the first mostly reflects length. "
        f"Together they explain {shares.sum():.0%} of the TF-IDF of {len(words):,} words.",
        notes=tuple(notes),
        names=Values.of(texts.document_names),
        passages=passages,
        words=words,
        loadings=loadings,
        scores=scores,
    )


def _end(loadings: np.ndarray, n: int) -> np.ndarray:
    """The highest, less those too near zero to belong to this end."""
    high = np.flatnonzero(loadings > 0.02 * np.abs(loadings).max())
    return high[np.argsort(-loadings[high], kind="stable")[:n]]
