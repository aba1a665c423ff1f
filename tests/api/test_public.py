import pytest

import wvexplorer as wv
from wvexplorer.analysis.analogies.analogy import AnalogyOptions, analogy


def test_options_are_keywords(toy_model):
    expected = analogy(toy_model, "king", AnalogyOptions("mul", 3)).table
    assert list(wv.analogy(toy_model, "king", method="mul", n=3).table.rows()) == list(expected.rows())
    assert len(wv.analogy(toy_model, "king", AnalogyOptions(n=7), method="mul").table) == 7


def test_a_group_of_options_can_be_a_dictionary(toy):
    assert len(wv.group_sizes(toy, groups={"periods": 3}).table) == 3


def test_a_misspelled_keyword_is_named(toy_model):
    with pytest.raises(wv.UserError, match="try method"):
        wv.analogy(toy_model, "king", metod="mul")


def test_a_list_in_place_of_a_word_is_named(toy_model):
    with pytest.raises(wv.UserError, match="“word” cannot be"):
        wv.neighbours(toy_model, ["king"])


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(wv, name)) for name in wv.__all__)
    assert len(set(wv.__all__)) == len(wv.__all__)
