"""Plant changes in the sample and see which the aligned models find; with --stability, time resampled runs instead.

python -m tests.benchmarks.bench_change [--seeds 1 2] [--algorithm svd] [--least 50] [--stability RUNS]
"""

import argparse
import resource
import sys
import time

import numpy as np

from tests.planted import choose_words, plant, random_halves
from wvexplorer import change, stability
from wvexplorer.corpus.sample import load_sample


def planted_changes(corpus, seed, least, **options):
    halves = random_halves(corpus, seed)
    words = choose_words(corpus, halves, 20, seed, least)
    thinned = [word for word in choose_words(corpus, halves, 10, seed + 100, 250, 5000) if word not in words]
    planted = plant(corpus, halves, words[:10], words[10:], thinned, lost=0.9)
    for measure in ("cosine", "overlap"):
        start = time.perf_counter()
        table = change(planted, by="half", measure=measure, **options).table
        ranks = {word: rank for rank, word in enumerate(table["word"], 1)}
        flagged = {word for word, flag in zip(ranks, table["significant"], strict=True) if flag}
        print(
            f"seed {seed}, {measure}: swapped, in the top 20 and significant "
            f"{sum(word in flagged and ranks[word] <= 20 for word in words[:10])}/10; "
            f"half-swapped, significant {len(flagged & set(words[10:]))}/10, "
            f"median rank {np.median([ranks.get(word, len(ranks)) for word in words[10:]]):.0f}; "
            f"frequency only, flagged {len(flagged & set(thinned))}/{len(ranks.keys() & thinned)}; "
            f"others flagged {len(flagged - {*words, *thinned})}/{len(ranks)}; {time.perf_counter() - start:.1f} s",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--algorithm", default="svd")
    parser.add_argument("--shuffles", type=int, default=24)
    parser.add_argument("--least", type=int, default=50, help="uses of a planted word in each half")
    parser.add_argument("--documents", type=int, help="take only the first so many")
    parser.add_argument("--stability", type=int, metavar="RUNS")
    arguments = parser.parse_args()
    corpus = load_sample()
    corpus = corpus.select(range(arguments.documents)) if arguments.documents else corpus
    if arguments.stability:
        start = time.perf_counter()
        print(stability(corpus, "war", runs=arguments.stability).summary)
        print(f"the model and {arguments.stability} runs: {time.perf_counter() - start:.0f} s")
    else:
        for seed in arguments.seeds:
            planted_changes(corpus, seed, arguments.least, algorithm=arguments.algorithm, shuffles=arguments.shuffles)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
