import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.stats import chi2_contingency

from wvexplorer import Embedding, UserError, text_similarity, why_close
from wvexplorer.analysis.neighbours.contexts import ContextOptions
from wvexplorer.analysis.neighbours.sentences import text_vectors, text_words
from wvexplorer.analysis.texts.concordance import ConcordanceOptions, concordance
from wvexplorer.corpus.importing.load import corpus_from_texts


def random_model(words, corpus=None, **provenance):
    vectors = np.random.default_rng(0).standard_normal((len(words), 6), np.float32)
    return Embedding(list(words), vectors, provenance=provenance, corpus=corpus)


def test_a_text_is_the_mean_of_its_known_tokens(toy_model):
    vectors, known, sizes = text_vectors(toy_model, ["The river, the SEA; xyzzy!", "", "xyzzy"] * 400)
    assert vectors[-3] == pytest.approx(toy_model[["the", "river", "the", "sea"]].mean(axis=0), abs=1e-6)
    assert not vectors[-2:].any() and vectors.dtype == np.float32
    assert (known[-3:].tolist(), sizes[-3:].tolist()) == ([4, 0, 0], [5, 0, 1])


def test_texts_are_split_as_the_corpus_was():
    words = ["new_york", "new", "york", "queen", "be", "<number>"]
    model = random_model(words, tokeniser={"phrases": True, "variants": ["queene=queen"], "numbers": "merge"})
    assert text_words(model, ["New York's new, York Queene of New York 12"]) == [
        ["new", "york's", "new", "york", "queen", "of", "new_york", "<number>"]
    ]
    assert text_words(random_model(words, tokeniser={"unit": "lemma", "stop_list": ["the"]}), ["The queens were"]) == [
        ["queen", "be"]
    ]


def test_an_imported_model_keeps_its_letter_case():
    model = random_model(["turkey", "Turkey", "in"])
    assert text_vectors(model, ["In Turkey"])[0][0] == pytest.approx(model[["in", "Turkey"]].mean(axis=0))


def test_sentence_similarity_is_gensims():
    model, reference = random_model("we love liberty they fear war".split()), KeyedVectors(6)
    reference.add_vectors(model.words, model.vectors)
    result = text_similarity(model, "We love liberty.", "They fear war, war, xyzzy")
    expected = reference.n_similarity(["we", "love", "liberty"], ["they", "fear", "war", "war"])
    assert result.cosine == pytest.approx(expected, abs=1e-6)
    assert result.cosines[1, 2] == pytest.approx(reference.similarity("love", "war"), abs=1e-6)
    assert result.table["second_coverage"] == [0.8] and "xyzzy" in result.notes[0]
    assert text_similarity(model, "love", "").second == reference.most_similar("love")[0][0]


@pytest.mark.parametrize(("text", "cause"), [("?!", "no word that counts"), ("qq zz", "knows no"), ("rivr", "river")])
def test_a_text_without_known_words_says_so(toy_model, text, cause):
    with pytest.raises(UserError, match=cause):
        text_similarity(toy_model, "sea", text)


@pytest.fixture(scope="module")
def drinks():
    usual = "Hot tea. Hot coffee. Green tea. Black coffee. " + "Many other words stand here as well. " * 5
    texts = {f"letter {i}": usual for i in range(8)} | {
        "diary": usual + "Boston tea. " * 9 + "Iced tea. Iced coffee. " * 2
    }
    corpus = corpus_from_texts(texts)
    return random_model(corpus.words, corpus), corpus


def test_shared_and_distinguishing_contexts_and_the_flag_for_one_document(drinks):
    result = why_close(*drinks, "Tea", "coffee")
    assert {row[0]: row[1:6] for row in result.table.rows()} == {
        "hot": ("shared", 9, 9, False, ""),
        "iced": ("shared", 2, 2, True, "diary"),
        "green": ("first", 9, 0, False, ""),
        "boston": ("first", 9, 0, True, "diary"),
        "black": ("second", 0, 9, False, ""),
    }
    expected = chi2_contingency([[0, 29], [9, 11]], correction=False, lambda_="log-likelihood").statistic
    assert result.table["log_likelihood"][-1] == pytest.approx(-expected)
    assert not result.notes
    assert "“diary”, has 9 of the 9 uses of “boston”" in why_close(*drinks, "boston", "green").notes[0]


def test_every_count_is_the_number_of_lines_that_it_opens(toy_model, toy):
    result = why_close(toy_model, toy, "bank", "river", ContextOptions(n=4, window=3))
    assert set(result.table["kind"]) == {"shared", "first", "second"}
    for context, _, *counts in result.table.rows():
        options = ConcordanceOptions(near=context, window=3, match="exact")
        assert [len(concordance(toy, word, options).table) for word in result.words] == counts[:2]


def test_phrases_and_words_that_the_texts_lack_get_only_their_similarity(drinks):
    assert why_close(*drinks, "hot tea", "coffee").table.names[:3] == ["first", "second", "cosine"]
    result = why_close(random_model(["tea", "cocoa"]), drinks[1], "tea", "cocoa")
    assert not result.words and "“cocoa” does not occur" in result.notes[0]


def test_words_that_stand_alone_have_no_contexts():
    corpus = corpus_from_texts(["Yes. Never. Yes. Never."])
    result = why_close(random_model(corpus.words, corpus), corpus, "yes", "never")
    assert len(result.table) == 0 and "single document" in result.notes[0]


def test_nothing_sets_apart_two_words_that_are_used_alike():
    random = np.random.default_rng(0)
    lines = [f"{word} w{random.integers(500)}" for word in random.choice(["sofa", "couch"], 3000)]
    corpus = corpus_from_texts(["\n".join([*lines, "other words " * 3000])], tokeniser="whitespace")
    assert set(why_close(random_model(["sofa", "couch"]), corpus, "sofa", "couch").table["kind"]) == {"shared"}
