"""How differently the sides of a comparison use one word, phrase or list. About ten uses on a side are enough."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from wvexplorer.analysis.change.context_ranking import DISTANCE_HELP, NEIGHBOURS, OFFERED, offered_counts
from wvexplorer.analysis.change.contexts import Placer, WordUses, ids_in, sample_uses, sampled
from wvexplorer.analysis.change.design import Design, DesignOptions, placing_method, two_sides, window_option
from wvexplorer.analysis.change.distance import FEWEST_BLOCKS, difference, tested
from wvexplorer.analysis.change.drift import Drift, usual
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.change.survey import DRIFT_METHOD, NEGLIGIBLE, UNTESTED
from wvexplorer.analysis.compare.sides import (
    REST,
    Comparison,
    Side,
    SideOptions,
    comparison,
    idle_groups,
    together_method,
)
from wvexplorer.analysis.compare.uses import find_uses
from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.parts_of_speech import function_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.texts.concordance import QueryOptions
from wvexplorer.base.cache import cached
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import listed, stated_p
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.search import Hits
from wvexplorer.vectors.embedding import Embedding

_BLOCKS, _YARDSTICK_BLOCKS = 64, 12  # on each side
_MOST_USES = 5000  # on each side
_YARDSTICK_WORDS, _YARDSTICK_USES = 2400, 500
_FEWEST_USES = 5
_LEVEL = 0.05


@dataclass(frozen=True)
class MeaningOptions(QueryOptions, DesignOptions):
    window: int = window_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Meaning(Result):
    """The table has a row for each side."""

    compared: Comparison
    query: str


@procedure(placing_method, DRIFT_METHOD, together_method, ranking_method, idle=idle_groups)
def compare_meaning(
    corpus: Corpus,
    query: str,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    model: Embedding | None = None,
    options: MeaningOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Meaning:
    """Each side's distance from the other, from the rest, or from the first period that has enough uses."""
    options, progress = options or MeaningOptions(), progress or Progress()
    compared = comparison(corpus, groups, sides, reference, progress)
    uses, placer = find_uses(compared, query, options.match, progress), Placer(corpus, model, options.window, progress)
    counts, labels = np.array([len(hits) for hits in uses.hits]), compared.labels
    (ids, yardstick), base = _yardstick(compared, corpus, progress), int(np.argmax(counts >= _FEWEST_USES))
    grammatical = all(
        function_words(side.corpus).take(_words(side.corpus, _as_one_word([hits]).hits), mode="clip").all()
        for side, hits in zip(compared.sides, uses.hits, strict=True)
    )
    function = np.append(grammatical, function_words(corpus)[ids])
    numbers, against, notes = (
        np.full((len(labels), 5), np.nan),
        [""] * len(labels),
        dict.fromkeys((*uses.notes, *compared.notes, *placer.notes)),
    )
    for i in progress.each(range(len(labels)), "Comparing the uses"):
        others = [base] if compared.ordered and len(labels) > 2 else [j for j in range(len(labels)) if j != i]
        if others == [i] or min(counts[i], counts[others].sum()) < _FEWEST_USES:
            continue
        if (len(labels), i) == (2, 1):  # the same comparison again
            numbers[1], against[1] = numbers[0], labels[0]
            continue
        pair = compared.against_rest(i).sides if len(others) > 1 else (compared.sides[i], compared.sides[others[0]])
        found = [_as_one_word([uses.hits[j] for j in each]) for each in ([i], others)]
        design, against[i] = two_sides(pair, options, _BLOCKS), pair[1].label
        numbers[i] = _measured(design, placer, found, [yardstick[side.corpus] for side in pair], function)
        notes |= dict.fromkeys(design.notes)
    distance, low, high, p, control = numbers.T
    q = benjamini_hochberg(p)
    table = Table(
        Column("group", labels, label="Period" if compared.ordered else "Group"),
        Column("uses", counts, "count"),
        Column("documents", [len(unique(hits.documents)) for hits in uses.hits], "count"),
        Column("against", against),
        Column("distance", distance, "number", help=DISTANCE_HELP, digits=2, missing=""),
        Column("low", low, "number", help="The lower end of its 95% interval.", digits=2, missing=""),
        Column("high", high, "number", help="The upper end of its 95% interval.", digits=2, missing=""),
        Column("control", control, "number", help="The distance that style alone would give.", digits=2, missing=""),
        Column("p_value", p, "number", "p", digits=4, missing=UNTESTED),
        Column("q_value", q, "number", "q", "After Benjamini and Hochberg's correction.", 4, missing=UNTESTED),
        Column("neighbours", [_near(placer, *each) for each in zip(compared.sides, uses.hits, strict=True)]),
    )
    if few := [label for label, count in zip(labels, counts, strict=True) if count < _FEWEST_USES]:
        notes[f"Fewer than {_FEWEST_USES} uses are too few to place, as in {listed(few, 5)}."] = None
    if (np.isfinite(distance) & np.isnan(p)).any():
        notes[
            f"A test needs uses in {FEWEST_BLOCKS} independent documents on each side. With fewer, the interval is "
            "over passages: it describes these texts, not others like them."
        ] = None
    return Meaning(
        title=f"The meaning of {uses.title}, {compared.title}",
        table=table,
        summary=_summary(numbers, q, labels[base] if compared.ordered else REST),
        notes=tuple(notes),
        compared=compared,
        query=query,
    )


