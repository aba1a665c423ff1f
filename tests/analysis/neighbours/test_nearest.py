import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.sparse.csgraph import connected_components

from tests.toy import TOPICS
from wvexplorer import Embedding, UserError, associates, neighbours, suggest_words
from wvexplorer.analysis.neighbours.graph import neighbour_graph
from wvexplorer.analysis.neighbours.nearest import NeighbourOptions
from wvexplorer.analysis.neighbours.suggestions import SuggestionOptions
from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance


def made(counts=None, **vectors):
    return Embedding(list(vectors), np.array(list(vectors.values()), np.float32), counts and np.array(counts))


def listed(model, word, **options):
    return neighbours(model, word, NeighbourOptions(**options)).table["word"]


def test_the_textbook_cosines():
    model = made(cherry=(442, 8, 2), digital=(5, 1683, 1670), information=(5, 3982, 3325))
    table = neighbours(model, "information").table
    assert table["word"] == ["digital", "cherry"]
    assert table["cosine"] == pytest.approx([0.996, 0.018], abs=5e-4)
    table = neighbours(made(pumpkin=(3, 3, 2), squash=(2, 1, 3), halloween=(2, 3, 1)), "halloween").table
    assert (table["word"], table["cosine"]) == (["pumpkin", "squash"], pytest.approx([0.969, 0.714], abs=5e-4))


@pytest.mark.parametrize("among", [None, 700])
def test_neighbours_are_gensims(among):
    vectors = np.random.default_rng(0).standard_normal((30_000, 20), np.float32)
    model, reference = Embedding([f"w{i}" for i in range(len(vectors))], vectors), KeyedVectors(20)
    reference.add_vectors(model.words, vectors)
    for word in ("w0", "w650", "w29999"):
        table = neighbours(model, word, NeighbourOptions(n=25, among=among)).table
        words, cosines = zip(*reference.most_similar(word, topn=25, restrict_vocab=among), strict=True)
        assert table["word"] == list(words)
        assert table["cosine"] == pytest.approx(cosines, abs=1e-6)


def test_the_dot_product_favours_long_vectors_and_rows_without_data_never_show():
    model = made(a=(1, 0), aligned=(2, 0), long=(10, 10), empty=(0, 0), opposite=(-1, 0))
    assert listed(model, "A") == ["aligned", "long", "opposite"]
    table = neighbours(model, "a", NeighbourOptions(measure="dot")).table
    assert (table["word"], table["dot_product"]) == (["long", "aligned", "opposite"], [10, 2, -1])
    assert table["cosine"] == pytest.approx([0.5**0.5, 1, -1])
    with pytest.raises(UserError, match="no data on “empty”"):
        neighbours(model, "empty")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"min_count": 30}, ["Kindness", "nest"]),
        ({"max_count": 30}, ["nest", "charity", "café"]),
        ({"min_count": 20, "max_count": 30}, ["nest", "charity"]),
        ({"among": 2}, ["Kindness"]),
        ({"pattern": "*ness | *ity"}, ["Kindness", "charity"]),
        ({"pattern": "nes"}, ["Kindness", "nest"]),
        ({"pattern": "k*"}, ["Kindness"]),
        ({"pattern": "?afe\u0301"}, ["café"]),
        ({"pattern": "[(|"}, []),
    ],
)
def test_filters(options, expected):
    model = made([50, 40, 30, 20, 10], good=(1, 0), Kindness=(9, 1), nest=(9, 2), charity=(9, 3), café=(9, 4))
    result = neighbours(model, "good", NeighbourOptions(**options))
    assert result.table["word"] == expected
    assert ("loosen" in " ".join(result.notes)) == (not expected)


def test_a_filter_that_the_model_cannot_serve_says_so():
    for options, cause in (({"min_count": 5}, "how often"), ({"tag": "NOUN"}, "no parts of speech")):
        with pytest.raises(UserError, match=cause):
            listed(made(a=(1, 0), b=(1, 1)), "a", **options)


def test_tagged_words_are_found_and_filtered_with_or_without_their_tag():
    model = made(walk_VERB=(1, 0), walk_NOUN=(1, 0.1), run_VERB=(1, 0.2), stroll_NOUN=(1, 0.3))
    assert neighbours(model, "Walk").word == "walk_VERB"
    assert listed(model, "walk", tag="noun") == ["walk_NOUN", "stroll_NOUN"]
    assert listed(model, "walk_NOUN", pattern="*n") == ["run_VERB"]
    with pytest.raises(UserError, match="choose from NOUN, VERB"):
        listed(model, "walk", tag="ADJ")


def test_the_graph_is_one_piece_and_keeps_groups_apart():
    random = np.random.default_rng(1)
    groups = np.repeat(np.eye(3, 12), 7, axis=0) + 0.05 * random.standard_normal((21, 12))
    graph = neighbour_graph(tuple(map(str, range(22))), np.vstack([[3, 2, 1] + [0] * 9, groups]))
    linked = np.zeros((22, 22))
    linked[tuple(graph.links.T)] = 1
    assert connected_components(linked, directed=False)[0] == 1
    assert all(a == 0 or (a - 1) // 7 == (b - 1) // 7 for a, b in graph.links)
    gaps = np.linalg.norm(graph.points[1:, None] - graph.points[1:], axis=2)
    same = np.equal.outer(*[np.arange(21) // 7] * 2)
    assert gaps[same].mean() < gaps[~same].mean() / 3


@pytest.mark.parametrize("size", [1, 2, 3, 9])
def test_identical_vectors_still_get_places_of_their_own(size):
    points = neighbour_graph(tuple("abcdefghi"[:size]), np.ones((size, 3))).points
    assert np.isfinite(points).all() and len(np.unique(points.round(2), axis=0)) == size


def test_an_associates_count_is_its_number_of_lines(toy_model, toy):
    result = associates(toy_model, toy, "River", NeighbourOptions(n=5))
    assert result.similar["word"] == listed(toy_model, "river", n=5)
    assert result.in_both == set(result.table["word"]) & set(result.table["associate"])
    for word, _, lines in result.near.rows():
        assert word in TOPICS["water"]
        assert len(concordance(toy, "river", ConcordanceOptions(near=word, window=4)).table) == lines


def test_associates_of_a_word_that_the_texts_lack(toy):
    result = associates(made(a1=(1, 0), a2=(1, 1)), toy, "a1")
    assert (result.table["word"], result.table["associate"]) == (["a2"], [None])
    assert "not trained" in result.notes[0] and "does not occur" in result.notes[1]


def test_suggestions_follow_the_list_and_turn_away_from_what_was_rejected():
    model = made(seed=(1, 0), up=(1, 0.3), higher=(1, 0.35), down=(1, -0.4), far=(0, 1))
    assert suggest_words(model, ["seed"]).table["word"][:3] == ["up", "higher", "down"]
    result = suggest_words(model, ["Seed", "unheard"], ["up", "unknown"], SuggestionOptions(n=2))
    aim = np.array([1, 0]) - 0.25 * model.direction("up")
    assert result.table["word"] == ["down", "higher"]
    assert result.table["score"][0] == pytest.approx(model.direction("down") @ aim / np.linalg.norm(aim))
    assert result.missing == {"unheard"} and "1 of the list's 2" in result.notes[0]
    table = suggest_words(model, ["down", "far"]).table
    assert set(table["closest_to"]) == {"down"}
    with pytest.raises(UserError, match="knows no word"):
        suggest_words(model, ["unheard"])
