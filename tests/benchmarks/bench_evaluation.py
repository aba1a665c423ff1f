"""The included sets against gensim, from reading each set's file to its score.

python -m tests.benchmarks.bench_evaluation [WORD2VEC.bin] [--vocabulary 30000] [--dim 50]

Without a file, the vectors are random and the vocabulary holds every word of the sets.
"""

import argparse
import time
import tracemalloc
from dataclasses import replace

import numpy as np
from gensim.models import KeyedVectors

from wvexplorer import evaluate, load_vectors
from wvexplorer.analysis.evaluation.sets import INCLUDED, included_set
from wvexplorer.base.paths import shipped
from wvexplorer.vectors.embedding import Embedding


def timed(function, *args, **kwargs):
    start = time.perf_counter()
    result = function(*args, **kwargs)
    return time.perf_counter() - start, result


def random_model(size, dim):
    men, google = included_set("MEN"), included_set("Google analogies")
    words = list(dict.fromkeys(word.lower() for word in (*google.questions.words, *men.first, *men.second)))
    words = words + [f"w{i}" for i in range(size - len(words))]
    return Embedding(words, np.random.default_rng(0).normal(size=(len(words), dim)).astype(np.float32))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", nargs="?")
    parser.add_argument("--vocabulary", type=int, default=30_000)
    parser.add_argument("--dim", type=int, default=50)
    arguments = parser.parse_args()
    limit = arguments.vocabulary
    model = load_vectors(arguments.vectors) if arguments.vectors else random_model(limit, arguments.dim)
    # gensim prepares every word that it holds, so for analogies it is given only those within the limit.
    whole, within = KeyedVectors(model.dim), KeyedVectors(model.dim)
    whole.add_vectors(list(model.words), model.vectors)
    within.add_vectors(list(model.words[:limit]), model.vectors[:limit])
    men, google = (shipped("resources", "evaluation", INCLUDED[name]) for name in ("MEN", "Google analogies"))

    for name, path, peer in (
        ("MEN", men, lambda: whole.evaluate_word_pairs(men, restrict_vocab=len(model))[1][0]),
        ("Google analogies", google, lambda: within.evaluate_word_analogies(google, restrict_vocab=limit)[0]),
    ):
        ours, result = min((timed(evaluate, model, [path], vocabulary=limit) for _ in range(3)), key=lambda r: r[0])
        theirs, expected = timed(peer)
        scores = f"score {result.scores[0].value:.4f}, gensim {expected:.4f}"
        print(f"{name}: {ours:.3f} s, gensim {theirs:.3f} s, {theirs / ours:.1f}x; {scores}")
        source = included_set(name)  # copied below, or its score would be remembered
        scoring = min(timed(evaluate, model, sets=[replace(source)], vocabulary=limit)[0] for _ in range(3))
        print(f"  once the set is read, as for each further model: {scoring:.3f} s, {theirs / scoring:.1f}x")

    tracemalloc.start()
    evaluate(model, [google], vocabulary=limit)
    print(f"Peak memory for the analogies, beyond the model: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
