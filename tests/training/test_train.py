import os
import subprocess
import sys
import threading

import numpy as np
import pytest

import wvexplorer as wv
from tests.toy import TOPICS, toy_texts
from wvexplorer.analysis.learning.runs import loss_curves
from wvexplorer.base.errors import Cancelled
from wvexplorer.base.options import describe
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.training import plan
from wvexplorer.training.algorithms import METHODS, expected_cells
from wvexplorer.training.kernels import skipgram
from wvexplorer.training.settings import PRESETS, Settings
from wvexplorer.training.train import Diverged, Stopped, variations
from wvexplorer.training.trainer import Step

ALGORITHMS = [name for name, method in METHODS.items() if not method.parsed]  # the others: test_dependencies.py
ITERATIVE = ["sgns", "cbow", "fasttext", "glove", "softmax"]
QUICK = {"dim": 20, "epochs": 2, "max_words": 2500}


@pytest.fixture(scope="module")
def speeches(sample):
    """Enough text and words to be dealt into several parts."""
    return sample.select(range(100, 130))


@pytest.fixture(scope="module")
def mixed():
    """The toy text, with some sentences run together: GloVe learns nothing from pairs that never meet."""
    return corpus_from_texts([text.replace(".\n", " ", 10) for text in toy_texts(200).values()])


class At(wv.Progress):
    """Does something once, a third of the way through training."""

    def __init__(self, action):
        super().__init__()
        self.action = action

    def changed(self):
        if self.action and self.text.startswith("Training") and self.done > 0.3:
            action, self.action = self.action, None
            action(self)


def topics_are_found(model):
    topic = {word: name for name, words in TOPICS.items() for word in words}
    return all(topic.get(other) == topic[word] for word in topic for other, _ in model.most_similar(word, topn=3))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_defaults_find_planted_topics_and_the_loss_falls(mixed, algorithm):
    model = wv.train(mixed, algorithm, dim=10)
    assert topics_are_found(model)
    (curve,) = loss_curves({"model": model.provenance})
    assert len(curve.by_view()) == (4 if algorithm == "blend" else 1)
    for view in curve.by_view():
        assert view.points[-1][1] < view.points[0][1] + 1e-6, view.name
    assert model.vectors.shape == (len(mixed.words), 10) and model.vectors.dtype == np.float32
    assert model.provenance["corpus"]["hash"] == mixed.hash and not model.partial
    assert "largely chance" in model.provenance["notes"][0]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_same_bytes_at_any_thread_count_and_across_a_pause(speeches, algorithm):
    def pause(progress):
        progress.pause()
        threading.Timer(0.05, progress.resume).start()

    first = wv.train(speeches, algorithm, threads=1, **QUICK)
    for threads, progress in ((2, At(pause)), (5, None)):
        again = wv.train(speeches, algorithm, threads=threads, progress=progress, **QUICK)
        assert again.vectors.tobytes() == first.vectors.tobytes()
        assert again.provenance == first.provenance


