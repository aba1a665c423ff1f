import gc
import weakref

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.stats import spearmanr

import wvexplorer as wv
from wvexplorer.analysis.evaluation import analogy_sets
from wvexplorer.analysis.evaluation.details import score_details
from wvexplorer.analysis.evaluation.kinds import Analogies, MultipleChoice, SentencePairs, WordPairs
from wvexplorer.analysis.evaluation.sets import included_set
from wvexplorer.base.errors import Cancelled
from wvexplorer.vectors.embedding import Embedding

WORDS = [f"w{i}" for i in range(400)]


def row(result, index=0):
    return dict(zip(result.table.names, list(result.table.rows())[index], strict=True))


def model_of(words, vectors, name="Model"):
    return Embedding(words, np.array(vectors, np.float32), name=name)


@pytest.fixture(scope="module")
def model():
    """Each odd word is the even one before it plus one offset, and noise."""
    random = np.random.default_rng(0)
    vectors = np.repeat(random.normal(size=(200, 12)), 2, axis=0) + 0.4 * random.normal(size=(400, 12))
    vectors[1::2] += random.normal(size=12)
    return model_of(WORDS, vectors)


@pytest.fixture(scope="module")
def peer(model):
    vectors = KeyedVectors(model.dim)
    vectors.add_vectors(WORDS, model.vectors)
    return vectors


@pytest.fixture(scope="module")
def folder(tmp_path_factory, model):
    folder, random = tmp_path_factory.mktemp("sets"), np.random.default_rng(1)
    lines = [
        f"W{a}\tw{b}\t{round(5 * model.similarity(f'w{a}', f'w{b % 400}') + random.normal())}"
        for a, b in random.integers(0, (400, 440), (300, 2))
    ]
    (folder / "pairs.txt").write_text("\n".join(lines))
    lines = []
    for category in ("one", "two"):
        pairs = [2 * random.choice(210, 2, replace=False) for _ in range(200)]
        lines += [f": {category}", *(f"w{a} w{a + 1} W{c} W{c + 1}" for a, c in pairs)]
    (folder / "analogies.txt").write_text("\n".join(lines))
    return folder


def test_word_similarity_and_coverage_agree_with_gensim(model, peer, folder):
    _, rho, unknown = peer.evaluate_word_pairs(folder / "pairs.txt")
    result = wv.evaluate(model, [folder / "pairs.txt"])
    assert result.table.names[:3] == ["set", "score", "coverage"]
    assert (row(result)["score"], row(result)["coverage"]) == pytest.approx((rho[0], 1 - unknown / 100), abs=1e-4)
    assert row(result)["low"] < rho[0] < row(result)["high"]
    found = score_details(result, 0)
    assert len(found.table) == row(result)["items"] and abs(found.table["gap"][0]) > abs(found.table["gap"][-1])
    assert found.missing["word"] and all(int(word[1:]) >= 400 for word in found.missing["word"])


@pytest.mark.parametrize("vocabulary", [300, 30_000])
def test_analogies_agree_with_gensim_in_each_category(model, peer, folder, vocabulary, monkeypatch):
    monkeypatch.setattr(analogy_sets, "_CANDIDATES", 90)
    monkeypatch.setattr(analogy_sets, "_QUESTIONS", 150)
    *sections, total = peer.evaluate_word_analogies(folder / "analogies.txt", restrict_vocab=vocabulary)[1]
    result = wv.evaluate(model, [folder / "analogies.txt"], vocabulary=vocabulary, categories=True)
    assert result.table["set"] == ["analogies", "analogies: one", "analogies: two"]
    assert result.table["right"] == [len(each["correct"]) for each in (total, *sections)]
    assert result.table["items"] == [len(each["correct"] + each["incorrect"]) for each in (total, *sections)]
    assert 0.2 < row(result)["score"] < 0.9
    assert [c for _, _, c, _ in total["incorrect"]] == score_details(result, 0).table["c"]


