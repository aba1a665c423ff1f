import json

import h5py
import numpy as np
import pytest

from tests.analysis.senses.tiny import tiny_elmo
from wvexplorer import Progress, UserError
from wvexplorer.analysis.senses.encoders.elmo import Elmo
from wvexplorer.analysis.senses.encoders.interface import Use, chosen_layers


def test_it_matches_the_published_outputs(data):
    elmo, state = Elmo(data / "elmo"), {}
    lists = json.loads((data / "elmo/sentences.json").read_text())
    for i, batch in enumerate(zip(*lists, strict=True)):
        for k, found in enumerate(elmo.run([sentence.split() for sentence in batch], state)):
            with h5py.File(data / f"elmo/lm_embeddings_{k}.hdf5") as file:
                np.testing.assert_allclose(found[:, -1], np.hstack(file[str(i)][:]), atol=1e-4, rtol=0)
    words = (data / "elmo/vocab_test.txt").read_text().split()
    with h5py.File(data / "elmo/elmo_token_embeddings.hdf5") as file:
        np.testing.assert_allclose(elmo.embed(words), file["embedding"][: len(words)], atol=1e-4, rtol=0)


def slow_elmo(w, words, activation):
    """One number at a time, as the paper has it."""

    def sigmoid(x):
        return 1 / (1 + np.exp(-x))

    def embed(codes):
        letters = w["char_embed"][([258, *codes[:10], 259] + [260] * 12)[:12]].astype(float)
        x = activation(
            np.array(
                [
                    max((letters[at : at + size] * w[f"CNN/W_cnn_{i}"][0, :, :, f]).sum() for at in range(13 - size))
                    + w[f"CNN/b_cnn_{i}"][f]
                    for i, (size, count) in enumerate([(1, 3), (3, 5)])
                    for f in range(count)
                ]
            )
        )
        gate = sigmoid(x @ w["CNN_high_0/W_carry"] + w["CNN_high_0/b_carry"])
        x = gate * np.maximum(x @ w["CNN_high_0/W_transform"] + w["CNN_high_0/b_transform"], 0) + (1 - gate) * x
        return x @ w["CNN_proj/W_proj"] + w["CNN_proj/b_proj"]

    def lstm(inputs, direction, layer):
        place, c, h = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell/", np.zeros(7), np.zeros(6)
        for x in inputs:
            i, j, f, o = (np.concatenate([x, h]) @ w[place + "W_0"] + w[place + "B"]).reshape(4, 7)
            c = np.clip(sigmoid(f + 1) * c + sigmoid(i) * np.tanh(j), -0.8, 0.8)
            h = np.clip((sigmoid(o) * np.tanh(c)) @ w[place + "W_P_0"], -0.9, 0.9)
            yield h + x * layer

    tokens = [embed(codes) for codes in [[256], *(list(word.encode()) for word in words), [257]]]
    forward, backward = list(lstm(lstm(tokens, 0, 0), 0, 1)), list(lstm(lstm(tokens[::-1], 1, 0), 1, 1))
    return np.hstack([forward, backward[::-1]])[1:-1]


@pytest.mark.parametrize(("name", "activation"), [("relu", lambda x: np.maximum(x, 0)), ("tanh", np.tanh)])
def test_a_generated_model_matches_a_slow_reference_whatever_the_batch(tmp_path, name, activation):
    weights = tiny_elmo(tmp_path, name)
    uses = [Use("far away the ", "café", " was incomprehensibly dear today"), Use("", "new york", " sleeps")]
    encoded = Elmo(tmp_path).encode(uses, "last", 2, Progress())
    first = slow_elmo(weights, ["away", "the", "café", "was", "incomprehensibly"], activation)[2]
    second = slow_elmo(weights, ["new", "york", "sleeps"], activation)[:2].mean(axis=0)
    np.testing.assert_allclose(encoded.vectors, [first, second], atol=1e-4)
    assert encoded.pieces == [["café"], ["new", "york"]]


@pytest.mark.parametrize("file", ["weights.hdf5", "options.json"])
def test_a_damaged_file_is_explained(tmp_path, file):
    tiny_elmo(tmp_path)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:100])
    with pytest.raises(UserError, match="damaged"):
        Elmo(tmp_path)


def test_layers_as_people_type_them():
    typed = {None: [9, 10, 11, 12], "Last": [12], "2 – 4": [2, 3, 4], "0, 3;5": [0, 3, 5], "11 to 12": [11, 12]}
    assert {text: chosen_layers(text, 12) for text in typed} == typed
    for text in ("13", "top", "-1"):
        with pytest.raises(UserError, match="layers 0 to 12"):
            chosen_layers(text, 12)
