"""Lists and maps of one part of speech."""

import pytest

import wvexplorer as wv
from tests.parsed import KINDS, VERBS


@pytest.fixture(scope="module")
def model(roles):
    return wv.train(roles, "svd", dim=6)


def test_every_list_keeps_to_the_part_of_speech(roles, model):
    for result in (
        wv.vocabulary(roles, tag="verb", n=4),
        wv.neighbours(model, "corn", tag="V*", n=4),
        wv.analogy(model, "corn - cart + smith", tag="VERB", n=4),
        wv.map_words(model, tag="VERB", n=4, method="pca"),
        wv.cluster_tree(model, around="corn", tag="VERB", n=4),
        wv.kmeans_clusters(model, ["corn", *VERBS], tag="VERB", clusters=2),
        wv.matrix(roles, tag="VERB"),
    ):
        assert sorted(result.table["word"]) == sorted(VERBS), result.title
    assert sorted(wv.collocates(roles, "see", tag="NOUN").table["word"]) == sorted(KINDS["thing"])
    assert set(wv.bias_axis(model, ["corn"], ["smith"], tag="VERB").table["word"]) == set(VERBS)
    for sketch in (wv.word_sketch(roles, "see", tag="NOUN"), wv.sketch_difference(roles, "see", "take", tag="NOUN")):
        assert set(sketch.table["word"]) == set(KINDS["thing"])
    every, verbs = (wv.connotation(model, pleasant=["corn"], unpleasant=["smith"], tag=tag) for tag in ("", "VERB"))
    assert list(verbs.table.rows()) == [row for row in every.table.rows() if row[0] in VERBS]
    nouns = wv.vocabulary(roles, tag="NOUN|PROPN").table
    assert dict(zip(nouns["word"], nouns["count"], strict=True)) == {
        word: roles.counts[word] for kind in KINDS.values() for word in kind
    }


def test_a_tag_that_is_not_there_is_explained(roles, model, toy):
    with pytest.raises(wv.UserError, match="choose from NOUN, PROPN, VERB"):
        wv.vocabulary(roles, tag="ADJ")
    with pytest.raises(wv.UserError, match="tag the texts"):
        wv.vocabulary(toy, tag="NOUN")
    with pytest.raises(wv.UserError, match="None of these words"):
        wv.map_words(model, ["corn", "cart"], tag="VERB")
