"""The words whose frequency rises or falls most between the early and the late texts."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.change.context_ranking import rate_sums
from wvexplorer.analysis.change.contexts import word_counts
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.change.sizes import left_out
from wvexplorer.analysis.change.survey import SurveyOptions, Verdicts
from wvexplorer.analysis.change.timeline import Timeline, curves
from wvexplorer.analysis.change.trends import Trends
from wvexplorer.analysis.compare.rates import TEST_METHOD, RateTest, log_ratio
from wvexplorer.analysis.compare.sides import Side
from wvexplorer.analysis.compare.units import Units
from wvexplorer.analysis.parts_of_speech import tagged_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.counts.matrices import term_document
from wvexplorer.corpus.groups import GroupOptions, period_label


@dataclass(frozen=True)
class RiseOptions(SurveyOptions):
    direction: str = option(
        "rising",
        "Words that are",
        "Which come first.",
        phrase="{plain} words first",
        choices={"rising": "Rising", "falling": "Falling"},
    )


@procedure(
    "The first third of the dates was compared with the last.",
    TEST_METHOD,
    "P-values were corrected for the false discovery rate (Benjamini and Hochberg 1995).",
)
def rise_and_fall(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    options: RiseOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Trends:
    """Rank words by the cautious end of their log ratio's interval, so that a few documents cannot make a trend."""
    groups, options, progress = groups or GroupOptions(), options or RiseOptions(), progress or Progress()
    timeline = Timeline.of(corpus, groups)
    spans, documents = len(timeline.starts), timeline.documents
    ids = np.flatnonzero((word_counts(corpus, documents) >= options.min_count) & tagged_words(corpus, options.tag))[
        : options.max_words
    ]
    if not len(ids):
        raise UserError(f"No word has {options.min_count} uses; lower the minimum count.")
    third, span = max(1, round(spans / 3)), timeline.spans[documents]
    ends = [Side("", corpus, documents[among]) for among in (span >= spans - third, span < third)]
    late, early = (period_label(timeline.years[s.documents].min(), timeline.years[s.documents].max()) for s in ends)
    rates = [rate_sums(side, ids, progress) for side in ends]
    test, ratio = RateTest.of(rates), log_ratio(*rates)
    p, (low, high) = test.p_values(), test.log_ratio_interval()
    if any(Units.of(side).are_passages for side in ends):  # one text shows no trend
        p[:] = np.nan
    score = (
        np.where(np.isnan(low), ratio, low) if options.direction == "rising" else -np.where(np.isnan(high), ratio, high)
    )
    verdicts = Verdicts(score, p, benjamini_hochberg(p))
    order, (counts, tokens) = verdicts.order, _by_span(corpus, timeline, ids, progress)
    paths = 1e6 * (counts @ timeline.in_period / (tokens @ timeline.in_period))[order]
    table = Table(
        Column("word", [corpus.words[each] for each in ids[order].tolist()], "word"),
        Column("log_ratio", ratio[order], "number", digits=1, help="1 is twice as frequent at the end, -1 half."),
        Column("low", low[order], "number", digits=1, help="The lower end of its 95% interval."),
        Column("high", high[order], "number", digits=1, help="The upper end of its 95% interval."),
        timeline.year_column(
            "year", timeline.starts[_turn(counts, tokens)[order]], help="The likeliest first year of the new rate."
        ),
        verdicts.significant(options.level),
        Column("path", curves(paths / paths.max(axis=1, keepdims=True)), help="Its frequency, from 0 to its highest."),
        Column("per_million_first", 1e6 * rates[1].rates[order], "number", f"Per million, {early}", digits=1),
        Column("per_million_last", 1e6 * rates[0].rates[order], "number", f"Per million, {late}", digits=1),
        *verdicts.columns(),
    )
    return Trends(
        title=f"{options.direction.capitalize()} words, by {timeline.by}",
        table=table,
        summary=f"{verdicts.counted(options.level)} differ in frequency between {early} and {late}.",
        notes=left_out(corpus, groups),
        timeline=timeline,
        paths=paths,
        measure="Uses per million",
    )


def _by_span(corpus: Corpus, timeline: Timeline, ids: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """The words' counts in each span, and its tokens."""
    from scipy.sparse import csr_array

    documents, n_words = timeline.documents, int(ids[-1]) + 1
    shape = corpus.n_documents, len(timeline.starts)
    in_span = csr_array((np.ones(len(documents)), (documents, timeline.spans[documents])), shape=shape)
    counts = term_document(*corpus.document_stream(n_words), n_words, progress)[ids] @ in_span
    return counts.toarray(), corpus.document_lengths @ in_span


def _turn(counts: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """The span from which a second Poisson rate fits best."""
    from scipy.special import xlogy

    before, size = np.cumsum(counts, axis=1)[:, :-1], np.cumsum(tokens)[:-1]
    after = counts.sum(axis=1, keepdims=True) - before
    return 1 + (xlogy(before, before / size) + xlogy(after, after / (tokens.sum() - size))).argmax(axis=1)
