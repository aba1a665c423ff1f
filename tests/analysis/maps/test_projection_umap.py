import os
import subprocess
import sys

import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from wvexplorer.analysis.maps.projection_pca import principal_components
from wvexplorer.analysis.maps.projection_umap import curve, force_table, fuzzy_graph, run_epoch, umap_layout
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import nearest_rows, unit_rows

# Uncompiled, umap-learn starts in seconds instead of minutes.
REFERENCE = """
import sys, numpy, umap
fitted = umap.UMAP(metric="cosine", n_epochs=100, random_state=1).fit(numpy.load(sys.argv[1]))
numpy.savez(sys.argv[2], graph=fitted.graph_.toarray(), curve=[fitted._a, fitted._b], points=fitted.embedding_)
"""


def test_graph_curve_and_quality_match_umap_learn(tmp_path):
    random = np.random.default_rng(0)
    unit = unit_rows(random.normal(size=(5, 12))[np.arange(80) % 5] + random.normal(size=(80, 12)))
    np.save(tmp_path / "in.npy", unit)
    command = [sys.executable, "-W", "ignore", "-c", REFERENCE, tmp_path / "in.npy", tmp_path / "out.npz"]
    subprocess.run(command, env={**os.environ, "NUMBA_DISABLE_JIT": "1"}, check=True)
    found, cosines = nearest_rows(unit, 14)
    points = umap_layout(unit, principal_components(unit)[0], 15, 0.1, 1, Progress())
    with np.load(tmp_path / "out.npz") as reference:
        graph = fuzzy_graph(found, 1 - cosines).toarray()
        assert graph * (graph >= 1 / 100) == pytest.approx(reference["graph"], abs=1e-3)
        assert curve(0.1) == pytest.approx(reference["curve"], abs=1e-3)
        ours, theirs = (trustworthiness(unit, each, metric="cosine") for each in (points, reference["points"]))
    assert ours > theirs - 0.01


def test_an_epoch_follows_the_numerical_gradient():
    a, b = curve(0.1)
    rate, seed = 1e-2, 12345
    start = np.random.default_rng(1).normal(0, 2, (6, 3)).astype(np.float32)
    points, edges = start.copy(), np.array([[0, 1], [2, 3]], np.uint32)
    run_epoch(points, edges, np.array([1, 0.4], np.float32), force_table(a, b), 0, rate, seed)  # 0.4 is not yet due

    pushed_from = []
    for _ in range(5):
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        pushed_from.append((seed >> 32) * 6 >> 32)

    def objective(head, tail):
        def q(other):
            return 1 / (1 + a * np.sum((head - other) ** 2) ** b)

        return np.log(q(tail)) + sum(np.log(1 - q(start[other])) for other in pushed_from if other != 0)

    head, tail, steps = start[0].astype(float), start[1].astype(float), 1e-5 * np.eye(3)
    expected = np.zeros((6, 3))
    expected[0] = [(objective(head + step, tail) - objective(head - step, tail)) / 2e-5 for step in steps]
    expected[1] = [(objective(head, tail + step) - objective(head, tail - step)) / 2e-5 for step in steps]
    assert (points - start) / rate == pytest.approx(expected, rel=0.03, abs=0.005)
