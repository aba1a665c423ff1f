"""A model for each period of the Google Books n-grams, by the trainers that need only counts."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import MIN_COUNT, SEED, WORD_LIMIT, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.version import __version__
from wvexplorer.base.wording import listed
from wvexplorer.corpus.counts.ngrams import TOKENISER, NgramCounts, Span
from wvexplorer.training.defaults import resolve
from wvexplorer.training.settings import ALGORITHMS, Settings
from wvexplorer.vectors.embedding import Embedding

_THIN = 10  # a period this many times smaller than the median would drag all others down to its size


@dataclass(frozen=True)
class NgramOptions(Options):
    period_length: int = option(
        10, "Years in a period", "Each period gets a model.", phrase="periods of {} year{s}", low=1, high=10_000
    )
    first_year: int | None = option(
        None, "From the year", "Earlier years are left out.", phrase="the years from {plain}", low=0, high=9999
    )
    last_year: int | None = option(
        None, "To the year", "Later years are left out.", phrase="the years up to {plain}", low=0, high=9999
    )
    algorithm: str = option(
        "svd",
        "Method",
        "N-grams give counts, not running text.",
        phrase="",
        choices={name: ALGORITHMS[name] for name in ("svd", "glove")},
    )
    equal_size: bool = option(
        True,
        "Equal sizes",
        "Sample each period down to the size of the smallest, so that their models can be compared.",
        phrase={True: "each period sampled down to the size of the smallest"},
    )
    dim: int = option(
        100, "Dimensions", "How many numbers describe each word.", phrase="{} dimensions", low=2, high=1000
    )
    min_count: int = option(
        5, "Minimum count", "In each period; rarer words are left out.", phrase=MIN_COUNT, low=1, high=10**9
    )
    max_words: int = option(
        50_000,
        "Most words",
        "The most frequent of each period. Memory grows with it.",
        phrase=WORD_LIMIT,
        low=2,
        high=500_000,
    )
    seed: int = option(1, "Seed", "The same seed gives the same models.", phrase=SEED, low=0, high=2**31 - 1)


def train_ngrams(
    paths: str | Path | Sequence[str | Path],
    *,
    name: str = "N-grams",
    progress: Progress | None = None,
    **settings: Any,
) -> list[Embedding]:
    """Models in order of time, from files or folders of n-grams. The keywords are the fields of `NgramOptions`."""
    options, progress = NgramOptions().replace(**settings), progress or Progress()
    files = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    years = range(options.first_year or 0, (9999 if options.last_year is None else options.last_year) + 1)
    ngrams = NgramCounts(files, options.period_length, years, progress)
    sizes = {
        span: int(ngrams.word_counts(span, progress).sum()) for span in progress.each(ngrams.spans, "Counting words")
    }
    least = max(1, np.median(list(sizes.values())) / _THIN if options.equal_size else 0)
    kept = {span: size for span, size in sizes.items() if size >= least}
    source = {
        "files": len(ngrams.files),
        "version": ngrams.version,
        "order": ngrams.order,
        "options": options.to_dict(),
    }
    source["series"] = hashlib.sha256(json.dumps([source, ngrams.files, list(sizes.values())]).encode()).hexdigest()[
        :20
    ]
    models = {}
    for span in progress.each(kept, "Training a model for each period"):
        share = min(kept.values()) / kept[span] if options.equal_size else 1
        if model := _train(ngrams, span, share, options, source, progress.part()):
            models[span] = model.replace(name=f"{name} {span.label}")
    if not models:
        raise UserError("No period has enough words to learn from; lower the minimum count, or add more files.")
    small = [span.label for span in sizes if span not in models]
    for note in ngrams.notes + (
        [f"Left out, with too little text beside the others: {listed(small)}."] if small else []
    ):
        progress.notice(note)
    return list(models.values())


def _train(
    ngrams: NgramCounts, span: Span, share: float, options: NgramOptions, source: dict[str, Any], progress: Progress
) -> Embedding | None:
    """The model's counts are those of the whole period, whatever `share` of it is learned from."""
    from wvexplorer.training.kernels.from_pairs import learn_from_pairs

    counts = ngrams.word_counts(span, progress)
    chosen = np.argsort(-counts, kind="stable")[
        : min(options.max_words, np.count_nonzero(counts * share >= options.min_count))
    ]
    window, tokens = ngrams.order - 1, int(counts.sum())
    settings = resolve(Settings.pick(options.to_dict() | {"window": window}), round(tokens * share))
    weights = 1 / np.arange(1, window + 1) if options.algorithm == "glove" else np.ones(window)
    pairs = ngrams.pairs(span, chosen, weights, share, options.seed, progress)
    if not pairs.nnz:
        return None
    vectors = learn_from_pairs(pairs, counts[chosen], settings, progress)
    provenance = {
        "version": __version__,
        "ngrams": source | {"period": span.label, "years": [span.first, span.last], "tokens": tokens},
        "tokeniser": TOKENISER.to_dict(),
        "settings": settings.in_use(),
    }
    return Embedding([ngrams.words[i] for i in chosen.tolist()], vectors, counts[chosen], provenance=provenance)
