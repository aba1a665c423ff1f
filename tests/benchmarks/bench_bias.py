"""The Bias page's arithmetic against SciPy, scikit-learn and plain NumPy, on random vectors.

python -m tests.benchmarks.bench_bias [WORDS [DIMENSIONS]]
"""

import sys
import time

import numpy as np
from scipy import stats

import wvexplorer as wv
from wvexplorer.analysis.bias.debias import Recipe, bias_direction


def compare(title, ours, peer, theirs):
    """Each function returns one number, by which the two can be seen to agree."""
    times, answers = [], []
    for function in (ours, theirs):
        best = np.inf
        for _ in range(2):
            start = time.perf_counter()
            answer = function()
            best = min(best, time.perf_counter() - start)
        times.append(best)
        answers.append(answer)
    print(f"{title}: {times[0]:.3f} s, {times[1] / times[0]:.1f}x {peer}; answers {answers[0]:.4f}, {answers[1]:.4f}")


def main(words=100_000, dim=300):
    random = np.random.default_rng(0)
    names = [f"w{i}" for i in range(words)]
    model = wv.Embedding(names, random.standard_normal((words, dim), np.float32))

    for n, title, draws in ((10, "exact", np.inf), (25, "100,000 regroupings", 100_000)):
        lists = [names[i * n : (i + 1) * n] for i in range(4)]

        def scipy_weat(n=n, draws=draws):
            x, y, a, b = model.unit[: 4 * n].astype(float).reshape(4, n, dim)
            samples = [(each @ a.T).mean(axis=1) - (each @ b.T).mean(axis=1) for each in (x, y)]
            return stats.permutation_test(
                samples,
                lambda x, y, axis: x.mean(axis) - y.mean(axis),
                vectorized=True,
                n_resamples=draws,
                alternative="greater",
            ).pvalue

        compare(f"WEAT, {n} + {n}, {title}", lambda lists=lists: wv.weat(model, *lists).p_value, "SciPy", scipy_weat)

    pairs = list(zip(names[:10], names[10:20], strict=True))

    def numpy_debias():
        direction = bias_direction(model, Recipe.of(pairs))
        rest = model.vectors - np.outer(model.vectors @ direction, direction)
        return (rest / np.linalg.norm(rest, axis=1, keepdims=True))[-1, 0]

    compare(f"Debiasing {words:,} words", lambda: wv.debias(model, pairs).vectors[-1, 0], "NumPy", numpy_debias)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
