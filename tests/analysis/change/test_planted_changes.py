"""Known changes in real text, at the default settings. The halves and the words are drawn at random."""

import pytest

from tests.planted import choose_words, plant, random_halves
from wvexplorer import change, trends


def flagged(result):
    return {word for word, flag in zip(result.table["word"], result.table["significant"], strict=True) if flag}


@pytest.fixture(scope="module")
def planted(sample):
    halves = random_halves(sample, 1)
    words = choose_words(sample, halves, 20, 1)
    thinned = [word for word in choose_words(sample, halves, 10, 101, 250, 5000) if word not in words]
    corpus = plant(sample, halves, words[:10], words[10:], thinned, lost=0.9)
    return lambda **options: change(corpus, by="half", **options), set(words[:10]), set(words[10:]), set(thinned)


@pytest.mark.parametrize("options", [{}, {"measure": "cosine"}, {"measure": "overlap"}])
def test_swapped_words_come_first_and_are_significant(planted, options):
    rank, swapped, _, _ = planted
    result = rank(**options)
    assert len(swapped & set(result.table["word"][:20]) & flagged(result)) >= 8


def test_half_swapped_words_rank_high(planted, record_property):
    rank, _, half_swapped, _ = planted
    result = rank()
    record_property("half-swapped words that are significant, of 10", len(half_swapped & flagged(result)))
    assert len(half_swapped & set(result.table["word"][: len(result.table) // 10])) >= 5


def test_a_tenfold_change_in_frequency_alone_is_not_flagged(planted):
    rank, _, _, thinned = planted
    result = rank()
    assert len(thinned & set(result.table["word"])) >= 8
    assert not thinned & (flagged(result) | flagged(rank(measure="cosine")) | flagged(rank(measure="overlap")))


def test_random_labels_flag_at_most_one_word_in_a_hundred(sample):
    result = change(plant(sample, random_halves(sample, 2)), by="half")
    assert len(result.table) > 3000
    assert len(flagged(result)) <= 0.01 * len(result.table)


def test_in_the_sample_economy_turns_around_the_war_and_pronouns_do_not_lead(sample):
    table = trends(sample, words="economy", max_words=1500).table
    assert 1930 <= table["year"][0] <= 1950 and table["significant"][0]
    assert not {"your", "you", "what"} & set(change(sample).table["word"][:50])
