"""When each word changed: the year that best parts its earlier contexts from its later ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.change.context_ranking import DISTANCE_HELP, NEIGHBOURS, OFFERED, side_counts
from wvexplorer.analysis.change.contexts import Placer, ids_in, sample_uses
from wvexplorer.analysis.change.design import Design, Layout, placing_method, window_option
from wvexplorer.analysis.change.distance import (
    CONFIDENCE,
    FEWEST_BLOCKS,
    Blocks,
    cross_products,
    difference,
    sign_flip_test,
)
from wvexplorer.analysis.change.sizes import left_out
from wvexplorer.analysis.change.survey import (
    DRIFT_METHOD,
    Sample,
    SurveyOptions,
    chosen_words,
    judged,
    survey,
    survey_notes,
)
from wvexplorer.analysis.change.timeline import SPANS, Timeline, curves
from wvexplorer.analysis.compare.sides import Comparison, Side, SideOptions, together_method
from wvexplorer.analysis.compare.together import units_of
from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.procedure import Given, procedure
from wvexplorer.base.cache import Arrays
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.vectors.embedding import Embedding

_MOST_USES = 1500  # of a word
_LEAST_WEIGHT = 8  # on each side of a change, in uses that count as independent
_CAUTION = 2.5  # allows for the line of the change being itself estimated
_LONG_LIFE = 1 / 3  # of the spans
_LEAST_SHOWN = 2.5  # the same, in a period of a curve


@dataclass(frozen=True)
class TimeOptions(SurveyOptions):
    alone: bool = option(
        False,
        "Alone",
        "Follow the group by itself, not net of what the texts that it is compared with undergo in the same years.",
        phrase={True: "only that group's texts"},
    )


@dataclass(frozen=True)
class TrendOptions(TimeOptions):
    window: int = window_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Trends(Result):
    timeline: Timeline
    paths: np.ndarray  # (rows, sides, periods); NaN where a period has too few uses
    measure: str  # what the paths give

    @property
    def compared(self) -> Comparison:
        return Comparison(self.timeline.sides, self.timeline.by)


def net_method(given: Given) -> str:
    """For `procedure`."""
    line = getattr(given.get("result"), "timeline", None)
    net = "A change counted only as far as the reference texts of the same years did not share it."
    return net if line and line.sides[1:] else ""


def time_notes(timeline: Timeline, groups: GroupOptions) -> tuple[str, ...]:
    return *left_out(timeline.sides[0].corpus, groups), *Comparison(timeline.sides).notes


@procedure(
    placing_method,
    DRIFT_METHOD,
    "Each word's change was dated at the single change point of highest likelihood, and tested over all possible "
    "change points together.",
    net_method,
    together_method,
    ranking_method,
)
def trends(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    options: TrendOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    model: Embedding | None = None,
    words: Sequence[str] | None = None,
    *,
    progress: Progress | None = None,
) -> Trends:
    """Date every word's change of use, most changed first. The year is the first of the new use.

    With a group or a `reference`, a change counts only as far as the other side does not share it.
    """
    groups, options, progress = groups or GroupOptions(), options or TrendOptions(), progress or Progress()
    timeline = Timeline.of(corpus, groups, sides or SideOptions(), reference, options.alone, progress)
    counts, *others = (side_counts(side, corpus) for side in timeline.sides)
    where = "on each side of any year" + (" in both sets of texts" if others else "")
    chosen = chosen_words(corpus, np.min([counts, *others], axis=0) // 2, options, words, where)
    ids, placer = chosen.ids, Placer(corpus, model, options.window, progress)
    uses = [
        sample_uses(side.corpus, side.documents, ids_in(side.corpus, corpus)[ids], _MOST_USES, progress)
        for side in timeline.sides
    ]
    designs = [_design(timeline, side, side.units) for side in timeline.sides]
    tested = not any(design.passages for design in designs)
    if (studied := timeline.sides[0]).unit:  # documents date a change more finely than their authors do
        designs, uses = [_design(timeline, studied, units_of(corpus)), *designs], [uses[0], *uses]
    samples = [Sample(design, [own], design.cells) for design, own in zip(designs, uses, strict=True)]
    found = survey(samples, placer, _Dating(designs[0].cells, timeline, placer.softening), progress)
    if not tested:
        found["p"][:] = np.nan
    chosen = replace(chosen, shown=chosen.shown[np.isfinite(found["noise"][chosen.shown])])
    if not len(chosen.shown):
        raise UserError("No word has enough uses both before and after any year; open more texts, or name other words.")
    verdicts, *_ = judged(found, placer.softening, found["uses"], chosen)
    rows = chosen.shown[verdicts.order]
    near = [placer.nearest(found["ends"][rows, i], counts[:OFFERED], ids[rows, None], NEIGHBOURS) for i in range(2)]
    table = Table(
        Column("word", [corpus.words[each] for each in ids[rows].tolist()], "word"),
        verdicts.score_column(),
        timeline.year_column(
            "year", timeline.starts[found["span"][rows]], help="The likeliest first year of the new use."
        ),
        timeline.year_column(
            "low", timeline.starts[found["low"][rows] - 1], "After", "The change came after this year."
        ),
        timeline.year_column("high", timeline.ends[found["high"][rows]], "By", "The change had come by this year."),
        verdicts.significant(options.level),
        Column("path", curves(found["path"][rows, 0]), help="From the old use, low, to the new one, high."),
        Column("near_first", list(map(placer.spelled, near[0])), label="From"),
        Column("near_second", list(map(placer.spelled, near[1])), label="To"),
        Column("distance", found["distance"][rows], "number", help=DISTANCE_HELP),
        *verdicts.columns(),
        Column("count", counts[ids[rows]], "count", "Uses"),
    )
    net = f", and than they do in {timeline.sides[1].label}" if others else ""
    return Trends(
        title=f"When words changed{timeline.title}",
        table=table,
        summary=(f"{verdicts.counted(options.level)} changed more than such words do anyway{net}. " if tested else "")
        + "“After” and “By” are a 95% interval for the year, if the change came at one time.",
        notes=(*time_notes(timeline, groups), *survey_notes(tested, options, chosen), *placer.notes),
        timeline=timeline,
        paths=found["path"][rows],
        measure="Old 0, new 1",
    )


def _design(timeline: Timeline, side: Side, units: np.ndarray) -> Design:
    """A unit stands whole at its mean date, so that it counts once; a long-lived one as an early and a late half."""
    spans, n, own = timeline.spans(side), len(timeline.starts), np.unique(units[side.documents], return_inverse=True)[1]

    def middle(parts: np.ndarray) -> np.ndarray:
        return np.bincount(parts, spans * side.lengths)[parts] / np.bincount(parts, side.lengths)[parts]

    first, last = np.full(own.max() + 1, n), np.zeros(own.max() + 1, int)
    np.minimum.at(first, own, spans)
    np.maximum.at(last, own, spans)
    parts = 2 * own + (((last - first)[own] > _LONG_LIFE * n) & (spans > middle(own)))
    cells, few = np.full(side.corpus.n_documents, -1), len(unique(parts)) < 2 * FEWEST_BLOCKS
    cells[side.documents] = spans if few else np.rint(middle(parts))
    return Design((Layout(side.corpus, cells, units),), np.zeros(n, int), SPANS // n, passages=few)


@dataclass(frozen=True, eq=False)
class _Dating:
    """The first sample dates a change. The last ones, one for each side of the timeline, measure and test it."""

    spans: np.ndarray  # of the blocks
    timeline: Timeline
    softening: float

    def __call__(self, sampled: list[Blocks], steadied: list[Blocks]) -> Arrays:
        later = self.spans >= np.arange(len(self.timeline.starts))[:, None]  # a row for each possible change
        blocks, contrasts, n = sampled[0], _contrasts(sampled[0].weights, later), len(self.timeline.sides)
        possible = contrasts.any(axis=2)
        strength = np.where(possible, ((contrasts @ cross_products(steadied[0])) * contrasts).sum(axis=2), -1e9)
        used = blocks.weights.reshape(len(strength), len(later), -1).any(axis=2)
        span = np.where(used, strength, -np.inf).argmax(axis=1)  # not the start of a gap in its use
        second = later[span]
        changes = [difference(each, second) for each in steadied]
        (dated, contrast), (own, _), units = changes[0], changes[-n], sampled[-n]
        low, high = _interval(strength, dated.spread / (4 * np.square(contrast).sum(axis=1) + 1e-12))
        if n > 1:
            ways = (each.mean(second) - each.mean(~second) for each in steadied[-n:])
            own = own.net_of(changes[-1][0], np.einsum("ij,ij->i", *ways))
        p = sign_flip_test(units, contrasts if units is blocks else _contrasts(units.weights, later))
        ends = np.stack([blocks.mean(~second), blocks.mean(second)], axis=1)
        weights = np.column_stack([(blocks.weights * each).sum(axis=1) for each in (second, ~second)]) + 1e-9
        return {
            **vars(own),
            "p": np.where(own.blocks >= FEWEST_BLOCKS, p, np.nan),
            "distance": difference(units, second)[0].distance(self.softening),
            "span": span,
            "low": np.minimum(low, span),
            "high": np.maximum(high, span),
            "ends": ends,
            "uses": 2 / (1 / weights).sum(axis=1),
            "path": np.stack([self._path(each, ends) for each in (blocks, sampled[-1])[:n]], axis=1),
        }

    def _path(self, blocks: Blocks, ends: np.ndarray) -> np.ndarray:
        """Each period's place on the line from the old use to the new."""
        way, periods = ends[:, 1] - ends[:, 0], self.timeline.in_period[self.spans]
        places = ((blocks.means - ends[:, :1]) @ way[..., None])[..., 0] / (np.square(way).sum(axis=1)[:, None] + 1e-12)
        weights = blocks.weights @ periods
        return (places * blocks.weights) @ periods / np.where(weights >= _LEAST_SHOWN, weights, np.nan)


