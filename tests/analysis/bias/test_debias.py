import numpy as np
import pytest
from sklearn.decomposition import PCA

import wvexplorer as wv
from wvexplorer.analysis.bias import counterfactual
from wvexplorer.analysis.bias.debias import debias
from wvexplorer.analysis.bias.lists import parse_pairs
from wvexplorer.analysis.bias.published import gender_lists
from wvexplorer.analysis.bias.remaining import RemainingOptions
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.training.trainer import Text

PAIRS = [(f"a{i}", f"b{i}") for i in range(8)]


def test_hard_debiasing_neutralises_equalises_and_keeps(planted, some, tmp_path):
    made = debias(planted, PAIRS, "x0/y0", ["x1"])
    centred = [sign * (planted.direction(a) - planted.direction(b)) / 2 for a, b in PAIRS for sign in (1, -1)]
    direction = PCA(1).fit(centred).components_[0]

    for word in ("w0", "x2"):
        rest = planted.direction(word) - (planted.direction(word) @ direction) * direction
        assert made[word] == pytest.approx(rest / np.linalg.norm(rest), abs=1e-5)
    assert made["x1"] == pytest.approx(planted.direction("x1"), abs=1e-6)
    for a, b in [*PAIRS, ("x0", "y0")]:
        assert made[some("w", 400)] @ made[a] == pytest.approx(made[some("w", 400)] @ made[b], abs=1e-5)
        assert ((made[a] - made[b]) @ direction) * ((planted.direction(a) - planted.direction(b)) @ direction) > 0
    assert made.lengths[:-1] == pytest.approx(1, abs=1e-5)
    assert not made["hollow"].any()

    made.save(tmp_path / "made.wvx")
    (step,) = wv.load_vectors(tmp_path / "made.wvx").provenance["derived"]
    assert (step["step"], step["source"], step["keep"]) == ("hard debiasing", "Planted", ["x1"])


def test_rounding_is_not_reported_as_an_effect_after_debiasing(planted, some):
    result = wv.weat(debias(planted, PAIRS), some("x", 8), some("y", 8), some("a", 8), some("b", 8))
    assert (result.table["effect_size"], result.p_value) == ([None], 1)


def test_other_letter_cases_of_a_pair_are_equalised_too():
    model = wv.Embedding("she he She He cook".split(), np.random.default_rng(0).normal(size=(5, 6)).astype("f"))
    made = debias(model, "she/he")
    assert made.similarity("cook", "She") == pytest.approx(made.similarity("cook", "He"), abs=1e-6)
    assert made.similarity("She", "He") < 0.99


def test_the_neighbours_reveal_what_is_only_hidden(planted, some):
    made, options = debias(planted, PAIRS), RemainingOptions(neighbours=10)
    result = wv.remaining_bias(planted, made, some("x", 30), options=options)
    assert result.leaning[0] > 0.1
    assert result.leaning[1] == 0
    assert min(result.recovered) > 0.9
    assert result.revealed[1] > 0.6

    pool = [word for word in planted.words if word[0] in "xyw"]
    axis = wv.bias_axis(planted, some("a", 8), some("b", 8), pool).table
    near = [word for word, _ in made.most_similar(result.table["word"][12], topn=40) if word in pool][:10]
    assert result.table["neighbours_after"][12] == np.mean([word in axis["word"][:230] for word in near])

    preview = wv.remaining_bias(planted, None, some("x", 30), PAIRS, options)
    assert list(preview.table.rows()) == list(result.table.rows())


def test_unrelated_vectors_reveal_nothing(planted):
    other = planted.replace(vectors=np.random.default_rng(5).normal(size=planted.vectors.shape).astype("f"))
    assert wv.remaining_bias(planted, other, pairs=PAIRS).recovered[1] == pytest.approx(0.5, abs=0.1)


def test_pairs_as_people_type_them(planted):
    assert parse_pairs("sie / er; Frau Mann\nthe queen – the king，她/他") == (
        ("sie", "er"), ("Frau", "Mann"), ("the queen", "the king"), ("她", "他"),
    )  # fmt: skip
    for pairs, message in (("sie, er", "not a pair"), ("sie/er", "none of the pairs"), ([], "no pairs")):
        with pytest.raises(wv.UserError, match=message):
            debias(planted, pairs)


def test_whole_sentences_are_swapped_and_the_counts_follow(monkeypatch):
    monkeypatch.setattr(counterfactual, "_PIECE", 7)
    text = Text(np.tile(np.int32([0, 2, 0, 1, -1]), 400), np.array([800, 400, 400]), np.array([0, 2000]))
    new = counterfactual.swapped(text, np.array([[0, 1]]), 1, wv.Progress())
    kinds, counts = np.unique(new.stream.reshape(-1, 5), axis=0, return_counts=True)
    assert kinds.tolist() == [[0, 2, 0, 1, -1], [1, 2, 1, 0, -1]]
    assert 170 < counts[0] < 230
    assert new.counts.tolist() == np.bincount(new.stream[new.stream >= 0]).tolist()
    assert text.stream[:5].tolist() == [0, 2, 0, 1, -1]


@pytest.mark.parametrize("algorithm", ["sgns", "svd"])
def test_retraining_with_swaps_removes_the_leaning(algorithm, toy):
    random, topics = np.random.default_rng(0), {"sie": "nadel faden tuch garn", "er": "hammer nagel holz säge"}
    lines = [f"{who} {' '.join(random.choice(topics[who].split(), 4))}" for who in random.choice(list(topics), 3000)]
    corpus = corpus_from_texts(["\n".join(lines)], tokeniser="whitespace")
    model = wv.train(corpus, algorithm, dim=4, sample=0, epochs=5)
    made = counterfactual.train_swapped(model, "sie/er")

    def gap(each):
        return abs(each.similarity("nadel", "sie") - each.similarity("nadel", "er"))

    assert gap(made) < gap(model) / 3
    assert made.provenance["derived"][0]["swapped"] == [["sie", "er"]]
    assert made.provenance["settings"] == model.provenance["settings"]
    assert np.array_equal(made.vectors, counterfactual.train_swapped(model, "sie/er").vectors)
    with pytest.raises(wv.UserError, match="very texts"):
        counterfactual.train_swapped(model, "sie/er", corpus=toy)


def test_on_glove_the_bias_is_hidden_and_not_gone(glove):
    result = wv.remaining_bias(glove, words=gender_lists().professions)
    assert result.leaning[1] == 0 < result.leaning[0]
    assert result.recovered[1] > 0.8


def test_the_english_pairs_swap_him_too():
    corpus = corpus_from_texts(["She saw him. He saw her and his cat. " * 100])
    made = counterfactual.train_swapped(wv.train(corpus, "svd", dim=2))
    assert made.provenance["derived"][0]["swapped"] == [["she", "he"], ["her", "his"], ["her", "him"]]
    text = Text(np.tile(np.int32([0, 1, 2, -1]), 20), np.full(3, 20), np.array([0, 80]))
    new = counterfactual.swapped(text, np.array([[0, 1], [0, 2]]), 1, wv.Progress())
    assert np.unique(new.stream.reshape(-1, 4), axis=0).tolist() == [[0, 1, 2, -1], [1, 0, 0, -1]]
