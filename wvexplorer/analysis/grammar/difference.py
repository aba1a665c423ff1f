"""Two word sketches side by side: of two words, or of one word in two groups."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from wvexplorer.analysis.compare.rates import RateTest, Sums
from wvexplorer.analysis.compare.sides import Comparison, Side, SideOptions, comparison, together_method
from wvexplorer.analysis.compare.units import Units, passage_notes
from wvexplorer.analysis.grammar.sketch import (
    LOG_DICE,
    METHOD,
    RELATION,
    Sketch,
    SketchOptions,
    Tally,
    cautions,
    in_order,
    tally,
)
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.collocates import log_likelihood
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import describe
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions

_CLEAR = 10.83  # the log-likelihood at p = 0.001
_LEVEL = 0.05  # of the test over documents


@dataclass(frozen=True, eq=False, kw_only=True)
class SketchDifference(Sketch):
    queries: tuple[str, str]
    sides: tuple[Side, Side]  # the texts in which each was counted
    compared: Comparison


@procedure(
    METHOD,
    "A collocate's shares of a relation in the two sketches were compared by log-likelihood (Dunning 1993). It was "
    "called typical of one if p < 0.001, and if p < 0.05 in a quasi-likelihood F test with documents as the units.",
    together_method,
    idle=lambda given: [each.name for each in describe(GroupOptions)] if given.get("other") else (),
)
def sketch_difference(
    corpus: Corpus,
    word: str,
    other: str | None = None,
    options: SketchOptions | None = None,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    *,
    progress: Progress | None = None,
) -> SketchDifference:
    """Against an `other` word in the same texts, or else against itself in another group or a reference corpus.

    Of several groups, the first is set against the rest unless `sides` says otherwise.
    Each relation lists the `n` strongest collocates of either, from those typical of the first to those of the second.
    """
    options, progress = options or SketchOptions(), progress or Progress()
    queries = word.strip(), (other or "").strip() or word.strip()
    if other and other.strip():
        if (sides and sides.group) or reference is not None:
            raise UserError("Both a second word and a group were given; compare two words, or one in two groups.")
        first, second = (Side(query, corpus, np.arange(corpus.n_documents)) for query in queries)
        compared, title = Comparison((first, second)), f"“{queries[0]}” against “{queries[1]}”"
    else:
        compared = comparison(corpus, groups, sides, reference, progress).against_rest(0)
        (first, second), title = compared.sides, f"“{queries[0]}”, {compared.title}"
    a, b = (
        tally(side.corpus, query, options, _documents(side), progress)
        for side, query in zip((first, second), queries, strict=True)
    )
    rows = [row for relation in in_order(a, b) for row in _rows(relation, a, b, options)]
    relations, words, *numbers = ([row[i] for row in rows] for i in range(7))
    labels, units = (first.label, second.label), [Units.of(first), Units.of(second)]
    evidence = np.array(numbers[4])
    clear = abs(evidence) >= _CLEAR
    for relation in set(compress(relations, clear)):
        tested = np.flatnonzero(clear & (np.array(relations) == relation))
        sums = [_sums(relation, *side, [words[i] for i in tested]) for side in zip((a, b), units, strict=True)]
        clear[tested] = RateTest.of(sums).p_values() < _LEVEL
    table = Table(
        Column("relation", relations, help=RELATION),
        Column("word", words, "word"),
        *(Column(f"count_{i + 1}", np.array(numbers[i], np.int64), "count", labels[i]) for i in (0, 1)),
        *(
            Column(f"log_dice_{i + 1}", np.array(numbers[2 + i]), "number", f"logDice, {labels[i]}", LOG_DICE, 2, True)
            for i in (0, 1)
        ),
        Column(
            "log_likelihood",
            evidence,
            "number",
            "Log-likelihood",
            "The evidence that it takes a larger share of the relation on one side; negative for the second.",
            digits=1,
        ),
        Column(
            "typical_of",
            [labels[int(score < 0)] if named else "" for score, named in zip(evidence, clear, strict=True)],
            help="Named where the log-likelihood is beyond 10.83 (p < 0.001), and that holds across documents.",
        ),
    )
    uses = [counted(int(each.uses.sum()), "use") for each in (a, b)]
    notes = cautions(queries[0], a, options) + (cautions(queries[1], b, options) if queries[0] != queries[1] else [])
    return SketchDifference(
        query=word,
        queries=queries,
        sides=(first, second),
        compared=compared,
        options=options,
        title=f"Sketch difference of {title}",
        table=table,
        summary=f"{title}: {uses[0]} and {uses[1]}. Each relation runs from the collocates of the first to those of "
        "the second.",
        notes=tuple(dict.fromkeys([*notes, *compared.notes, *passage_notes(units)])),
    )


def _documents(side: Side) -> np.ndarray | None:
    return None if len(side.documents) == side.corpus.n_documents else side.documents


def _rows(relation: str, a: Tally, b: Tally, options: SketchOptions) -> list[tuple[Any, ...]]:
    """The two corpora may number their words differently."""
    strongest = dict.fromkeys(each.corpus.words[i] for each in (a, b) for i in each.strongest(relation, options))
    (counts_a, scores_a), (counts_b, scores_b) = (_scored(relation, each, list(strongest)) for each in (a, b))
    size = a.size(relation)
    evidence = log_likelihood(counts_a, size, counts_a + counts_b, size + b.size(relation))
    columns = list(strongest), counts_a, counts_b, scores_a, scores_b, evidence
    return [(relation, *(column[i] for column in columns)) for i in np.argsort(-evidence, kind="stable")]


def _scored(relation: str, side: Tally, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    ids = _ids(side, words)
    counts = side.counts(relation, ids)
    return counts, side.log_dice(relation, ids, counts)


def _ids(side: Tally, words: list[str]) -> np.ndarray:
    return np.array([side.corpus.index.get(word, -1) for word in words], np.int64)


def _sums(relation: str, side: Tally, units: Units, words: list[str]) -> Sums:
    """A document's length is the number of its pairs in this relation."""
    pairs = np.flatnonzero(side.pairs.relations == side.pairs.names.index(relation))
    holding = units.holding(side.pairs.hits.take(pairs))
    items, found = np.nonzero(_ids(side, words)[:, None] == side.partners[pairs])
    return Sums.of(units.counts(items, holding[found], len(words)), np.bincount(holding, minlength=len(units.lengths)))
