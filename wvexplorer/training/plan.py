"""What a run will do, known before it starts: its settings, its vocabulary, its memory and what to beware of."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.compute.memory import free_memory
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.grammar.tags import is_parsed, require_parse
from wvexplorer.training.algorithms import METHODS, SOFTMAX_WORDS
from wvexplorer.training.defaults import blend_views, resolve
from wvexplorer.training.settings import ALGORITHMS, Settings

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

SMALL_CORPUS = 200_000  # tokens
_FEW_DOCUMENTS = 50  # for LSA, which then works on passages
_PROGRAM_BYTES = 350e6


@dataclass(frozen=True)
class Plan:
    settings: Settings  # with nothing left open
    words: int
    tokens: int
    memory: int  # bytes at the peak, erring on the high side
    passage_tokens: int | None  # where the documents are to be cut into passages
    notes: tuple[str, ...]

    @property
    def summary(self) -> str:
        return f"{self.words:,} words from {self.tokens:,} tokens, in at most about {gigabytes(self.memory)} of memory"

    def require_memory(self) -> None:
        free = free_memory() + _PROGRAM_BYTES
        if self.memory > free:
            raise UserError(
                f"{ALGORITHMS[self.settings.algorithm]} would need about {gigabytes(self.memory)} of memory and "
                f"{gigabytes(free)} is free; raise the minimum count, or lower the window or the dimensions."
            )


def gigabytes(size: float) -> str:
    return f"{size / 1e9:.1f} GB"


def _working_bytes(counts: np.ndarray, settings: Any) -> int:
    """What a trainer holds beside the text."""
    values = len(counts) * (settings.dim + 36)
    if settings.algorithm == "blend":
        views = blend_views(settings, int(counts.sum()))
        counted = (views[name] for name in ("positions", "dependencies") if name in views)
        return max(40 * values, *(_working_bytes(counts, each) for each in counted))
    return 16 * values + METHODS[settings.algorithm].memory(counts, settings)


def plan(corpus: "Corpus", settings: Settings) -> Plan:
    """Raises a `UserError` for settings that cannot work on this corpus."""
    chosen: Any = resolve(settings, corpus.n_tokens)
    if METHODS[chosen.algorithm].parsed:
        require_parse(corpus)
    chosen = chosen.replace(dependencies=chosen.dependencies and is_parsed(corpus))
    frequent = int(np.count_nonzero(corpus.frequencies >= chosen.min_count))
    if frequent < 2:
        which = "Only one word occurs" if frequent else "No word occurs"
        raise UserError(f"{which} at least {chosen.min_count} times; lower the minimum count or open more text.")
    if chosen.algorithm == "softmax" and chosen.max_words > SOFTMAX_WORDS:
        raise UserError(f"The full softmax takes at most {SOFTMAX_WORDS:,} words; lower “Most words” or use skip-gram.")
    counts = corpus.frequencies[: min(frequent, chosen.max_words or frequent)]
    tokens, notes, passage_tokens = int(counts.sum()), [], None

    if corpus.n_tokens < SMALL_CORPUS:
        notes.append(
            f"With only {corpus.n_tokens:,} tokens, neighbours are largely chance; "
            "vectors begin to mean much at a few hundred thousand."
        )
    if METHODS[chosen.algorithm].parsed and not is_parsed(corpus):
        notes.append("Some of the documents are not parsed, and nothing is learned from those.")
    if len(counts) < frequent:
        notes.append(f"Only the {len(counts):,} most frequent of {frequent:,} words are included.")
    if chosen.algorithm == "lsa" and corpus.n_documents < max(_FEW_DOCUMENTS, 2 * chosen.dim):
        passage_tokens = min(300, max(10, corpus.n_tokens // (4 * chosen.dim)))
        notes.append(f"LSA needs more documents, so the texts are cut into passages of about {passage_tokens} tokens.")

    memory = _PROGRAM_BYTES + 6 * corpus.n_tokens + 200 * len(corpus.frequencies) + _working_bytes(counts, chosen)
    if chosen.algorithm == "lsa":
        memory += 60 * min(tokens, len(counts) * corpus.n_documents * (1 if passage_tokens is None else tokens))
    return Plan(chosen, len(counts), tokens, int(memory), passage_tokens, tuple(notes))
