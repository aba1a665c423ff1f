import shutil

import numpy as np
import pytest

import wvexplorer as wv
from tests.analysis.senses.tiny import tiny_elmo
from tests.toy import TOPICS
from wvexplorer import UserError, compare_uses, sense_shares, word_senses
from wvexplorer.analysis.senses import edits
from wvexplorer.analysis.senses.clustering import find_senses
from wvexplorer.analysis.senses.comparison import find_use
from wvexplorer.analysis.senses.encoders.encode import MULTILINGUAL
from wvexplorer.analysis.senses.encoders.interface import Use
from wvexplorer.analysis.senses.naming import sense_names
from wvexplorer.analysis.senses.senses import SenseOptions
from wvexplorer.analysis.senses.shares import ShareOptions
from wvexplorer.analysis.senses.typography import evenly_cased, is_prose, without_position
from wvexplorer.base.cache import NO_PROJECT
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.project.project import Project
from wvexplorer.vectors.arithmetic import unit_rows

FEW = SenseOptions(uses=150, senses=3)


def topic(text):
    return max(TOPICS, key=lambda name: sum(word in TOPICS[name] for word in text.lower().strip(".").split()))


def test_averaged_vectors_find_the_topics_and_their_words(toy, toy_model):
    found = word_senses(toy, "Bank", toy_model, FEW)
    assert found.table.names[:5] == ["document", "sense", "left", "word", "right"]
    assert f"a sample of 150 of {toy.counts['bank']:,}" in found.summary
    assert len(found.names) == 3
    for sense, telling in enumerate(found.telling):
        rows = np.flatnonzero(found.labels == sense)
        (name,) = {topic(found.uses[row].text) for row in rows}
        assert telling and set(telling) <= set(TOPICS[name])
        assert (np.diff(np.array(found.table["typical"])[rows]) <= 0).all()


def test_averaged_vectors_claim_no_senses_unasked(toy, toy_model):
    found = word_senses(toy, "bank", toy_model, SenseOptions(uses=50))
    assert (set(found.table["sense"]), found.sorting) == ({"Unsorted"}, {})
    assert "a line or two" in found.notes[0]
    assert "encoder" in found.notes[2]


def test_it_is_repeatable_and_every_option_matters(toy, toy_model):
    def run(**changes):
        found = word_senses(toy, "bank", toy_model, FEW.replace(**changes))
        return list(found.table.rows()), found.points.tolist()

    usual = run()
    assert run() == usual
    for change in ({"seed": 2}, {"window": 1}, {"senses": 5}, {"uses": 40}):
        assert run(**change) != usual


@pytest.mark.parametrize("sizes", [[300], [20], [200, 100], [470, 30], [60] * 6])
def test_the_number_of_senses_is_found_however_uneven_they_are(sizes):
    random, truth = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    vectors = random.normal(size=100) + random.normal(size=(len(sizes), 100))[truth]
    vectors = unit_rows((vectors + random.normal(size=vectors.shape)).astype(np.float32))
    labels = find_senses(vectors)
    assert len(set(labels)) == len(set(zip(labels, truth, strict=True))) == len(sizes)
    assert find_senses(vectors, 3).max() == 2


def test_asking_for_two_gives_the_main_division_and_headings_make_no_sense():
    random, truth = np.random.default_rng(0), np.repeat([0, 1, 2], [300, 170, 30])
    middles = random.normal(size=100) + random.normal(size=(3, 100)) * [[0.7], [0.7], [5]]
    vectors = unit_rows((middles[truth] + random.normal(size=(500, 100))).astype(np.float32))
    assert find_senses(vectors, 2)[:470].tolist() == truth[:470].tolist()
    assert find_senses(vectors).max() == 2
    assert find_senses(vectors, None, truth < 2).max() == 1


def test_capitals_and_position_are_evened_out():
    uses = [
        Use("", "Economy", " is a virtue in all things."),
        Use("THE STATE OF THE NATIONAL ", "ECONOMY", " TODAY"),
        Use("Our ", "Economy", " and the Coming Year"),
        Use("A rigid ", "economy", " is due to Congress."),
        Use("", "economy", ""),
    ]
    assert is_prose(uses).tolist() == [True, False, False, True, False]
    assert [use.text for use in evenly_cased(uses)[::3]] == ["economy is a virtue in all things.", uses[3].text]
    assert evenly_cased(uses)[1].text.islower()
    assert evenly_cased([Use("die ", "Bank", " ist zu")])[0].word == "Bank"
    random, first = np.random.default_rng(0), np.arange(200) < 90
    vectors = unit_rows((2 * random.normal(size=(2, 50))[first * 1] + 2 + random.normal(size=(200, 50))).astype("f4"))
    assert find_senses(vectors).max() == 1
    assert find_senses(without_position(vectors, [uses[0] if each else uses[3] for each in first])).max() == 0


