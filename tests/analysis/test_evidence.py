"""Thin evidence never leads a list."""

import numpy as np
import pytest

import wvexplorer as wv
from wvexplorer.analysis.change.measures import measure
from wvexplorer.analysis.evidence import cautions
from wvexplorer.analysis.learning.runs import watched_neighbours
from wvexplorer.analysis.maps.coloured import marks_for
from wvexplorer.analysis.neighbours.nearest import NeighbourOptions, neighbours
from wvexplorer.analysis.texts.word_summary import glance
from wvexplorer.base.call import Call
from wvexplorer.report.methods import describe_call


@pytest.fixture(scope="module")
def model():
    """“cruet” has the highest cosine to “father”, from five uses; “mother” the next, from many."""
    words = ["father", "mother", *(f"w{i}" for i in range(60)), "cruet"]
    vectors = np.random.default_rng(0).normal(size=(len(words), 50)).astype(np.float32)
    vectors[1], vectors[-1] = vectors[0] + 0.8 * vectors[1], vectors[0] + 0.3 * vectors[-1]
    return wv.Embedding(words, vectors, np.array([10_000] * 62 + [5]))


LISTS = {
    "neighbours": lambda model, **pure: wv.neighbours(model, "father", **pure).table["word"],
    "side by side": lambda model, **pure: wv.compare_neighbours([model], "father", **pure).table["Model"],
    "suggestions": lambda model, **pure: wv.suggest_words(model, ["father"], **pure).table["word"],
    "sum": lambda model, **pure: wv.analogy(model, "father + w1 - w1", **pure).table["word"],
    "product": lambda model, **pure: wv.analogy(model, "father + w1 - w1", method="mul", **pure).table["word"],
}


@pytest.mark.parametrize("name", LISTS)
def test_a_rare_word_leads_only_by_pure_cosine(model, name):
    assert LISTS[name](model)[0] == "mother"
    assert LISTS[name](model, pure=True)[0] == "cruet"
    assert LISTS[name](model.replace(counts=None))[0] == "cruet"


def test_nor_does_it_lead_the_lists_without_options(model):
    assert glance("father", None, model, wv.Progress()).neighbours[0][0] == "mother"
    assert watched_neighbours(model, ["father"])["father"][0] == "mother"
    mapped = wv.map_words(model, method="pca")
    assert mapped.words[marks_for(mapped, "father").neighbours[0]] == "mother"
    rows = np.arange(len(model)).repeat(2).reshape(-1, 2)
    assert measure(model, model, rows, wv.Progress()).near[0, :, 0].tolist() == [1, 1]
    assert model.most_similar("father")[0][0] == "cruet"


def test_the_cosine_is_true_and_the_order_follows_from_the_table():
    random = np.random.default_rng(1)
    vectors, counts = random.normal(size=(5000, 16)).astype(np.float32), np.sort(random.zipf(1.3, 5000))[::-1]
    model = wv.Embedding([f"w{i}" for i in range(5000)], vectors, counts)
    for row in (3, 700, 4000):  # the first search is exact, and later ones go through a coarse copy
        cosines = vectors @ vectors[row] / np.linalg.norm(vectors, axis=1) / np.linalg.norm(vectors[row])
        scores = cosines * counts / (counts + 5)
        expected = [each for each in np.argsort(-scores) if each != row][:30]
        table = wv.neighbours(model, f"w{row}", n=30).table
        assert table["word"] == [f"w{each}" for each in expected]
        assert table["cosine"] == pytest.approx(cosines[expected], abs=1e-5)
        assert table["weighted"] == pytest.approx(scores[expected], abs=1e-5)


def test_the_methods_state_the_rule_where_it_applied(model):
    def procedures(model, **options):
        call = Call(neighbours, model, "father", NeighbourOptions(**options))
        return " ".join(describe_call(call, call.run(wv.Progress()))["procedures"])

    assert "cosine × uses / (uses + 5)" in procedures(model)
    assert "cosine alone" in procedures(model, pure=True)
    assert "uses" not in procedures(model.replace(counts=None)) + procedures(model, measure="dot")


@pytest.mark.parametrize(("spoil", "said"), [("alike", "tells no words apart"), ("tiny", "only 625 tokens")])
def test_a_model_that_tells_no_words_apart_says_so_beside_every_list(model, spoil, said):
    assert cautions(model) == []
    changes = {"vectors": model.vectors + 20} if spoil == "alike" else {"counts": np.minimum(model.counts, 10)}
    poor = model.replace(**changes)
    for result in (
        wv.neighbours(poor, "father"),
        wv.compare_neighbours([poor], "father"),
        wv.suggest_words(poor, ["father"]),
        wv.analogy(poor, "father - w1 + w2"),
        wv.map_words(poor, method="pca"),
        wv.text_similarity(poor, "father", "mother"),
    ):
        assert said in " ".join(result.notes), result.title
    assert said in glance("father", None, poor, wv.Progress()).caution


def test_default_lists_on_the_sample_are_of_known_and_related_words(sample):
    model = wv.train(sample)
    asked = [word for word in model.words[100:2000:10] if word.isalpha()]
    uses = np.array([wv.neighbours(model, word).table["count"] for word in asked])
    assert (uses < 20).mean() < 0.05
    assert (uses[:, 0] < 10).mean() < 0.01
    for word, related in {
        "liberty": "freedom liberties rights happiness democracy dignity ideals independence",
        "army": "navy corps militia troops regiments soldiers forces infantry",
        "tax": "taxes taxation income credit revenue tariff deduction excise",
    }.items():
        assert len(set(wv.neighbours(model, word).table["word"]) & set(related.split())) >= 3, word