@pytest.mark.parametrize("options", [{"method": "mul"}, {"with_inputs": True}])
def test_each_answer_is_that_of_a_single_analogy(model, folder, options):
    (score,) = wv.evaluate(model, [folder / "analogies.txt"], **options).scores
    for i in np.flatnonzero(score.covered)[:80]:
        _, a, b, c, _ = score.source.rows[i]
        assert score.answers[i] == wv.analogy(model, f"{b} - {a} + {c}", **options).table["word"][0]
    assert score.value != wv.evaluate(model, [folder / "analogies.txt"]).scores[0].value


def test_any_alternative_is_right_and_no_spelling_of_an_input_is_an_answer():
    words = ["man", "king", "woman", "King", "Queen", "empty"]
    model = model_of(words, [[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1], [0, 1, 1.5], [0, 0, 0]])
    answers = ("empress/queen", "man", "empress", "empty")
    asked = Analogies(name="x", rows=[["x", "man", "king", "woman", each] for each in answers])
    (score,) = wv.evaluate(model, sets=[asked]).scores
    assert (score.covered.tolist(), score.right.tolist()) == ([True, True, False, False], [True, False, False, False])


def test_on_shared_words_a_model_and_its_first_half_score_alike(model, folder):
    half, files = model_of(WORDS[:200], model.vectors[:200]), sorted(folder.iterdir())
    texts = [" ".join(WORDS[i::37]) for i in range(30)]
    sentences = SentencePairs(name="s", first=texts[:15], second=texts[15:], ratings=list(range(15)))
    apart = wv.evaluate(model, files, against=[half], sets=[sentences])
    assert "cover different items" in apart.notes[0] and apart.table["score"][::2] != apart.table["score"][1::2]
    shared = wv.evaluate(model, files, against=[half], sets=[sentences], shared=True).table
    assert shared["model"][:2] == ["Model", "Model (2)"]
    for column in ("score", "coverage", "items"):
        assert shared[column][::2] == shared[column][1::2] == apart.table[column][1::2]


def test_a_clearly_worse_model_is_told_from_a_close_one(model, folder):
    noise = np.random.default_rng(2).normal(size=model.vectors.shape)
    close, poor = (model_of(WORDS, model.vectors + size * noise, f"{size}") for size in (0.01, 2))
    verdicts = wv.evaluate(model, sorted(folder.iterdir()), against=[close, poor]).table["verdict"]
    assert {*verdicts[:2], *verdicts[3:5]} == {"ahead, not clearly", "too close to tell"}
    assert verdicts[2::3] == ["worse", "worse"]


def test_of_two_equal_models_neither_is_ahead(model, folder):
    table = wv.evaluate(model, sorted(folder.iterdir()), against=[model.replace(name="Twin")]).table
    assert set(table["verdict"]) == {"too close to tell"}


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("known", [0, 3])
def test_a_model_of_other_words_leaves_the_verdicts_on_the_rest(model, folder, shared, known):
    poor = model_of(WORDS, np.random.default_rng(2).normal(size=model.vectors.shape), "poor")
    foreign = model_of([*WORDS[:known], "eins", "zwei"], model.vectors[: known + 2], "foreign")
    files = sorted(folder.iterdir())
    table = wv.evaluate(model, files, against=[poor, foreign], shared=shared).table
    assert table["verdict"] == ["best", "worse", "too few items"] * 2
    assert table["score"][::3] == wv.evaluate(model, files).table["score"]


def test_sentences_agree_with_gensim_and_count_missing_words(model, peer):
    random = np.random.default_rng(3)
    first, second = ([list(random.choice(WORDS, 4)) for _ in range(40)] for _ in range(2))
    ratings = random.random(40)
    texts = [[" ".join(words).capitalize() + ", zebra." for words in side] + ["Zebra!"] for side in (first, second)]
    pairs = SentencePairs(name="s", first=texts[0], second=texts[1], ratings=[*ratings, 1])
    found = row(wv.evaluate(model, sets=[pairs]))
    assert found["score"] == pytest.approx(spearmanr(ratings, list(map(peer.n_similarity, first, second)))[0])
    assert (found["items"], found["coverage"]) == (40, 320 / 402)