def test_same_bytes_in_another_process(speeches, tmp_path):
    script = (
        "import wvexplorer as wv; from wvexplorer.corpus.sample import load_sample\n"
        "corpus = load_sample().select(range(100, 130))\n"
        f"for name in {list(ALGORITHMS)}: wv.train(corpus, name, threads=3, **{QUICK}).save(name + '.wvx')"
    )
    other = {**os.environ, "PYTHONHASHSEED": "7", "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=other, check=True)
    for name in ALGORITHMS:
        wv.train(speeches, name, **QUICK).save(tmp_path / "here.wvx")
        assert (tmp_path / "here.wvx").read_bytes() == (tmp_path / f"{name}.wvx").read_bytes()


CHANGES = {
    "dim": 7,
    "window": 7,
    "epochs": 3,
    "min_count": 400,
    "max_words": 20,
    "negative": 2,
    "sample": 0.003,
    "learning_rate": 0.011,
    "noise_exponent": 0.1,
    "min_n": 2,
    "max_n": 4,
    "buckets": 50,
    "x_max": 500,
    "weight_exponent": 0.3,
    "smoothing": 0.3,
    "shift": 1.2,
    "singular_exponent": 0.9,
    "vectors": "context",
    "seed": 2,
    "preset": "quick",
}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_control_changes_the_result_where_it_is_shown_and_nowhere_else(toy, algorithm):
    assert {each.name for each in describe(Settings)} == {"algorithm", "dependencies", *CHANGES}
    base = Settings(algorithm, epochs=2, x_max=100)
    before = wv.train(toy, base).vectors
    for name, value in CHANGES.items():
        changed = not np.array_equal(wv.train(toy, base, **{name: value}).vectors, before)
        assert changed == (name in base.in_use()), name


def test_algorithms_and_presets_all_differ(toy):
    runs = [{"algorithm": name} for name in ALGORITHMS] + [{"preset": name} for name in PRESETS if name != "balanced"]
    assert len({wv.train(toy, epochs=2, **run).vectors.tobytes() for run in runs}) == len(runs)


def test_vectors_can_be_switched_after_training(toy):
    model = wv.train(toy, "sgns", epochs=1, vectors="target")
    for choice in ("context", "sum", "average", "concatenate"):
        direct = wv.train(toy, "sgns", epochs=1, vectors=choice)
        assert np.array_equal(model.with_vectors(choice).vectors, direct.vectors)


HARD_TEXTS = {
    "repetitive": lambda: "the price of oil rose and the price of gold fell on monday said the ministry\n" * 8000,
    "two words": lambda: "a b " * 30_000,
    "thirty words": lambda: "\n".join(toy_texts(150).values()),
    "one line": lambda: " ".join(toy_texts(150).values()).replace("\n", " ").replace(".", ""),
}


@pytest.mark.parametrize("text", HARD_TEXTS)
def test_hard_text_at_four_times_the_default_rate_does_not_diverge(text):
    corpus = corpus_from_texts([HARD_TEXTS[text]()], tokeniser="whitespace")
    for algorithm in ITERATIVE:
        rate = 4 * plan.plan(corpus, Settings(algorithm)).settings.learning_rate
        for sample in (None, 0):
            model = wv.train(
                corpus, algorithm, learning_rate=rate, sample=sample, epochs=30 if algorithm == "softmax" else 4
            )
            losses = [loss for _, loss in model.provenance["loss"]]
            assert np.abs(model.vectors).max() < 100, (algorithm, sample)
            assert losses[-1] < losses[0] * 1.05, (algorithm, sample)


@pytest.mark.parametrize("algorithm", ["sgns", "cbow", "fasttext", "glove"])
def test_real_text_at_four_times_the_default_rate_learns(speeches, algorithm):
    rate = 4 * plan.plan(speeches, Settings(algorithm)).settings.learning_rate
    model = wv.train(speeches, algorithm, learning_rate=rate, epochs=10)
    assert model.similarity("army", "navy") > model.similarity("army", "tariff")


def test_glove_stays_finite_at_any_rate(speeches):
    assert np.abs(wv.train(speeches, "glove", learning_rate=100, **QUICK).vectors).max() < 100


@pytest.mark.parametrize("algorithm", ["blend", "sgns", "cbow", "softmax"])
def test_an_absurd_rate_stops_and_names_the_setting(speeches, algorithm):
    with pytest.raises(Diverged, match="learning rate") as raised:
        wv.train(speeches, algorithm, learning_rate=100, **QUICK)
    assert raised.value.model is None or np.isfinite(raised.value.model.vectors).all()


def test_values_that_go_non_finite_leave_the_last_good_state(toy, monkeypatch):
    honest = skipgram.SkipGram.steps

    def spoiled(self, progress):
        for step in honest(self, progress):
            if step.done > 0.6:
                self.target[3] = np.nan
            yield Step(step.done, step.loss, step.weight)

    monkeypatch.setattr(skipgram.SkipGram, "steps", spoiled)
    with pytest.raises(Diverged) as raised:
        wv.train(toy, "sgns", dim=10)
    assert raised.value.model.partial and raised.value.model.similarity("river", "lake") > 0.9


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_stopped_run_leaves_a_usable_partial_model(mixed, algorithm):
    with pytest.raises(Stopped) as raised:
        wv.train(mixed, algorithm, dim=10, progress=At(wv.Progress.cancel))
    assert raised.value.model.partial
    assert raised.value.model.similarity("river", "lake") > raised.value.model.similarity("river", "tax")


def test_stopping_before_anything_is_learned_gives_no_model(toy):
    progress = wv.Progress()
    progress.cancel()
    with pytest.raises(Cancelled) as raised:
        wv.train(toy, progress=progress)
    assert not isinstance(raised.value, Stopped)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_count": 10**6}, "No word occurs at least"),
        ({"dim": 0}, "Dimensions"),
        ({"sample": 1e-20}, "leave no text"),
        ({"algorithm": "fasttext", "min_n": 7}, "exceeds the longest"),
        ({"windw": 3}, "try window"),
        ({"threads": 0}, "threads"),
        ({"algorithm": "bert"}, "one of blend, sgns"),
        ({"algorithm": "softmax", "max_words": 10**5}, "at most 5,000 words"),
    ],
)
def test_impossible_settings_are_explained(toy, settings, message):
    with pytest.raises(wv.UserError, match=message):
        wv.train(toy, **settings)


@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if name != "lsa"])
def test_a_list_of_single_words_is_explained(algorithm):
    with pytest.raises(wv.UserError, match=r"nothing to learn|No sentence"):
        wv.train(corpus_from_texts(["cat\ndog\n" * 20], tokeniser="whitespace"), algorithm)


def test_a_path_is_not_a_corpus():
    with pytest.raises(wv.UserError, match="load_corpus"):
        wv.train("letters")


def test_a_run_that_cannot_fit_is_refused_with_the_figures(sample, monkeypatch):
    monkeypatch.setattr(plan, "free_memory", lambda: 1e7)
    with pytest.raises(wv.UserError, match=r"GloVe would need about \d\.\d GB"):
        wv.train(sample, "glove", window=50)


def test_the_estimate_of_cells_is_a_close_upper_bound(speeches):
    from wvexplorer.corpus.counts.cooccurrence import Cooccurrences

    counts = speeches.frequencies[:3000]
    cells = Cooccurrences(speeches.stream(3000), counts, np.ones(10), wv.Progress()).matrix(wv.Progress()).nnz
    assert cells < expected_cells(counts, 20) < 2 * cells


def test_several_values_give_a_run_each():
    runs = dict(variations(Settings(), {"window": [2, 5], "dim": [50], "seed": [1, 2]}))
    assert list(runs) == ["window 2, seed 1", "window 2, seed 2", "window 5, seed 1", "window 5, seed 2"]
    assert runs["window 5, seed 1"] == Settings(window=5, dim=50)
