"""The words whose frequency rises or falls most between the early and the late texts."""

from dataclasses import dataclass, replace

import numpy as np

from wvexplorer.analysis.change.context_ranking import rate_sums, side_counts
from wvexplorer.analysis.change.contexts import ids_in
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.change.survey import Verdicts
from wvexplorer.analysis.change.timeline import Timeline, curves
from wvexplorer.analysis.change.trends import TimeOptions, Trends, net_method, time_notes
from wvexplorer.analysis.compare.rates import CONFIDENCE, TEST_METHOD, RateTest, log_ratio
from wvexplorer.analysis.compare.sides import Side, SideOptions, together_method
from wvexplorer.analysis.compare.turning import Direction, turning_points
from wvexplorer.analysis.compare.units import Units
from wvexplorer.analysis.parts_of_speech import tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.counts.matrices import term_document
from wvexplorer.corpus.groups import GroupOptions, period_label


@dataclass(frozen=True)
class RiseOptions(Direction, TimeOptions):
    pass


@procedure(
    "The first third of the dates was compared with the last.",
    TEST_METHOD,
    net_method,
    together_method,
    "P-values were corrected for the false discovery rate (Benjamini and Hochberg 1995).",
)
def rise_and_fall(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    options: RiseOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    *,
    progress: Progress | None = None,
) -> Trends:
    """Rank words by the cautious end of their log ratio's interval, so that a few documents cannot make a trend.

    With a group or a `reference`, a rise or fall counts only as far as the other side does not share it.
    """
    groups, options, progress = groups or GroupOptions(), options or RiseOptions(), progress or Progress()
    timeline = Timeline.of(corpus, groups, sides or SideOptions(), reference, options.alone, progress)
    frequent = side_counts(timeline.sides[0], corpus) >= options.min_count
    ids = np.flatnonzero(frequent & tagged_words(corpus, options.tag))[: options.max_words]
    if not len(ids):
        raise UserError(f"No word has {options.min_count} uses; lower the minimum count.")
    found = [_Rise.of(timeline, side, ids_in(side.corpus, corpus)[ids], progress) for side in timeline.sides]
    own, sign = found[0], 1 if options.direction == "rising" else -1
    score, p = own.cautious(sign), own.p
    for other in found[1:]:
        net = own.net_of(other)
        score, p = np.minimum(score, net.cautious(sign)), np.maximum(p, net.p)
    verdicts, (early, late) = Verdicts(score, p, benjamini_hochberg(p)), own.labels
    order = verdicts.order
    paths = np.stack([each.path(timeline)[order] for each in found], axis=1)
    table = Table(
        Column("word", [corpus.words[each] for each in ids[order].tolist()], "word"),
        Column("log_ratio", own.ratio[order], "number", digits=1, help="1 is twice as frequent at the end, -1 half."),
        Column("low", own.low[order], "number", digits=1, help="The lower end of its 95% interval."),
        Column("high", own.high[order], "number", digits=1, help="The upper end of its 95% interval."),
        *(
            Column("log_ratio_other", other.ratio[order], "number", f"In {side.label}", "Its log ratio there.", 1)
            for other, side in zip(found[1:], timeline.sides[1:], strict=True)
        ),
        timeline.year_column(
            "year",
            timeline.starts[turning_points(own.counts, own.tokens)[order]],
            help="The likeliest first year of the new rate.",
        ),
        verdicts.significant(options.level),
        Column(
            "path",
            curves(paths[:, 0] / paths[:, 0].max(axis=1, keepdims=True)),
            help="Its frequency, from 0 to its highest.",
        ),
        Column("per_million_first", 1e6 * own.rates[0, order], "number", f"Per million, {early}", digits=1),
        Column("per_million_last", 1e6 * own.rates[1, order], "number", f"Per million, {late}", digits=1),
        *verdicts.columns(),
    )
    further = f", and go further than in {timeline.sides[1].label}" if found[1:] else ""
    return Trends(
        title=f"{options.direction.capitalize()} words{timeline.title}",
        table=table,
        summary=f"{verdicts.counted(options.level)} differ in frequency between {early} and {late}{further}."
        if np.isfinite(p).any()
        else f"{early} is compared with {late}, in too few texts for a test.",
        notes=time_notes(timeline, groups),
        timeline=timeline,
        paths=paths,
        measure="Uses per million",
    )


@dataclass(frozen=True, eq=False)
class _Rise:
    """Of each word in one side's texts, from the first third of the dates to the last."""

    labels: list[str]  # of the two thirds
    rates: np.ndarray  # in each
    ratio: np.ndarray  # the log ratio, and its interval
    low: np.ndarray
    high: np.ndarray
    p: np.ndarray
    counts: np.ndarray  # in each span
    tokens: np.ndarray

    @classmethod
    def of(cls, timeline: Timeline, side: Side, ids: np.ndarray, progress: Progress) -> "_Rise":
        n, spans, years = len(timeline.starts), timeline.spans(side), timeline.years(side)
        thirds = spans < max(1, round(n / 3)), spans >= n - max(1, round(n / 3))
        if not all(each.any() for each in thirds):
            raise UserError(
                f"“{side.label}” lacks texts in the first or last third of these dates; choose other texts."
            )
        ends = [replace(side, documents=side.documents[among]) for among in thirds]
        early, late = (rate_sums(each, ids, progress) for each in ends)
        test = RateTest.of([late, early])
        lone = any(Units.of(each).are_passages for each in ends)  # one text shows no trend
        return cls(
            [period_label(years[among].min(), years[among].max()) for among in thirds],
            np.array([early.rates, late.rates]),
            log_ratio(late, early),
            *test.log_ratio_interval(),
            np.full(len(ids), np.nan) if lone else test.p_values(),
            *_by_span(side, spans, n, ids, progress),
        )

    def cautious(self, sign: int) -> np.ndarray:
        """The least rise that the interval allows, or with a negative sign the least fall."""
        end = self.low if sign > 0 else self.high
        return sign * np.where(np.isnan(end), self.ratio, end)

    def net_of(self, other: "_Rise") -> "_Rise":
        """The difference of the log ratios, whose intervals add in squares. Its p is 1 where the other goes further."""
        from scipy.special import ndtr, ndtri

        ratio = self.ratio - other.ratio
        down = np.hypot(self.ratio - self.low, other.high - other.ratio)
        up = np.hypot(self.high - self.ratio, other.ratio - other.low)
        z = np.where(self.ratio > 0, ratio / down, -ratio / up).clip(0) * ndtri((1 + CONFIDENCE) / 2)
        p = np.where(np.isnan(other.p), np.nan, 2 * ndtr(-z))
        return replace(self, ratio=ratio, low=ratio - down, high=ratio + up, p=p)

    def path(self, timeline: Timeline) -> np.ndarray:
        """Uses per million in each period."""
        tokens = self.tokens @ timeline.in_period
        return 1e6 * self.counts @ timeline.in_period / np.where(tokens, tokens, np.nan)


def _by_span(
    side: Side, spans: np.ndarray, n: int, ids: np.ndarray, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The words' counts in each of `n` spans, and its tokens. An id of -1 is a word that the side lacks."""
    from scipy.sparse import csr_array

    corpus, n_words = side.corpus, max(1, int(ids.max()) + 1)
    in_span = csr_array((np.ones(len(spans)), (side.documents, spans)), shape=(corpus.n_documents, n))
    counts = term_document(*corpus.document_stream(n_words), n_words, progress)[ids] @ in_span
    return counts.toarray() * (ids >= 0)[:, None], corpus.document_lengths @ in_span
