"""How near the trainers' weakest settings come to what two cores can do.

    python -m tests.benchmarks.bench_limits CORPUS

Beside the time of a run stand two things that it cannot avoid, each timed alone, with nothing shared between cores:
its multiply-adds at the processor's top rate, and one read and write of each vector that its entries name.
"""

import sys
import time

import numpy as np

import wvexplorer as wv
from tests.benchmarks.bench_training import WORD2VEC
from wvexplorer.base.compute.jit import kernel
from wvexplorer.base.compute.simd import (
    LANES,
    add_to,
    aligned_zeros,
    count,
    load_like,
    prefetch,
    register_zero,
    row,
    splat,
    store,
)
from wvexplorer.training.kernels.cbow import Cbow
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.kernels.skipgram import SkipGram
from wvexplorer.training.plan import plan
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text

CELLS = [("sgns", {"dim": 300}), ("sgns", {"negative": 2}), ("cbow", {"dim": 300})]


@kernel
def multiply(values, products):
    """In twelve independent sums, which keeps the arithmetic units full."""
    zero, at = register_zero(), row(values, 0)
    x, y = load_like(zero, at, 0), load_like(zero, at, 1)
    a, b, c, d = load_like(zero, at, 2), load_like(zero, at, 3), load_like(zero, at, 4), load_like(zero, at, 5)
    e, f, g, h, i, j, k, m = a + x, b + x, c + x, d + x, a + y, b + y, c + y, d + y
    for _ in range(products // (12 * count(zero))):
        a, b, c, d, e, f = a * x + y, b * x + y, c * x + y, d * x + y, e * x + y, f * x + y
        g, h, i, j, k, m = g * x + y, h * x + y, i * x + y, j * x + y, k * x + y, m * x + y
    store(at, 0, a + b + c + d + e + f + g + h + i + j + k + m)


@kernel
def touch(matrix, rows):
    for i in range(len(rows) - 16):
        for d in range(0, matrix.shape[1], LANES):
            prefetch(row(matrix, rows[i + 16]), d)
            add_to(row(matrix, rows[i]), d, splat(1))


def work_of(trainer):
    """The multiply-adds of a run, and the rows that it visits in order; contexts' rows follow the targets'."""
    chunk, rows, entries, words = trainer.new_chunk(), [], 0, len(trainer.context) + trainer.parts
    for chunk.share in trainer.shares():
        trainer.prepare(chunk)
        if isinstance(trainer, SkipGram):
            spans = zip(*(each.ravel() for each in chunk.bounds), strict=True)
            own = np.concatenate([chunk.entries[start:end] for start, end in spans])
            rows.append((own + np.array([0, words, words]))[own >= 0])
            entries += len(own)
        else:
            rows += [chunk.words[: chunk.ends[len(chunk.share.runs)]].copy(), chunk.pairs[: chunk.centres, 1] + words]
            entries += chunk.centres
    each = 3 * (trainer.settings.negative + trainer.pairs_an_entry) + 1
    return entries * each * trainer.settings.dim, np.concatenate(rows)


def best(work):
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def measure(corpus, algorithm, changes, pool):
    settings = Settings(algorithm, **WORD2VEC | {"epochs": 2, "learning_rate": 0.025} | changes)
    planned = plan(corpus, settings)
    stream, starts = corpus.document_stream(planned.words)
    text = Text(stream, np.asarray(corpus.frequencies[: planned.words]), starts)
    trainer = (SkipGram if algorithm == "sgns" else Cbow)(text, planned.settings, pool)
    products, rows = work_of(trainer)
    copies, halves = aligned_zeros(2, rows.max() + 1, trainer.width), np.array_split(rows, 2)
    run = best(lambda: wv.train(corpus, settings, threads=2))
    sums = best(lambda: pool.together(lambda _: multiply(aligned_zeros(1, 2 * LANES), products // 2), 2))
    memory = best(lambda: pool.together(lambda i: touch(copies[i], halves[i]), 2))
    print(f"{algorithm} {changes}: {run:.2f} s; multiply-adds {sums / run:.0%}; reading and writing {memory / run:.0%}")


if __name__ == "__main__":
    texts = wv.load_corpus(sys.argv[1], tokeniser="whitespace", lowercase=False, punctuation=True)
    with WorkerPool(2) as threads:
        for cell in CELLS:
            measure(texts, *cell, threads)