def _as_one_word(parts: list[Hits]) -> WordUses:
    hits = Hits(*(np.concatenate([getattr(each, name) for each in parts]) for name in ("documents", "firsts", "lasts")))
    kept = np.flatnonzero(sampled(hits.firsts, _MOST_USES / max(len(hits), 1)))
    return WordUses(hits.take(kept), np.zeros(len(kept), np.int64), np.array([len(hits)]))


def _measured(
    design: Design, placer: Placer, uses: list[WordUses], yardstick: list[WordUses], function: np.ndarray
) -> list[float]:
    """The distance, its interval, its p-value, and the distance that the drift and its frequency would give.

    `function` says whether it is a function word, and then whether each word of the `yardstick` is.
    """
    found, p = tested(design.blocks(placer, uses), design.second)
    if found.blocks[0] < FEWEST_BLOCKS:
        design = replace(design, passages=True)
        found, _ = difference(design.blocks(placer, uses), design.second)
    design, softening = replace(design, depth=min(design.depth, _YARDSTICK_BLOCKS)), placer.softening
    word, others = design.blocks(placer, uses), design.blocks(placer, yardstick)
    drift = Drift(others, design.second.astype(int))
    whole, own, rest = (
        difference(each, design.second)[0].distance(softening)
        for each in (word, drift.removed(word), drift.removed(others))
    )
    counts = np.append(sum(each.counts for each in uses), yardstick[0].counts)
    control = whole - own + usual(np.append(np.nan, rest), counts, counts > 0, function)[0]
    return [each[0] for each in (found.distance(softening).clip(0), *found.interval(softening), p, control.clip(0))]


def _yardstick(compared: Comparison, corpus: Corpus, progress: Progress) -> tuple[np.ndarray, dict[Corpus, WordUses]]:
    """Words of all frequencies, and their uses in each corpus; fewer words if there are many sides to measure."""
    usable = max(1, min(OFFERED, int(np.count_nonzero(corpus.frequencies >= 4 * _FEWEST_USES))))
    ids = np.unique(
        (np.linspace(0, 1, max(100, _YARDSTICK_WORDS // len(compared.sides))) ** 2 * (usable - 1)).astype(int)
    )

    def sample(texts: Corpus) -> WordUses:
        return sample_uses(texts, np.arange(texts.n_documents), ids_in(texts, corpus)[ids], _YARDSTICK_USES, progress)

    return ids, {
        each: cached(each, ("yardstick", corpus.hash, len(ids)), partial(sample, each), progress, least=20_000_000)
        for each in dict.fromkeys(side.corpus for side in compared.sides)
    }


def _words(corpus: Corpus, hits: Hits) -> np.ndarray:
    """The ids of the words with which the hits begin or end."""
    return np.unique(corpus.type_ids[corpus.lexicon.tokens.array[np.append(hits.firsts, hits.lasts)]])


def _near(placer: Placer, side: Side, hits: Hits) -> str:
    if len(hits) < _FEWEST_USES:
        return ""
    corpus, hits = side.corpus, _as_one_word([hits]).hits
    mean = placer.space(corpus).each_use(corpus, hits).mean(axis=0, keepdims=True)
    own = np.flatnonzero(np.isin(ids_in(corpus, placer.corpus)[:OFFERED], _words(corpus, hits)))
    return placer.spelled(
        placer.nearest(mean, offered_counts(side, placer.corpus, placer.progress), own[None], NEIGHBOURS)[0]
    )


def _summary(numbers: np.ndarray, q: np.ndarray, against: str) -> str:
    measured = np.flatnonzero(np.isfinite(numbers[:, 0]))
    if not len(measured):
        return "There are too few uses, or they stand too close together, for two sides to be compared."
    if len(numbers) > 2:
        return (
            f"{(q <= _LEVEL).sum()} of {np.isfinite(q).sum()} tested differences from {against} are more than chance. "
            "A distance above “Control” is also more than the difference in style would give."
        )
    distance, low, high, p, control = numbers[measured[0]]
    test = f"It is {UNTESTED}" if np.isnan(p) else f"Against no difference at all, {stated_p(p)}"
    told = f"The distance is {distance:.2f} (95% interval {low:.2f} to {high:.2f})"
    if np.isnan(control):
        return f"{told}. {test}."
    beyond = "no more" if distance < control + NEGLIGIBLE else "clearly more" if low > control else "not clearly more"
    return f"{told}, which is {beyond} than the {control:.2f} that style alone would give. {test}."
