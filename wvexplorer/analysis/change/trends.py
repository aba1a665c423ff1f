"""When each word changed: the year that best parts its earlier contexts from its later ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.change.context_ranking import DISTANCE_HELP, NEIGHBOURS, OFFERED
from wvexplorer.analysis.change.contexts import Placer, sample_uses, word_counts
from wvexplorer.analysis.change.design import Design, Layout, placing_method, units_of, window_option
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
    SurveyOptions,
    chosen_words,
    judged,
    survey,
    survey_notes,
)
from wvexplorer.analysis.change.timeline import SPANS, Timeline, curves
from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.cache import Arrays
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.vectors.embedding import Embedding

_MOST_USES = 1500  # of a word
_LEAST_WEIGHT = 8  # on each side of a change, in uses that count as independent
_CAUTION = 2.5  # allows for the line of the change being itself estimated
_LEAST_SHOWN = 2.5  # the same, in a period of a curve


@dataclass(frozen=True)
class TrendOptions(SurveyOptions):
    window: int = window_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Trends(Result):
    timeline: Timeline
    paths: np.ndarray  # (rows, periods); NaN where a period has too few uses
    measure: str  # what the paths give


@procedure(
    placing_method,
    DRIFT_METHOD,
    "Each word's change was dated at the single change point of highest likelihood, and tested over all possible "
    "change points together.",
    ranking_method,
)
def trends(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    options: TrendOptions | None = None,
    model: Embedding | None = None,
    words: Sequence[str] | None = None,
    *,
    progress: Progress | None = None,
) -> Trends:
    """Date every word's change of use, most changed first. The year is the first of the new use."""
    groups, options, progress = groups or GroupOptions(), options or TrendOptions(), progress or Progress()
    timeline = Timeline.of(corpus, groups)
    counts = word_counts(corpus, timeline.documents)
    ids, ordinary, shown, lacking = chosen_words(corpus, counts // 2, options, words, "on each side of any year")
    layout, spans = Layout(corpus, timeline.spans, units_of(corpus, "")), len(timeline.starts)
    design = Design((layout,), np.zeros(spans, int), SPANS // spans)
    design = replace(design, passages=design.fewest_units() < 2 * FEWEST_BLOCKS)
    placer, uses = (
        Placer(corpus, model, options.window, progress),
        sample_uses(corpus, timeline.documents, ids, _MOST_USES, progress),
    )
    found = survey(design, placer, [uses], design.cells, _Dating(design, timeline, placer.softening), progress)
    shown = shown[np.isfinite(found["noise"][shown])]
    if not len(shown):
        raise UserError("No word has enough uses both before and after any year; open more texts, or name other words.")
    verdicts, *_ = judged(found, placer.softening, found["uses"], ordinary, shown)
    rows = shown[verdicts.order]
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
        Column("path", curves(found["path"][rows]), help="From the old use, low, to the new one, high."),
        Column("near_first", list(map(placer.spelled, near[0])), label="From"),
        Column("near_second", list(map(placer.spelled, near[1])), label="To"),
        Column("distance", found["distance"][rows], "number", help=DISTANCE_HELP),
        *verdicts.columns(),
        Column("count", counts[ids[rows]], "count", "Uses"),
    )
    return Trends(
        title=f"When words changed, by {timeline.by}",
        table=table,
        summary=f"{verdicts.counted(options.level)} changed more than words of their frequency do anyway. "
        "“After” and “By” are a 95% interval for the year, if the change came at one time.",
        notes=(*left_out(corpus, groups), *survey_notes(design, options, ordinary.sum(), lacking)),
        timeline=timeline,
        paths=found["path"][rows],
        measure="Old use (0) to new (1)",
    )


@dataclass(frozen=True, eq=False)
class _Dating:
    design: Design
    timeline: Timeline
    softening: float

    def __call__(self, blocks: Blocks, steadied: Blocks) -> Arrays:
        later = self.design.cells >= np.arange(len(self.timeline.starts))[:, None]  # a row for each possible change
        contrasts = _contrasts(blocks.weights, later)
        possible = contrasts.any(axis=2)
        strength = np.where(possible, ((contrasts @ cross_products(steadied)) * contrasts).sum(axis=2), -1e9)
        used = blocks.weights.reshape(len(strength), len(later), -1).any(axis=2)
        span = np.where(used, strength, -np.inf).argmax(axis=1)  # not the start of a gap in its use
        second = later[span]
        (whole, _), (own, contrast) = difference(blocks, second), difference(steadied, second)
        ends = np.stack([blocks.mean(~second), blocks.mean(second)], axis=1)
        weights = np.column_stack([(blocks.weights * each).sum(axis=1) for each in (second, ~second)]) + 1e-9
        low, high = _interval(strength, own.spread / (4 * np.square(contrast).sum(axis=1) + 1e-12))
        return {
            **vars(own),
            "p": np.where(whole.blocks >= FEWEST_BLOCKS, sign_flip_test(blocks, contrasts), np.nan),
            "distance": whole.distance(self.softening),
            "span": span,
            "low": np.minimum(low, span),
            "high": np.maximum(high, span),
            "ends": ends,
            "uses": 2 / (1 / weights).sum(axis=1),
            "path": self._path(blocks, ends),
        }

    def _path(self, blocks: Blocks, ends: np.ndarray) -> np.ndarray:
        """Each period's place on the line from the old use to the new."""
        way, periods = ends[:, 1] - ends[:, 0], self.timeline.in_period[self.design.cells]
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