def _contrasts(weights: np.ndarray, later: np.ndarray) -> np.ndarray:
    """For each word and change point, the unit vector that sets later scaled blocks against earlier; 0 if too few."""
    after, blocks = weights @ later.T, (weights > 0) @ later.T.astype(float)
    total = after[:, :1] + 1e-9
    enough = (np.minimum(after, total - after) >= np.minimum(_LEAST_WEIGHT, total / 4)) & (
        np.minimum(blocks, blocks[:, :1] - blocks) >= np.clip(blocks[:, :1] // 2, 2, FEWEST_BLOCKS)
    )
    scale = enough / np.sqrt(np.maximum(after * (1 - after / total), 1e-9))
    return np.sqrt(weights)[:, None] * (later - (after / total)[..., None]) * scale[..., None]


def _interval(strength: np.ndarray, variance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The middle of the change points' likelihood, given a scaled block's `variance` along the line of the change."""
    likelihood = np.exp((strength - strength.max(axis=1, keepdims=True)) / (2 * _CAUTION * variance[:, None] + 1e-12))
    shares, tail = np.cumsum(likelihood, axis=1) / likelihood.sum(axis=1, keepdims=True), (1 - CONFIDENCE) / 2
    return (shares > tail).argmax(axis=1), (shares >= 1 - tail).argmax(axis=1)
