import numpy as np
import pytest
from sklearn.linear_model import Ridge

import wvexplorer as wv
from wvexplorer.analysis.bias import ridge
from wvexplorer.analysis.bias.ratings import read_ratings


def write(path, header, rows, separator=","):
    path.write_text("\n".join([header, *(separator.join(map(str, row)) for row in rows)]), encoding="utf-8")
    return path


def test_seed_words_give_a_standardised_scale_checked_on_held_out_seeds(planted, some):
    high, low = some("x", 10), some("y", 10)
    result = wv.connotation(planted, pleasant=high, unpleasant=low, exciting=["nix"], calm=low, powerful=high)
    axis = wv.bias_axis(planted, high, low, planted.words[:-1]).table
    leanings = np.array([dict(zip(axis["word"], axis["leaning"], strict=True))[word] for word in planted.words[:-1]])
    held_out = [wv.bias_axis(planted, set(high) - {w}, set(low) - {w}, [w]).table["leaning"][0] for w in high + low]

    assert result.table["valence"][:-1] == pytest.approx((leanings - leanings.mean()) / leanings.std(), abs=1e-4)
    assert result.table["valence"][-1] is None
    assert result.correlations == {"valence": pytest.approx(np.corrcoef(held_out, [1] * 10 + [0] * 10)[0, 1])}
    assert any("no word of the list Exciting" in note for note in result.notes)
    assert any("no powerless seed words" in note for note in result.notes)


def test_ridge_agrees_with_scikit_learn(monkeypatch):
    monkeypatch.setattr(ridge, "PENALTIES", np.array([2.0]))
    random = np.random.default_rng(0)
    vectors, values = random.normal(1, size=(50, 6)), random.normal(5, size=50)
    weights, intercept, predicted = ridge.cross_validated(vectors, values, 3, wv.Progress())
    whole = Ridge(2.0).fit(vectors, values)
    assert [*weights, intercept] == pytest.approx([*whole.coef_, whole.intercept_])
    for fold in np.array_split(np.random.default_rng(3).permutation(50), 10):
        others = Ridge(2.0).fit(np.delete(vectors, fold, axis=0), np.delete(values, fold))
        assert predicted[fold] == pytest.approx(others.predict(vectors[fold]))


def test_a_fit_predicts_unrated_words_and_is_not_flattered_by_noise_or_repeats(planted, tmp_path):
    truth, noise = 5 + 4 * planted.unit[:, 3], np.random.default_rng(7).normal(size=100)
    rows = [(case(planted.words[i]), truth[i], noise[i]) for i in range(100) for case in (str.lower, str.upper)]
    result = wv.connotation(planted, write(tmp_path / "r.csv", "Word,Valence,Arousal", [*rows, ("nix", 1, 1)]))
    assert result.table["valence"][100:-1] == pytest.approx(truth[100:-1], abs=0.05)
    assert result.correlations["valence"] > 0.99 > 0.25 > result.correlations["arousal"]
    assert result.table["rated_valence"][99:101] == [pytest.approx(truth[99]), None]
    assert "arousal are weak" in result.notes[0]


@pytest.mark.parametrize(
    "header", ["Word;V.Mean.Sum;V.SD.Sum", "Wort;Valenz;n", "Norms 2020\n\nterm;Val_Mn;Val_SD", "x;mean valence;sd"]
)
def test_ratings_as_people_save_them(tmp_path, header):
    ratings = read_ratings(write(tmp_path / "r.csv", header, [("null", "6,5", 1), ("böse", "1,25", 2)], ";"))
    assert (ratings.words, ratings.scales["valence"].tolist()) == (["null", "böse"], [6.5, 1.25])


@pytest.mark.parametrize(
    ("header", "message"),
    [("word,size,weight", "no column of ratings"), ("word,V,valence", "several columns"), ("word,v,a", "has 2 of")],
)
def test_ratings_that_cannot_be_used(planted, tmp_path, header, message):
    with pytest.raises(wv.UserError, match=message):
        wv.connotation(planted, write(tmp_path / "r.csv", header, [("x0", 1, 2), ("x1", 3, 4)]))


def test_warriners_norms_as_published(glove, data):
    fitted = wv.connotation(glove, data / "lexicons/warriner/Ratings_Warriner_et_al.csv")
    assert fitted.correlations["valence"] > 0.65
    assert min(fitted.correlations.values()) > 0.45
    seeded = wv.connotation(glove).table.columns[1].values
    rated = np.asarray(fitted.table.columns[fitted.table.names.index("rated_valence")].values)
    assert np.corrcoef(seeded[rated > 0], rated[rated > 0])[0, 1] > 0.55
