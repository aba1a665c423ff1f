"""Our trainers beside gensim and Stanford's GloVe, on any corpus of space-separated words with a sentence a line.

    python -m tests.benchmarks.bench_training CORPUS                  speed and quality at the usual settings
    python -m tests.benchmarks.bench_training CORPUS --grid           speed across dimensions, negatives and windows
    python -m tests.benchmarks.bench_training CORPUS --defaults       our defaults beside gensim's
    python -m tests.benchmarks.bench_training CORPUS --alone          our time and peak memory, with no peer

--glove FOLDER adds GloVe, given the folder that holds Stanford's four programs.
"""

import argparse
import resource
import time
from pathlib import Path

import numpy as np

import wvexplorer as wv
from tests.benchmarks import peers
from tests.benchmarks.quality import scores
from wvexplorer.training.plan import plan
from wvexplorer.training.settings import Settings

WORD2VEC = {"dim": 100, "window": 5, "negative": 5, "epochs": 5, "min_count": 5, "sample": 1e-3}
GLOVE = {"dim": 100, "window": 10, "epochs": 15, "min_count": 5, "x_max": 10}
GRID = [{}, {"dim": 50}, {"dim": 300}, {"negative": 2}, {"negative": 20}, {"window": 2}, {"window": 15}]


def ours(corpus, algorithm, **settings):
    start = time.perf_counter()
    model = wv.train(corpus, algorithm, **settings)
    return model.words, model.vectors, time.perf_counter() - start


def compare(arguments, corpus, algorithm, changes):
    """Run both sides in turn for each seed, and print the means."""
    settings, seconds, quality = (GLOVE if algorithm == "glove" else WORD2VEC) | changes, [], []
    for seed in range(1, arguments.seeds + 1):
        run = {"seed": seed, "threads": arguments.threads}
        if algorithm == "glove":
            theirs = peers.stanford_glove(arguments.glove, arguments.corpus, **settings, **run)
        else:
            theirs = peers.gensim_word2vec(arguments.corpus, algorithm, **settings, **run)
        same = settings | {"learning_rate": 0.05 if algorithm == "glove" else 0.025}
        same |= {"vectors": "sum" if algorithm == "glove" else "target"}
        mine = ours(corpus, algorithm, **({} if arguments.defaults else same), **run)
        assert set(mine[0]) == set(theirs[0]), "the two vocabularies differ"
        seconds.append((theirs[2], mine[2]))
        if not arguments.grid:
            quality.append([scores(*side[:2], arguments.pairs, arguments.half) for side in (theirs, mine)])
    peer, own = np.mean(seconds, axis=0)
    line = f"{algorithm:8}{changes or ''!s:34} peer {peer:7.2f} s  ours {own:6.2f} s  {peer / own:5.1f}x"
    for name in quality[0][0] if quality else ():
        line += f"  {name} " + " / ".join(f"{np.mean([run[side][name] for run in quality]):.3f}" for side in (0, 1))
    print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--algorithms", default="sgns,cbow,fasttext,glove")
    parser.add_argument("--glove", type=Path, metavar="FOLDER")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--pairs", type=Path, nargs="*", default=[], help="further rating sets, such as SimLex-999")
    parser.add_argument("--half", action="store_true", help="score only every second pair, which tuning never saw")
    for flag in ("--grid", "--defaults", "--alone"):
        parser.add_argument(flag, action="store_true")
    arguments = parser.parse_args()

    corpus = wv.load_corpus(arguments.corpus, tokeniser="whitespace", lowercase=False, punctuation=True)
    print(f"{corpus.n_tokens:,} tokens, {np.sum(corpus.frequencies >= 5):,} words; scores are peer / ours")
    epochs = {"epochs": arguments.epochs} if arguments.epochs else {}
    for algorithm in arguments.algorithms.split(","):
        wv.train(corpus, algorithm, max_words=300, dim=2, window=1, epochs=1)  # load or compile the kernels
        if arguments.alone:
            estimate = plan(corpus, Settings(algorithm, **epochs)).memory
            seconds = ours(corpus, algorithm, threads=arguments.threads, **epochs)[2]
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
            print(f"{algorithm:8} {seconds:.1f} s, peak {peak:.2f} GB, estimate {estimate / 1e9:.2f} GB", flush=True)
        elif algorithm != "glove" or arguments.glove:
            for changes in GRID if arguments.grid else [{}]:
                if algorithm != "glove" or "negative" not in changes:
                    compare(arguments, corpus, algorithm, changes | epochs)


if __name__ == "__main__":
    main()
