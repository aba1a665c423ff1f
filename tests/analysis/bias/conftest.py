import os
from pathlib import Path

import numpy as np
import pytest

from wvexplorer import load_vectors
from wvexplorer.vectors.embedding import Embedding


@pytest.fixture(scope="session")
def planted():
    """Words x0, x1 … and a0 … lean one way along the first dimension, y0 … and b0 … the other, and w0 … at random.

    The second dimension follows the first in x, y and w only, so it outlasts debiasing by the pairs of a and b.
    """
    random = np.random.default_rng(0)
    sizes = {"x": 30, "y": 30, "a": 8, "b": 8, "w": 400}
    words = [f"{letter}{i}" for letter, size in sizes.items() for i in range(size)]
    vectors = random.normal(size=(len(words), 16))
    vectors[68:76] = vectors[60:68] + 0.2 * random.normal(size=(8, 16))
    vectors[:76, 0] += np.repeat([0.5, -0.5, 3, -3], [30, 30, 8, 8])
    vectors[:60, 1], vectors[76:, 1] = 3 * vectors[:60, 0], 3 * vectors[76:, 0]
    vectors = np.vstack([vectors, np.zeros(16)]).astype(np.float32)
    return Embedding([*words, "hollow"], vectors, np.arange(len(vectors), 0, -1), name="Planted")


@pytest.fixture(scope="session")
def some():
    return lambda letter, n: [f"{letter}{i}" for i in range(n)]


@pytest.fixture(scope="session")
def glove():
    folder = os.environ.get("WVEXPLORER_BIG_DATA")
    if not folder:
        pytest.skip("WVEXPLORER_BIG_DATA is not set")
    return load_vectors(Path(folder, "glove-6B-50d.bin"))
