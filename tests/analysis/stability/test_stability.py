from itertools import combinations

import numpy as np
import pytest

from tests.toy import TOPICS, toy_texts
from wvexplorer import train
from wvexplorer.analysis.stability.bootstrap import Runs, drawn_length, resample, resampled_runs, runs_prefix
from wvexplorer.analysis.stability.stability import neighbour_stability
from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.importing.load import corpus_from_texts


@pytest.fixture(scope="module")
def runs(toy_model):
    return resampled_runs(toy_model, 8)


def test_the_table_agrees_with_asking_each_run(toy_model, runs):
    table = neighbour_stability(toy_model, "River", runs, 5, pure=True).table
    assert table.names[:5] == ["word", "cosine", "low", "high", "share"]
    assert table["word"] == [word for word, _ in toy_model.most_similar("river", topn=5)]
    for word, _, low, high, share, text, _ in table.rows():
        times = sum(word in dict(run.most_similar("river", topn=5)) for run in runs)
        ends = np.percentile([run.similarity("river", word) for run in runs], [2.5, 97.5])
        assert (share, text) == (times / 8, f"in the top 5 in {times} of 8 runs")
        assert (low, high) == pytest.approx(ends, abs=1e-3)


def test_true_neighbours_recur(toy_model, runs):
    table = neighbour_stability(toy_model, "river", runs, 11).table
    assert set(table["word"]) == set(TOPICS["water"]) - {"river"}
    assert table["share"] == [1] * 11


def test_a_neighbour_that_rests_on_one_document_is_unsteady():
    texts = [*toy_texts().values(), " ".join(f"{a} {b} zebra {c}." for a, b, c in combinations(TOPICS["water"], 3))]
    model = train(corpus_from_texts(texts), "svd", dim=4, sample=0)
    runs = resampled_runs(model, 20)
    table = neighbour_stability(model, "river", runs, 12).table
    shares = dict(zip(table["word"], table["share"], strict=True))
    assert 0.3 < shares["zebra"] < 0.9 < shares["lake"]
    assert "too rare" in neighbour_stability(model, "zebra", runs).notes[1]


def test_a_run_depends_only_on_its_number(toy_model, runs):
    (again,) = resample(toy_model, [3], Progress())
    assert np.array_equal(again, runs.vectors(3))
    assert not np.array_equal(again, runs.vectors(4))


def test_runs_follow_the_models_own_settings(toy_model, runs):
    target = train(toy_model.corpus, "sgns", dim=8, epochs=1)
    context = target.with_vectors("context")
    assert runs[0].dim == toy_model.dim
    assert runs_prefix(context.provenance) != runs_prefix(target.provenance)
    assert not np.array_equal(resampled_runs(context, 1).vectors(0), resampled_runs(target, 1).vectors(0))


def test_few_documents_are_cut_into_passages(toy):
    model = train(corpus_from_texts([" ".join(toy_texts().values())]), "svd", dim=8)
    result = neighbour_stability(model, "river", resampled_runs(model, 3))
    assert drawn_length(toy) is None
    assert "passages" in result.notes[-1]
    assert np.ptp(result.cosines, axis=0).min() > 0


def test_a_word_that_no_run_has_reads_no_data(toy_model):
    runs = Runs(toy_model, 2, lambda _: np.zeros(toy_model.vectors.shape, np.float16))
    table = neighbour_stability(toy_model, "river", runs).table
    assert set(table["low"]) == {None}
    assert set(table["share"]) == {0}


def test_models_that_cannot_be_retrained_are_refused(toy, toy_model):
    for model, message in (
        (toy_model.replace(provenance={}), "made elsewhere"),
        (toy_model.replace(corpus=toy.select([0, 1])), "other texts"),
        (toy_model.replace(corpus=None), "not open"),
        (toy_model.with_vectors("context"), "changed after"),
        (toy_model.derive("Other", toy_model.vectors, {"step": "any"}), "changed after"),
    ):
        with pytest.raises(UserError, match=message):
            resampled_runs(model, 2)


def test_runs_do_not_pass_for_those_of_another_model(toy_model, runs):
    derived = toy_model.derive("Other", toy_model.vectors[:, ::-1].copy(), {"step": "any"})
    with pytest.raises(UserError, match="changed after"):
        neighbour_stability(derived, "river", runs)
    settings = toy_model.provenance["settings"] | {"window": 9}
    with pytest.raises(UserError, match="no resampled runs"):
        neighbour_stability(toy_model.replace(provenance=toy_model.provenance | {"settings": settings}), "river", runs)


def test_it_can_be_stopped(toy_model):
    class Impatient(Progress):
        def changed(self):
            if self.done > 1.2:
                self.cancel()

    with pytest.raises(Cancelled):
        resampled_runs(toy_model, 50, Impatient())
