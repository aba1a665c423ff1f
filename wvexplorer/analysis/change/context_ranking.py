"""Rank words by how far their contexts lie apart on two sides, all placed in one model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.analysis.change.contexts import Placer, WordUses, ids_in, sample_uses, word_counts
from wvexplorer.analysis.change.design import Design
from wvexplorer.analysis.change.distance import FEWEST_BLOCKS, Blocks, difference, tested
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.change.survey import (
    NEGLIGIBLE,
    Sample,
    SurveyOptions,
    Verdicts,
    chosen_words,
    judged,
    survey,
    survey_notes,
)
from wvexplorer.analysis.compare.rates import RateTest, Sums, log_ratio
from wvexplorer.analysis.compare.sides import Comparison, Side
from wvexplorer.analysis.compare.units import Units
from wvexplorer.base.cache import Arrays, cached
from wvexplorer.base.compute.threads import in_parallel
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.counts.matrices import term_document
from wvexplorer.corpus.passes import DROPPED
from wvexplorer.vectors.arithmetic import unit_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BLOCKS = 24  # on each side
NEIGHBOURS, OFFERED = 6, 10_000  # for each side of a word, from among so many of the commonest words
_FEW_TEXTS = 12
_MOST_USES = 600  # of a word, on each side
DISTANCE_HELP = "Between its mean contexts, corrected for sample size: 0 is the same use, and near 1 is unrelated."


@dataclass(frozen=True, eq=False)
class ContextRanking:
    """`found` has a value for each of the words shown."""

    words: list[str]
    verdicts: Verdicts
    found: Arrays
    notes: tuple[str, ...]

    def kinds(self, level: float) -> np.ndarray:
        frequency = (self.found["rate_q"] <= level) & (np.abs(self.found["log_ratio"]) >= 1)
        differs, beyond = self.found["differs"] <= level, self.found["excess"] > NEGLIGIBLE
        perhaps = differs & beyond & (self.found["excess"] > self.found["error"])
        reasons = [self.verdicts.q <= level, perhaps, frequency, differs & ~beyond]
        return np.select(reasons, ["meaning", "perhaps meaning", "frequency", "style"], "")

    def table(self, labels: Sequence[str], level: float, placer: Placer) -> Table:
        order, names = self.verdicts.order, list(enumerate(zip(("first", "second"), labels, strict=True)))
        found = {name: values[order] for name, values in self.found.items()}
        near = found["near"]
        shared = ((near[:, 0, :, None] == near[:, 1, None]) & (near[:, 0, :, None] >= 0)).sum(axis=(1, 2))
        return Table(
            Column("word", [self.words[row] for row in order.tolist()], "word"),
            self.verdicts.score_column(),
            self.verdicts.significant(level),
            Column("kind", self.kinds(level)[order].tolist(), label="Differs in"),
            Column("distance", found["distance"], "number", help=DISTANCE_HELP),
            Column("control", found["control"], "number", help="The distance that style would give."),
            Column("cosine", found["cosine"], "number", digits=2, help="Between its mean contexts, uncorrected."),
            Column("overlap", shared / NEIGHBOURS, "percent", help="The share of its neighbours that both sides have."),
            *self.verdicts.columns(),
            *(Column(f"count_{name}", found["counts"][:, i], "count", f"Uses, {side}") for i, (name, side) in names),
            Column(
                "log_ratio", found["log_ratio"], "number", digits=1, help="1 is twice as frequent on the first side."
            ),
            *(
                Column(f"near_{name}", list(map(placer.spelled, near[:, i])), label=f"Near it, {side}")
                for i, (name, side) in names
            ),
        )


def rank_contexts(
    compared: Comparison,
    design: Design,
    placer: Placer,
    options: SurveyOptions,
    named: Sequence[str] | None,
    progress: Progress,
) -> ContextRanking:
    """The most frequent words that have enough uses on each side, or else the `named` ones."""
    corpus, second = placer.corpus, design.second
    own_ids = [ids_in(side.corpus, corpus) for side in compared.sides]
    counts = [side_counts(side, corpus) for side in compared.sides]
    where = "in both “{}” and “{}”".format(*compared.labels)
    chosen = chosen_words(corpus, np.minimum(*counts), options, named, where)
    ids, shown = chosen.ids, chosen.shown

    def sample(i: int) -> WordUses:
        side = compared.sides[i]
        return sample_uses(side.corpus, side.documents, own_ids[i][ids], _MOST_USES, progress)

    def measure(sampled: list[Blocks], steadied: list[Blocks]) -> Arrays:
        whole, p = tested(blocks := sampled[0], second)
        if design.passages:  # which are no independent units
            p[:] = np.nan
        ends = np.stack([blocks.mean(~second), blocks.mean(second)], axis=1)
        own, _ = difference(steadied[0], second)
        return {**vars(own), "p": p, "distance": whole.distance(placer.softening), "ends": ends}

    uses = list(in_parallel(sample, range(2)))
    found = survey([Sample(design, uses, second.astype(int))], placer, measure, progress)
    both, ends = np.column_stack(counts)[ids], found["ends"][shown]
    verdicts, excess, error = judged(found, placer.softening, 2 / (1 / both).sum(axis=1), chosen)
    ids = ids[shown]
    rates = [rate_sums(side, own[ids], progress) for side, own in zip(compared.sides, own_ids, strict=True)]
    near = [
        placer.nearest(ends[:, i], offered_counts(side, corpus, progress), ids[:, None], NEIGHBOURS)
        for i, side in enumerate(compared.sides)
    ]
    details = {
        "distance": found["distance"][shown],
        "control": found["distance"][shown] - excess,
        "excess": excess,
        "error": error,
        "differs": benjamini_hochberg(found["p"][shown]),
        "cosine": np.einsum("ij,ij->i", unit_rows(ends[:, 0]), unit_rows(ends[:, 1])),
        "counts": both[shown],
        "log_ratio": log_ratio(*rates),
        "rate_q": benjamini_hochberg(RateTest.of(rates).p_values()),
        "near": np.stack(near, axis=1),
    }
    return ContextRanking(
        [corpus.words[each] for each in ids.tolist()],
        verdicts,
        details,
        (*design.notes, *survey_notes(design.fewest_units() >= FEWEST_BLOCKS, options, chosen), *placer.notes),
    )


def side_counts(side: Side, corpus: Corpus) -> np.ndarray:
    """A side's uses of each word of `corpus`."""
    return np.append(word_counts(side.corpus, side.documents), 0)[ids_in(side.corpus, corpus)]


