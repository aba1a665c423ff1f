"""How far a list of neighbours can be trusted: the rule that keeps rare words from leading it, and its cautions.

A rare word's vector fits the few contexts that it happened to have, so some of the many rare words are near any word
by chance. Every list therefore ranks by the cosine shrunk towards zero, the more so the fewer uses a word has.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.expression import list_vector
from wvexplorer.analysis.procedure import Given
from wvexplorer.base.cache import cached
from wvexplorer.base.options import Options, option
from wvexplorer.base.table import Column
from wvexplorer.training.plan import SMALL_CORPUS
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

HALF_WEIGHT = 5  # the uses at which a cosine counts half
RULE = f"cosine × uses / (uses + {HALF_WEIGHT})"
_ALIKE = 0.9  # the typical size of a cosine, above which a model tells no words apart
_SAMPLED_WORDS = 200


@dataclass(frozen=True, kw_only=True)
class EvidenceOptions(Options):
    pure: bool = option(
        False, "Pure cosine", f"Rank by the cosine alone, with all rare words, not by {RULE}.", phrase=""
    )


def shrinkage(counts: np.ndarray) -> np.ndarray:
    return np.divide(counts, counts + HALF_WEIGHT, dtype=np.float32)


def evidence(model: Embedding, pure: bool = False) -> np.ndarray | None:
    """What each word's cosine is multiplied by in a ranking. None where the ranking is by the cosine alone."""
    counts = None if pure else model.counts
    return None if counts is None else cached(model, "evidence", lambda: shrinkage(counts))


def weighted(model: Embedding, cosines: np.ndarray, rows: np.ndarray | None = None, pure: bool = False) -> np.ndarray:
    """What to rank by. The last axis of `cosines` runs over `rows`, or else over all words."""
    weights = evidence(model, pure)
    return cosines if weights is None else cosines * (weights if rows is None else weights[rows])


def nearest_words(
    model: Embedding,
    vector: np.ndarray,
    n: int,
    exclude: Iterable[int] = (),
    allowed: np.ndarray | None = None,
    pure: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that lead a list, and their true cosines."""
    return model.nearest(vector, n, exclude, allowed, evidence(model, pure))


def neighbours_of(model: Embedding, word: str, n: int, pure: bool = False) -> list[tuple[str, float]]:
    """As `most_similar`, in the order of a list."""
    vector, words, _ = list_vector(model, word)
    rows, cosines = nearest_words(
        model, vector, n, [model.index[each] for each in words if each in model.index], pure=pure
    )
    return [(model.words[row], cosine) for row, cosine in zip(rows.tolist(), cosines.tolist(), strict=True)]


def order_columns(
    model: Embedding, cosines: np.ndarray, rows: np.ndarray, pure: bool, bar: bool = True
) -> list[Column]:
    """The column that gives a list its order, if the cosine does not."""
    if evidence(model, pure) is None:
        return []
    help = f"The list's order: {RULE}, so that a rare word needs a higher cosine."
    return [Column("weighted", weighted(model, cosines, rows), "number", help=help, bar=bar)]


def ranked_by(model: Embedding, pure: bool = False) -> str:
    return "cosine" if evidence(model, pure) is None else RULE


def ranking_method(given: Given) -> str:
    """How the lists were ordered, where there were counts to weight by."""
    sources = [each for value in given.values() for each in (value if isinstance(value, list | tuple) else [value])]
    if given.get("measure") == "dot" or all(getattr(each, "counts", None) is None for each in sources):
        return ""
    if given.get("pure"):
        return "Neighbours were ranked by their cosine alone."
    return (
        f"Where word counts were known, neighbours were ranked by {RULE}, so that rare words could not lead a list by "
        "chance; any cosines reported are unweighted."
    )


def cautions(model: Embedding) -> list[str]:
    """Why none of this model's lists should be believed, if there is a reason."""
    notes = []
    if (typical := cached(model, "typical cosine", lambda: _typical_cosine(model))) > _ALIKE:
        notes.append(
            f"This model tells no words apart: any two have a cosine of about {typical:.2f}, so its lists mean little."
        )
    tokens = model.provenance.get("corpus", {}).get("tokens") or (0 if model.counts is None else model.counts.sum())
    if 0 < tokens < SMALL_CORPUS:
        notes.append(f"This model learned from only {tokens:,} tokens, too few to tell most words apart.")
    if model.partial:
        notes.append("This model's training was stopped before the end.")
    return notes


def named_cautions(models: Iterable[Embedding]) -> list[str]:
    """The same for several models side by side."""
    return [note.replace("This model", f"“{model.name}”", 1) for model in models for note in cautions(model)]


def _typical_cosine(model: Embedding) -> float:
    """The root mean square, so that words on one line count as alike whichever way they point."""
    rows = np.flatnonzero(model.has_data)
    unit = unit_rows(model.vectors[rows[:: max(1, len(rows) // _SAMPLED_WORDS)]])
    cosines = (unit @ unit.T)[np.triu_indices(len(unit), 1)]
    return float(np.sqrt(np.square(cosines).mean())) if len(cosines) else 0.0