@pytest.mark.parametrize("count", [1, 2, 3, 5, 20])
def test_few_or_identical_uses_give_a_picture(toy_model, count):
    found = word_senses(corpus_from_texts(["The river bank."] * count), "bank", toy_model, SenseOptions(senses=4))
    assert found.labels.tolist() == [0] * count
    assert np.isfinite(found.points).all()


def test_a_use_without_known_words_has_no_data(toy_model):
    found = word_senses(corpus_from_texts(["Xx bank yy.", "River bank."]), "bank", toy_model)
    assert found.table["sense"] == ["Unsorted", "no data"]
    assert word_senses(corpus_from_texts(["Xx bank yy."]), "bank", toy_model).names == []


def test_a_sorting_survives_other_samples_and_views(toy, toy_model):
    first = word_senses(toy, "bank", toy_model, FEW)
    sorting = edits.merged(edits.renamed(first.sorting, "Sense 1", " big  one "), ["Sense 3"], "Sense 2")
    sorting = edits.moved(sorting, first.places[:1], "odd")
    assert list(sorting) == ["big one", "Sense 2", "odd"]
    with pytest.raises(UserError, match="already"):
        edits.renamed(sorting, "odd", "big one")

    more = word_senses(toy, "bank", toy_model, SenseOptions(uses=300, seed=5), sorting=sorting)
    given = dict(zip(more.places.tolist(), more.table["sense"], strict=True))
    assert len(given) == 300
    assert all(given[place] == name for name, places in sorting.items() for place in places)
    assert word_senses(toy.select([3, 4]), "bank", toy_model, SenseOptions(uses=2), sorting=sorting).sorting == sorting


def test_what_an_encoder_made_comes_back_without_it_but_not_after_it_changes(toy, tmp_path):
    tiny_elmo(tmp_path / "elmo")
    options = SenseOptions(encoder=str(tmp_path / "elmo"), uses=30)
    with Project.scratch() as project:

        def vectors(**changes):
            return word_senses(toy, "bank", options=options.replace(**changes), cache=project.cache).vectors

        first = vectors()
        assert not np.allclose(vectors(layers="1"), first)
        tiny_elmo(tmp_path / "elmo", seed=1)
        second = vectors()
        assert not np.allclose(second, first)
        shutil.rmtree(tmp_path / "elmo")
        np.testing.assert_array_equal(vectors(), second)


def test_shares_are_counts_of_the_lines(toy, toy_model):
    found = sense_shares(toy, "bank", toy_model, ShareOptions(by="party", uses=150, senses=3))
    lines = list(zip(found.senses.table["party"], found.senses.table["sense"], strict=True))
    for party, sense, uses, share, low, high in found.table.rows():
        assert uses == lines.count((party, sense))
        assert low < share == pytest.approx(uses / found.senses.table["party"].count(party))
        assert share < high
    assert sense_shares(toy, "bank", toy_model, ShareOptions(periods=3, uses=50)).groups[0].startswith("1900–")


def test_the_word_is_found_in_a_typed_sentence(toy_skipgram):
    assert find_use("bank", "Embankment: the Bank.", "first") == ("Embankment: the ", "Bank", ".")
    assert find_use("bank", "A bank, two [banks].", "first") == ("A bank, two ", "banks", ".")
    assert find_use("银行", "他去银行了", "first").left == "他去"
    with pytest.raises(UserError, match="second sentence lacks"):
        compare_uses("bank", "A bank.", "A river.", toy_skipgram)
    alike = compare_uses("bank", "river bank fish", "lake bank boat", toy_skipgram).table["cosine"]
    unlike = compare_uses("bank", "river bank fish", "loan bank debt", toy_skipgram).table["cosine"]
    assert alike[0] == unlike[0] == pytest.approx(1)
    assert alike[1] > 0.8 > 0.2 > unlike[1]


def test_a_phrase_that_never_occurs_is_explained(toy, toy_model):
    with pytest.raises(wv.UserError, match="does not occur"):
        wv.word_senses(toy, "river king tax", toy_model)


def test_multilingual_bert_does_not_guess_the_names(toy, toy_model):
    found = word_senses(toy, "bank", toy_model, FEW)
    options = FEW.replace(encoder=MULTILINGUAL, offline=True)
    names = sense_names(toy, found.uses, found.vectors, found.labels, 12, options, NO_PROJECT, Progress())
    assert names == [", ".join(words[:2]) for words in found.telling]
