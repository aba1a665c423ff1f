"""The blend and its counted views, against plain NumPy."""

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.training import blend
from wvexplorer.training.kernels import factorise


def test_positional_vectors_are_the_svd_of_discounted_ppmi(toy, monkeypatch):
    monkeypatch.setattr(factorise, "CONTEXT_WORDS", 30)
    stream, n = toy.stream(), len(toy.words)
    counts = np.zeros((n, 4, 30))
    for sentence in np.split(stream, np.flatnonzero(stream < 0) + 1):
        for at, word in enumerate(sentence[:-1]):
            for slot, other in enumerate((at - 1, at + 1, at - 2, at + 2)):
                if 0 <= other < len(sentence) - 1:
                    counts[word, slot, min(sentence[other], 29)] += 1
    counts = counts.reshape(n, -1)
    contexts = np.tile(np.append(toy.frequencies[:29], toy.frequencies[29:].sum()) ** 0.75, 4)
    expected = np.outer(counts.sum(axis=1), contexts / contexts.sum())
    left, values, _ = np.linalg.svd(np.log2(np.maximum(counts / expected, 1)) * counts / (counts + 1))
    vectors = wv.train(toy, "positional", dim=n, singular_exponent=1).vectors
    assert vectors @ vectors.T == pytest.approx((left * values**2) @ left.T, abs=0.02)


def test_positions_tell_apart_words_that_a_window_does_not():
    random, kinds = np.random.default_rng(0), ["red green blue", "cat dog hen", "runs eats sits"]
    lines = [" ".join(random.choice(kind.split()) for kind in kinds) for _ in range(500)]
    model = wv.train(corpus_from_texts(["\n".join(lines)], tokeniser="whitespace"), "positional", dim=3)
    assert model.similarity("red", "blue") > 0.95 > 0.05 > abs(model.similarity("red", "runs"))


def test_the_reduction_is_a_truncated_svd(monkeypatch):
    monkeypatch.setattr(blend, "_ROWS", 64)
    matrices = [np.random.default_rng(width).normal(size=(300, width)).astype(np.float32) for width in (5, 9)]
    left, values, _ = np.linalg.svd(np.hstack(matrices), full_matrices=False)
    expected = left[:, :6] * values[:6] ** 0.7 * values[0] ** 0.3
    assert np.abs(blend._reduced(matrices, 6, 2)) == pytest.approx(np.abs(expected), abs=1e-3)
    assert not blend._reduced(matrices, 20, 2)[:, 14:].any()


def test_a_view_that_finds_nothing_is_passed_over():
    model = wv.train(corpus_from_texts(["a a b a b b " * 200], tokeniser="whitespace"), dim=4, epochs=2)
    assert model.has_data.all() and not model.partial


def test_its_recorded_settings_train_it_again(toy_model):
    again = wv.train(toy_model.corpus, **toy_model.provenance["settings"])
    assert again.vectors.tobytes() == toy_model.vectors.tobytes()
