import numpy as np
import pytest

import wvexplorer as wv
from tests.toy import toy_texts
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.vectors.pairing import counterpart, with_shared_lookup


def model(words, **tokeniser):
    words = words.split()
    provenance = {"tokeniser": tokeniser, "settings": {}} if tokeniser else {}
    return wv.Embedding(words, np.eye(len(words), dtype=np.float32), provenance=provenance)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (model("Bill", lowercase=False), model("bill", lowercase=False), None),
        (model("bill", lowercase=False), model("Bill BILL", lowercase=False), None),
        (model("Bill", lowercase=False), model("bill Paris"), None),
        (model("US Paris"), model("Us Rome"), None),
        (model("Bill", lowercase=False), model("bill", lowercase=True), "bill"),
        (model("Bill", lowercase=False), model("the bill"), "bill"),
        (model("paris", lowercase=True), model("the Paris"), "Paris"),
        (model("O’Neil"), model("O'Neil"), "O'Neil"),
        (model("found", unit="lemma"), model("find", unit="lemma", stop_words=True), None),
        (model("walked", unit="form"), model("walk", unit="lemma"), "walk"),
        (model("Paris", lowercase=False), model("paris_PROPN walk_VERB"), "paris_PROPN"),
        (model("Bill", lowercase=False), model("bill_NOUN Paris_PROPN"), None),
    ],
)
def test_spellings_are_forgiven_only_where_the_vocabularies_spell_differently(source, target, expected):
    row = counterpart(source, target)(source.words[0])
    assert (None if row is None else target.words[row]) == expected


def test_a_typed_word_is_the_same_word_in_every_model():
    first, second = with_shared_lookup([model("Bill Paris", lowercase=False), model("bill Paris", lowercase=False)])
    assert [each.find("Bill") for each in (first, second)] == [0, None]
    assert [each.find("bill") for each in (first, second)] == [None, 0]
    assert [each.find("paris") for each in (first, second)] == [1, 1]
    tagged = [model(words, unit="lemma_pos") for words in ("walk_VERB walk_NOUN", "walk_NOUN walk_VERB")]
    assert [each.words[each.row("walk")] for each in with_shared_lookup(tagged)] == ["walk_VERB"] * 2


@pytest.fixture(scope="module")
def cased():
    """The early texts have only “Bill”, and the late ones only “bill”."""
    texts = {
        name: text.lower().replace("coin", "Bill" if i < 10 else "bill")
        for i, (name, text) in enumerate(toy_texts(20).items())
    }
    return wv.corpus_from_texts(texts, {"era": ["early"] * 10 + ["late"] * 10}, lowercase=False)


def test_ranking_keeps_words_of_another_case_apart(cased):
    words = wv.change(cased, by="era", shuffles=5).table["word"]
    assert "river" in words
    assert not {"Bill", "bill"} & set(words)


def test_a_trend_does_not_run_from_one_word_to_another(cased):
    result = wv.bias_by_period(cased, ["she"], ["he"], ["Bill", "river"], groups=GroupOptions("era"))
    assert result.table["words"] == [1, 1]
    assert "bill" not in result.words["word"]


def test_two_models_and_centroids_keep_them_apart(cased):
    early, late = (wv.train(cased.where({"era": [era]}), "svd", dim=8) for era in ("early", "late"))
    assert "Bill" not in wv.model_change(early, late).table["word"]
    assert "Bill" not in wv.remaining_bias(early, late, ["Bill", "river"], ["she/he"]).table["word"]
    covered = 1 - cased.counts["bill"] / cased.n_tokens
    assert f"{covered:.1%}" in wv.similar_documents(cased, "text 0", early).notes[0]


def test_neighbours_side_by_side_keep_them_apart():
    models = [model(words, lowercase=False) for words in ("pay Bill", "pay bill")]
    assert wv.compare_neighbours(models, "pay").only_once == {"Bill", "bill"}
    assert "only in another form" in wv.compare_neighbours(models, "Bill").notes[0]
