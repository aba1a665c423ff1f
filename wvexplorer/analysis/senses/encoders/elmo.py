"""ELMo (Peters et al. 2018) in NumPy, from the published options.json and HDF5 weights."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wvexplorer.analysis.senses.encoders.interface import Encoded, Pool, Use, batches
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, written_tokens

State = dict[tuple[int, int], tuple[np.ndarray, np.ndarray]]  # (direction, layer) -> the cells and the outputs
_MARKS = {"<S>": 256, "</S>": 257}
_BEGIN_WORD, _END_WORD, _PADDING = 258, 259, 260
_BATCH = 2048  # tokens
_WORDS = 128  # spelled out at once


def elmo_files(folder: Path) -> tuple[Path, list[Path]] | None:
    """The options and the candidates for the weights, if the folder has both."""
    files = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    options = [each for each in files if each.match("*options*.json")]
    weights = [each for each in files if each.suffix.lower() in (".hdf5", ".h5")]
    return (options[0], weights) if options and weights else None


def _sigmoid(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


class Elmo:
    def __init__(self, folder: Path) -> None:
        self.name = f"ELMo ({folder.name})"
        try:
            self._load(folder)
            self.run([["a"]])
        except (OSError, KeyError, ValueError, TypeError, IndexError) as error:
            raise UserError(
                f"The ELMo model in “{folder}” is damaged or its two files do not belong together; "
                "put one options.json and its weights (.hdf5) in a folder of their own."
            ) from error

    def _load(self, folder: Path) -> None:
        import h5py

        files = elmo_files(folder)
        assert files
        options = json.loads(files[0].read_bytes())
        self.cnn, self.lstm = options["char_cnn"], options["lstm"]
        self.weights: dict[str, np.ndarray] = {}

        def keep(name: str, item: object) -> None:
            if isinstance(item, h5py.Dataset):
                self.weights[name] = np.asarray(item, np.float32)

        stem = files[0].name.partition("options")[0]  # published pairs share the start of their names
        for path in sorted(files[1], key=lambda each: not each.name.startswith(stem + "weights")):
            with h5py.File(path, "r") as file:
                if "char_embed" in file:
                    file.visititems(keep)
                    return

    def embed(self, words: Sequence[str]) -> np.ndarray:
        """Each word from its bytes alone: convolutions, the maximum over places, highway layers and a projection."""
        weights, width = self.weights, self.cnn["max_characters_per_token"]
        ids = np.full((len(words), width), _PADDING)
        for row, word in enumerate(words):
            spelling = [_MARKS[word]] if word in _MARKS else list(word.encode("utf-8", "ignore")[: width - 2])
            ids[row, : len(spelling) + 2] = [_BEGIN_WORD, *spelling, _END_WORD]
        characters, features = weights["char_embed"][ids], []
        for i, (size, _) in enumerate(self.cnn["filters"]):
            spans = np.lib.stride_tricks.sliding_window_view(characters, size, axis=1)
            convolved = np.tensordot(spans, weights[f"CNN/W_cnn_{i}"][0], axes=([3, 2], [0, 1]))
            features.append(convolved.max(axis=1) + weights[f"CNN/b_cnn_{i}"])
        x = np.hstack(features)
        x = np.tanh(x) if self.cnn["activation"] == "tanh" else np.maximum(x, 0)
        for i in range(self.cnn.get("n_highway", 0)):
            carry, changed = (
                x @ weights[f"CNN_high_{i}/W_{part}"] + weights[f"CNN_high_{i}/b_{part}"]
                for part in ("carry", "transform")
            )
            x = x + _sigmoid(carry) * (np.maximum(changed, 0) - x)
        return x @ weights["CNN_proj/W_proj"] + weights["CNN_proj/b_proj"] if "CNN_proj/W_proj" in weights else x

    def run(
        self, sentences: Sequence[Sequence[str]], state: State | None = None, progress: Progress | None = None
    ) -> list[np.ndarray]:
        """(tokens, layers, dim) for each sentence. The LSTMs start at rest, or from `state`, which is then updated."""
        state, progress = {} if state is None else state, progress or Progress()
        marked = [["<S>", *sentence, "</S>"] for sentence in sentences]
        index = {word: i for i, word in enumerate(dict.fromkeys(word for each in marked for word in each))}
        words, parts = list(index), []
        for start in range(0, len(words), _WORDS):
            progress.check()
            parts.append(self.embed(words[start : start + _WORDS]))
        embedded, lengths, halves = np.vstack(parts), np.array([len(each) for each in marked]), []
        for direction, step in enumerate((1, -1)):
            x = np.zeros((lengths.max(), len(marked), embedded.shape[1]), np.float32)
            for row, sentence in enumerate(marked):
                x[: len(sentence), row] = embedded[[index[word] for word in sentence[::step]]]
            layers = [x]
            for layer in range(self.lstm["n_layers"]):
                y = self._lstm(layers[-1], lengths, (direction, layer), state, progress)
                layers.append(y + layers[-1] if layer and self.lstm["use_skip_connections"] else y)
            stacked = np.stack(layers, axis=2)
            halves.append([stacked[1 : length - 1, row][::step] for row, length in enumerate(lengths)])
        return [np.concatenate(pair, axis=2) for pair in zip(*halves, strict=True)]

    def _lstm(
        self, x: np.ndarray, lengths: np.ndarray, which: tuple[int, int], state: State, progress: Progress
    ) -> np.ndarray:
        """One projected LSTM over (time, sentence, dim), with TensorFlow's order of gates and its forget bias of 1."""
        place = "RNN_{}/RNN/MultiRNNCell/Cell{}/LSTMCell/".format(*which)
        gates, bias, projection = (self.weights[place + name] for name in ("W_0", "B", "W_P_0"))
        cell_clip, output_clip = (self.lstm.get(name) or np.inf for name in ("cell_clip", "proj_clip"))
        cell, output = state.setdefault(
            which, (np.zeros((len(lengths), len(projection)), np.float32), np.zeros_like(x[0]))
        )
        y = np.zeros_like(x)
        for time in range(len(x)):
            progress.check()
            live = np.flatnonzero(lengths > time)
            enter, new, forget, show = np.hsplit(np.hstack([x[time, live], output[live]]) @ gates + bias, 4)
            kept = _sigmoid(forget + 1) * cell[live] + _sigmoid(enter) * np.tanh(new)
            cell[live] = kept.clip(-cell_clip, cell_clip)
            projected = (_sigmoid(show) * np.tanh(cell[live])) @ projection
            y[time, live] = output[live] = projected.clip(-output_clip, output_clip)
        return y

    def encode(self, uses: Sequence[Use], layers: str | None, window: int, progress: Progress) -> Encoded:
        pool, options = Pool(len(uses), layers, self.lstm["n_layers"]), TokeniserOptions()
        split = [[written_tokens(part, options) for part in use] for use in uses]
        sentences = [[*left[-window:], *own, *right[:window]] for left, own, right in split]
        progress.stage(f"Reading with {self.name}", len(uses))
        for batch in batches([len(each) + 2 for each in sentences], _BATCH):
            for row, states in zip(batch, self.run([sentences[i] for i in batch], None, progress), strict=True):
                first = min(window, len(split[row][0]))
                pool.add(row, states[:, pool.layers], slice(first, first + len(split[row][1])))
            progress.advance(len(batch))
        return pool.encoded(self.name, [own for _, own, _ in split])
