"""Loading vectors against gensim, a cold `neighbours` command, and exact neighbours against scikit-learn.

python -m tests.benchmarks.bench_vectors [WORD2VEC.bin] [--words 400000] [--dim 50] [--text-words 100000]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from sklearn.neighbors import NearestNeighbors

from wvexplorer.vectors.arithmetic import nearest_rows
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.files import load_vectors


def fastest(function, runs=3):
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        result = function()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def compare_loading(path, binary):
    ours, model = fastest(lambda: load_vectors(path))
    theirs, reference = fastest(lambda: KeyedVectors.load_word2vec_format(path, binary=binary), 2 if binary else 1)
    assert list(model.words) == reference.index_to_key and np.array_equal(model.vectors, reference.vectors)
    print(f"{path.name}, {len(model):,} x {model.dim}: {ours:.3f} s, gensim {theirs:.3f} s, {theirs / ours:.1f}x")


def compare_neighbours(unit, k):
    ours, (_, cosines) = fastest(lambda: nearest_rows(unit, k), 2)
    theirs, (distances, _) = fastest(
        lambda: NearestNeighbors(n_neighbors=k, algorithm="brute").fit(unit).kneighbors(), 2
    )
    assert np.allclose(cosines, 1 - distances**2 / 2, atol=1e-4)
    print(f"{k} nearest of {len(unit):,} rows: {ours:.3f} s, scikit-learn {theirs:.3f} s, {theirs / ours:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="real vectors; by default they are random")
    parser.add_argument("--words", type=int, default=400_000)
    parser.add_argument("--dim", type=int, default=50)
    parser.add_argument("--text-words", type=int, default=100_000)
    parser.add_argument("--rows", type=int, default=20_000, help="rows among which to find neighbours")
    given = parser.parse_args()
    if given.file:
        model = load_vectors(given.file, given.words)
    else:
        vectors = np.random.default_rng(1).standard_normal((given.words, given.dim), np.float32)
        model = Embedding([f"word{row}" for row in range(given.words)], vectors)
    with tempfile.TemporaryDirectory() as folder:
        binary, text, wvx = (Path(folder, f"vectors.{suffix}") for suffix in ("bin", "vec", "wvx"))
        model.save(binary)
        model.save(wvx)
        words, pattern = model.words[: given.text_words], " %.5g" * model.dim  # five digits, as fastText writes
        lines = [word + pattern % tuple(row.tolist()) for word, row in zip(words, model.vectors, strict=False)]
        text.write_text(f"{len(words)} {model.dim}\n" + "\n".join(lines) + "\n", "utf-8")
        compare_loading(binary, True)
        compare_loading(text, False)
        print(f"{wvx.name}, {len(model):,} words: {fastest(lambda: load_vectors(wvx))[0]:.3f} s")
        for path in (wvx, binary):
            command = [Path(sys.executable).with_name("wvexplorer"), "neighbours", path, model.words[len(model) // 2]]
            seconds, done = fastest(lambda command=command: subprocess.run(command, capture_output=True, check=False))
            print(f"wvexplorer neighbours {path.name}: {'failed' if done.returncode else f'{seconds:.3f} s'}")
    for k in (15, 100):
        compare_neighbours(model.unit[: given.rows], k)


if __name__ == "__main__":
    main()