def offered_counts(side: Side, corpus: Corpus, progress: Progress) -> np.ndarray:
    """Its uses of the words that may be neighbours.

    Of a few texts, the one that has most of a word does not count, lest a novel's characters be all words' neighbours.
    """

    def count() -> np.ndarray:
        counts = side_counts(side, corpus)[:OFFERED]
        if 1 < side.count(side.unit) <= _FEW_TEXTS:
            by_unit, _ = _by_unit(side, ids_in(side.corpus, corpus)[:OFFERED], progress)
            return counts - by_unit.toarray().max(axis=1).astype(int)
        return counts.copy()

    return cached(side.corpus, ("offered", corpus.hash, side.unit, side.documents.tobytes()), count, progress)


def rate_sums(side: Side, ids: np.ndarray, progress: Progress) -> Sums:
    """Of these words of the side's corpus, over its units; -1 is a word that it lacks."""
    return Sums.of(*_by_unit(side, ids, progress))


def _by_unit(side: Side, ids: np.ndarray, progress: Progress) -> tuple["csr_array", np.ndarray]:
    """The words' counts in each unit, and its length."""
    numbers = np.full(len(side.corpus.frequencies) + 2, DROPPED, np.int32)
    numbers[ids[ids >= 0]] = np.flatnonzero(ids >= 0)
    units = Units.of(side)
    return (term_document(*units.stream(numbers[side.corpus.type_ids]), len(ids), progress), units.lengths)
