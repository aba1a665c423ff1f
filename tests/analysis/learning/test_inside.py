from collections import Counter

import numpy as np
import pytest
from scipy.special import expit

from tests.training import twins
from wvexplorer import Embedding, UserError, glove_weights, noise_distribution, training_step
from wvexplorer.analysis.learning.step import StepOptions
from wvexplorer.analysis.learning.weights import NoiseOptions, WeightOptions

SENTENCE = "A tablespoon of pumpkin puree, a pinch"


@pytest.fixture
def model():
    target, context = np.random.default_rng(0).normal(0, 0.5, (2, 8, 6)).astype(np.float32)
    words = "a of the pinch tablespoon pumpkin puree aardvark".split()
    return Embedding(words, target, np.array([625, 256, 81, 16, 16, 1, 1, 1]), target, context)


def test_the_pumpkin_window(model):
    step = training_step(model, SENTENCE, "pumpkin", StepOptions(window=2, negatives=0))
    assert step.contexts == ["tablespoon", "of", "puree", "a"]
    assert step.roles == ["outside", "context", "context", "target", "context", "context", "outside"]
    assert (step.row, step.vocabulary) == (5, 8)
    dots = model.context[[4, 1, 6, 0]] @ model.target[5]
    assert step.table["dot_product"] == pytest.approx(dots, abs=1e-6)
    assert step.table["probability"] == pytest.approx(expit(dots))
    assert step.window_probability[0] == pytest.approx(expit(dots).prod())
    assert step.window_probability[1] > step.window_probability[0]


def test_the_step_follows_the_gradient_of_the_trainers_loss(model):
    step = training_step(model, SENTENCE, "pumpkin", StepOptions(negatives=5, learning_rate=0.05))
    target, context = model.target.astype(float), model.context.astype(float)
    predictions = [(5, model.row(word), int(true)) for word, true in zip(step.contexts, step.true, strict=True)]

    def loss():
        return twins.sampled_loss(target, context, predictions)

    assert step.loss[0] == pytest.approx(loss())
    gradients = [twins.numerical_gradient(loss, each) for each in (target, context)]
    target -= 0.05 * gradients[0]
    context -= 0.05 * gradients[1]
    assert step.target[1] == pytest.approx(target[5])
    assert step.loss[1] == pytest.approx(loss())
    assert step.loss[1] < step.loss[0]


def test_a_large_rate_is_held_back_as_in_training(model):
    step = training_step(model, "pumpkin puree", "pumpkin", StepOptions(negatives=3, learning_rate=10))
    target, context = model.target.astype(float), model.context.astype(float)
    twins.sampled_pass(target, context, [(5, 6)], [model.row(word) for word in step.contexts[1:]], True, 10)
    assert step.target[1] == pytest.approx(target[5])
    assert "held" in step.notes[0]


def test_noise_follows_the_count_to_three_quarters(model):
    expected = np.array([125, 64, 27, 8, 8, 1, 1, 1]) / 235
    assert noise_distribution(model).chances == pytest.approx(expected)
    assert noise_distribution(model, NoiseOptions(0)).chances == pytest.approx(1 / 8)
    drawn = Counter()
    for seed in range(150):
        drawn.update(training_step(model, "pumpkin of", "pumpkin", StepOptions(negatives=20, seed=seed)).contexts[1:])
    assert drawn["of"] == 0
    assert [drawn["a"] / 3000, drawn["the"] / 3000] == pytest.approx(expected[[0, 2]], abs=0.02)


def test_unknown_words_are_passed_over_and_a_place_picks_among_repeats(model):
    step = training_step(model, "a pinch of spiced pumpkin a", "a", StepOptions(window=2, negatives=0, place=6))
    assert step.contexts == ["of", "pumpkin"]
    assert step.roles[3:] == ["unknown", "context", "target"]
    assert "not in this sentence" in training_step(model, SENTENCE, "aardvark").notes[0]


def test_examples_come_from_the_texts(toy_model, toy):
    texts = " ".join(toy.document_text(i) for i in range(toy.n_documents)).lower()
    steps = [training_step(toy_model, None, "River", StepOptions(example=number)) for number in (1, 2)]
    assert steps[0].sentence != steps[1].sentence
    assert all(step.word == "river" and " ".join(step.sentence) + "." in texts for step in steps)
    assert training_step(toy_model.replace(corpus=None), None, "river").word == "river"


def test_what_cannot_be_shown_is_explained(model):
    with pytest.raises(UserError, match="only one set"):
        training_step(model.replace(context=None))
    with pytest.raises(UserError, match="two words"):
        training_step(model, "pumpkin soup")
    with pytest.raises(UserError, match="shorten"):
        training_step(model, "a " * 31)
    with pytest.raises(UserError, match="how often"):
        noise_distribution(model.replace(counts=None))


def test_gloves_weights(model):
    paper = dict(glove_weights().table.rows())
    assert [paper[1], paper[50], paper[100], paper[150]] == pytest.approx([0.01**0.75, 0.5**0.75, 1, 1])
    trained = model.replace(provenance={"settings": {"x_max": 10}})
    assert dict(glove_weights(trained, WeightOptions(exponent=1)).table.rows())[5] == pytest.approx(0.5)
