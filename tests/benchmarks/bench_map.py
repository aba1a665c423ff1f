"""The map: PCA and k-means against scikit-learn, panning, stalls, and UMAP against a fresh umap-learn script.

    python -m tests.benchmarks.bench_map /path/to/glove-6B-50d.bin [--peer]

--peer runs only UMAP, beside umap-learn. That is given exact neighbours by scikit-learn, whose time counts: its own
search would first compile for minutes, so this flatters it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from wvexplorer import Progress, load_vectors
from wvexplorer.analysis.clusters.kmeans import kmeans
from wvexplorer.analysis.maps.coloured import ColouredMapOptions, map_words, marks_for
from wvexplorer.analysis.maps.projection import preserved_share, warm_up
from wvexplorer.analysis.maps.projection_pca import principal_components
from wvexplorer.figures.results.maps import draw_map

PEER = """
import sys, time, numpy, umap
from sklearn.neighbors import NearestNeighbors
vectors = numpy.load(sys.argv[1])
print(time.time())
for _ in range(2):
    distances, found = NearestNeighbors(n_neighbors=15, algorithm="brute").fit(vectors).kneighbors(vectors)
    points = umap.UMAP(metric="cosine", precomputed_knn=(found, distances**2 / 2)).fit_transform(vectors)
    print(time.time())
numpy.save(sys.argv[2], points)
"""


def timed(function, *args):
    start = time.perf_counter()
    return function(*args), time.perf_counter() - start


def quality(unit, points):
    from sklearn.manifold import trustworthiness

    sample = np.random.default_rng(0).permutation(len(unit))[:4000]
    trust = trustworthiness(unit[sample], points[sample], n_neighbors=10, metric="cosine")
    return f"trustworthiness {trust:.3f}, neighbours kept {preserved_share(unit, points, Progress())[0]:.1%}"


def bench_pca(model, n):
    from sklearn.decomposition import PCA

    result, seconds = timed(map_words, model, None, None, ColouredMapOptions(n=n))
    fits = principal_components, PCA(2).fit_transform
    ours, peer = (np.median([timed(fit, result.unit)[1] for _ in range(21)]) for fit in fits)
    print(f"PCA map of {len(result.rows):,} words, measured and clustered: {seconds:.2f} s (target 1 s)")
    print(f"  PCA alone {ours * 1000:.1f} ms, scikit-learn {peer * 1000:.1f} ms: {peer / ours:.1f}x")
    return result


def bench_kmeans(unit, k):
    from sklearn.cluster import KMeans

    def fit(groups):
        return sum(np.linalg.norm(unit[groups == each].sum(axis=0)) for each in range(k)) / len(unit)

    (groups, _), ours = timed(kmeans, unit, k, 1, Progress())
    theirs, peer = timed(KMeans(k, random_state=1).fit_predict, unit)
    print(f"k-means of {len(unit):,} words, k = {k}: {ours:.3f} s, scikit-learn {peer:.3f} s: {peer / ours:.1f}x")
    print(f"  mean cosine to the centre {fit(groups):.4f}, scikit-learn {fit(theirs):.4f}")


def bench_panning(result):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from wvexplorer.figures.canvas import Canvas
    from wvexplorer.figures.specs import Scatter

    application, canvas = QApplication([]), Canvas()
    canvas.resize(1100, 700)
    canvas.show()
    canvas.show_figure(Scatter(np.eye(2), ["fonts", "loaded"]))
    application.processEvents()

    def frame(action, *args):
        return timed(lambda: (action(*args), canvas.repaint()))[1]

    figure = draw_map(result, marks_for(result, result.words[0]))
    print(f"show_figure and first paint: {frame(canvas.show_figure, figure) * 1000:.0f} ms (target 100 ms)")
    for magnified in (1, 3, 8):
        frames = [frame(QTest.keyClick, canvas, key) for key in [Qt.Key.Key_Left, Qt.Key.Key_Right] * 15]
        print(f"  panning at {magnified}x: {1 / np.mean(frames):.0f} frames a second (target 30)")
        for _ in range(3):
            QTest.keyClick(canvas, Qt.Key.Key_Plus)


def bench_stalls(model, n):
    """In the real window: ask for the map, and then select words on it."""
    from PySide6.QtCore import QTimer

    from tests.gui.driver import Driver
    from wvexplorer.gui.window import Window

    app, ticks = Driver(Window()), []
    app.window.show()
    app.session.remember("page/map", {"options": {"method": "pca"}})
    app.load(model)
    page = app.open("map")
    clock = QTimer(app.window, interval=1)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    clock.start()
    app.until(lambda: ticks)
    page.source.top.box.setValue(n)
    for word in model.words[500:505]:
        app.settle()
        app.session.set_word(word)
    app.settle()
    print(f"longest stall of the window with {n:,} points: {np.diff(ticks).max() * 1000:.0f} ms (target 100 ms)")
    app.window.close_without_asking()


def bench_umap(model, n, peer):
    print(f"warm_up: {timed(warm_up)[1]:.1f} s")
    result, seconds = timed(map_words, model, None, None, ColouredMapOptions(method="umap", n=n))
    print(f"UMAP of {len(result.rows):,} words: {seconds:.1f} s (at most 15 s), {quality(result.unit, result.points)}")
    if peer:
        with tempfile.TemporaryDirectory() as folder:
            vectors, points = Path(folder, "vectors.npy"), Path(folder, "points.npy")
            np.save(vectors, result.unit)
            start = time.time()
            plain = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
            output = subprocess.check_output([sys.executable, "-W", "ignore", "-c", PEER, vectors, points], env=plain)
            loading, first, warm = np.diff([start, *map(float, output.split())])
            print(f"  umap-learn, import: {loading:.1f} s")
            print(f"  umap-learn, first fit: {first:.1f} s, {first / seconds:.1f}x ours (target 2x)")
            print(f"  umap-learn, second fit: {warm:.1f} s, {warm / seconds:.1f}x ours")
            print(f"  umap-learn: {quality(result.unit, np.load(points))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors")
    parser.add_argument("--points", type=int, default=100_000)
    parser.add_argument("--umap", type=int, default=10_000)
    parser.add_argument("--peer", action="store_true")
    arguments = parser.parse_args()
    model = load_vectors(arguments.vectors)
    if arguments.peer:
        bench_umap(model, arguments.umap, True)
        return
    result = bench_pca(model, arguments.points)
    bench_kmeans(result.unit[:5000], 50)
    bench_kmeans(result.unit, 100)
    bench_panning(result)
    with tempfile.TemporaryDirectory() as os.environ["WVEXPLORER_HOME"]:
        bench_stalls(model, arguments.points)
    del os.environ["WVEXPLORER_HOME"]
    bench_umap(model, arguments.umap, False)


if __name__ == "__main__":
    main()
