import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import wvexplorer as wv
from tests.toy import COMMON, TOPICS
from wvexplorer.analysis.evaluation.classification import Task
from wvexplorer.analysis.evaluation.details import score_details
from wvexplorer.analysis.evaluation.folds import make_folds
from wvexplorer.analysis.evaluation.kinds import LabelledTexts
from wvexplorer.analysis.evaluation.scores import ClassifyOptions
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.vectors.embedding import Embedding

WORDS = [word for words in TOPICS.values() for word in words]


@pytest.fixture(scope="module")
def speeches():
    """Each speaker has pet words and a party, but no word belongs to a party."""
    random = np.random.default_rng(0)
    pets = np.array([f"w{i}" for i in range(120)]).reshape(40, 3)
    speakers = np.repeat(np.arange(40), 5)
    texts = [" ".join([*random.choice(pets[each], 20), *random.choice(pets.ravel(), 10)]) for each in speakers]
    metadata = {
        "year": list(range(200)),
        "term": [f"{each}-{i % 5 // 3}" for i, each in enumerate(speakers)],
        "speaker": [f"S{each}" for each in speakers],
        "room": [f"R{i % 7}" for i in range(200)],
        "party": [("Left", "Right")[each % 2] for each in speakers],
    }
    model = Embedding(pets.ravel().tolist(), random.normal(size=(120, 60)).astype(np.float32))
    return model, corpus_from_texts(texts, metadata), texts


def test_party_does_not_leak_through_the_speaker_by_default(speeches):
    model, corpus, _ = speeches
    safe, leaky = wv.classify(model, corpus), wv.classify(model, corpus, label="Party", group="none")
    assert (safe.label, safe.group, leaky.group) == ("party", "speaker", None)
    assert safe.table["model"] == ["Model", "TF-IDF baseline", "Majority baseline"]
    assert max(safe.table["score"]) < 0.65 and min(leaky.table["score"][:2]) > 0.9
    assert "“speaker” gives “party” away" in leaky.notes[0]


def test_a_table_and_a_corpus_of_the_same_texts_agree(speeches):
    model, corpus, texts = speeches
    columns = {name: list(map(str, corpus.metadata[name])) for name in ("party", "speaker")}
    table = wv.evaluate(model, sets=[LabelledTexts(name="t", texts=texts, columns=columns)])
    assert table.table["right"] == wv.classify(model, corpus).table["right"]
    assert "each “speaker” is kept in one fold" in table.notes[0]


def test_the_sample_is_grouped_by_president(sample):
    folds = make_folds(sample.metadata, list, ClassifyOptions())
    assert (folds.label, folds.group) == ("party", "president")
    assert len(set(zip(sample.metadata["president"], folds.fold, strict=True))) == len(
        set(sample.metadata["president"])
    )


def test_predictions_agree_with_scikit_learns_pipelines(toy_model):
    random, labels = np.random.default_rng(1), list(TOPICS) * 50
    texts = [" ".join([*random.choice(TOPICS[each], 2), *random.choice(WORDS + COMMON, 6)]) for each in labels]
    source = LabelledTexts(name="t", texts=texts, columns={"topic": labels})
    folds = PredefinedSplit(Task(source, ClassifyOptions()).folds.fold)
    result = wv.evaluate(toy_model, sets=[source])
    means = np.array([toy_model[text.split()].mean(axis=0) for text in texts], float)
    scale = FunctionTransformer(lambda x: x / np.sqrt(toy_model.dim))
    tf_idf = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True)
    for score, inputs, steps in zip(
        result.scores, (means, texts), ((StandardScaler(), scale), (tf_idf,)), strict=False
    ):
        expected = cross_val_predict(make_pipeline(*steps, LogisticRegression(C=10)), inputs, labels, cv=folds)
        assert np.mean(score.answers == expected) > 0.99 and 0.5 < score.value < 0.95
    assert result.scores[2].value == pytest.approx(1 / 3)
    found = score_details(result, 0)
    assert len(found.table) == 150 - result.table["right"][0] and found.parts["category"] == sorted(TOPICS)


def test_folds_are_stratified_seeded_and_keep_copies_together():
    columns, copies = {"label": ["a", " A", "b", "B. "] * 25 + [None]}, lambda texts: texts // 2
    folds = make_folds(columns, copies, ClassifyOptions())
    assert folds.classes == ["a", "b"] and folds.fold[-1] == -1 and "1 of 101" in folds.notes[0]
    assert np.array_equal(folds.fold[:100:2], folds.fold[1:100:2])
    assert np.bincount(2 * folds.fold[:100] + folds.labels[:100]).tolist() == [10] * 10
    assert np.array_equal(folds.fold, make_folds(columns, copies, ClassifyOptions()).fold)
    assert not np.array_equal(folds.fold, make_folds(columns, copies, ClassifyOptions(seed=2)).fold)
    assert make_folds(columns, copies, ClassifyOptions(folds=3)).fold.max() == 2


def test_a_sample_of_many_texts_scores_as_those_texts_do_alone(toy, toy_model):
    passages = toy.passages(20)
    sampled = wv.classify(toy_model, passages, label="party", group="none", most_texts=100)
    used = sampled.scores[0].covered
    alone = wv.classify(toy_model, passages.select(used), label="party", group="none")
    assert used.sum() == 100 and f"sample of 100 of the {passages.n_documents:,} labelled" in sampled.notes[-1]
    for ours, theirs in zip(sampled.scores, alone.scores, strict=True):
        assert ours.answers[used].tolist() == theirs.answers.tolist() and ours.interval == theirs.interval


def test_passages_of_a_document_share_a_fold(toy):
    passages = toy.passages(100)
    source = LabelledTexts(name="t", texts=passages.document_names, columns={"party": passages.metadata["party"]})
    fold = Task(source, ClassifyOptions(), passages).folds.fold
    assert len(fold) > toy.n_documents == len(set(zip(passages.extent.rows, fold, strict=True)))


def test_a_column_that_cannot_be_held_out_is_named():
    columns = {"party": ["a", "b"] * 10, "speaker": ["Ann", "Bob"] * 10}
    assert "“speaker” goes with “party” too closely" in make_folds(columns, list, ClassifyOptions()).notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"label": "colour"}, "no column called “colour”"),
        ({"label": "year"}, "200 different values"),
        ({"label": "speaker", "group": "speaker"}, "cannot be tested with each “speaker” kept together"),
    ],
)
def test_a_mistake_is_named(speeches, options, cause):
    with pytest.raises(wv.UserError, match=cause):
        wv.classify(*speeches[:2], **options)
