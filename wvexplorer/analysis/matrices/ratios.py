"""GloVe's motivating table: how much likelier each context is near one word than near another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.matrices.choosing import choose_words, one_word
from wvexplorer.analysis.matrices.grid import CellOptions, Grid, whole_grid
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.collocates import log_likelihood
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import WINDOW, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus

_ALIKE, _APART = 1.25, 2  # a ratio within the first factor of 1, or beyond the second


@dataclass(frozen=True)
class RatioOptions(Options):
    window: int = option(5, "Window", "How many words on each side count as context.", phrase=WINDOW, low=1, high=100)
    n: int = option(
        8,
        "Contexts a side",
        "How many to list for each word.",
        phrase="{} context{s} for each word",
        low=1,
        high=10_000,
        advanced=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratios(Result):
    grid: Grid  # the two words by the listed contexts
    ratios: np.ndarray
    sides: np.ndarray  # 0 or 1 for the word that a context prefers, or 2


@procedure(
    "Two words’ contexts were compared by the ratio of their probabilities (Pennington et al. 2014), and chosen "
    "by log-likelihood (Dunning 1993)."
)
def probability_ratios(
    corpus: Corpus,
    first: str,
    second: str,
    contexts: Sequence[str] | None = None,
    options: RatioOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Ratios:
    """P(k | first) / P(k | second) for the given contexts k, or else for those that part the words best."""
    options, progress = options or RatioOptions(), progress or Progress()
    pair = np.array([one_word(corpus, first), one_word(corpus, second)])
    first, second = (corpus.words[i] for i in pair)
    if first == second:
        raise UserError(f"Both words are “{first}”; give two different words to compare.")
    grid = replace(whole_grid(corpus, CellOptions("cooccurrence", window=options.window), progress), rows=pair)
    counts, notes = grid.counts(progress), list(grid.notes)
    totals = counts.sum(axis=1)
    if not totals.all():
        raise UserError(f"“{grid.word(int(totals.argmin()))}” always stands alone in its sentence; try another word.")
    both = counts.sum(axis=0)
    evidence = log_likelihood(counts[0], totals[0], both, totals.sum())
    shares = counts / totals[:, None] + (counts.min(axis=0) == 0) / totals.sum()
    ratios = np.where(both > 0, shares[0] / shares[1], np.nan)
    factors = np.maximum(ratios, 1 / ratios)
    alike = (factors < _ALIKE) | (both == 0)
    if contexts:
        ids = choose_words(corpus, contexts, notes)
    else:
        sides = [_best(np.where(factors >= _APART, sign * evidence, 0), options.n) for sign in (1, -1)]
        ids = np.concatenate([*sides, _best(np.where(alike, counts.min(axis=0), 0), (options.n + 3) // 4)])
        ids = ids[np.argsort(-ratios[ids], kind="stable")]
    table = Table(
        Column("context", [corpus.words[i] for i in ids], "word"),
        Column(
            "ratio",
            ratios[ids],
            "number",
            help="The first probability over the second.",
        ),
        *(
            Column(
                f"p_{name}",
                counts[i, ids] / totals[i],
                "number",
                f"P(· | {word})",
                f"The share of the words near “{word}”.",
                digits=5,
            )
            for i, (name, word) in enumerate((("first", first), ("second", second)))
        ),
        Column("count_first", counts[0, ids], "count", first, f"How often it is near “{first}”."),
        Column("count_second", counts[1, ids], "count", second, f"How often it is near “{second}”."),
        Column("log_likelihood", np.abs(evidence[ids]), "number", "G²", "The evidence for a difference.", digits=1),
    )
    if not contexts and not (factors >= _APART).any():
        notes.append("No context is twice as likely near one of these words as near the other.")
    if not counts[:, ids].all():
        notes.append("Where one count is 0, the ratio is estimated by sharing one more use between the two words.")
    return Ratios(
        title=f"Contexts of “{first}” against “{second}”",
        table=table,
        summary=f"A large ratio marks “{first}”, a small one marks “{second}”, and one near 1 does not part them.",
        notes=tuple(notes),
        grid=replace(grid, columns=ids),
        ratios=ratios[ids],
        sides=np.where(alike[ids], 2, ratios[ids] < 1),
    )


def _best(scores: np.ndarray, n: int) -> np.ndarray:
    positive = np.flatnonzero(scores > 0)
    return positive[np.argsort(-scores[positive], kind="stable")[:n]]
