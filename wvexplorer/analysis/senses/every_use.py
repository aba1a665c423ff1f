"""Carry the senses of a sample to every use of the word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.senses.edits import Sorting
from wvexplorer.analysis.senses.senses import SenseOptions, as_sorted, senses_among, senses_method
from wvexplorer.analysis.senses.teaching import CLASSIFIER
from wvexplorer.analysis.senses.uses import confidence_column, lines_with, read_uses, senses_key, use_vectors
from wvexplorer.analysis.texts.concordance import Concordance, concordance
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import MISSING, Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.vectors.embedding import Embedding

MOST_USES = 50_000


@dataclass(frozen=True, eq=False, kw_only=True)
class SenseLines(Result):
    """The table has every use, in the order of the texts."""

    word: str
    documents: np.ndarray
    labels: np.ndarray  # each line's row in the overview, or -1 where there is no data
    overview: Table  # a row a sense
    places: Mapping[str, Sequence[int]]  # by sense, as `concordance`, `collocates` and `frequency` take them


def _all_lines(corpus: Corpus, word: str, progress: Progress) -> Concordance:
    lines = concordance(corpus, word, progress=progress)
    if len(lines.hits) > MOST_USES:
        raise UserError(f"“{word}” has over {MOST_USES:,} uses, too many to read them all; choose a part of the texts.")
    return lines


def all_vectors(
    corpus: Corpus, word: str, model: Embedding | None, options: SenseOptions, *, cache: Cache, progress: Progress
) -> np.ndarray | None:
    """The long part, which does not depend on the sorting. None if the sample holds every use."""
    return _vectors(_all_lines(corpus, word, progress), word, model, options, cache, progress)


def _vectors(
    lines: Concordance, word: str, model: Embedding | None, options: SenseOptions, cache: Cache, progress: Progress
) -> np.ndarray | None:
    if len(lines.hits) <= options.uses:
        return None
    corpus, uses = lines.corpus, read_uses(lines, np.arange(len(lines.hits)), options, progress)
    return use_vectors(corpus, uses, model, options, cache, progress, f"{senses_key(corpus, word)}/all")[0]


@procedure(senses_method, f"The uses outside the sample were classified {CLASSIFIER}.")
def sense_lines(
    corpus: Corpus,
    word: str,
    model: Embedding | None = None,
    options: SenseOptions | None = None,
    examples: Path | None = None,
    *,
    sorting: Sorting | None = None,
    checks: Sequence[int] = (),
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> SenseLines:
    """The lines of the sample have the senses that `word_senses` gives them, and all others follow the same lines."""
    options, progress, word = options or SenseOptions(), progress or Progress(), word.strip()
    lines = _all_lines(corpus, word, progress)
    sample = senses_among(lines, word, model, options, examples, sorting, checks, cache, progress)
    if len(sample.sorting) < 2:
        raise UserError(f"“{word}” is not sorted into senses; give examples of two, or ask for a number of senses.")
    addresses, names = corpus.store.addresses(lines.hits.firsts), list(sample.sorting)
    labels, confidence = np.full(len(addresses), -1), np.full(len(addresses), np.nan)
    if (vectors := _vectors(lines, word, model, options, cache, progress)) is not None:
        following = set(sample.places[sample.confidence < 1].tolist())
        given = {name: [place for place in held if place not in following] for name, held in sample.sorting.items()}
        names, labels, confidence, _ = as_sorted(given, addresses, vectors)
    order = np.argsort(addresses)
    sampled = order[np.searchsorted(addresses, sample.places, sorter=order)]
    labels[sampled], confidence[sampled] = sample.labels, sample.confidence
    names = max(names, list(sample.names), key=len)  # either may end in the unsorted lines
    sizes, senses = np.bincount(labels[labels >= 0], minlength=len(names)), [*names, MISSING]
    return SenseLines(
        title=f"Every use of “{word}”, by sense",
        table=lines_with(lines, np.arange(len(labels)), [senses[i] for i in labels], confidence_column(confidence)),
        summary=f"All {counted(len(labels), 'use')}, following {sample.summary}",
        notes=sample.notes,
        word=word,
        documents=lines.documents,
        labels=labels,
        overview=Table(
            Column("sense", names),
            Column("uses", sizes, "count"),
            Column("share", sizes / max(1, sizes.sum()), "percent"),
        ),
        places={name: addresses[labels == i].tolist() for i, name in enumerate(names)},
    )
