"""The map: PCA and k-means against scikit-learn, panning, stalls, and UMAP.

python -m tests.benchmarks.bench_map /path/to/glove-6B-50d.bin
"""

import argparse
import os
import tempfile
import time

import numpy as np

from wvexplorer import Progress, load_vectors
from wvexplorer.analysis.clusters.kmeans import kmeans
from wvexplorer.analysis.maps.coloured import ColouredMapOptions, map_words, marks_for
from wvexplorer.analysis.maps.pca import principal_components
from wvexplorer.analysis.maps.projection import preserved_share
from wvexplorer.figures.results.maps import draw_map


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
        return timed(lambda: (action(*args), application.processEvents()))[1]

    figure = draw_map(result, marks_for(result, result.words[0]))
    print(f"show_figure and first paint: {frame(canvas.show_figure, figure) * 1000:.0f} ms (target 100 ms)")
    for magnified in (1, 3, 8):
        frames = [frame(QTest.keyClick, canvas, key) for key in [Qt.Key.Key_Left, Qt.Key.Key_Right] * 15]
        print(f"  panning at {magnified}x: {1 / np.mean(frames):.0f} frames a second (target 50)")
        for _ in range(3):
            QTest.keyClick(canvas, Qt.Key.Key_Plus)


def bench_stalls(model, n):
    """In the real window: ask for the map, and then select words on it."""
    from PySide6.QtCore import QTimer

    from tests.gui.driver import Driver
    from wvexplorer.gui.shell.window import Window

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


def bench_umap(model, n):
    """Run it twice: the first run on a machine compiles."""
    small = ColouredMapOptions(method="umap")
    print(f"UMAP of 1,000 words in a new process: {timed(map_words, model, None, None, small)[1]:.1f} s (target 3 s)")
    for options in (small.replace(seed=2), small.replace(n=n)):
        result, seconds = timed(map_words, model, None, None, options)
        print(f"UMAP of {len(result.rows):,} words: {seconds:.1f} s, {quality(result.unit, result.points)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors")
    parser.add_argument("--points", type=int, default=100_000)
    parser.add_argument("--umap", type=int, default=10_000)
    arguments = parser.parse_args()
    model = load_vectors(arguments.vectors)
    result = bench_pca(model, arguments.points)
    bench_kmeans(result.unit[:5000], 50)
    bench_kmeans(result.unit, 100)
    bench_panning(result)
    with tempfile.TemporaryDirectory() as os.environ["WVEXPLORER_HOME"]:
        bench_stalls(model, arguments.points)
    del os.environ["WVEXPLORER_HOME"]
    bench_umap(model, arguments.umap)


if __name__ == "__main__":
    main()
