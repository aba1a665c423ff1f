"""How often the tests of frequency find a difference in bursty text that has none.

python -m tests.benchmarks.bench_false_alarms
"""

import numpy as np

import wvexplorer as wv
from tests.bursty import authors_corpus, bursty_counts, sums_of
from wvexplorer.analysis.change.permutation_test import benjamini_hochberg
from wvexplorer.analysis.compare.rates import RateTest
from wvexplorer.analysis.texts.collocates import log_likelihood

RUNS = 100


def simulate(random, documents, shapes):
    """The shares of words with p < 0.05 by G² and over documents, and whether any is significant after correction."""
    length = 50_000 if max(documents) < 8 else 1500
    drawn = (bursty_counts(random, n, shape=shape, length=length) for n, shape in zip(documents, shapes, strict=True))
    sides = [sums_of(counts, lengths) for counts, lengths, _ in drawn]
    first, second = (side.take(np.flatnonzero(sides[0].counts + sides[1].counts >= 5)) for side in sides)
    g2 = log_likelihood(first.counts, first.tokens, first.counts + second.counts, first.tokens + second.tokens)
    p = RateTest.of([first, second]).p_values()
    return np.mean(abs(g2) > 3.84), np.mean(p < 0.05), (benjamini_hochberg(p) <= 0.05).any()


def by_authors(random, authors):
    """The shares of words with p < 0.05 over documents and as by default, and whether any is listed."""
    corpus, shares = authors_corpus(random, authors, texts=20), []
    for together in ("none", ""):
        p = wv.keyness(corpus, by="side", show="all", together=together).table["p_value"]
        shares.append(np.mean(np.less(p, 0.05)))
    return [*shares, len(wv.keyness(corpus, by="side").table) > 0]


def main():
    random = np.random.default_rng(1)
    print("| documents | by G² | over documents | runs with a significant word | over documents, one side burstier |")
    print("| --- | --- | --- | --- | --- |")
    for documents in ((3, 3), (10, 10), (10, 200), (50, 50), (300, 300)):
        even, uneven = (
            np.mean([simulate(random, documents, shapes) for _ in range(RUNS)], 0) for shapes in ((0.5, 0.5), (20, 0.2))
        )
        print("| {} and {} | {:.0%} | {:.1%} | {:.0%} | {:.1%} |".format(*documents, *even, uneven[1]))
    print("\n| authors, with 20 texts each | over documents | by default | runs with a keyword |")
    print("| --- | --- | --- | --- |")
    for authors in ((2, 2), (3, 3), (5, 5), (12, 12)):
        shares = np.mean([by_authors(random, authors) for _ in range(RUNS)], 0)
        print("| {} and {} | {:.0%} | {:.1%} | {:.0%} |".format(*authors, *shares))


if __name__ == "__main__":
    main()
