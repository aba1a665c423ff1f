"""Which of a word's neighbours come back when the texts are resampled."""

import warnings
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import (
    EvidenceOptions,
    cautions,
    nearest_words,
    order_columns,
    ranking_method,
    weighted,
)
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.stability.bootstrap import Runs, drawn_length, resampled_runs, runs_prefix, training_texts
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import WORD_LIMIT, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.training.settings import Settings
from wvexplorer.training.train import train
from wvexplorer.vectors.arithmetic import best, row_lengths
from wvexplorer.vectors.embedding import Embedding

_METHOD = "A neighbour’s stability is how often it recurs in models of resampled texts."
STEADY = 0.8  # the share of the runs in which a neighbour must recur to be called steady
_ENOUGH_RUNS = 10
_INTERVAL = "From Low to High lie 95% of the runs."


@dataclass(frozen=True)
class StabilityOptions(EvidenceOptions):
    n: int = option(
        10,
        "Neighbours",
        "How many neighbours to list, and to look for in each run.",
        phrase=WORD_LIMIT,
        low=1,
        high=200,
    )
    runs: int = option(20, "Runs", "How many times to retrain on resampled texts.", phrase="{} runs", low=2, high=200)


@dataclass(frozen=True, eq=False, kw_only=True)
class Stability(Result):
    word: str
    runs: int
    cosines: np.ndarray  # one row a run and one column a neighbour; NaN where the run lacks either word


@procedure(_METHOD, ranking_method)
def stability(
    corpus: Corpus,
    word: str,
    options: StabilityOptions | None = None,
    settings: Settings | None = None,
    *,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> Stability:
    """Train a model, retrain it on resampled documents, and count how often each of the word's neighbours recurs."""
    options, progress = options or StabilityOptions(), progress or Progress()
    model = train(corpus, settings or Settings(), progress=progress)
    model.direction(word)  # an unknown word is refused before the runs
    runs = resampled_runs(model, options.runs, progress, cache=cache)
    return neighbour_stability(model, word, runs, options.n, options.pure, progress=progress)


@procedure(_METHOD, ranking_method)
def neighbour_stability(
    model: Embedding, word: str, runs: Runs, n: int = 10, pure: bool = False, *, progress: Progress | None = None
) -> Stability:
    """The same from runs that are already made, which serve any number of words."""
    progress, row = progress or Progress(), model.row(word)
    word = model.words[row]
    length = drawn_length(training_texts(model))
    if not runs or runs_prefix(runs.model.provenance) != runs_prefix(model.provenance):
        raise UserError("There are no resampled runs of this model; make some first.")
    rows, own = nearest_words(model, model.direction(word), n, [row], pure=pure)
    cosines, recurring, lacking = np.full((len(runs), len(rows)), np.nan), np.zeros(len(model), np.int64), 0
    for number in progress.each(range(len(runs)), "Reading the runs"):
        vectors = runs.vectors(number).astype(np.float32, copy=False)
        lengths = row_lengths(vectors)  # half precision leaves them a little off 1
        present = lengths > 0
        if not present[row]:
            lacking += 1
            continue
        scores = (vectors @ vectors[row] / np.where(present, lengths * lengths[row], np.nan)).clip(-1, 1)
        present[row] = False
        recurring[best(weighted(model, scores, pure=pure), n, present)] += 1
        cosines[number] = scores[rows]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # a word that no run has reads "no data"
        low, middle, high = np.nanpercentile(cosines, [2.5, 50, 97.5], axis=0).astype(np.float32).reshape(3, -1)

    times, of_runs = recurring[rows], f"of {counted(len(runs), 'run')}"
    table = Table(
        Column("word", [model.words[each] for each in rows], "word"),
        Column("cosine", own, "number", help="In the model itself."),
        Column("low", low, "number", help=_INTERVAL),
        Column("high", high, "number", help=_INTERVAL),
        Column("share", times / len(runs), "percent", help=f"Of the runs that have it in the top {n}."),
        Column("recurs", [f"in the top {n} in {each} {of_runs}" for each in times]),
        Column("median", middle, "number", help="The cosine in a typical run."),
        *order_columns(model, own, rows, pure, bar=False),
    )
    steady = int((times >= STEADY * len(runs)).sum())
    recurring[rows] = 0
    others = ", ".join(model.words[each] for each in best(recurring, 5, recurring * 2 > len(runs)))
    rest = "" if steady == len(rows) else f"; {'the rest' if steady else 'they'} depend on the choice of texts"
    notes = (
        *cautions(model),
        len(runs) < _ENOUGH_RUNS and f"Fewer than {_ENOUGH_RUNS} runs give only a rough idea.",
        lacking and f"“{word}” was too rare to learn in {lacking} {of_runs}, which count against every neighbour.",
        others and f"Not listed, but in the top {n} in most runs: {others}.",
        (own > high).any() and "A cosine above High is closer in the model than in nearly every run.",
        length and f"The documents are too few to resample, so passages of about {length:,} tokens were drawn.",
    )
    return Stability(
        title=f"Stability of the neighbours of “{word}”",
        table=table,
        summary=f"{steady or 'None'} of these {len(rows)} neighbours {'stay' if steady > 1 else 'stays'} in the top "
        f"{n} in at least {STEADY:.0%} {of_runs} on resampled texts{rest}.",
        notes=tuple(note for note in notes if isinstance(note, str) and note),
        word=word,
        runs=len(runs),
        cosines=cosines,
    )
