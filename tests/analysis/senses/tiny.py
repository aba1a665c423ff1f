"""Miniature models with random weights, in the published layouts."""

import json

import h5py
import numpy as np


def tiny_elmo(folder, activation="relu", seed=0):
    folder.mkdir(exist_ok=True)
    filters, dim, cells = [[1, 3], [3, 5]], 6, 7
    options = {
        "lstm": {
            "cell_clip": 0.8,
            "proj_clip": 0.9,
            "use_skip_connections": True,
            "n_layers": 2,
            "projection_dim": dim,
            "dim": cells,
        },
        "char_cnn": {
            "embedding": {"dim": 4},
            "filters": filters,
            "n_highway": 1,
            "max_characters_per_token": 12,
            "activation": activation,
        },
    }
    shapes = {"char_embed": (261, 4), "CNN_proj/W_proj": (8, dim), "CNN_proj/b_proj": (dim,)}
    for i, (width, count) in enumerate(filters):
        shapes |= {f"CNN/W_cnn_{i}": (1, width, 4, count), f"CNN/b_cnn_{i}": (count,)}
    for part in ("carry", "transform"):
        shapes |= {f"CNN_high_0/W_{part}": (8, 8), f"CNN_high_0/b_{part}": (8,)}
    for direction, layer in np.ndindex(2, 2):
        place = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell/"
        shapes |= {place + "W_0": (2 * dim, 4 * cells), place + "B": (4 * cells,), place + "W_P_0": (cells, dim)}
    random = np.random.default_rng(seed)
    weights = {name: random.normal(0, 0.5, shape).astype(np.float32) for name, shape in shapes.items()}
    (folder / "options.json").write_text(json.dumps(options))
    with h5py.File(folder / "weights.hdf5", "w") as file:
        file.update(weights)
    return weights
