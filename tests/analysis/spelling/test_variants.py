import re
from itertools import combinations

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein
from scipy.special import gammaln
from scipy.stats import dirichlet_multinomial

import wvexplorer as wv
from wvexplorer.analysis.spelling.alternations import alternation, near_pairs
from wvexplorer.analysis.spelling.evidence import PRIOR_USES, Contexts
from wvexplorer.analysis.spelling.variants import suggest_variants
from wvexplorer.corpus.importing.load import corpus_from_texts


def antique(word):
    """As a printer of 1600 might have set it."""
    return re.sub(r"(?<=[aeiou])v(?=[aeiou])", "u", re.sub(r"(?<=..[^aeiou])y$", "ie", word))


@pytest.fixture(scope="module")
def modern(sample):
    return sample.select(range(30, 36))


@pytest.fixture(scope="module")
def old(modern):
    """Every other speech in old spelling."""
    texts = [modern.document_text(i) for i in range(modern.n_documents)]
    texts[::2] = [re.sub(r"\w+", lambda word: antique(word[0]), text) for text in texts[::2]]
    return corpus_from_texts(texts)


def pairs(corpus):
    table = suggest_variants(corpus).table
    return dict(zip(table["variant"], table["standard"], strict=True))


@pytest.fixture(scope="module")
def found(old):
    return pairs(old)


def test_planted_spellings_are_found_and_inflections_are_not(old, found):
    planted = {antique(word): word for word in old.words if antique(word) != word and antique(word) in old.counts}
    right = found.items() & planted.items()
    assert found["haue"] == "have" and found["countrie"] == "country"
    assert len(right) > 0.95 * len(found) and len(right) > 0.85 * len(planted)


def test_a_common_word_is_found_though_one_author_gives_it_other_contexts(old):
    texts = [old.document_text(i) for i in range(old.n_documents)]
    found = pairs(corpus_from_texts([*texts, "Ye haue mercy. " * 200, "Act ii, iii, iv, vi, vii, ix, xi, xii. " * 9]))
    assert found["haue"] == "have" and not any(re.fullmatch("[ivx]+", word) for word in found)


def test_modern_text_has_next_to_none(modern):
    assert len(pairs(modern)) < 3


def test_the_suggestions_can_be_the_variants_and_then_come_no_more(old, found):
    assert not found.keys() & found.values()
    merged = old.with_options(old.options.replace(variants=list(map("=".join, found.items()))))
    assert merged.counts["have"] == old.counts["have"] + old.counts["haue"]
    assert not pairs(merged).keys() & found.keys()


def test_they_are_of_forms_whatever_the_corpus_counts(old, found):
    assert pairs(old.with_options(old.options.replace(unit="lemma", stop_words=True))) == found


@pytest.mark.parametrize("text", ["word", "1 2 3 11 12 13", "bat\n\ncat\n\nbar\n\ncar\n\nbap\n\ncap"])
def test_too_little_text_gives_an_empty_list(text):
    result = suggest_variants(corpus_from_texts([text]))
    assert not len(result.table) and result.summary.startswith("No spellings")


def test_near_pairs_include_all_at_one_edit_and_none_beyond_two(modern):
    words = [word for word in modern.words[:600] if len(word) > 1]
    found = {tuple(sorted(pair)) for pair in near_pairs(words, wv.Progress())}
    distances = {(i, j): Levenshtein.distance(words[i], words[j]) for i, j in combinations(range(len(words)), 2)}
    assert {pair for pair, distance in distances.items() if distance == 1} < found
    assert max(distances[pair] for pair in found) == 2


def test_alternations_know_their_place_and_all_doubling_is_one():
    assert alternation("loue", "love") == ("u", "v", "e") and alternation("vp", "up") == ("v", "u", "start")
    assert alternation("warre", "war") == alternation("sonne", "son") != alternation("queene", "queen")
    assert alternation("called", "call").is_affix and not alternation("warre", "war").is_affix


def test_the_evidence_of_contexts_is_the_bayes_factor(toy):
    contexts, ids = Contexts(toy, wv.Progress()), np.array([toy.index[word] for word in ("river", "lake", "tax")])
    used = contexts.prior > 0
    assert contexts.prior.sum() == pytest.approx(PRIOR_USES)

    def in_order(counts):
        """The log probability of one sequence with these counts."""
        orders = gammaln(counts.sum() + 1) - gammaln(counts + 1).sum()
        return dirichlet_multinomial.logpmf(counts[used], contexts.prior[used], counts.sum()) - orders

    river, *others = contexts.counts[ids].toarray()
    expected = [in_order(river + other) - in_order(river) - in_order(other) for other in others]
    assert contexts.log_odds(ids[[0, 0]], ids[1:]) == pytest.approx(expected)
