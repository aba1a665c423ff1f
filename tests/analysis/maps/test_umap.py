import os
import subprocess
import sys

import numpy as np
from sklearn.manifold import trustworthiness

from wvexplorer.analysis.maps.projection import MapOptions, arrange
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows

# umap-learn as its manual uses it, with its own neighbours. Uncompiled, that starts in seconds instead of minutes.
REFERENCE = """
import sys, numpy, umap
model = umap.UMAP(metric="cosine", n_epochs=100, random_state=1, compatibility_layout=True)
numpy.save(sys.argv[2], model.fit_transform(numpy.load(sys.argv[1])))
"""


def test_a_layout_reports_its_epochs_and_is_as_good_as_a_plain_scripts(tmp_path):
    random, progress = np.random.default_rng(0), Progress()
    unit = unit_rows(random.normal(size=(5, 12))[np.arange(80) % 5] + random.normal(size=(80, 12)))
    np.save(tmp_path / "in.npy", unit)
    command = [sys.executable, "-W", "ignore", "-c", REFERENCE, tmp_path / "in.npy", tmp_path / "out.npy"]
    subprocess.run(command, env={**os.environ, "NUMBA_DISABLE_JIT": "1"}, check=True)
    points = arrange(unit, MapOptions(method="umap"), progress)
    assert progress.done == progress.total > 100
    ours, theirs = (trustworthiness(unit, each, metric="cosine") for each in (points, np.load(tmp_path / "out.npy")))
    assert ours > theirs - 0.01
