import numpy as np
import pytest

import wvexplorer as wv
from tests.analysis.senses.test_senses import topic
from tests.analysis.senses.tiny import tiny_elmo
from wvexplorer.analysis.senses.change import _Sample, _scored
from wvexplorer.analysis.senses.teaching import Learner
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.vectors.arithmetic import unit_rows

TEXTS = {
    "a.txt": "The river bank fish.",
    "b.txt": "The loan bank debt.",
    "c.txt": "Lake bank boat. Money bank loan.",
    "d.txt": "No such word.",
}


def test_the_confidence_and_the_estimate_follow_the_truth():
    random = np.random.default_rng(0)
    truth = random.integers(3, size=2500)
    vectors = unit_rows((1 + 0.35 * random.normal(size=(3, 40))[truth] + random.normal(size=(2500, 40))).astype("f4"))
    learner = Learner(vectors, np.where(np.arange(2500) < 150, truth, -1))
    labels, confidence = learner.follow()
    right, sure = (labels == truth)[150:], confidence[150:] > np.median(confidence[150:])
    assert 0.7 < right.mean() < 0.95
    assert right[sure].mean() > right[~sure].mean() + 0.1
    assert learner.accuracy(np.arange(150)).right / 150 == pytest.approx(right.mean(), abs=0.07)
    guessing = Learner(vectors, np.where(np.arange(2500) < 150, random.integers(3, size=2500), -1))
    assert guessing.accuracy(np.arange(150)).right < 70


def test_examples_reach_every_use_and_outlast_a_new_encoder(toy, toy_model, tmp_path):
    lines = wv.word_senses(toy, "bank", toy_model, uses=30)
    sorting = {}
    for place, use in zip(lines.places.tolist(), lines.uses, strict=True):
        sorting.setdefault(topic(use.text), []).append(place)
    every = wv.sense_lines(toy, "bank", toy_model, uses=60, sorting=sorting)
    whole = wv.word_senses(toy, "bank", toy_model, uses=5000)
    truth = {place: topic(use.text) for place, use in zip(whole.places.tolist(), whole.uses, strict=True)}
    assert {place: name for name, places in every.places.items() for place in places} == truth
    tiny_elmo(tmp_path / "elmo")
    other = wv.word_senses(toy, "bank", encoder=str(tmp_path / "elmo"), uses=40, seed=7, sorting=sorting)
    assert all(set(places) <= set(other.sorting[name]) for name, places in sorting.items())
    with pytest.raises(wv.UserError, match="not sorted"):
        wv.sense_lines(toy, "bank", toy_model)


@pytest.mark.parametrize(
    "table",
    [
        "document,sense\na.txt,water\nb.txt,cash\nc.txt,\n",
        "\ufeffSense;Document\r\nwater ;a\r\ncash;b\r\n",
        "a.txt\twater\nb.txt\tcash\n",
        "document,sense,left,right\nc.txt,water,Lake,boat\nc.txt,cash,boat. Money,loan.\n",
    ],
)
def test_examples_come_from_a_table(toy_model, tmp_path, table):
    (tmp_path / "examples.csv").write_text(table, "utf-8", newline="")
    found = wv.word_senses(corpus_from_texts(TEXTS), "bank", toy_model, examples=tmp_path / "examples.csv")
    assert found.table["sense"] == ["water", "water", "cash", "cash"]
    assert {use.left for use in found.uses[:2]} == {"The river ", "Lake "}
    assert (found.confidence == 1).sum() == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,water\nz,cash", "“z” in line 3"),
        ("a,water\nd,cash", "“d” in line 3"),
        ("c,water\nc,cash", "second sense"),
        ("a,water\nb,water", "fewer than two"),
    ],
)
def test_faulty_examples_are_explained(toy_model, tmp_path, rows, message):
    (tmp_path / "examples.csv").write_text(f"document,sense\n{rows}\n")
    with pytest.raises(wv.UserError, match=message):
        wv.word_senses(corpus_from_texts(TEXTS), "bank", toy_model, examples=tmp_path / "examples.csv")


def test_the_score_of_change_is_its_formula_and_documents_are_the_evidence():
    from scipy.spatial.distance import cdist, cosine

    second = np.arange(40) >= 20
    vectors = unit_rows((np.random.default_rng(0).normal(size=(40, 8)) + 2 * second[:, None] - 1).astype("f4"))
    before, after = vectors[~second], vectors[second]
    score, control, p = _scored(vectors, second * 1, _Sample([], second, [], np.arange(40), (20, 20)), 1)
    assert score == pytest.approx((cosine(before.mean(0), after.mean(0)) + cdist(before, after, "cosine").mean()) / 2)
    assert (control < score, p < 0.01) == (True, True)
    assert _scored(vectors, second * 1, _Sample([], second, [], np.arange(40) // 10, (20, 20)), 1)[2] > 0.3