def test_multiple_choice_agrees_with_gensim_and_skips_questions_with_unknown_choices(model, peer):
    rows = [[WORDS[i], WORDS[i + 1], *WORDS[i + 2 : i + 40 : 2]] for i in range(0, 200, 2)]
    result = wv.evaluate(model, sets=[MultipleChoice(name="c", rows=[*rows, ["w0", "w1", "zebra"]])])
    chosen = [peer.most_similar_to_given(word, choices) for word, *choices in rows]
    wrong = [said for said, each in zip(chosen, rows, strict=True) if said != each[1]]
    assert wrong and score_details(result, 0).table["answer"] == wrong
    assert (row(result)["right"], row(result)["coverage"]) == (100 - len(wrong), 100 / 101)


def test_unknown_words_can_be_built_by_a_fasttext_model(tmp_path):
    from gensim.models.fasttext import FastText, save_facebook_model

    peer = FastText([WORDS], vector_size=8, min_count=1, bucket=500, epochs=1, workers=1)
    save_facebook_model(peer, str(tmp_path / "m.bin"))
    model, unknown = wv.load_vectors(tmp_path / "m.bin"), [f"{word}s" for word in WORDS[:20]]
    pairs = WordPairs(name="p", first=WORDS[20:40], second=unknown, ratings=list(range(20)))
    assert row(wv.evaluate(model, sets=[pairs]))["coverage"] == 0
    expected = spearmanr(pairs.ratings, list(map(peer.wv.similarity, pairs.first, unknown)))[0]
    assert row(wv.evaluate(model, sets=[pairs], subwords=True))["score"] == pytest.approx(expected)


def test_a_model_without_the_words_has_no_score_and_is_not_kept_alive():
    model = model_of(["x"], [[1, 0]])
    result = wv.evaluate(model)
    assert (result.table["score"], result.table["coverage"]) == ([None] * 3, [0] * 3)
    assert [len(score_details(result, i).table) for i in range(3)] == [0] * 3
    alive = weakref.ref(model)
    del model
    gc.collect()
    assert alive() is None


def test_it_can_be_stopped(model):
    progress = wv.Progress()
    progress.publish = lambda _: progress.cancel()
    with pytest.raises(Cancelled):
        wv.evaluate(model, progress=progress)


@pytest.fixture(scope="module")
def glove(big):
    return wv.load_vectors(big / "glove-6B-50d.bin")


def best(result, n=1):
    return [(word, round(score, 3)) for word, score, *_ in list(result.table.rows())[:n]]


def test_reference_scores_of_glove(glove):
    result = wv.evaluate(glove)
    assert round(row(result)["score"], 3) == 0.503
    assert (row(result, 2)["right"], row(result, 2)["items"]) == (7393, 14877)


def test_reference_scores_of_glove_on_simlex_and_on_the_lemmas_of_men(glove, data):
    files = [data / "eval/similarity" / name for name in ("simlex999.txt", "men3000.txt")]
    assert [round(each, 3) for each in wv.evaluate(glove, files).table["score"]] == [0.265, 0.652]


def test_reference_answers_of_glove(glove):
    assert best(wv.analogy(glove, "king - man + woman")) == [("queen", 0.852)]
    assert best(wv.analogy(glove, "paris - france + italy")) == [("rome", 0.847)]
    assert best(wv.neighbours(glove, "chicago"), 3) == [("boston", 0.947), ("philadelphia", 0.946), ("seattle", 0.915)]


def test_reference_answer_of_google_news(big):
    assert best(wv.analogy(wv.load_vectors(big / "google-news.bin"), "doctor - father + mother")) == [("nurse", 0.713)]


def test_a_model_of_another_language_is_told_that_its_scores_mean_nothing(model):
    caution, advice = wv.evaluate(model, sets=[included_set("WordSim-353")]).notes
    assert "Too few items" in caution and "language" in advice


def test_a_handful_of_a_large_set_gives_no_score():
    words = "tiger cat book paper computer keyboard plane car".split()
    (row,) = wv.evaluate(model_of(words, np.tri(8, dtype=np.float32)), sets=[included_set("WordSim-353")]).table.rows()
    assert row[1] is None and 0 < row[2] < 0.05
